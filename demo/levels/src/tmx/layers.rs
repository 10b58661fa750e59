//! Reads a map and its layers.

use std::path::Path;

use animas_platformer::{DVec2, dvec2};
use anyhow::Result;
use burr_data::art::{Animation, Picture, Style};
use burr_data::hints::{Warnings, quoted};
use tiny_skia::BlendMode;

use super::images::{MAX_SIDE, Source};
use super::map::{Cell, Content, Layer, Map};
use super::reader::Reader;
use super::tileset::Tilesets;
use super::xml::Element;
use super::{Files, Properties, cells};

/// The most cells in all the tile layers of a map together, and the most of those that hold a tile.
const MAX_CELLS: u64 = 8_000_000;
const MAX_TILES: usize = 1_000_000;
/// The most columns or rows.
const MAX_SPAN: i32 = 250_000;
const RENDER_ORDERS: [(&str, [bool; 2]); 4] = [
    ("right-down", [false, false]),
    ("right-up", [false, true]),
    ("left-down", [true, false]),
    ("left-up", [true, true]),
];
const BLEND_MODES: [(&str, BlendMode); 13] = [
    ("normal", BlendMode::SourceOver),
    ("add", BlendMode::Plus),
    ("multiply", BlendMode::Multiply),
    ("screen", BlendMode::Screen),
    ("overlay", BlendMode::Overlay),
    ("darken", BlendMode::Darken),
    ("lighten", BlendMode::Lighten),
    ("color-dodge", BlendMode::ColorDodge),
    ("color-burn", BlendMode::ColorBurn),
    ("hard-light", BlendMode::HardLight),
    ("soft-light", BlendMode::SoftLight),
    ("difference", BlendMode::Difference),
    ("exclusion", BlendMode::Exclusion),
];

impl Map {
    /// Reads the map in `file`, and all that it names.
    pub fn read(file: &Path, files: Files<'_>, warnings: &mut Warnings) -> Result<Self> {
        let mut reader = Reader::new(files);
        let root = reader.root(file, "map")?;
        if let Some(other) = root.get("orientation").filter(|word| *word != "orthogonal") {
            return Err(root.fault(format!(
                "the map is {}, and only orthogonal maps can be played",
                quoted(other)
            )));
        }
        let [width, height] =
            ["tilewidth", "tileheight"].map(|side| root.required(side, 1..=MAX_SIDE));
        let cell = dvec2(width?.into(), height?.into());
        let span = [root.required("width", 0..=MAX_SPAN)?, root.required("height", 0..=MAX_SPAN)?];
        let is_infinite = root.flag("infinite")?.unwrap_or(false);
        let tilesets = reader.tilesets(&root, file)?;
        let mut layer_reader =
            LayerReader { reader, file, tilesets, span, is_infinite, cells: 0, tiles: 0, warnings };
        let layers = layer_reader.layers(&root)?;
        for failure in layer_reader.reader.images.failures {
            warnings.add(None, format!("{failure}; what is solid of it is drawn as plain ground"));
        }
        Ok(Self {
            line: root.line,
            size: (!is_infinite).then(|| DVec2::from(span.map(f64::from)) * cell),
            cell,
            drawn_backward: lenient(root.choice("renderorder", &RENDER_ORDERS), warnings)
                .unwrap_or_default(),
            background: root.colour("backgroundcolor")?,
            parallax_origin: root.point(["parallaxoriginx", "parallaxoriginy"], DVec2::ZERO)?,
            properties: Properties::of(&root),
            layers,
        })
    }
}

/// A choice that only affects the look, so that an unknown one is no reason to refuse the map.
fn lenient<T>(choice: Result<Option<T>>, warnings: &mut Warnings) -> Option<T> {
    choice.inspect_err(|error| warnings.add(None, error.to_string())).ok().flatten()
}

struct LayerReader<'a> {
    reader: Reader<'a>,
    file: &'a Path,
    tilesets: Tilesets,
    /// The map's columns and rows.
    span: [i32; 2],
    is_infinite: bool,
    cells: u64,
    tiles: usize,
    warnings: &'a mut Warnings,
}

impl LayerReader<'_> {
    fn layers(&mut self, parent: &Element) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        for element in &parent.children {
            let mut offset = DVec2::ZERO;
            let content = match &*element.name {
                "layer" => Content::Tiles(self.tiles(element)?),
                "objectgroup" => self.objects(element)?,
                "group" => Content::Group(self.layers(element)?),
                "imagelayer" => {
                    // Before Tiled 0.15, this is how an image layer was moved.
                    offset = element.point(["x", "y"], offset)?;
                    Content::Image(self.image(element)?)
                }
                _ => continue,
            };
            layers.push(Layer {
                name: element.get("name").unwrap_or_default().into(),
                line: element.line,
                offset: element.point(["offsetx", "offsety"], offset)?,
                is_visible: element.flag("visible")?.unwrap_or(true),
                style: self.style(element)?,
                properties: Properties::of(element),
                content,
            });
        }
        Ok(layers)
    }

    fn style(&mut self, layer: &Element) -> Result<Style> {
        let mut tint =
            layer.colour("tintcolor")?.unwrap_or([255; 4]).map(|part| f32::from(part) / 255.0);
        tint[3] *= layer.opacity()?.unwrap_or(1.0);
        let blend = lenient(layer.choice("mode", &BLEND_MODES), self.warnings);
        let [across, down] = ["repeatx", "repeaty"].map(|name| layer.flag(name));
        Ok(Style {
            tint,
            parallax: layer.point(["parallaxx", "parallaxy"], DVec2::ONE)?,
            blend: blend.unwrap_or(BlendMode::SourceOver),
            repeats: [across?, down?].map(|flag| layer.name == "imagelayer" && flag == Some(true)),
        })
    }

    fn image(&mut self, layer: &Element) -> Result<Option<Animation>> {
        let image = Source::of(layer, self.file)?.and_then(|source| self.reader.image(&source));
        Ok(image.map(|image| Animation::still(Picture::whole(image.pixels))))
    }

    fn objects(&mut self, layer: &Element) -> Result<Content> {
        let mut objects = Vec::new();
        for element in layer.all("object") {
            let mut object = self.reader.object(element, self.file, &self.tilesets)?;
            object.inherit_from_tile();
            objects.push(object);
        }
        let is_top_down = layer.choice("draworder", &[("topdown", true), ("index", false)])?;
        Ok(Content::Objects(objects, is_top_down.unwrap_or(true)))
    }

    fn tiles(&mut self, layer: &Element) -> Result<Vec<Cell>> {
        let mut found = Vec::new();
        let Some(data) = layer.child("data") else { return Ok(found) };
        for chunk in data.all("chunk") {
            let [x, y] = ["x", "y"].map(|axis| chunk.required(axis, -MAX_SPAN..=MAX_SPAN));
            self.block(data, chunk, chunk, [x?, y?], &mut found)?;
        }
        let is_empty_and_infinite =
            self.is_infinite && data.text.is_empty() && data.children.is_empty();
        if data.child("chunk").is_none() && !is_empty_and_infinite {
            self.block(data, data, layer, [0, 0], &mut found)?;
        }
        found.sort_by_key(|cell| (cell.row, cell.column));
        Ok(found)
    }

    /// Adds the tiles that `holder` lists. They fill a block as large as `sized` says, from `corner`.
    fn block(
        &mut self,
        data: &Element,
        holder: &Element,
        sized: &Element,
        corner: [i32; 2],
        found: &mut Vec<Cell>,
    ) -> Result<()> {
        let width = sized.number("width", 0..=MAX_SPAN)?.unwrap_or(self.span[0]);
        let height = sized.number("height", 0..=MAX_SPAN)?.unwrap_or(self.span[1]);
        let count = width as u64 * height as u64;
        self.cells += count;
        if self.cells > MAX_CELLS {
            return Err(
                sized.fault(format!("the tile layers have more than {MAX_CELLS} cells in all"))
            );
        }
        let mut has_strays = false;
        let mut lacking = None;
        let mut lacking_cells = 0;
        for (place, global) in (0..).zip(cells::decode(data, holder, count as usize)?) {
            let Some(placed) = self.reader.placed(&self.tilesets, global) else {
                has_strays |= global & 0x0fff_ffff != 0;
                continue;
            };
            let column = corner[0] + place % width;
            let row = corner[1] + place / width;
            if !placed.tile.exists
                && let Some((set, id)) = self.tilesets.find(global)
            {
                lacking.get_or_insert_with(|| (column, row, id, quoted(&set.name)));
                lacking_cells += 1;
                continue;
            }
            self.tiles += 1;
            if self.tiles > MAX_TILES {
                return Err(holder.fault(format!("the map has more than {MAX_TILES} tiles")));
            }
            found.push(Cell { column, row, placed });
        }
        if let Some((column, row, id, set)) = lacking {
            let fate = match lacking_cells {
                1 => "it is left empty".into(),
                cells => format!("{cells} such cells are left empty"),
            };
            let fault = format!("the cell at column {column}, row {row} holds tile {id}");
            self.warnings
                .add(holder.line, format!("{fault}, which the tileset {set} lacks; {fate}"));
        }
        if has_strays {
            self.warnings.add(holder.line, "tiles that belong to no tileset are left out");
        }
        Ok(())
    }
}
