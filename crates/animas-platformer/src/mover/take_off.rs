//! Whether there is room to leave the ground, upwards or downwards.

use glam::DVec2;

use super::Mover;
use crate::Body;
use crate::geometry::{DIAGONAL, UP};

impl Mover<'_> {
    /// Which way a jump goes: square to the ground, or straight up out of a corner. There is none
    /// only where a ceiling is too close both ways; a wall never stops a jump, nor does a corner that
    /// the body will be nudged past.
    pub(crate) fn jump_direction(&self, body: &Body) -> Option<DVec2> {
        let square = if self.tuning.upright { UP } else { body.up };
        let ways = [square, UP].map(|way| (way, self.sweep(body, way * self.tuning.head_room)));
        let open = ways.iter().find(|(_, hit)| hit.is_none());
        let past_a_wall =
            ways.iter().find(|(way, hit)| hit.is_some_and(|hit| hit.normal.dot(*way) > -DIAGONAL));
        let past_a_corner = || {
            let mut under = *body;
            self.advance(&mut under, UP * self.tuning.head_room);
            self.past_corner(under).map(|_| UP)
        };
        open.or(past_a_wall).map(|(way, _)| *way).or_else(past_a_corner)
    }

    /// The body just under the surface that it stood on, if all of that is one-way.
    pub(crate) fn dropped(&self, body: Body) -> Option<Body> {
        /// Enough to cut the steepest floor, and too little to see.
        const DIP: DVec2 = DVec2::new(0.0, 0.125);
        self.sweep(&body, DIP)?;
        let dipped = Body { centre: body.centre + DIP, ..body };
        let is_free = self.terrain.edges_cut_by(dipped.collider()).all(|edge| edge.one_way);
        // A platform on its way down would otherwise pass the body, and catch it again.
        let velocity = body.velocity + DVec2::Y * body.ride.y.max(0.0);
        is_free.then_some(Body { dropping: true, ..dipped.launched(velocity) })
    }
}
