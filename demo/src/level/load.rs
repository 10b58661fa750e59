//! From a Tiled map to a [`Level`].

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use animas::prelude::*;
use animas_platformer::{Controls, DVec2, Layer, Senses, Solid, Terrain, Tuning, dvec2, motion};
use anyhow::{Context, Result, anyhow, bail, ensure};
use tiled::{LayerType, Map, Orientation, Properties, PropertyValue};

use super::tiles::Pictures;
use super::{Kind, LOOP_THICKNESS, Level, MAX_SIZE, Shape, Theme, Thing, Tile, guard, hash_of};
use crate::files::{self, misspelt, quoted};

/// The version of a map that has no `burr-level` property.
const VERSION: &str = "1";
const MAX_FILES: usize = 256;
const MAX_POINTS: usize = 2_000_000;
/// How far from the origin anything may lie, in px.
const MAX_EXTENT: f64 = 500_000.0;
/// The most things in any stretch of the level that is 1,000 px wide.
const MAX_CROWDING: usize = 2_000;

impl Level {
    /// Reads the map at `path`, with the tilesets, templates and images that it names.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_with_sources(path).0
    }

    /// Also gives the files that it read or tried to read, whether or not it loads.
    pub fn load_with_sources(path: &Path) -> (Result<Self>, Vec<PathBuf>) {
        let mut tried = Vec::new();
        let mut level =
            from_files(path, None, &mut tried).with_context(|| path.display().to_string());
        if let Ok(level) = &mut level {
            level
                .warnings
                .iter_mut()
                .for_each(|warning| *warning = format!("{}: {warning}", path.display()));
            tried.clone_from(&level.sources);
        }
        (level, tried)
    }

    /// Reads a map from its text.
    pub fn parse(text: &str) -> Result<Self> {
        let mut level = from_files(Path::new("level.tmx"), Some(text), &mut Vec::new())?;
        // The map itself came from no file.
        level.sources.remove(0);
        Ok(level)
    }
}

/// Reads a file that a map names. A pipe or a device could make that wait for ever.
pub(super) fn read_regular(path: &Path) -> Result<Vec<u8>> {
    ensure!(std::fs::metadata(path)?.is_file(), "it is not a regular file");
    files::read(path)
}

fn from_files(path: &Path, text: Option<&str>, tried: &mut Vec<PathBuf>) -> Result<Level> {
    let (builder, fault) = (RefCell::new(Builder::default()), RefCell::new(None));
    let read = |file: &Path| -> Result<String> {
        let mut builder = builder.borrow_mut();
        let is_map = builder.sources.is_empty();
        ensure!(builder.sources.len() < MAX_FILES, "the map reads more than {MAX_FILES} files");
        builder.sources.push(file.into());
        let text = text.filter(|_| is_map).map_or_else(
            || read_regular(file).map(|bytes| files::decode(&bytes)),
            |text| Ok(text.into()),
        )?;
        let lines = guard::check(&text)?;
        builder.lines.extend(lines);
        Ok(text)
    };
    let mut loader = tiled::Loader::with_reader(|file: &Path| {
        read(file).map(Cursor::new).map_err(|error| {
            fault.replace(Some(if file == path {
                error
            } else {
                error.context(file.display().to_string())
            }));
            io::Error::other("see the fault")
        })
    });
    let map = loader.load_tmx_map(path);
    tried.clone_from(&builder.borrow().sources);
    let map = map.map_err(|error| fault.take().unwrap_or_else(|| anyhow!("{error}")))?;
    builder.take().finish(&map, path)
}

/// A level that is being put together.
#[derive(Default)]
pub(super) struct Builder {
    pub start: Option<DVec2>,
    pub things: Vec<Thing>,
    pub tiles: Vec<Tile>,
    pub pictures: Pictures,
    pub warnings: Vec<String>,
    pub sources: Vec<PathBuf>,
    /// The line of each object, by its id.
    pub lines: HashMap<u32, usize>,
    terrain: Terrain,
    shapes: Vec<Shape>,
    /// The shapes that a tile's picture stands for.
    unseen: Vec<Shape>,
    points: usize,
    /// The top of the shape whose top is lowest.
    lowest_top: f64,
    extent: Option<(DVec2, DVec2)>,
}

impl Builder {
    pub fn add_shape(&mut self, shape: Shape, is_drawn: bool) -> Result<()> {
        let (points, solid) = match &shape {
            Shape::Ground(points) => (points.clone(), Some(Solid::polygon(points.clone()))),
            Shape::Surface(points) => {
                (points.clone(), Some(Solid::polyline(points.clone()).one_way()))
            }
            Shape::Platform(points) => {
                (points.clone(), Some(Solid::polygon(points.clone()).one_way()))
            }
            Shape::Loop(centre, radius) => {
                self.terrain.add_loop(*centre, *radius, LOOP_THICKNESS)?;
                (vec![centre - radius, centre + radius], None)
            }
        };
        self.points += points.len();
        self.lowest_top =
            points.iter().map(|point| point.y).fold(f64::MAX, f64::min).max(self.lowest_top);
        ensure!(self.points <= MAX_POINTS, "the ground has more than {MAX_POINTS} corners");
        points.into_iter().try_for_each(|point| self.include(point))?;
        solid.map_or(Ok(()), |solid| self.terrain.add(solid))?;
        if is_drawn { &mut self.shapes } else { &mut self.unseen }.push(shape);
        Ok(())
    }

    pub fn include(&mut self, point: DVec2) -> Result<()> {
        ensure!(
            point.abs().max_element() <= MAX_EXTENT,
            "the point {point} is more than {MAX_EXTENT} px from the origin"
        );
        self.extent = Some(
            self.extent.map_or((point, point), |(low, high)| (low.min(point), high.max(point))),
        );
        Ok(())
    }

    fn add_layers<'a>(
        &mut self,
        map: &Map,
        layers: impl Iterator<Item = tiled::Layer<'a>>,
        offset: DVec2,
    ) -> Result<()> {
        for layer in layers {
            let offset = offset + dvec2(layer.offset_x.into(), layer.offset_y.into());
            match layer.layer_type() {
                LayerType::Objects(objects) => {
                    objects.objects().try_for_each(|object| self.add_object(&object, offset))?
                }
                LayerType::Tiles(tiles) => self
                    .add_tiles(map, &tiles, offset)
                    .with_context(|| format!("layer {}", quoted(&layer.name)))?,
                LayerType::Group(group) => self.add_layers(map, group.layers(), offset)?,
                LayerType::Image(_) => self
                    .warnings
                    .push(format!("the image layer {} is not drawn", quoted(&layer.name))),
            }
        }
        Ok(())
    }

    fn finish(mut self, map: &Map, path: &Path) -> Result<Level> {
        ensure!(
            map.orientation == Orientation::Orthogonal,
            "the map is {}, and only orthogonal maps can be played",
            map.orientation
        );
        if let Some(version) = text_property(&map.properties, "burr-level") {
            ensure!(
                version.trim() == VERSION,
                "this release reads version {VERSION} of levels, but the map's `burr-level` is {}",
                quoted(&version)
            );
        }
        self.check_spelling(&map.properties, &["name", "theme", "burr-level"]);
        self.add_layers(map, map.layers(), DVec2::ZERO)?;
        let start = self
            .start
            .context("there is no `start` object; add a point whose type or class is `start`")?;
        let size = dvec2(
            f64::from(map.width) * f64::from(map.tile_width),
            f64::from(map.height) * f64::from(map.tile_height),
        );
        let (low, high) = self.extent.unwrap_or((start, start));
        let bounds = if map.infinite() {
            (low - 200.0, high + 64.0)
        } else {
            (low.min(DVec2::ZERO), dvec2(high.x.max(size.x), size.y))
        };
        ensure!(
            start.y <= bounds.1.y,
            "`start` is at y = {}, below the bottom of the map at {}",
            start.y,
            bounds.1.y
        );
        self.check_room("start", start)?;
        for thing in self.things.iter().filter(|thing| thing.kind == Kind::Checkpoint) {
            let foot = thing.foot();
            self.check_room("checkpoint", foot)?;
            if self.terrain.floor_below(thing.at, MAX_SIZE).is_none() {
                self.warnings.push(format!("`checkpoint` at {foot} has no ground below it"));
            }
        }
        if self.lowest_top > bounds.1.y {
            self.warnings.push(format!(
                "there is ground at y = {}, in the pit below the map's bottom at {}",
                self.lowest_top, bounds.1.y
            ));
        }

        self.things.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        if let Some(crowd) = self
            .things
            .windows(MAX_CROWDING + 1)
            .find(|run| run[MAX_CROWDING].at.x - run[0].at.x < 1000.0)
        {
            bail!(
                "there are more than {MAX_CROWDING} things in the 1000 px after x = {}",
                crowd[0].at.x
            );
        }
        let reach = |thing: &Thing| {
            thing.half.x + if let Kind::Lift(travel, _) = thing.kind { travel.x.abs() } else { 0.0 }
        };
        Ok(Level {
            name: text_property(&map.properties, "name")
                .unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into()),
            theme: self.theme(map),
            start,
            bounds,
            bosses: (0..self.things.len())
                .filter(|thing| self.things[*thing].kind == Kind::Boss)
                .collect(),
            reach: self.things.iter().map(reach).fold(0.0, f64::max),
            hash: hash_of(&(start, bounds.1.y, &self.shapes, &self.unseen, &self.things)),
            terrain: self.terrain,
            shapes: self.shapes,
            tiles: self.tiles,
            things: self.things,
            warnings: self.warnings,
            sources: self.sources,
        })
    }

    /// Fails unless a life can start with the feet at `feet`.
    fn check_room(&self, name: &str, feet: DVec2) -> Result<()> {
        let (pose, _) = motion(feet)
            .step(Tick::FIRST, Senses::new(Controls::default(), &Tuning::classic(), &self.terrain));
        ensure!(
            !self.terrain.blocks(pose.body.centre(), Layer::Front),
            "`{name}` at {feet} is inside the ground, or has no room for Burr"
        );
        Ok(())
    }

    /// Warns of each property that is nearly one of `known`. Others are the maker's own business.
    pub fn check_spelling(&mut self, properties: &Properties, known: &[&str]) {
        for name in BTreeSet::from_iter(properties.keys().map(|name| name.trim().to_lowercase())) {
            if let Some(meant) = misspelt(&name, known.iter().copied()) {
                self.warnings.push(format!(
                    "the property {} is unknown; did you mean `{meant}`?",
                    quoted(&name)
                ));
            }
        }
    }

    fn theme(&mut self, map: &Map) -> Theme {
        match text_property(&map.properties, "theme")
            .map(|name| name.trim().to_lowercase())
            .as_deref()
        {
            None | Some("meadow") => Theme::Meadow,
            Some("canyon") => Theme::Canyon,
            Some("night") => Theme::Night,
            Some(other) => {
                self.warnings.push(format!(
                    "the theme {} is not `meadow`, `canyon` or `night`",
                    quoted(other)
                ));
                Theme::Meadow
            }
        }
    }
}

/// A property of any simple type as text, whatever the letter case of its name.
pub(super) fn text_property(properties: &Properties, name: &str) -> Option<String> {
    let found = properties
        .iter()
        .filter(|(own, _)| own.trim().eq_ignore_ascii_case(name))
        .min_by_key(|(own, _)| *own);
    Some(match found?.1 {
        PropertyValue::StringValue(text) => text.clone(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        other => format!("{other:?}"),
    })
}
