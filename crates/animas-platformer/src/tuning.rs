//! How the motion feels.

use animas::Time;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::CLASSIC_HALF_SIZE;
use crate::{Jump, figures};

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tuning {
    /// The jump, and with it the gravity.
    pub jump: Jump,
    /// Acceleration when running. Lower feels heavier.
    #[serde(deserialize_with = "figures::amount")]
    pub acceleration: f64,
    /// Deceleration when pressing against the run. Lower makes longer skids.
    #[serde(deserialize_with = "figures::amount")]
    pub braking: f64,
    /// Deceleration with no direction held. Lower feels icy.
    #[serde(deserialize_with = "figures::amount")]
    pub friction: f64,
    /// The speed that running and steering reach. Slopes and springs go beyond it.
    #[serde(deserialize_with = "figures::amount")]
    pub top_speed: f64,
    /// The speed that braking turns round to as it passes zero. Higher feels snappier.
    #[serde(deserialize_with = "figures::amount")]
    pub turn_speed: f64,
    /// Braking from this speed or more shows as a skid.
    #[serde(deserialize_with = "figures::amount")]
    pub skid_speed: f64,
    /// The pull along a vertical face when running. Higher makes hills matter more.
    #[serde(deserialize_with = "figures::amount")]
    pub slope_pull: f64,
    /// The same when rolling uphill.
    #[serde(deserialize_with = "figures::amount")]
    pub roll_pull_uphill: f64,
    /// The same when rolling downhill. Keep it above the other, and rolling gains from hills.
    #[serde(deserialize_with = "figures::amount")]
    pub roll_pull_downhill: f64,
    /// Deceleration that always acts on a roll.
    #[serde(deserialize_with = "figures::amount")]
    pub roll_friction: f64,
    /// Extra deceleration when pressing against a roll.
    #[serde(deserialize_with = "figures::amount")]
    pub roll_braking: f64,
    /// The least speed that starts a roll; slower, down crouches.
    #[serde(deserialize_with = "figures::amount")]
    pub roll_start_speed: f64,
    /// The limit on a roll's horizontal speed.
    #[serde(deserialize_with = "figures::amount")]
    pub roll_top_speed: f64,
    /// The speed of a spin dash with no charge.
    #[serde(deserialize_with = "figures::amount")]
    pub dash_speed: f64,
    /// What each of a spin dash's eight levels of charge adds.
    #[serde(deserialize_with = "figures::amount")]
    pub dash_speed_per_charge: f64,
    /// Slower than this, the feet slip on slopes of 45° or more. Higher makes loops harder.
    #[serde(deserialize_with = "figures::amount")]
    pub slip_speed: f64,
    /// How long a slip takes away control.
    #[serde(with = "figures::seconds")]
    pub slip_lock: Time,
    /// How long a sideways spring takes away control.
    #[serde(with = "figures::seconds")]
    pub spring_lock: Time,
    /// The furthest, in px, that the feet follow ground that drops away. Lower makes crests launch.
    #[serde(deserialize_with = "figures::amount")]
    pub snap_distance: f64,
    /// The room, in px, that a jump needs overhead.
    #[serde(deserialize_with = "figures::amount")]
    pub head_room: f64,
    /// Acceleration from steering in the air.
    #[serde(deserialize_with = "figures::amount")]
    pub air_acceleration: f64,
    /// Whether a jump out of a roll can be steered.
    pub steer_roll_jumps: bool,
    /// The rate, per second, at which horizontal speed decays near the top of a rise.
    #[serde(deserialize_with = "figures::amount")]
    pub air_drag: f64,
    /// Drag acts while rising more slowly than this.
    #[serde(deserialize_with = "figures::amount")]
    pub air_drag_below: f64,
    /// The limit on rising speed outside a jump, and on the speed gained by landing on a slope.
    #[serde(deserialize_with = "figures::amount")]
    pub rise_limit: f64,
    /// The speed of a knock-back away from the hazard.
    #[serde(deserialize_with = "figures::amount")]
    pub hurt_away: f64,
    /// The upward speed of a knock-back.
    #[serde(deserialize_with = "figures::amount")]
    pub hurt_up: f64,
    /// Gravity during a knock-back.
    #[serde(deserialize_with = "figures::amount")]
    pub hurt_gravity: f64,
    /// How long after running off a ledge a jump still works.
    #[serde(with = "figures::seconds")]
    pub ledge_grace: Time,
    /// How long before landing a press still counts.
    #[serde(with = "figures::seconds")]
    pub jump_buffer: Time,
    /// The width and height, in px, of the box that meets the terrain. Each is from 1 to 512, or the
    /// motion panics. A body that is to grow waits until it has room.
    #[serde(deserialize_with = "figures::size", serialize_with = "figures::write_size")]
    pub size: DVec2,
    /// The limit on falling speed, if any. Lower feels floaty.
    #[serde(deserialize_with = "figures::limit")]
    pub top_fall_speed: Option<f64>,
    /// Whether it rolls, spin dashes and jumps as a ball. If not, down only crouches.
    pub rolls: bool,
    /// Whether down and jump together drop it through one-way ground and moving platforms.
    pub drops_through: bool,
    /// Whether a jump off a moving platform takes on its sideways and upward speed.
    pub keeps_platform_speed: bool,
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
}

impl Default for Tuning {
    fn default() -> Self {
        Self::classic()
    }
}
