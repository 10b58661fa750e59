//! The body's box against one straight edge.
//!
//! Grown by the box, an edge is a hexagon, and the body is a point that must stay out of it. Every
//! formula here gives the mirrored bits for a mirrored edge.

use glam::{DVec2, dvec2};

use super::Collider;
use crate::geometry::{SKIN, UP};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub middle: DVec2,
    /// From the middle to one end.
    pub half: DVec2,
    /// Of unit length. A one-way edge is solid from this side only.
    pub normal: DVec2,
    pub one_way: bool,
}

/// Where a path first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the path is free, from 0 to 1.
    pub fraction: f64,
    /// The unit vector out of the surface.
    pub normal: DVec2,
}

impl Hit {
    /// The earlier of two hits. A tie goes to the more level floor, whichever was found first.
    pub(crate) fn earlier(self, other: Self) -> Self {
        if (other.fraction, other.normal.y) < (self.fraction, self.normal.y) { other } else { self }
    }
}

impl Edge {
    /// An edge whose normal is on the left of the way from `from` to `to`, as seen on screen.
    pub fn new(from: DVec2, to: DVec2, one_way: bool) -> Option<Self> {
        let half = (to - from) / 2.0;
        Some(Self {
            middle: (from + to) / 2.0,
            half,
            normal: -half.try_normalize()?.perp(),
            one_way,
        })
    }

    pub fn platform(top: DVec2, width: f64) -> Self {
        Self { middle: top, half: dvec2(width / 2.0, 0.0), normal: UP, one_way: true }
    }

    /// The height of this edge at `x`, if it reaches that far and can be stood on.
    pub fn floor_at(&self, x: f64) -> Option<f64> {
        let along = (x - self.middle.x) / self.half.x;
        let faces_up = !self.one_way || self.normal.y < 0.0;
        (along.abs() <= 1.0 && faces_up).then_some(self.middle.y + self.half.y * along)
    }

    /// Whether an end of this edge is within a pixel of an end of `other`.
    pub fn joins(&self, other: &Self) -> bool {
        let ends = |edge: &Self| [edge.middle - edge.half, edge.middle + edge.half];
        ends(self).iter().any(|end| ends(other).iter().any(|theirs| end.distance(*theirs) < 1.0))
    }

    /// Each side of the hexagon, with how far outside it `body` is.
    fn sides(&self, body: Collider) -> [(DVec2, f64); 6] {
        let offset = body.centre - self.middle;
        let side = |normal: DVec2| {
            (
                normal,
                offset.dot(normal) - self.half.dot(normal).abs() - normal.abs().dot(body.half_size),
            )
        };
        [UP, -UP, self.normal, -self.normal, DVec2::X, DVec2::NEG_X].map(side)
    }

    /// Whether `body` cuts this edge.
    pub fn overlaps(&self, body: Collider) -> bool {
        self.sides(body).iter().all(|(_, gap)| *gap < 0.0)
    }

    /// Where `body`, moving along `path`, meets this edge. One that already cuts it
    /// passes, so that it can get out.
    pub fn sweep(&self, body: Collider, path: DVec2) -> Option<Hit> {
        // The path is clipped against the hexagon grown by half the skin, and stops a whole skin away.
        let mut entry = None::<(f64, DVec2, f64)>;
        let mut exit = 1.0_f64;
        let sides = self.sides(body);
        let nearest = sides.into_iter().reduce(|a, b| if b.1 > a.1 { b } else { a })?;
        if nearest.1 < SKIN / 2.0 {
            let is_blocked = nearest.1 >= 0.0 && path.dot(nearest.0) < -1e-9;
            return is_blocked
                .then_some(Hit { fraction: 0.0, normal: nearest.0 })
                .filter(|hit| self.stops(hit));
        }
        for (normal, gap) in sides {
            let outside = gap - SKIN / 2.0;
            let closing = -path.dot(normal);
            if outside >= 0.0 && closing <= outside {
                return None;
            } else if outside >= 0.0 && entry.is_none_or(|(latest, ..)| outside / closing > latest)
            {
                entry = Some((outside / closing, normal, ((gap - SKIN) / closing).max(0.0)));
            } else if outside < 0.0 && closing < 0.0 {
                exit = exit.min(outside / closing);
            }
        }
        let (_, normal, fraction) = entry.filter(|(at, ..)| *at < exit)?;
        Some(Hit { fraction, normal }).filter(|hit| self.stops(hit))
    }

    fn stops(&self, hit: &Hit) -> bool {
        !self.one_way || hit.normal.dot(self.normal) > 0.7
    }
}
