//! What the terrain is asked: what a moving box meets, and what is where.

use glam::{DVec2, dvec2};

use super::grid::{cells_along, cells_near};
use super::{Edge, Hit, Item, Layer, Terrain};
use crate::geometry::CLASSIC_HALF_SIZE;

/// A body as the terrain sees it.
#[derive(Clone, Copy)]
pub(crate) struct Collider {
    pub centre: DVec2,
    pub half_size: DVec2,
    pub layer: Layer,
    /// Whether it passes the rest of any one-way ground that it is part of the way through.
    pub dropping: bool,
}

impl Collider {
    pub fn moved(self, by: DVec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }
}

impl Terrain {
    /// The items of some cells, with repeats.
    fn items_in(
        &self,
        cells: impl Iterator<Item = (i32, i32)>,
    ) -> impl Iterator<Item = (usize, &Item)> {
        cells
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .map(|index| (*index, &self.items[*index]))
    }

    fn edges_in(
        &self,
        cells: impl Iterator<Item = (i32, i32)>,
        layer: Layer,
    ) -> impl Iterator<Item = &Edge> {
        self.items_in(cells).filter_map(move |(_, item)| match item {
            Item::Edge { edge, layer: own, .. } if own.is_none_or(|own| own == layer) => Some(edge),
            _ => None,
        })
    }

    /// The edges that `body` cuts, with repeats.
    pub(crate) fn edges_cut_by(&self, body: Collider) -> impl Iterator<Item = &Edge> {
        let cells = cells_near(body.centre, body.centre, body.half_size);
        self.edges_in(cells, body.layer).filter(move |edge| edge.overlaps(body))
    }

    /// The floors in `layer` that pass within `reach` of `point`, above or below it.
    pub(crate) fn floors_at(&self, point: DVec2, reach: f64, layer: Layer) -> Vec<Edge> {
        let is_near =
            |edge: &&Edge| edge.floor_at(point.x).is_some_and(|y| (y - point.y).abs() <= reach);
        let cells = cells_near(point, point, dvec2(0.0, reach));
        self.edges_in(cells, layer).filter(is_near).copied().collect()
    }

    /// The one-way edges in the cells that `body` passes on its way along `path`, with repeats.
    pub(crate) fn one_way_edges_near(&self, body: Collider, path: DVec2) -> Vec<Edge> {
        let cells = cells_near(body.centre, body.centre + path, body.half_size + 1.0);
        self.edges_in(cells, body.layer).filter(|edge| edge.one_way).copied().collect()
    }

    /// The first thing that `body` meets on its way along `path`.
    pub(crate) fn sweep(&self, body: Collider, path: DVec2) -> Option<Hit> {
        let hit_on = |edge: &Edge| {
            let hit = edge.sweep(body, path)?;
            (!self.drops_past(edge, body.moved(path * hit.fraction))).then_some(hit)
        };
        let mut first: Option<Hit> = None;
        for (covered, cells) in cells_along(body.centre, body.centre + path, body.half_size + 1.0) {
            let hits = self.edges_in(cells, body.layer).filter_map(hit_on);
            first = hits.chain(first).reduce(Hit::earlier);
            if first.is_some_and(|hit| hit.fraction < covered) {
                break;
            }
        }
        first
    }

    /// Whether `edge` only continues the one-way ground that `body` is dropping through.
    fn drops_past(&self, edge: &Edge, body: Collider) -> bool {
        body.dropping
            && edge.one_way
            && self.edges_cut_by(body).any(|cut| cut.one_way && cut.joins(edge))
    }

    /// The layer of `body`, which has just moved from `from`.
    pub(crate) fn layer_after(&self, from: DVec2, body: Collider) -> Layer {
        let to = body.centre;
        let items = self.items_in(cells_near(from, to, DVec2::ZERO));
        let crossed = items.filter_map(|(_, item)| {
            let Item::Switch { top, bottom, leftward, rightward } = *item else { return None };
            let at = (top.x - from.x) / (to.x - from.x);
            let crosses = (0.0..=1.0).contains(&at)
                && (top.y..=bottom).contains(&(from.y + (to.y - from.y) * at));
            crosses.then_some((at, if to.x < from.x { leftward } else { rightward }))
        });
        let last = crossed.max_by(|a, b| a.0.total_cmp(&b.0));
        last.map(|(_, next)| next)
            .filter(|next| *next != body.layer && !self.holds(Collider { layer: *next, ..body }))
            .unwrap_or(body.layer)
    }

    /// Whether a body of the classic size with its centre here would be partly or wholly inside a
    /// solid. One-way solids do not count. For any size, use
    /// [`Mover::is_blocked`](crate::mover::Mover::is_blocked).
    pub fn blocks(&self, centre: DVec2, layer: Layer) -> bool {
        self.holds(Collider { centre, half_size: CLASSIC_HALF_SIZE, layer, dropping: false })
    }

    /// Whether `body` is partly or wholly inside a solid that is not one-way.
    pub(crate) fn holds(&self, body: Collider) -> bool {
        self.edges_cut_by(body).any(|edge| !edge.one_way) || self.contains(body.centre, body.layer)
    }

    /// Whether `point` is inside a solid polygon. This looks at everything straight above it.
    pub fn contains(&self, point: DVec2, layer: Layer) -> bool {
        let cells = cells_near(point, dvec2(point.x, self.top.min(point.y)), DVec2::ZERO);
        let above = self.items_in(cells).filter_map(|(index, item)| {
            let Item::Edge { layer: own, inside_of: Some((polygon, a, b)), .. } = *item else {
                return None;
            };
            let spans = (a.x <= point.x) != (b.x <= point.x) && own.is_none_or(|own| own == layer);
            (spans && a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) < point.y)
                .then_some((polygon, index))
        });
        let mut above: Vec<(usize, usize)> = above.collect();
        above.sort_unstable();
        above.dedup();
        above.chunk_by(|a, b| a.0 == b.0).any(|edges| edges.len() % 2 == 1)
    }

    /// The y of the first floor in either layer that is straight below `point`, and at most `reach` away.
    pub fn floor_below(&self, point: DVec2, reach: f64) -> Option<f64> {
        let cells = cells_near(point, point + dvec2(0.0, reach), DVec2::ZERO);
        let floors = self.items_in(cells).filter_map(|(_, item)| {
            let Item::Edge { edge, .. } = item else { return None };
            edge.floor_at(point.x).filter(|y| (0.0..=reach).contains(&(y - point.y)))
        });
        floors.reduce(f64::min)
    }
}
