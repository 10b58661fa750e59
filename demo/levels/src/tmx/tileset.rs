//! Tilesets: sheets that are cut into tiles, and collections of images.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use animas_platformer::{DVec2, dvec2};
use anyhow::Result;
use burr_data::art::{Animation, Picture};
use tiny_skia::IntRect;

use super::Properties;
use super::images::{Image, MAX_SIDE, Source};
use super::map::{Form, Layout, Object, Placed, Tile};
use super::xml::Element;

const MAX_TILE_COUNT: u32 = 65_536;
const ANCHORS: [(&str, DVec2); 10] = [
    ("unspecified", dvec2(0.0, 1.0)),
    ("topleft", dvec2(0.0, 0.0)),
    ("top", dvec2(0.5, 0.0)),
    ("topright", dvec2(1.0, 0.0)),
    ("left", dvec2(0.0, 0.5)),
    ("center", dvec2(0.5, 0.5)),
    ("right", dvec2(1.0, 0.5)),
    ("bottomleft", dvec2(0.0, 1.0)),
    ("bottom", dvec2(0.5, 1.0)),
    ("bottomright", dvec2(1.0, 1.0)),
];

/// Gives an image, if it can be read.
pub type Fetch<'a> = &'a mut dyn FnMut(&Source) -> Option<Image>;

/// An image with where it comes from.
struct Lazy(Source, OnceCell<Option<Image>>);

impl Lazy {
    fn of(owner: &Element, file: &Path) -> Result<Option<Self>> {
        Ok(Source::of(owner, file)?.map(|source| Self(source, OnceCell::new())))
    }

    /// The image, and its size. The true size counts, as the image may have grown since the map was saved.
    fn get(&self, fetch: Fetch<'_>) -> (Option<&Image>, Option<[u32; 2]>) {
        let Self(source, image) = self;
        let image = image.get_or_init(|| fetch(source)).as_ref();
        let size = image.map(|image| [image.pixels.width(), image.pixels.height()]);
        (image, size.or(source.stated_size))
    }
}

/// What a tileset says about one tile.
#[derive(Default)]
struct Entry {
    class: String,
    properties: Properties,
    image: Option<Lazy>,
    /// The left, top, width and height of its part of that image.
    part: [Option<u32>; 4],
    shapes: Vec<Object>,
    /// Each frame's tile and milliseconds.
    frames: Vec<(u32, u32)>,
}

impl Entry {
    fn read(tile: &Element, file: &Path, shapes: Vec<Object>) -> Result<Self> {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| tile.number(name, 0..=1_000_000));
        let mut frames = Vec::new();
        for frame in tile.all("animation").flat_map(|animation| animation.all("frame")) {
            frames.push((
                frame.required("tileid", 0..=u32::MAX)?,
                frame.required("duration", 0..=u32::MAX)?,
            ));
        }
        Ok(Self {
            class: tile.class().unwrap_or_default(),
            properties: Properties::of(tile),
            image: Lazy::of(tile, file)?,
            part: [x?, y?, width?, height?],
            shapes: shapes.into_iter().filter(has_outline).collect(),
            frames,
        })
    }
}

fn has_outline(shape: &Object) -> bool {
    match &shape.form {
        Form::Polygon(points) | Form::Polyline(points) => points.len() > 1,
        Form::Rectangle => shape.size.max_element() > 0.0,
        Form::Ellipse | Form::Capsule => shape.size.min_element() > 0.0,
        Form::Point | Form::Text => false,
    }
}

pub struct Tileset {
    pub name: String,
    tile_size: [u32; 2],
    margin: u32,
    spacing: u32,
    stated_count: Option<u32>,
    sheet: Option<Lazy>,
    layout: Layout,
    entries: HashMap<u32, Entry>,
    /// The tiles that have been asked for.
    tiles: RefCell<HashMap<u32, Rc<Tile>>>,
}

/// Where a tile's picture is.
struct Cut {
    exists: bool,
    size: DVec2,
    picture: Option<Picture>,
    is_png: bool,
}

impl Tileset {
    /// Reads `set`, which is in `file`. Collision shapes are objects, which `read_object` reads.
    pub fn read(
        set: &Element,
        file: &Path,
        read_object: &mut dyn FnMut(&Element) -> Result<Object>,
    ) -> Result<Self> {
        let sheet = Lazy::of(set, file)?;
        // A collection's tiles have their own sizes, so it need not give one.
        let [width, height] = ["tilewidth", "tileheight"].map(|side| match sheet {
            Some(_) => set.required(side, 1..=MAX_SIDE),
            None => Ok(set.number(side, 0..=1_000_000)?.unwrap_or(0)),
        });
        let mut entries = HashMap::new();
        for tile in set.all("tile") {
            let shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
            let shapes = shapes.map(&mut *read_object).collect::<Result<_>>()?;
            entries.insert(tile.required("id", 0..=u32::MAX)?, Entry::read(tile, file, shapes)?);
        }
        Ok(Self {
            name: set.get("name").unwrap_or_default().into(),
            tile_size: [width?, height?],
            margin: set.number("margin", 0..=MAX_SIDE)?.unwrap_or(0),
            spacing: set.number("spacing", 0..=MAX_SIDE)?.unwrap_or(0),
            stated_count: set.number("tilecount", 0..=MAX_TILE_COUNT)?,
            sheet,
            layout: layout(set)?,
            entries,
            tiles: RefCell::default(),
        })
    }

    fn tile(&self, id: u32, fetch: Fetch<'_>) -> Rc<Tile> {
        let mut tiles = self.tiles.borrow_mut();
        let tile = tiles.entry(id).or_insert_with(|| {
            let Cut { exists, size, picture, is_png } = self.cut(id, fetch);
            let plain = Entry::default();
            let entry = self.entries.get(&id).unwrap_or(&plain);
            let frames = entry
                .frames
                .iter()
                .filter_map(|(id, length)| Some((self.cut(*id, fetch).picture?, *length)));
            Rc::new(Tile {
                exists,
                class: entry.class.clone(),
                properties: entry.properties.clone(),
                size,
                animation: Animation::new(frames.collect()).or(picture.map(Animation::still)),
                is_png,
                shapes: entry.shapes.clone(),
                layout: self.layout,
            })
        });
        tile.clone()
    }

    fn cut(&self, id: u32, fetch: Fetch<'_>) -> Cut {
        let entry = self.entries.get(&id);
        let mut exists = entry.is_some();
        let mut size = self.tile_size;
        let (image, corner) = match (entry, &self.sheet) {
            (Some(Entry { image: Some(own), part: [x, y, width, height], .. }), _) => {
                let (image, whole) = own.get(fetch);
                let whole = whole.unwrap_or(size);
                size = [width.unwrap_or(whole[0]), height.unwrap_or(whole[1])];
                (image, Some([x.unwrap_or(0), y.unwrap_or(0)]))
            }
            (_, Some(sheet)) => {
                let (image, whole) = sheet.get(fetch);
                let corner = whole.and_then(|whole| self.corner_in_sheet(id, whole));
                exists |= corner.is_some()
                    || self.stated_count.map_or(whole.is_none(), |count| id < count);
                (image, corner)
            }
            _ => (None, None),
        };
        let picture = image.zip(corner).and_then(|(image, [x, y])| {
            let whole = Picture::whole(image.pixels.clone());
            let part = IntRect::from_xywh(x as i32, y as i32, size[0], size[1])?;
            Some(Picture { part: part.intersect(&whole.part)?, ..whole })
        });
        let is_png = picture.is_some() && image.is_some_and(|image| image.is_png);
        Cut { exists, size: DVec2::from(size.map(f64::from)), picture, is_png }
    }

    /// The top left of a tile in a sheet of the size `whole`, if it fits in that.
    fn corner_in_sheet(&self, id: u32, whole: [u32; 2]) -> Option<[u32; 2]> {
        let stride = self.tile_size.map(|side| side + self.spacing);
        let [columns, rows] = [0, 1]
            .map(|axis| (whole[axis] + self.spacing).saturating_sub(self.margin) / stride[axis]);
        let row = id.checked_div(columns).filter(|row| *row < rows)?;
        Some([self.margin + id % columns * stride[0], self.margin + row * stride[1]])
    }
}

fn layout(set: &Element) -> Result<Layout> {
    let offset = set.child("tileoffset").map(|offset| offset.point(["x", "y"], DVec2::ZERO));
    let fill_modes = [("stretch", false), ("preserve-aspect-fit", true)];
    Ok(Layout {
        offset: offset.transpose()?.unwrap_or_default(),
        fills_cell: set
            .choice("tilerendersize", &[("tile", false), ("grid", true)])?
            .unwrap_or(false),
        keeps_aspect: set.choice("fillmode", &fill_modes)?.unwrap_or(false),
        anchor: set.choice("objectalignment", &ANCHORS)?.unwrap_or(DVec2::Y),
    })
}

/// The tilesets of a map or a template, in the order of their first global ids.
#[derive(Default)]
pub struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// The tileset that a global id falls in, and the tile's number there.
    pub fn find(&self, global: u32) -> Option<(&Tileset, u32)> {
        // The top four bits are flags.
        let id = global & 0x0fff_ffff;
        let (first, set) = self.0[..self.0.partition_point(|(first, _)| *first <= id)].last()?;
        (id > 0).then_some((set, id - first))
    }

    /// The tile with a global id, if that is not an empty cell's.
    pub fn placed(&self, global: u32, fetch: Fetch<'_>) -> Option<Placed> {
        let (set, id) = self.find(global)?;
        let [flips_x, flips_y, is_transposed] = [31, 30, 29].map(|bit| global >> bit & 1 == 1);
        Some(Placed { tile: set.tile(id, fetch), flips_x, flips_y, is_transposed })
    }
}
