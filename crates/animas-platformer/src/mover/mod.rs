//! Moving a body through the terrain: the parts for a move of your own.
//!
//! You choose the speeds, and a [`Mover`] keeps the body out of the solids and says what it met.
//!
//! ```
//! use animas::prelude::*;
//! use animas_platformer::mover::Side;
//! use animas_platformer::*;
//!
//! let mut terrain = Terrain::new();
//! terrain.add(Solid::rectangle(dvec2(50.0, -99.0), dvec2(60.0, 99.0)))?;
//! let tuning = Tuning::classic();
//! let mover = Senses::new(Controls::default(), &tuning, &terrain).mover();
//!
//! // A dash through the air, for a tenth of a second.
//! let dash = dvec2(900.0, 0.0);
//! let moved = mover.fly(mover.place(DVec2::ZERO), dash, dash * 0.1, secs(0.1));
//! assert_eq!(moved.body.centre().x.round(), 41.0);
//! assert_eq!(moved.contacts.wall, Some(Side::Right));
//! # Ok::<(), TerrainError>(())
//! ```

mod air;
mod contacts;
mod ground;
mod nudge;
mod place;
mod platforms;
mod take_off;

use glam::DVec2;

use crate::terrain::Edge;
pub use crate::terrain::Hit;
use crate::{Body, Platform, Terrain, Tuning};
pub use contacts::{Contacts, Moved, Side};

/// The highest ledge, in px, that the feet step onto rather than stop at.
const STEP: f64 = 4.0;

/// One step's terrain, platforms and tuning, from [`Senses::mover`](crate::Senses::mover).
///
/// Move a body once a step, since each move also lets the platforms carry it.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    pub(crate) tuning: &'a Tuning,
    pub(crate) terrain: &'a Terrain,
    pub(crate) platforms: &'a [Platform],
}

impl Mover<'_> {
    /// The first thing that `body` would meet on its way along `path`.
    pub fn sweep(&self, body: &Body, path: DVec2) -> Option<Hit> {
        let collider = body.collider();
        let platforms =
            self.platforms.iter().filter(|platform| !platforms::has_dropped_past(body, platform));
        let tops = platforms.map(|platform| Edge::platform(platform.top, platform.width));
        let hits = tops.filter_map(|top| top.sweep(collider, path));
        hits.chain(self.terrain.sweep(collider, path)).reduce(Hit::earlier)
    }

    /// Whether `body` is partly or wholly inside a solid. One-way solids do not count.
    pub fn is_blocked(&self, body: &Body) -> bool {
        self.terrain.holds(body.collider())
    }

    /// Moves `body` along `path` as far as it can go, and gives what stopped it.
    fn advance(&self, body: &mut Body, path: DVec2) -> Option<Hit> {
        let from = body.centre;
        let hit = self.sweep(body, path);
        body.centre += path * hit.map_or(1.0, |hit| hit.fraction);
        body.layer = self.terrain.layer_after(from, body.collider());
        hit
    }

    /// Whether `body` is held up between two faces, however steep they are.
    fn is_wedged(&self, mut body: Body) -> bool {
        /// Long enough to meet a face that is a five-hundredth of a degree off upright.
        const PROBE: f64 = 64.0;
        /// How far, in px, a wedged body may still have to settle.
        const SLACK: f64 = 0.05;
        let down = DVec2::Y * PROBE;
        let is_close = |hit: &Hit| hit.fraction * PROBE < SLACK;
        let Some(first) = self.advance(&mut body, down).filter(is_close) else { return false };
        let along = first.normal.perp() * PROBE * first.normal.x.signum();
        let second = self.sweep(&body, along).filter(is_close);
        second.is_some_and(|second| first.normal.y < 0.0 && first.normal.x * second.normal.x < 0.0)
    }
}
