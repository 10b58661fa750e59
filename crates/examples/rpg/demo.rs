//! A recorded player, who does the quest, fights the guards and beats the boss.

use animas::prelude::*;
use animas_test::{Timeline, Trace};
use glam::Vec2;

use crate::game::{Frame, Game};
use crate::world::{Buy, Command, Pad, Refusal};

pub fn player() -> Timeline<Pad> {
    let confirms = [0.5, 1.5, 2.5, 5.5, 10.0];
    let choices = [(1.0, 1), (2.0, 1), (3.0, 0)];
    let walks = [(3.0..4.0, Vec2::NEG_X), (10.0..13.8, Vec2::X), (17.0..20.0, Vec2::X)];
    let swings_at_wolves = [4.2, 4.6, 5.0];
    let swings_at_guards = [15.0, 15.2];
    let swings_at_boss = (0..9).map(|swing| 20.2 + 0.6 * f64::from(swing));

    let mut input = Timeline::<Pad>::new(secs(28.0));
    for at in confirms {
        input = input.tap(secs(at), |pad| pad.confirm = true);
    }
    for (at, choice) in choices {
        input = input.tap(secs(at), |pad| pad.choice = Some(choice));
    }
    for (span, stick) in walks {
        input = input.hold(secs(span.start)..secs(span.end), |pad| pad.stick = stick);
    }
    for at in swings_at_wolves.into_iter().chain(swings_at_guards).chain(swings_at_boss) {
        input = input.tap(secs(at), |pad| pad.swing = true);
    }
    input
}

/// A new game's trace, which shows its commands, purchases and the shop's replies by value.
pub fn record(input: &Timeline<Pad>) -> Trace<Pad, Frame> {
    Trace::record(Game::new(), input)
        .with_events::<Command>()
        .with_events::<Buy>()
        .with_events::<Result<u32, Refusal>>()
}
