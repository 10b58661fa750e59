//! The hints that invite a player to try the overlay and rewinding.

use animas::prelude::*;

use crate::game::{Frame, Screen};

/// By then the level's name has gone from the screen.
const AFTER_THE_NAME: Time = secs(2.5);
const LENGTH: Time = secs(7.0);

/// Something to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invitation {
    /// The overlay.
    Scripts,
    /// Rewinding.
    Rewind,
}

/// What the invitations read.
#[derive(Clone, Copy)]
pub(super) struct Play {
    is_in_first_level: bool,
    is_dying: bool,
    shows_scripts: bool,
    is_rewinding: bool,
}

impl Play {
    pub fn of(frame: &Frame, shows_scripts: bool, is_rewinding: bool) -> Self {
        let scene = frame.view.scene.as_ref().filter(|_| frame.view.screen == Screen::Play);
        Self {
            is_in_first_level: scene
                .is_some_and(|scene| scene.level == 0 && scene.clock >= AFTER_THE_NAME),
            is_dying: scene.is_some_and(|scene| scene.heroes[0].is_dying()),
            shows_scripts,
            is_rewinding,
        }
    }
}

/// The invitation to show, if any.
#[signal]
pub(super) fn invitations() -> impl SignalFn<In = Play, Out = Option<Invitation>> {
    |play| {
        let scripts = invitation().on(play.is_in_first_level, play.shows_scripts).output();
        let rewind = invitation().on(play.is_dying, play.is_rewinding).output();
        rewind.then_some(Invitation::Rewind).or(scripts.then_some(Invitation::Scripts))
    }
}

/// Reads `(is due, is taken up)`. It shows once, and never to a player who has found out alone.
#[script]
fn invitation() -> impl Task<In = (bool, bool), Yield = bool, Result = Never> {
    until(when(|(is_due, is_taken): (bool, bool), _| is_due || is_taken), constant(false)).await;
    timeout(LENGTH, until(when(|(_, is_taken): (bool, bool), _| is_taken), constant(true))).await;
    endless(constant(false)).await
}
