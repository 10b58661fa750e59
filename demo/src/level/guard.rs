//! Checks each file of a map before the `tiled` crate sees it. That crate trusts its input: short
//! tile data makes it panic, a huge count or a compression bomb exhausts memory, and a template that
//! names itself overflows the stack.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use quick_xml::events::{BytesStart, Event};

use crate::hints::quoted;

/// The most cells in all the tile layers of a map together.
const MAX_CELLS: u64 = 8_000_000;
const MAX_DEPTH: usize = 48;
const MAX_OBJECTS: usize = 100_000;
const MAX_COORDINATE: f64 = 250_000.0;
/// The longest side of a tile or an image, in px.
pub(super) const MAX_SIDE: f64 = 8192.0;
const MAX_TILE_COUNT: f64 = 65_536.0;

/// Checks a map, a tileset or a template, and gives the line of each object by its id.
pub(super) fn check(text: &str) -> Result<HashMap<u32, usize>> {
    ensure!(
        !text.trim_start().starts_with('{'),
        "this is Tiled's JSON format; save it as XML (.tmx, .tsx or .tx) instead"
    );
    let (mut reader, mut guard) = (quick_xml::Reader::from_str(text), Guard::default());
    reader.config_mut().expand_empty_elements = true;
    let mut counted = 0;
    loop {
        let position = (reader.buffer_position() as usize).min(text.len());
        guard.line +=
            text.as_bytes()[counted..position].iter().filter(|byte| **byte == b'\n').count();
        counted = position;
        let checked = match reader.read_event() {
            Ok(Event::Start(element)) => guard.open(&element),
            Ok(Event::Text(data)) => guard.text(&data),
            Ok(Event::End(_)) => guard.close(),
            Ok(Event::Eof) if guard.seen_root && guard.open.is_empty() => return Ok(guard.objects),
            Ok(Event::Eof) if !guard.seen_root => {
                Err(anyhow!("there is no XML here; save it from Tiled in an XML format"))
            }
            Ok(Event::Eof) => Err(anyhow!("the file ends before its XML does")),
            Ok(_) => Ok(()),
            Err(error) => Err(anyhow!("the XML is broken: {error}")),
        };
        checked.with_context(|| format!("line {}", guard.line + 1))?;
    }
}

struct Element {
    name: String,
    attributes: HashMap<String, String>,
    /// Whether it holds tile data or chunks of it.
    has_data: bool,
}

impl Element {
    fn number(&self, name: &str) -> f64 {
        self.attributes.get(name).and_then(|value| value.trim().parse().ok()).unwrap_or(0.0)
    }
}

#[derive(Default)]
struct Guard {
    line: usize,
    open: Vec<Element>,
    seen_root: bool,
    cells: u64,
    object_count: usize,
    objects: HashMap<u32, usize>,
}

impl Guard {
    fn open(&mut self, start: &BytesStart<'_>) -> Result<()> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = start
            .attributes()
            .map(|pair| pair.map(|pair| (text(pair.key.as_ref()), text(&pair.value))));
        let element = Element {
            name: text(start.name().as_ref()),
            attributes: attributes.collect::<Result<_, _>>()?,
            has_data: false,
        };
        ensure!(self.open.len() < MAX_DEPTH, "elements nest more than {MAX_DEPTH} deep");
        if self.open.is_empty() {
            ensure!(
                matches!(&*element.name, "map" | "tileset" | "template"),
                "this is not a Tiled file: it starts with {}",
                quoted(&element.name)
            );
        }
        check_numbers(&element)?;
        let parent = self.open.last().map(|parent| &*parent.name);
        match &*element.name {
            "object" => {
                let is_in_map = self.open[0].name == "map"
                    && self.open.iter().all(|outer| outer.name != "tileset");
                ensure!(
                    self.open[0].name != "template" || !element.attributes.contains_key("template"),
                    "a template cannot itself use a template"
                );
                self.object_count += 1;
                ensure!(
                    self.object_count <= MAX_OBJECTS,
                    "there are more than {MAX_OBJECTS} objects"
                );
                self.objects
                    .extend(is_in_map.then_some((element.number("id") as u32, self.line + 1)));
            }
            "tile" if matches!(parent, Some("data" | "chunk")) => {
                bail!(
                    "tile data in XML is not supported; in the map's properties, set the tile layer format to CSV or Base64"
                )
            }
            "image" if parent == Some("tileset") => {
                let tiles = |side: &str, tile: &str| {
                    element.number(side) / self.open[self.open.len() - 1].number(tile)
                };
                ensure!(
                    tiles("width", "tilewidth") * tiles("height", "tileheight") <= MAX_TILE_COUNT,
                    "the image holds more than {MAX_TILE_COUNT} tiles"
                );
            }
            _ => {}
        }
        self.seen_root = true;
        self.open.push(element);
        Ok(())
    }

    /// Checks that tile data decodes to exactly one tile for each cell.
    fn text(&mut self, data: &[u8]) -> Result<()> {
        let (sized, format) = match &self.open[..] {
            _ if data.trim_ascii().is_empty() => return Ok(()),
            [.., layer, format] if format.name == "data" && layer.name == "layer" => {
                (layer, format)
            }
            [.., format, chunk] if chunk.name == "chunk" => (chunk, format),
            _ => return Ok(()),
        };
        let wanted = (sized.number("width") * sized.number("height")) as u64;
        self.cells += wanted;
        ensure!(self.cells <= MAX_CELLS, "the tile layers have more than {MAX_CELLS} cells in all");
        let found = count_tiles(data, format, wanted)?;
        ensure!(
            found == wanted,
            "the tile data holds {} tiles, but its layer has {wanted} cells",
            if found > wanted { "too many".into() } else { found.to_string() }
        );
        self.open.iter_mut().for_each(|outer| outer.has_data = true);
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let is_finite = self.open.first().is_some_and(|map| map.number("infinite") == 0.0);
        let closed = self.open.pop().context("the XML closes an element that is not open")?;
        ensure!(
            closed.has_data || !(closed.name == "chunk" || (closed.name == "layer" && is_finite)),
            "this tile layer has no data"
        );
        Ok(())
    }
}

fn check_numbers(element: &Element) -> Result<()> {
    // In order of name, so that the same file always gets the same message.
    for (name, value) in std::collections::BTreeMap::from_iter(&element.attributes) {
        let range = match (&*element.name, &**name) {
            (_, "tilewidth" | "tileheight") => 1.0..=MAX_SIDE,
            (_, "tilecount" | "columns") => 0.0..=MAX_TILE_COUNT,
            (_, "spacing" | "margin") | ("image", "width" | "height") => 0.0..=MAX_SIDE,
            (_, "width" | "height") => 0.0..=MAX_COORDINATE,
            (_, "x" | "y" | "offsetx" | "offsety" | "rotation" | "points") => {
                -MAX_COORDINATE..=MAX_COORDINATE
            }
            _ => continue,
        };
        for word in value
            .split(|c: char| c.is_whitespace() || (c == ',' && name == "points"))
            .filter(|word| !word.is_empty())
        {
            let is_sound = word.parse().is_ok_and(|number: f64| range.contains(&number));
            ensure!(
                is_sound,
                "`{name}` must be a number from {} to {}, but is {}",
                range.start(),
                range.end(),
                quoted(word)
            );
        }
    }
    Ok(())
}

/// How many tiles `data` holds, counting no further than one more than `wanted`.
fn count_tiles(data: &[u8], format: &Element, wanted: u64) -> Result<u64> {
    let attribute = |name: &str| format.attributes.get(name).map_or("", String::as_str);
    if attribute("encoding") == "csv" {
        return Ok(data.split(|byte| *byte == b',').count() as u64);
    }
    ensure!(
        attribute("encoding") == "base64",
        "the tile data's encoding is neither CSV nor Base64"
    );
    let bytes = base64::engine::general_purpose::STANDARD
        .decode(data.trim_ascii())
        .context("the tile data is not sound Base64")?;
    let unpacked: Box<dyn Read> = match attribute("compression") {
        "" => Box::new(&bytes[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&bytes[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&bytes[..])),
        "zstd" => Box::new(zstd::Decoder::with_buffer(&bytes[..])?),
        other => bail!("the tile data has the unknown compression {}", quoted(other)),
    };
    let length = std::io::copy(&mut unpacked.take(wanted * 4 + 4), &mut std::io::sink())
        .context("the tile data cannot be decompressed")?;
    ensure!(length % 4 == 0, "the tile data stops in the middle of a tile");
    Ok(length / 4)
}
