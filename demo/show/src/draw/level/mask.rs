//! Which pixels of a square are inside some polygons. The time that this takes grows with the length
//! of their edges there, and not with how much they overlap.

use animas_platformer::DVec2;
use glam::IVec2;

pub struct Mask {
    /// The top left pixel.
    corner: IVec2,
    side: usize,
    inside: Vec<bool>,
}

impl Mask {
    /// `edges` are in pixels, clockwise, and must include all that are above the square.
    pub fn new(corner: IVec2, side: usize, edges: impl Iterator<Item = [DVec2; 2]>) -> Self {
        // Going down a column, an edge that runs rightward leads into a polygon and any other out of one.
        let mut crossings = vec![0_i32; side * side];
        // The same for edges above the square, as the change from one column to the next.
        let mut changes_above = vec![0_i32; side + 1];
        for edge in edges {
            let [from, to] = edge.map(|end| end - corner.as_dvec2() - 0.5);
            let way = if to.x > from.x { 1 } else { -1 };
            let [first, end] =
                [from.x.min(to.x), from.x.max(to.x)].map(|x| (x.ceil() as usize).min(side));
            if from.y.max(to.y) <= 0.0 {
                changes_above[first] += way;
                changes_above[end] -= way;
                continue;
            }
            let slope = (to.y - from.y) / (to.x - from.x);
            for column in first..end {
                let y = from.y + (column as f64 - from.x) * slope;
                let row = (y + 1.0) as usize;
                if row < side {
                    crossings[row * side + column] += way;
                }
            }
        }
        let mut depth = 0;
        let mut depths = Vec::from_iter(changes_above.iter().map(|change| {
            depth += change;
            depth
        }));
        let mut inside = Vec::with_capacity(side * side);
        for row in crossings.chunks(side) {
            inside.extend(row.iter().zip(&mut depths).map(|(crossing, depth)| {
                *depth += crossing;
                *depth != 0
            }));
        }
        Self { corner, side, inside }
    }

    pub fn contains(&self, pixel: IVec2) -> bool {
        let [x, y] = (pixel - self.corner).to_array().map(|along| along as usize);
        x < self.side && y < self.side && self.inside[y * self.side + x]
    }
}
