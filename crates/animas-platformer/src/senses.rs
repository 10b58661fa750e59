//! What the motion reads on each step.

use std::any::{Any, type_name};
use std::fmt;
use std::panic::RefUnwindSafe;

use animas::{Event, Input};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::mover::Mover;
use crate::{Terrain, Tuning};

/// The buttons that are held. Left and right together cancel out. For more buttons, see
/// [`Senses::with_game_input`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// Run or steer left.
    pub left: bool,
    /// Run or steer right.
    pub right: bool,
    /// Crouch, roll, or keep a spin dash charging.
    pub down: bool,
    /// Jump, or charge a spin dash.
    pub jump: bool,
}

impl Controls {
    /// -1 for left, 1 for right, and otherwise 0.
    pub fn steer(self) -> f64 {
        f64::from(i8::from(self.right) - i8::from(self.left))
    }
}

/// Something that the game does to the body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Push {
    /// A spring with this velocity. An axis that is zero keeps its speed. Classic springs give
    /// 600 or 960 px/s, on both axes if they are diagonal.
    Spring(DVec2),
    /// A knock-back from a hazard at this point.
    Hurt(DVec2),
    /// The rebound from destroying an enemy whose centre is at this point.
    Rebound(DVec2),
    /// The recoil from hitting a boss: back the way it came, at half the speed.
    Recoil,
}

/// A level, moving platform that is solid from above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Platform {
    /// The middle of its top.
    pub top: DVec2,
    /// Its width.
    pub width: f64,
    /// How far it has moved since the last step.
    pub moved: DVec2,
}

impl Platform {
    /// A platform whose top has its middle at `top`, having `moved` since the last step.
    pub fn new(top: DVec2, width: f64, moved: DVec2) -> Self {
        Self { top, width, moved }
    }
}

/// The input of the motion and of each of its parts: a [`Senses`], borrowed afresh on each step.
#[derive(Debug)]
pub struct Surroundings;

impl Input for Surroundings {
    type At<'a> = Senses<'a>;
}

/// A value of the game's, whose type only the game's own scripts know.
#[derive(Clone, Copy)]
pub(crate) struct GameInput<'a> {
    value: &'a (dyn Any + Sync + RefUnwindSafe),
    type_name: &'static str,
}

impl fmt::Debug for GameInput<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.type_name)
    }
}

/// All that the motion reads on one step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Senses<'a> {
    /// The buttons. They steer the time that has just passed, so they show without a step's delay.
    pub controls: Controls,
    /// The figures of the motion.
    pub tuning: &'a Tuning,
    /// The ground that stands still.
    pub terrain: &'a Terrain,
    /// The moving platforms. Each is tested on every step, so pass only those nearby.
    pub platforms: &'a [Platform],
    /// What the game does to the body on this step.
    pub push: Event<Push>,
    /// Whether a press of jump is waiting to be used.
    pub(crate) wants_jump: bool,
    pub(crate) game_input: Option<GameInput<'a>>,
}

impl<'a> Senses<'a> {
    /// A step with no moving platform and no push.
    pub fn new(controls: Controls, tuning: &'a Tuning, terrain: &'a Terrain) -> Self {
        Self {
            controls,
            tuning,
            terrain,
            platforms: &[],
            push: Event::Quiet,
            wants_jump: false,
            game_input: None,
        }
    }

    /// This step with moving platforms.
    #[must_use]
    pub fn with_platforms(self, platforms: &'a [Platform]) -> Self {
        Self { platforms, ..self }
    }

    /// This step with a push.
    #[must_use]
    pub fn with_push(self, push: Event<Push>) -> Self {
        Self { push, ..self }
    }

    /// This step with an input of the game's own, such as more buttons. Any activity or exit of yours
    /// reads it with [`game_input`](Self::game_input). There is one, so put several things in a struct.
    ///
    /// ```
    /// # use animas_platformer::*;
    /// struct Buttons {
    ///     dash: bool,
    /// }
    ///
    /// let (tuning, terrain, buttons) = (Tuning::classic(), Terrain::new(), Buttons { dash: true });
    /// let senses = Senses::new(Controls::default(), &tuning, &terrain).with_game_input(&buttons);
    /// assert!(senses.game_input::<Buttons>().dash);
    /// ```
    #[must_use]
    pub fn with_game_input<T: Any + Sync + RefUnwindSafe>(self, input: &'a T) -> Self {
        Self { game_input: Some(GameInput { value: input, type_name: type_name::<T>() }), ..self }
    }

    /// What the game gave to [`with_game_input`](Self::with_game_input) on this step.
    ///
    /// # Panics
    ///
    /// If it gave nothing, or something that is not a `T`.
    #[track_caller]
    pub fn game_input<T: Any>(&self) -> &'a T {
        let wanted = type_name::<T>();
        let Some(GameInput { value, type_name: given }) = self.game_input else {
            panic!("game_input: this step has no `{wanted}`; give one to `Senses::with_game_input`")
        };
        match (value as &dyn Any).downcast_ref() {
            Some(input) => input,
            None => panic!("game_input: a `{wanted}` was asked for, but the game gave a `{given}`"),
        }
    }

    /// Whether a press of jump is waiting to be used. Only a script inside
    /// [`controlled`](crate::character::controlled) sees one.
    pub fn wants_jump(&self) -> bool {
        self.wants_jump
    }

    /// What moves a body through this step's terrain and platforms.
    pub fn mover(&self) -> Mover<'a> {
        Mover { tuning: self.tuning, terrain: self.terrain, platforms: self.platforms }
    }
}
