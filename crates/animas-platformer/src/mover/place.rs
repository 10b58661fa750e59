//! Putting a body into the terrain, and changing its size there.

use glam::DVec2;

use super::{Mover, STEP};
use crate::Body;
use crate::geometry::{LEAST_FLOOR, SKIN, UP, check_size};
use crate::terrain::Edge;

impl Mover<'_> {
    /// A body at rest whose feet are at `feet`, or on the ground if that is within 4 px.
    ///
    /// # Panics
    ///
    /// If the tuning's [`size`](crate::Tuning::size) is out of range.
    pub fn place(&self, feet: DVec2) -> Body {
        let half_size = self.half_size();
        let free = Body::at(feet + UP * (half_size.y + SKIN), half_size);
        let Some(lift) = self.lift_to_clear(free, feet) else { return free };
        let mut body = Body { centre: free.centre + UP * lift, ..free };
        match self.advance(&mut body, -UP * (lift + STEP)) {
            Some(hit) if self.tuning.is_too_steep(hit.normal) => body,
            Some(hit) => body.standing_on(hit.normal),
            None => free,
        }
    }

    /// How far `body` must rise to be clear of the solids, and of any one-way ground at its `feet`.
    /// With its feet on a slope, a box has one corner under it.
    fn lift_to_clear(&self, body: Body, feet: DVec2) -> Option<f64> {
        let floors = self.terrain.floors_at(feet, STEP, body.layer);
        let slope = |edge: &Edge| (edge.half.y / edge.half.x).abs().min(1.0 / LEAST_FLOOR);
        let steepest = floors.iter().map(slope).fold(0.0, f64::max);
        let highest = f64::max(6.0 * STEP, body.half_size.x * steepest + 2.0 * STEP);
        let nearby = self.terrain.one_way_edges_near(body.collider(), UP * highest);
        let ground = one_way_ground(floors, nearby);
        let lifts = (0..).map(|steps| f64::from(steps) * STEP);
        lifts.take_while(|lift| *lift <= highest).find(|lift| {
            let lifted = body.collider().moved(UP * *lift);
            !ground.iter().any(|edge| edge.overlaps(lifted)) && !self.terrain.holds(lifted)
        })
    }

    /// The body at the tuning's size and on the same ground, if it has room. It may shift
    /// aside from a wall to get that.
    pub(super) fn resized(&self, body: Body) -> Body {
        if body.size() == self.tuning.size {
            return body;
        }
        let half_size = self.half_size();
        let growth = half_size - body.half_size;
        let up = if body.grounded { body.up } else { UP };
        // The corner or the side that touches the ground stays where it is.
        let sign = |part: f64| if part == 0.0 { 0.0 } else { part.signum() };
        let away = up.map(sign) * growth;
        // Against a wall, it also slides along the ground until its side is where it was.
        let along = if up.y == 0.0 { DVec2::ZERO } else { up.perp() / up.perp().x };
        let offsets = [away.x, -growth.x, growth.x].map(|x| away + along * (x - away.x));
        // A box that still covers the old centre has not hopped over anything.
        let near = offsets
            .into_iter()
            .filter(|offset| offset.abs().cmple(half_size.max(body.half_size)).all());
        let mut trials =
            near.map(|offset| Body { centre: body.centre + offset, half_size, ..body });
        trials.find(|trial| !self.is_blocked(trial)).unwrap_or(body)
    }

    fn half_size(&self) -> DVec2 {
        check_size(self.tuning.size).unwrap_or_else(|why| panic!("in `Tuning::size`, {why}")) / 2.0
    }
}

/// The one-way edges of `floors`, and those of `nearby` that continue them.
fn one_way_ground(mut floors: Vec<Edge>, mut nearby: Vec<Edge>) -> Vec<Edge> {
    floors.retain(|edge| edge.one_way);
    let mut next = 0;
    while let Some(edge) = floors.get(next).copied() {
        floors.extend(nearby.extract_if(.., |other| other.joins(&edge)));
        next += 1;
    }
    floors
}
