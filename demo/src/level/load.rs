//! From a Tiled map to a [`Level`].

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::Path;

use animas::prelude::*;
use animas_platformer::{Controls, DVec2, Layer, Senses, Tuning, dvec2, motion};
use anyhow::{Context, Result, anyhow, bail, ensure};
use tiled::{LayerType, Map, Orientation};

use super::builder::Builder;
use super::properties::text_property;
use super::{Files, Kind, Level, MAX_SIZE, Theme, Thing, guard, hash_of};
use crate::hints::quoted;
use crate::text::decode;

/// The version of a map that has no `burr-level` property.
const VERSION: &str = "1";
const MAX_FILES: usize = 256;
/// The most things in any stretch of the level that is 1,000 px wide.
const MAX_CROWDING: usize = 2_000;

impl Level {
    /// Reads the map at `path`, with the tilesets, templates and images that it names, out of `files`.
    pub fn from_files(path: &Path, files: Files<'_>) -> Result<Self> {
        let mut builder = Builder::new(files);
        let map = read_map(path, &mut builder)?;
        builder.finish(&map, path)
    }

    /// Reads a map from its text, with no other files.
    pub fn parse(text: &str) -> Result<Self> {
        let path = Path::new("level.tmx");
        Self::from_files(path, &|file| {
            ensure!(file == path, "No such file comes with a map that is given as text");
            Ok(text.into())
        })
    }
}

fn read_map(path: &Path, builder: &mut Builder<'_>) -> Result<Map> {
    let lines = RefCell::new(HashMap::new());
    let fault = RefCell::new(None);
    let count = Cell::new(0);
    let read = |file: &Path| -> Result<String> {
        count.set(count.get() + 1);
        ensure!(count.get() <= MAX_FILES, "the map reads more than {MAX_FILES} files");
        let text = decode(&(builder.files)(file)?);
        lines.borrow_mut().extend(guard::check(&text)?);
        Ok(text)
    };
    let mut loader = tiled::Loader::with_reader(|file: &Path| {
        read(file).map(Cursor::new).map_err(|error| {
            let error =
                if file == path { error } else { error.context(file.display().to_string()) };
            fault.replace(Some(error));
            io::Error::other("see the fault")
        })
    });
    let map = loader.load_tmx_map(path);
    builder.lines = lines.take();
    map.map_err(|error| fault.take().unwrap_or_else(|| anyhow!("{error}")))
}

impl Builder<'_> {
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
