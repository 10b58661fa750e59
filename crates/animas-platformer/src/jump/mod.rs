//! Designing a jump by its heights.

mod engine;
mod stored;

use std::fmt;

use animas::{Time, secs};
use serde::{Deserialize, Serialize};

pub use engine::{EngineJump, Integrator};

/// Why no jump fits the figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JumpError {
    /// The gravity is not a positive, finite number.
    Gravity(f64),
    /// The mass is not a positive, finite number.
    Mass(f64),
    /// The tap height is not a finite number of zero or more.
    TapHeight(f64),
    /// The full height is not finite, or is below the tap height.
    FullHeight(f64),
    /// The hold time is negative, or is zero while the two heights differ.
    HoldTime(Time),
    /// The figures are so large that the answer is not finite.
    Overflow,
    /// The engine's steps a second are not a positive, finite number.
    Rate(f64),
    /// In the cut style, the engine's first step rises this far, which is above the tap height.
    FirstStep(f64),
}

impl fmt::Display for JumpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gravity(gravity) => {
                write!(f, "gravity must be positive and finite, but is {gravity}")
            }
            Self::Mass(mass) => write!(f, "the mass must be positive and finite, but is {mass}"),
            Self::TapHeight(height) => {
                write!(f, "the tap height must be finite and not negative, but is {height}")
            }
            Self::FullHeight(height) => write!(
                f,
                "the full height must be finite and at least the tap height, but is {height}"
            ),
            Self::HoldTime(time) => write!(f, "the hold time must be positive, but is {time}"),
            Self::Overflow => f.write_str("the figures are too large for a finite jump"),
            Self::Rate(hz) => {
                write!(f, "the steps a second must be positive and finite, but are {hz}")
            }
            Self::FirstStep(rise) => write!(
                f,
                "the first step alone rises {rise}, which is above the tap height; raise that, or the rate"
            ),
        }
    }
}

impl std::error::Error for JumpError {}

/// A jump that reaches one height on the shortest press, and another when the button is held.
///
/// Its figures are for true parabolas, as this crate's motion follows. A physics engine's steps do
/// not: for one of those, use [`for_engine`](Self::for_engine).
///
/// It loads from any serde format as `gravity`, `tap_height`, `full_height`, `hold` in seconds (left
/// out in the cut style) and an optional `mass`, checked as the constructors check them.
///
/// ```
/// # use animas::secs;
/// # use animas_platformer::Jump;
/// let jump = Jump::held(9.81, 1.0, 4.0, secs(0.3))?.with_mass(2.0)?;
/// assert_eq!(format!("{:.3} {:.3}", jump.impulse(), jump.force()), "8.859 35.097");
/// assert_eq!(jump.raised(3.0)?.full_height(), 7.0);
/// # Ok::<(), animas_platformer::JumpError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "stored::Jump", into = "stored::Jump")]
pub struct Jump {
    gravity: f64,
    mass: f64,
    tap_height: f64,
    full_height: f64,
    /// `None` in the style where release cuts the speed.
    hold: Option<Time>,
    speed: f64,
    lift: f64,
}

impl Jump {
    /// An impulse that reaches `tap_height`, and a force that acts while the button is held, for at
    /// most `hold`, and takes the jump to `full_height`.
    pub fn held(
        gravity: f64,
        tap_height: f64,
        full_height: f64,
        hold: Time,
    ) -> Result<Self, JumpError> {
        Self::solve(gravity, tap_height, full_height, Some(hold))
    }

    /// The classic style: an impulse that reaches `full_height`, and release cuts the upward speed to
    /// what reaches `tap_height`.
    pub fn cut(gravity: f64, tap_height: f64, full_height: f64) -> Result<Self, JumpError> {
        Self::solve(gravity, tap_height, full_height, None)
    }

    fn solve(
        gravity: f64,
        tap_height: f64,
        full_height: f64,
        hold: Option<Time>,
    ) -> Result<Self, JumpError> {
        let require = |holds: bool, error: JumpError| if holds { Ok(()) } else { Err(error) };
        require(gravity > 0.0 && gravity.is_finite(), JumpError::Gravity(gravity))?;
        require(tap_height >= 0.0 && tap_height.is_finite(), JumpError::TapHeight(tap_height))?;
        require(
            full_height >= tap_height && full_height.is_finite(),
            JumpError::FullHeight(full_height),
        )?;
        let (speed, lift) = match hold {
            None => (speed_for(gravity, full_height), 0.0),
            Some(hold) => {
                require(
                    hold > Time::ZERO || (hold == Time::ZERO && full_height == tap_height),
                    JumpError::HoldTime(hold),
                )?;
                (
                    speed_for(gravity, tap_height),
                    lift_for(gravity, tap_height, full_height, hold.as_secs_f64()),
                )
            }
        };
        require(speed.is_finite() && lift.is_finite(), JumpError::Overflow)?;
        Ok(Self { gravity, mass: 1.0, tap_height, full_height, hold, speed, lift })
    }

    /// The same jump for a body of this mass, which scales [`impulse`](Self::impulse) and
    /// [`force`](Self::force). The mass starts as 1.
    pub fn with_mass(self, mass: f64) -> Result<Self, JumpError> {
        if mass > 0.0 && mass.is_finite() {
            Ok(Self { mass, ..self })
        } else {
            Err(JumpError::Mass(mass))
        }
    }

    /// A jump in the same style with both heights `extra` higher.
    pub fn raised(self, extra: f64) -> Result<Self, JumpError> {
        Self::solve(self.gravity, self.tap_height + extra, self.full_height + extra, self.hold)?
            .with_mass(self.mass)
    }

    /// The gravity that it was designed for.
    pub fn gravity(&self) -> f64 {
        self.gravity
    }

    /// The height of the shortest press: one that is up again on the next sample.
    pub fn tap_height(&self) -> f64 {
        self.tap_height
    }

    /// The height with the button held.
    pub fn full_height(&self) -> f64 {
        self.full_height
    }

    /// The upward speed at take-off.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The impulse at take-off: the mass times the speed.
    pub fn impulse(&self) -> f64 {
        self.mass * self.speed
    }

    /// The upward force while the button is held. Zero in the [`cut`](Self::cut) style.
    pub fn force(&self) -> f64 {
        self.mass * self.lift
    }

    /// The longest time that the force acts.
    pub fn hold_time(&self) -> Time {
        self.hold.unwrap_or(secs(0.0))
    }

    /// The upward speed that release cuts to, in the [`cut`](Self::cut) style.
    pub fn release_speed(&self) -> Option<f64> {
        self.hold.is_none().then(|| speed_for(self.gravity, self.tap_height))
    }

    /// The force divided by the mass.
    pub(crate) fn lift(&self) -> f64 {
        self.lift
    }
}

fn speed_for(gravity: f64, height: f64) -> f64 {
    (2.0 * gravity * height).sqrt()
}

/// The upward acceleration that, acting for `t`, turns a jump to `tap` into one to `full`.
fn lift_for(g: f64, tap: f64, full: f64, t: f64) -> f64 {
    let v = speed_for(g, tap);
    if full == tap {
        return 0.0;
    }
    if 2.0 * full <= v * t {
        // The jump peaks during the hold, so it is simply one under weaker gravity.
        return g * (1.0 - tap / full);
    }
    // The positive root of t²f² + bf − c, in whichever form does not subtract near-equal numbers.
    let b = 2.0 * v * t - g * t * t;
    let c = 2.0 * g * (full - tap);
    let root = (b * b + 4.0 * t * t * c).sqrt();
    if b > 0.0 { 2.0 * c / (b + root) } else { (root - b) / (2.0 * t * t) }
}
