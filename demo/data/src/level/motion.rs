//! How a thing with no script moves. It goes by the level's clock, whether it is seen or not.

use std::f64::consts::TAU;

use animas_platformer::{DVec2, dvec2};
use serde::Serialize;

/// A way that is travelled over and over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Motion {
    /// Where it leads.
    pub track: Track,
    /// The seconds that a round trip takes.
    pub period: f64,
    /// How much of a round trip is done when the level starts, from 0 to 1.
    pub phase: f64,
}

/// Where a motion leads, from the thing's place in the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Track {
    /// This far and back.
    Line(DVec2),
    /// To either side, under a pivot.
    Swing {
        /// How far above the pivot is, in px.
        rope: f64,
        /// How far it swings out, in radians. It sets off to the right if this is positive.
        angle: f64,
    },
    /// All the way round a pivot.
    Wheel {
        /// How far above the pivot is, in px.
        rope: f64,
        /// 1 if it sets off to the right, and -1 if to the left.
        way: f64,
    },
}

impl Motion {
    /// How far it has taken the thing after so many `seconds`. Recordings rest on the exact result.
    pub fn offset(self, seconds: f64) -> DVec2 {
        let turned = TAU * seconds / self.period + TAU * self.phase;
        let hanging = |rope: f64, angle: f64| {
            let (across, down) = libm::sincos(angle);
            dvec2(across, down - 1.0) * rope
        };
        match self.track {
            Track::Line(travel) => travel * (1.0 - libm::cos(turned)) / 2.0,
            Track::Swing { rope, angle } => hanging(rope, angle * libm::sin(turned)),
            Track::Wheel { rope, way } => hanging(rope, way * turned),
        }
    }

    /// The way from the thing's place to what it hangs from, if it hangs.
    pub fn pivot(self) -> Option<DVec2> {
        match self.track {
            Track::Line(_) => None,
            Track::Swing { rope, .. } | Track::Wheel { rope, .. } => Some(dvec2(0.0, -rope)),
        }
    }

    /// The furthest across that it takes the thing, in px.
    pub fn reach(self) -> f64 {
        match self.track {
            Track::Line(travel) => travel.x.abs(),
            Track::Swing { rope, .. } | Track::Wheel { rope, .. } => rope,
        }
    }
}
