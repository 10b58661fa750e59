//! How a level looks. None of this affects play.

use animas_platformer::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::Shape;
use crate::art::{Stamp, Style};

/// All that is drawn of a map.
#[derive(Debug, Default)]
pub struct Scenery {
    /// Back to front. Hidden layers are not here.
    pub layers: Vec<SceneryLayer>,
    /// How many of those are behind Burr.
    pub behind: usize,
    /// How many are behind the props.
    pub behind_props: usize,
    /// Where the middle of the view is when layers with parallax are in place.
    pub parallax_origin: DVec2,
    /// A colour in place of the theme's sky and hills.
    pub background: Option<[u8; 4]>,
    /// How each of the level's things looks.
    pub costumes: Vec<Costume>,
    /// From left to right.
    pub props: Vec<Prop>,
    /// From left to right.
    pub signs: Vec<Sign>,
}

/// How much of a level shows at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Camera {
    /// 426 by 240 px.
    #[default]
    Close,
    /// 512 by 288 px, and more than a second ahead of a runner.
    Wide,
}

impl Camera {
    /// The picture's pixels to one of the level's.
    pub fn zoom(self) -> f64 {
        if self == Self::Wide { 1.25 } else { 1.5 }
    }

    /// Half of what it sees, in px.
    pub fn half_view(self) -> DVec2 {
        dvec2(320.0, 180.0) / self.zoom()
    }

    /// How far above a standing hero's centre it looks, in px.
    pub fn rise(self) -> f64 {
        if self == Self::Wide { 42.0 } else { 16.0 }
    }

    /// How far it looks ahead of a hero who moves across at `speed`, in px.
    pub fn lead(self, speed: f64) -> f64 {
        match self {
            Self::Close => (speed * 0.2).clamp(-80.0, 80.0),
            // It stays put while a player shuffles about, and is ready before a runner is at full speed.
            Self::Wide => ((speed.abs() - 90.0) * 0.8).clamp(0.0, 176.0).copysign(speed),
        }
    }
}

/// A landmark or a plant, behind the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    /// Which it is.
    pub look: PropLook,
    /// The middle of its base.
    pub foot: DVec2,
}

/// What a prop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PropLook {
    Windmill,
    Tree,
    Sunflowers,
    Oak,
    Pine,
    Glowcaps,
    Abyss,
    Cottage,
    Fence,
    Waterfall,
    Cactus,
    Arch,
    Kite,
    Lamp,
    Toadstool,
    Owl,
    Crystals,
}

/// A board with a few words on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sign {
    /// What it says. The first line is its heading.
    pub lines: Vec<String>,
    /// The middle of its base.
    pub foot: DVec2,
}

/// One layer of a map, or several plain ones that follow each other.
#[derive(Debug)]
pub struct SceneryLayer {
    /// How it is drawn.
    pub style: Style,
    /// Whether Burr collides with its ground.
    pub is_solid: bool,
    /// Whether it fades as Burr comes to its ground, to show what that hides.
    pub is_secret: bool,
    /// Shapes that are drawn in the theme's colours.
    pub ground: Vec<Shape>,
    /// Pictures, back to front, over that ground.
    pub stamps: Vec<Stamp>,
}

/// How a thing looks.
#[derive(Clone, Debug)]
pub enum Costume {
    /// As the game draws its kind.
    Usual,
    /// It is hidden, or is part of its layer's pictures.
    Unseen,
    /// A picture, placed for when the thing is at home, and what that is tinted with.
    Own(Stamp, [f32; 4]),
}
