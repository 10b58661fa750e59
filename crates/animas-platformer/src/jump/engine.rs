//! Solving a jump for a physics engine, whose fixed steps do not follow the true parabola.

use animas::Time;

use super::{Jump, JumpError};

/// The order in which an engine's step updates a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Integrator {
    /// Semi-implicit Euler, the usual one: `v += a * dt`, then `y += v * dt`.
    #[doc(alias = "symplectic")]
    SemiImplicit,
    /// Explicit Euler: `y += v * dt`, then `v += a * dt`.
    Explicit,
}

/// What to give an engine so that its steps reach a [`Jump`]'s heights. Up is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EngineJump {
    /// The speed to set before the first step.
    pub speed: f64,
    /// The same as an impulse: the mass times the speed.
    pub impulse: f64,
    /// The force to apply on each step while the button is held. Zero in the cut style.
    pub force: f64,
    /// The most steps that the force acts on: the hold time, rounded up to whole steps.
    pub hold_steps: u64,
    /// In the cut style, the speed to cut to before a step with the button up. The shortest press
    /// has its first step at full speed.
    pub release_speed: Option<f64>,
}

/// The error in a height, as a share of it, that is put down to rounding.
const ROUNDING: f64 = 1e-6;

impl Jump {
    /// Solves this jump for an engine that takes `hz` fixed steps a second.
    ///
    /// ```
    /// # use animas_platformer::{Integrator, Jump};
    /// let jump = Jump::cut(1800.0, 24.0, 96.0)?.for_engine(Integrator::SemiImplicit, 60.0)?;
    /// let (mut y, mut v) = (0.0, jump.speed);
    /// while v > 1800.0 / 60.0 {
    ///     v -= 1800.0 / 60.0;
    ///     y += v / 60.0;
    /// }
    /// assert!((y - 96.0).abs() < 1e-9);
    /// # Ok::<(), animas_platformer::JumpError>(())
    /// ```
    pub fn for_engine(&self, integrator: Integrator, hz: f64) -> Result<EngineJump, JumpError> {
        if !(hz > 0.0 && hz.is_finite()) {
            return Err(JumpError::Rate(hz));
        }
        let engine = Engine { integrator, gravity: self.gravity, dt: 1.0 / hz };
        let solved = match self.hold {
            Some(hold) => self.held_in(engine, steps_in(hold, hz))?,
            None => self.cut_in(engine)?,
        };
        let is_finite = solved.impulse.is_finite() && solved.force.is_finite();
        if is_finite { Ok(solved) } else { Err(JumpError::Overflow) }
    }

    fn held_in(&self, engine: Engine, hold_steps: u64) -> Result<EngineJump, JumpError> {
        let speed = engine.speed_for(self.tap_height)?;
        let apex = |lift| engine.apex(speed, lift, hold_steps as f64);
        let lift = if self.full_height == self.tap_height {
            0.0
        } else {
            least_that_reaches(self.full_height, apex)
        };
        check_reached(apex(lift), self.full_height)?;
        Ok(EngineJump {
            speed,
            impulse: self.mass * speed,
            force: self.mass * lift,
            hold_steps,
            release_speed: None,
        })
    }

    fn cut_in(&self, engine: Engine) -> Result<EngineJump, JumpError> {
        let speed = engine.speed_for(self.full_height)?;
        let first_step = engine.rise(speed, -self.gravity, 1.0);
        if first_step > self.tap_height * (1.0 + ROUNDING) {
            return Err(JumpError::FirstStep(first_step));
        }
        let rest = self.tap_height - first_step;
        let release_speed =
            Some(if rest > self.tap_height * ROUNDING { engine.speed_for(rest)? } else { 0.0 });
        Ok(EngineJump {
            speed,
            impulse: self.mass * speed,
            force: 0.0,
            hold_steps: 0,
            release_speed,
        })
    }
}

/// `time` in steps, rounded up. Half a flick over is only the rounding of a `Time`.
fn steps_in(time: Time, hz: f64) -> u64 {
    let half_a_flick = Time::from_flicks(1).as_secs_f64() / 2.0;
    ((time.as_secs_f64() - half_a_flick) * hz).ceil() as u64
}

/// Refuses an answer that overflowed, or that was lost in rounding.
fn check_reached(reached: f64, height: f64) -> Result<(), JumpError> {
    if (reached - height).abs() <= height * ROUNDING { Ok(()) } else { Err(JumpError::Overflow) }
}

/// The least lift whose `apex` is `height` or more, by bisection. Positive floats are in the order of
/// their bits, so 63 halvings find it at any scale.
fn least_that_reaches(height: f64, apex: impl Fn(f64) -> f64) -> f64 {
    let mut too_low = 0;
    let mut enough = f64::MAX.to_bits();
    while enough - too_low > 1 {
        let middle = too_low.midpoint(enough);
        if apex(f64::from_bits(middle)) < height {
            too_low = middle;
        } else {
            enough = middle;
        }
    }
    f64::from_bits(enough)
}

/// An engine's loop, summed in closed form.
#[derive(Clone, Copy)]
struct Engine {
    integrator: Integrator,
    gravity: f64,
    dt: f64,
}

impl Engine {
    /// How much of a step's change of speed comes before its move.
    fn lead(self) -> f64 {
        match self.integrator {
            Integrator::SemiImplicit => 1.0,
            Integrator::Explicit => 0.0,
        }
    }

    /// The highest point within `steps` steps, from `speed`, under a steady upward `acceleration`.
    fn rise(self, speed: f64, acceleration: f64, steps: f64) -> f64 {
        let change = acceleration * self.dt;
        let first = speed + change * self.lead();
        let rising = if change < 0.0 { (first / -change).ceil().clamp(0.0, steps) } else { steps };
        (first + change * (rising - 1.0) / 2.0) * rising * self.dt
    }

    /// The highest point of a jump from `speed` that is lifted for `steps` steps.
    fn apex(self, speed: f64, lift: f64, steps: f64) -> f64 {
        let acceleration = lift - self.gravity;
        let speed_after = speed + acceleration * self.dt * steps;
        self.rise(speed, acceleration, steps) + self.rise(speed_after, -self.gravity, f64::INFINITY)
    }

    /// The speed that coasts to `height`.
    fn speed_for(self, height: f64) -> Result<f64, JumpError> {
        if height == 0.0 {
            return Ok(0.0);
        }
        // In units of a step and of one step's loss of speed, n rising steps cover n·first − n(n − 1)/2.
        let loss = self.gravity * self.dt;
        let units = height / (loss * self.dt);
        let rising = (((1.0 + 8.0 * units).sqrt() - 1.0) / 2.0).ceil().max(1.0);
        let first = units / rising + (rising - 1.0) / 2.0;
        let speed = (first + self.lead()) * loss;
        check_reached(self.rise(speed, -self.gravity, f64::INFINITY), height)?;
        Ok(speed)
    }
}
