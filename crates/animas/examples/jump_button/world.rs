//! What all three programs share: the pad, the ground and the tuning. Units are pixels and
//! seconds, and y points up.

use std::ops::{Add, Mul, Sub};

pub const RUN_ACCELERATION: f64 = 256.0;
pub const TOP_SPEED: f64 = 192.0;
pub const AIR_ACCELERATION: f64 = 128.0;
pub const GRAVITY: f64 = 768.0;
pub const JUMP_IMPULSE: f64 = 390.0;

/// The height of the ground: a gentle slope.
pub fn ground(x: f64) -> f64 {
    x / 8.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// -1 for left, 1 for right.
    pub dpad: f64,
    pub trigger: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct V2 {
    pub x: f64,
    pub y: f64,
}

/// Position and velocity.
pub type Body = (V2, V2);

/// The body of a runner who is on the ground at `x` with speed `s`.
pub fn standing((x, s): (f64, f64)) -> Body {
    (V2 { x, y: ground(x) }, V2 { x: s, y: 0.0 })
}

impl Add for V2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for V2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for V2 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl animas::Vector for V2 {
    type Scalar = f64;
    const ZERO: Self = Self { x: 0.0, y: 0.0 };
}
