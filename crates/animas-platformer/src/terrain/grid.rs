//! Which cells of the terrain's grid a line comes near.

use glam::DVec2;

use super::Terrain;

/// The side of a grid cell, in px.
const CELL: f64 = 64.0;
/// More cells than any piece and its margin span, which bounds the work on a line that is not finite.
const MOST_ACROSS: f64 = 12.0;

/// Cuts a line into pieces no longer than a cell, and gives for each how much of the line is covered
/// by its end, and the cells within `margin` of it. It stops once no terrain can be in reach.
pub(super) fn cells_along(
    from: DVec2,
    to: DVec2,
    margin: DVec2,
) -> impl Iterator<Item = (f64, impl Iterator<Item = (i32, i32)>)> {
    let pieces = ((to - from).abs().max_element() / CELL).ceil().max(1.0);
    let most = (4.0 * Terrain::MAX_COORDINATE / CELL) as u32;
    (0..(pieces as u32).min(most)).map(move |piece| {
        let start = f64::from(piece) / pieces;
        let end = f64::from(piece + 1) / pieces;
        let a = from.lerp(to, start);
        let b = from.lerp(to, end);
        let low = ((a.min(b) - margin) / CELL).floor();
        let low = low.clamp(DVec2::splat(-1e5), DVec2::splat(1e5));
        let high = ((a.max(b) + margin) / CELL).floor();
        let high = high.min(low + MOST_ACROSS).min(DVec2::splat(1e5));
        let column = move |x| (low.y as i32..=high.y as i32).map(move |y| (x, y));
        (end, (low.x as i32..=high.x as i32).flat_map(column))
    })
}

/// The cells within `margin` of a line, with repeats.
pub(super) fn cells_near(
    from: DVec2,
    to: DVec2,
    margin: DVec2,
) -> impl Iterator<Item = (i32, i32)> {
    cells_along(from, to, margin).flat_map(|(_, cells)| cells)
}
