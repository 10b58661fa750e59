//! How a level looks. None of this affects play.

use animas_platformer::DVec2;

use super::Shape;
use crate::art::{Stamp, Style};

/// All that is drawn of a map.
#[derive(Debug, Default)]
pub struct Scenery {
    /// Back to front. Hidden layers are not here.
    pub layers: Vec<SceneryLayer>,
    /// How many of those are behind Burr.
    pub behind: usize,
    /// Where the middle of the view is when layers with parallax are in place.
    pub parallax_origin: DVec2,
    /// A colour in place of the theme's sky and hills.
    pub background: Option<[u8; 4]>,
    /// How each of the level's things looks.
    pub costumes: Vec<Costume>,
}

/// One layer of a map, or several plain ones that follow each other.
#[derive(Debug)]
pub struct SceneryLayer {
    /// How it is drawn.
    pub style: Style,
    /// Whether Burr collides with its ground.
    pub is_solid: bool,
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
