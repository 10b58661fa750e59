//! How the motion feels.

pub(crate) mod figures;
mod stored;

use animas::Time;
use glam::DVec2;
use serde::Deserialize;

use crate::Jump;
use crate::geometry::{CLASSIC_HALF_SIZE, DIAGONAL, LEAST_FLOOR};

/// A speed of one pixel a frame at 60 Hz, in pixels a second.
const PER_FRAME: f64 = 60.0;
/// An acceleration of one pixel a frame in each frame, in pixels a second squared.
const PER_FRAME_2: f64 = PER_FRAME * PER_FRAME;

/// The figures of the motion. It is read on every step, so a power-up is just another `Tuning`.
///
/// Speeds are in px/s and accelerations in px/s². None may be negative.
///
/// It loads from any serde format, with times in seconds. A field that is left out has its
/// [classic](Self::classic) value; an unknown one, or a figure out of range, is refused.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "stored::Tuning")]
#[non_exhaustive]
pub struct Tuning {
    /// The jump, and with it the gravity.
    pub jump: Jump,
    /// Acceleration when running. Lower feels heavier.
    pub acceleration: f64,
    /// Deceleration when pressing against the run. Lower makes longer skids.
    pub braking: f64,
    /// Deceleration with no direction held. Lower feels icy.
    pub friction: f64,
    /// The speed that running and steering reach. Slopes and springs go beyond it.
    pub top_speed: f64,
    /// The speed that braking turns round to as it passes zero. Higher feels snappier.
    pub turn_speed: f64,
    /// Braking from this speed or more shows as a skid.
    pub skid_speed: f64,
    /// The pull along a vertical face when running. Higher makes hills matter more.
    pub slope_pull: f64,
    /// The same when rolling uphill.
    pub roll_pull_uphill: f64,
    /// The same when rolling downhill. Keep it above the other, and rolling gains from hills.
    pub roll_pull_downhill: f64,
    /// Deceleration that always acts on a roll.
    pub roll_friction: f64,
    /// Extra deceleration when pressing against a roll.
    pub roll_braking: f64,
    /// The least speed that starts a roll; slower, down crouches.
    pub roll_start_speed: f64,
    /// The limit on a roll's horizontal speed.
    pub roll_top_speed: f64,
    /// The speed of a spin dash with no charge.
    pub dash_speed: f64,
    /// What each of a spin dash's eight levels of charge adds.
    pub dash_speed_per_charge: f64,
    /// Slower than this, the feet slip on slopes of 45° or more. Higher makes loops harder.
    pub slip_speed: f64,
    /// How long a slip takes away control.
    pub slip_lock: Time,
    /// How long a sideways spring takes away control.
    pub spring_lock: Time,
    /// The furthest, in px, that the feet follow ground that drops away. Lower makes crests launch.
    pub snap_distance: f64,
    /// The room, in px, that a jump needs overhead.
    pub head_room: f64,
    /// Acceleration from steering in the air.
    pub air_acceleration: f64,
    /// Whether a jump out of a roll can be steered.
    pub steer_roll_jumps: bool,
    /// The rate, per second, at which horizontal speed decays near the top of a rise.
    pub air_drag: f64,
    /// Drag acts while rising more slowly than this.
    pub air_drag_below: f64,
    /// The limit on rising speed outside a jump, and on the speed gained by landing on a slope.
    pub rise_limit: f64,
    /// The speed of a knock-back away from the hazard.
    pub hurt_away: f64,
    /// The upward speed of a knock-back.
    pub hurt_up: f64,
    /// Gravity during a knock-back.
    pub hurt_gravity: f64,
    /// How long after running off a ledge a jump still works.
    pub ledge_grace: Time,
    /// How long before landing a press still counts.
    pub jump_buffer: Time,
    /// The width and height, in px, of the box that meets the terrain. Each is from 1 to 512, or the
    /// motion panics. A body that is to grow waits until it has room.
    pub size: DVec2,
    /// The limit on falling speed, if any. Lower feels floaty.
    pub top_fall_speed: Option<f64>,
    /// Whether it rolls, spin dashes and jumps as a ball. If not, down only crouches.
    pub rolls: bool,
    /// Whether down and jump together drop it through one-way ground and moving platforms.
    pub drops_through: bool,
    /// Whether a jump off a moving platform takes on its sideways and upward speed.
    pub keeps_platform_speed: bool,
    /// Whether slopes leave its jumps alone. A jump goes straight up to its designed height, a landing
    /// stays put, and the feet never slip, nor hold to a wall or a ceiling.
    pub upright: bool,
    /// The steepest slope, from 0 to 90 degrees, that it can stand on or climb. Up to that the feet
    /// never slip. Anything steeper stops it as a wall does, and it slides down that.
    #[doc(alias("slope_limit", "max_slope", "floor_max_angle"))]
    pub steepest_slope: Option<f64>,
    /// How far, in px, a body in the air is moved aside to clear a corner overhead, or up onto a ledge
    /// that it just misses. More than its own width or height counts as that.
    #[doc(alias = "corner_correction")]
    pub corner_nudge: f64,
    /// Deceleration in the air with no direction held, and down to the top speed with forward held.
    /// Higher makes a wall jump's or a dash's speed die away sooner.
    pub air_friction: f64,
}

/// A classic jump, from its launch speed in pixels a frame.
fn classic_jump(launch: f64) -> Jump {
    const GRAVITY: f64 = 0.21875;
    let height = |speed: f64| speed * speed / (2.0 * GRAVITY);
    Jump::cut(GRAVITY * PER_FRAME_2, height(4.0), height(launch)).expect("these figures are sound")
}

impl Tuning {
    /// The figures of the 16-bit games, which have no ledge grace and no jump buffer.
    pub fn classic() -> Self {
        Self {
            jump: classic_jump(6.5),
            acceleration: 0.046875 * PER_FRAME_2,
            braking: 0.5 * PER_FRAME_2,
            friction: 0.046875 * PER_FRAME_2,
            top_speed: 6.0 * PER_FRAME,
            turn_speed: 0.5 * PER_FRAME,
            skid_speed: 4.0 * PER_FRAME,
            slope_pull: 0.125 * PER_FRAME_2,
            roll_pull_uphill: 0.078125 * PER_FRAME_2,
            roll_pull_downhill: 0.3125 * PER_FRAME_2,
            roll_friction: 0.0234375 * PER_FRAME_2,
            roll_braking: 0.125 * PER_FRAME_2,
            roll_start_speed: 0.5 * PER_FRAME,
            roll_top_speed: 16.0 * PER_FRAME,
            dash_speed: 8.0 * PER_FRAME,
            dash_speed_per_charge: 0.5 * PER_FRAME,
            slip_speed: 2.5 * PER_FRAME,
            slip_lock: Time::frames(30, 60),
            spring_lock: Time::frames(15, 60),
            snap_distance: 14.0,
            head_room: 6.0,
            air_acceleration: 0.09375 * PER_FRAME_2,
            steer_roll_jumps: false,
            air_drag: PER_FRAME / 32.0,
            air_drag_below: 4.0 * PER_FRAME,
            rise_limit: 15.75 * PER_FRAME,
            hurt_away: 2.0 * PER_FRAME,
            hurt_up: 4.0 * PER_FRAME,
            hurt_gravity: 0.1875 * PER_FRAME_2,
            ledge_grace: Time::ZERO,
            jump_buffer: Time::ZERO,
            size: CLASSIC_HALF_SIZE * 2.0,
            top_fall_speed: None,
            rolls: true,
            drops_through: false,
            keeps_platform_speed: false,
            upright: false,
            steepest_slope: None,
            corner_nudge: 0.0,
            air_friction: 0.0,
        }
    }

    /// The classic Super form: quicker off the mark, faster, and with a higher jump.
    pub fn classic_super() -> Self {
        Self {
            jump: classic_jump(8.0),
            acceleration: 0.1875 * PER_FRAME_2,
            braking: PER_FRAME_2,
            top_speed: 10.0 * PER_FRAME,
            air_acceleration: 0.375 * PER_FRAME_2,
            roll_friction: 0.09375 * PER_FRAME_2,
            dash_speed: 11.0 * PER_FRAME,
            ..Self::classic()
        }
    }

    /// This tuning with the classic speed shoes: twice the acceleration, friction and top speed.
    #[must_use]
    pub fn with_speed_shoes(self) -> Self {
        Self {
            acceleration: self.acceleration * 2.0,
            air_acceleration: self.air_acceleration * 2.0,
            friction: self.friction * 2.0,
            roll_friction: self.roll_friction * 2.0,
            top_speed: self.top_speed * 2.0,
            ..self
        }
    }

    /// Whether the slope alone decides where the feet hold. If not, speed does, as in a loop.
    pub(crate) fn limits_slopes(&self) -> bool {
        self.upright || self.steepest_slope.is_some()
    }

    /// Whether it can stand still on the ground that it is on, whose normal is `up`.
    pub(crate) fn stands_firm_on(&self, up: DVec2) -> bool {
        self.limits_slopes() || up.y < -DIAGONAL - 1e-3
    }

    /// Whether slopes are limited, and a surface with this `normal` is past the limit.
    pub(crate) fn is_too_steep(&self, normal: DVec2) -> bool {
        /// Lets a slope of exactly the limit pass, however its corners were rounded.
        const MARGIN: f64 = 1e-6;
        let level = -normal.y;
        let is_past = |degrees: f64| level < libm::cos(degrees.min(90.0).to_radians()) - MARGIN;
        self.limits_slopes() && (level <= LEAST_FLOOR || self.steepest_slope.is_some_and(is_past))
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::classic()
    }
}
