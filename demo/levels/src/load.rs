//! From a Tiled map to a [`Level`].

use std::path::Path;
use std::sync::Arc;

use animas_platformer::{DVec2, Solid, Terrain, dvec2};
use anyhow::{Context, Result, bail, ensure};
use burr_data::art::{Stamp, Style};
use burr_data::hints::quoted;
use burr_data::level::{Camera, Lair, Level, MAX_SIZE, Scenery, Theme, Thing, hash_of};
use glam::DAffine2;

use crate::builder::{Builder, SOLID_WORDS, Traits};
use crate::checks::{check, lair};
use crate::own_art;
use crate::tmx::{Content, Files, Layer, Map};

/// Reads the map at `path`, with the tilesets, templates and images that it names, out of `files`.
pub fn load_level(path: &Path, files: Files<'_>) -> Result<Level> {
    let mut builder = Builder::default();
    let map = Map::read(path, files, &mut builder.warnings)?;
    builder.version = version(&map)?;
    let known: &[&str] = match builder.version {
        1 => &["name", "theme", "burr-level"],
        _ => &["name", "theme", "burr-level", "camera", "easy-roll"],
    };
    builder.check_spelling(map.line, "the map", &map.properties, known);
    let whole = Traits {
        offset: DVec2::ZERO,
        style: Style::PLAIN,
        is_visible: true,
        is_solid: true,
        is_secret: false,
    };
    builder.add_layers(&map, &map.layers, whole)?;
    builder.finish(&map, &path.file_stem().unwrap_or_default().to_string_lossy())
}

/// Reads a map from its text, with no other files.
pub fn parse_level(text: &str) -> Result<Level> {
    let path = Path::new("level.tmx");
    load_level(path, &|file| {
        ensure!(file == path, "No such file comes with a map that is given as text");
        Ok(text.into())
    })
}

fn version(map: &Map) -> Result<u8> {
    match map.properties.get("burr-level") {
        None | Some("1") => Ok(1),
        Some("2") => Ok(2),
        Some("3") => Ok(3),
        Some(other) => bail!(
            "this release reads versions 1 to 3 of levels, but the map's `burr-level` is {}",
            quoted(other)
        ),
    }
}

impl Traits {
    /// The traits of `layer`, which is in a group with this one, in a map of this `version`.
    fn of_child(self, layer: &Layer, version: u8) -> Self {
        let is_secret = version >= 3 && layer.properties.affirms("secret");
        let is_scenery = is_secret
            || layer.style.parallax != DVec2::ONE
            || SOLID_WORDS.iter().any(|word| layer.properties.denies(word));
        Self {
            offset: self.offset + layer.offset,
            style: layer.style.inside(self.style),
            is_visible: self.is_visible && layer.is_visible,
            is_solid: self.is_solid && !is_scenery,
            is_secret: self.is_secret || is_secret,
        }
    }
}

impl Builder {
    fn add_layers(&mut self, map: &Map, layers: &[Layer], outer: Traits) -> Result<()> {
        for layer in layers {
            let traits = outer.of_child(layer, self.version);
            let name = format!("the layer {}", quoted(&layer.name));
            self.check_spelling(layer.line, &name, &layer.properties, &SOLID_WORDS);
            if self.version >= 3 {
                self.check_spelling(layer.line, &name, &layer.properties, &["secret"]);
            }
            self.begin_layer(traits);
            match &layer.content {
                Content::Group(layers) => self.add_layers(map, layers, traits)?,
                Content::Objects(objects, is_top_down) => {
                    self.add_objects(objects, *is_top_down, traits)?
                }
                Content::Tiles(cells) => {
                    if traits.is_visible {
                        self.draw_tiles(map, cells, traits.offset);
                    }
                    if traits.is_solid {
                        let first = self.solids.counts();
                        self.add_solid_tiles(map, cells, traits, layer.line)
                            .with_context(|| format!("line {}: {name}", layer.line))?;
                        self.solid_tile_layers.push((
                            format!("{name} on line {}", layer.line),
                            [first, self.solids.counts()],
                        ));
                    }
                }
                Content::Image(Some(animation)) if traits.is_visible => {
                    let size = DAffine2::from_scale(animation.at(0).size());
                    let placement = DAffine2::from_translation(traits.offset) * size;
                    self.draw_stamps([Stamp {
                        animation: animation.clone(),
                        placement,
                        opacity: 1.0,
                    }]);
                }
                Content::Image(_) => {}
            }
        }
        Ok(())
    }

    fn finish(mut self, map: &Map, file_name: &str) -> Result<Level> {
        let Some(start) = self.start.take() else {
            match self.named_start {
                Some(line) => bail!(
                    "line {line}: this object is named `start`, but it is its type or class that must be `start`"
                ),
                None => {
                    bail!("there is no `start` object; add a point whose type or class is `start`")
                }
            }
        };
        let (low, high) = self.solids.extent.unwrap_or((start.feet, start.feet));
        let bounds = match map.size {
            Some(size) => (low.min(DVec2::ZERO), size.with_x(high.x.max(size.x))),
            None => (low - 200.0, high + 64.0),
        };
        self.things.sort_by(|a, b| a.thing.at.x.total_cmp(&b.thing.at.x));
        check(&mut self, &start, bounds.1.y)?;
        let theme = self.theme(map);
        if theme.is_none() {
            own_art::spare(map, &mut self.layers);
        }
        let camera = self.camera(map);
        let lair = lair(&mut self)?;
        self.props.sort_by(|a, b| a.foot.x.total_cmp(&b.foot.x));
        self.signs.sort_by(|a, b| a.foot.x.total_cmp(&b.foot.x));
        let (things, costumes): (Vec<Thing>, _) =
            self.things.into_iter().map(|placed| (placed.thing, placed.costume)).unzip();
        let solids = self.solids;
        let has_easy_roll = self.version >= 2 && map.properties.affirms("easy-roll");
        let mut hash =
            hash_of(&(start.feet, bounds.1.y, &solids.shapes, &solids.tile_shapes, &things));
        if has_easy_roll {
            hash = hash_of(&(hash, "easy-roll"));
        }
        if self.version >= 3 {
            let motions = Vec::from_iter(things.iter().map(|thing| thing.motion));
            hash = hash_of(&(hash, motions, self.temper));
        }
        Ok(Level {
            name: map.properties.get("name").unwrap_or(file_name).into(),
            theme: theme.unwrap_or_default(),
            camera,
            lair,
            shut_terrain: lair.map(|lair| with_gates_shut(&solids.terrain, lair)).transpose()?,
            start: start.feet,
            bounds,
            bosses: (0..things.len()).filter(|thing| things[*thing].kind.is_boss()).collect(),
            reach: things.iter().map(reach).fold(0.0, f64::max),
            hash,
            has_easy_roll,
            terrain: solids.terrain,
            shapes: solids.shapes.into(),
            tile_shapes: solids.tile_shapes.into(),
            tiles: self.tiles,
            things,
            scenery: Arc::new(Scenery {
                layers: self.layers,
                behind: start.behind,
                behind_props: self.behind_props.min(start.behind),
                parallax_origin: map.parallax_origin,
                background: map.background.filter(|_| theme.is_none()),
                costumes,
                props: self.props,
                signs: self.signs,
            }),
            warnings: self.warnings.messages(),
        })
    }

    fn camera(&mut self, map: &Map) -> Camera {
        let name = map.properties.get("camera").filter(|_| self.version >= 2).unwrap_or("close");
        if name.eq_ignore_ascii_case("wide") {
            return Camera::Wide;
        }
        if !name.eq_ignore_ascii_case("close") {
            self.warnings
                .add(map.line, format!("the camera {} is not `close` or `wide`", quoted(name)));
        }
        Camera::Close
    }

    fn theme(&mut self, map: &Map) -> Option<Theme> {
        match &*map.properties.get("theme")?.to_lowercase() {
            "meadow" => Some(Theme::Meadow),
            "canyon" => Some(Theme::Canyon),
            "night" => Some(Theme::Night),
            other => {
                self.warnings.add(
                    map.line,
                    format!("the theme {} is not `meadow`, `canyon` or `night`", quoted(other)),
                );
                None
            }
        }
    }
}

/// `terrain` with the gates of `lair` shut.
fn with_gates_shut(terrain: &Terrain, lair: Lair) -> Result<Arc<Terrain>> {
    let mut terrain = terrain.clone();
    for side in [-1.0, 1.0] {
        let foot = lair.floor + dvec2(side * lair.reach, 8.0);
        terrain.add(Solid::rectangle(foot, foot + dvec2(side * Lair::GATE, -2.0 * MAX_SIZE)))?;
    }
    Ok(Arc::new(terrain))
}

/// How far across from its place a thing may be met.
fn reach(thing: &Thing) -> f64 {
    thing.half.x + thing.motion.map_or(0.0, |motion| motion.reach())
}
