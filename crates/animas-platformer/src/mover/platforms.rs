//! Riding moving platforms.

use animas::Time;
use glam::{DVec2, dvec2};

use super::Mover;
use crate::geometry::SKIN;
use crate::{Body, Platform};

/// How far the base of `body` is above `platform` with its top at `top`, if it is over that.
fn height_over(body: &Body, platform: &Platform, top: DVec2) -> Option<f64> {
    let base = body.centre.y + body.half_size.y;
    let is_in_line = (body.centre.x - top.x).abs() < platform.width / 2.0 + body.half_size.x;
    (is_in_line && base <= top.y).then_some(top.y - base)
}

/// Whether `body` is in a drop, and was under the top of `platform` before that last moved.
pub(super) fn has_dropped_past(body: &Body, platform: &Platform) -> bool {
    body.dropping && body.centre.y + body.half_size.y > platform.top.y - platform.moved.y
}

impl Mover<'_> {
    pub(super) fn without_platforms(&self) -> Self {
        Self { platforms: &[], ..*self }
    }

    /// Lets the moving platforms carry a body that stood on one, and lift one that they rose into.
    pub(super) fn carry(&self, mut body: Body) -> Body {
        let base = body.centre.y + body.half_size.y;
        let moves = self.platforms.iter().filter_map(|platform| {
            let height = height_over(&body, platform, platform.top - platform.moved)?;
            if body.grounded && height <= 2.0 * SKIN {
                return Some(platform.moved);
            }
            let lift = platform.top.y - SKIN - base;
            (lift < 0.0).then_some(dvec2(0.0, lift))
        });
        if let Some(moved) = moves.reduce(|a, b| if b.y < a.y { b } else { a }) {
            let still = self.without_platforms();
            still.advance(&mut body, dvec2(0.0, moved.y));
            still.advance(&mut body, dvec2(moved.x, 0.0));
        }
        body
    }

    /// Notes the velocity of what a grounded body stands on, for a jump or a drop to take on.
    pub(super) fn note_ride(&self, body: Body, dt: Time) -> Body {
        if !body.grounded || dt <= Time::ZERO {
            return body;
        }
        let is_wanted = self.tuning.keeps_platform_speed || self.tuning.drops_through;
        let holds_it = |platform: &&Platform| {
            is_wanted
                && height_over(&body, platform, platform.top)
                    .is_some_and(|height| height <= 2.0 * SKIN)
        };
        let moved = self.platforms.iter().find(holds_it).map_or(DVec2::ZERO, |under| under.moved);
        Body { ride: moved / dt.as_secs_f64(), ..body }
    }
}
