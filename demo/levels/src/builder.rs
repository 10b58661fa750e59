//! A level that is being put together, layer by layer.

use animas_platformer::DVec2;
use anyhow::Result;
use burr_data::art::{Stamp, Style};
use burr_data::hints::{Warnings, misspelt, quoted};
use burr_data::level::{Costume, Prop, SceneryLayer, Shape, Sign, Temper, Thing};

use crate::solids::Solids;
use crate::things::TYPES;
use crate::tmx::Properties;

/// The properties that make a layer, a group or a tile scenery, when they are false.
pub(crate) const SOLID_WORDS: [&str; 2] = ["solid", "collides"];

/// What a layer is like, with all that it takes from its groups.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub offset: DVec2,
    pub style: Style,
    pub is_visible: bool,
    pub is_solid: bool,
    pub is_secret: bool,
}

pub(crate) struct StartObject {
    pub feet: DVec2,
    pub line: usize,
    /// How many of the drawn layers are behind Burr.
    pub behind: usize,
}

pub(crate) struct Placement {
    pub thing: Thing,
    pub costume: Costume,
    pub line: usize,
}

#[derive(Default)]
pub(crate) struct Builder {
    /// The map's `burr-level`.
    pub version: u8,
    pub start: Option<StartObject>,
    /// The line of an object whose name, but not whose type, is `start`.
    pub named_start: Option<usize>,
    pub things: Vec<Placement>,
    pub props: Vec<Prop>,
    /// How many of the drawn layers are behind the props.
    pub behind_props: usize,
    /// That of the rook, if there is one.
    pub temper: Option<Temper>,
    pub signs: Vec<Sign>,
    pub solids: Solids,
    /// The name of each, with what [`Solids::counts`] gave before and after it.
    pub solid_tile_layers: Vec<(String, [[usize; 2]; 2])>,
    /// The last is the one that is being filled.
    pub layers: Vec<SceneryLayer>,
    /// How many tiles are drawn.
    pub tiles: usize,
    /// How many points of objects' outlines have been worked out.
    pub outline_points: usize,
    pub warnings: Warnings,
}

impl Builder {
    /// The types of object that this map's version has.
    pub fn types(&self) -> impl Iterator<Item = &'static str> + use<> {
        TYPES[..usize::from(self.version)].iter().copied().flatten().copied()
    }

    pub fn knows(&self, class: &str) -> bool {
        self.types().any(|known| known == class)
    }

    /// Begins a layer. Ground that follows ground of the same style is drawn as one with it.
    pub fn begin_layer(&mut self, Traits { style, is_solid, is_secret, .. }: Traits) {
        let is_in_front =
            self.start.as_ref().is_some_and(|start| start.behind == self.layers.len());
        let goes_on = self.layers.last().is_some_and(|last| {
            let is_alike =
                (last.style, last.is_solid, last.is_secret) == (style, is_solid, is_secret);
            last.stamps.is_empty() && is_alike
        });
        if is_in_front || !goes_on {
            self.layers.push(SceneryLayer {
                style,
                is_solid,
                is_secret,
                ground: Vec::new(),
                stamps: Vec::new(),
            });
        }
    }

    fn layer(&mut self) -> &mut SceneryLayer {
        self.layers.last_mut().expect("a layer has begun")
    }

    /// Draws a shape in the theme's colours.
    pub fn draw_ground(&mut self, shape: &Shape) {
        self.layer().ground.push(shape.clone());
    }

    pub fn draw_stamps(&mut self, stamps: impl IntoIterator<Item = Stamp>) {
        self.layer().stamps.extend(stamps);
    }

    /// Adds an object's shape, which in scenery is only drawn.
    pub fn add_shape(&mut self, shape: Shape, traits: Traits, is_drawn: bool) -> Result<()> {
        if is_drawn {
            self.draw_ground(&shape);
        }
        if traits.is_solid { self.solids.add(shape, false) } else { self.solids.count(&shape) }
    }

    /// Warns of each property that is nearly one of `known`. Others are the maker's own business.
    pub fn check_spelling(
        &mut self,
        line: usize,
        owner: &str,
        properties: &Properties,
        known: &[&str],
    ) {
        const MOST_CHECKED: usize = 32;
        for name in properties.names().take(MOST_CHECKED) {
            if let Some(meant) = misspelt(name, known.iter().copied()) {
                let name = quoted(name);
                self.warnings.add(
                    line,
                    format!("{owner}: the property {name} is unknown; did you mean `{meant}`?"),
                );
            }
        }
    }
}
