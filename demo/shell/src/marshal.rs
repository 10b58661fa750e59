//! The order of a race: waiting for the other player, counting down, racing, and going home.

use std::time::Duration;

use animas::prelude::*;

use crate::program::Program;

/// How long to wait for the other player to turn up.
pub const LONGEST_WAIT: Time = secs(60.0);
/// How long a replayed racer stays after the finish, so that the other hears its last inputs.
const LINGER: Time = secs(2.0);

/// The end of a race, on which both players agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// The frame on which it ended.
    pub frame: i32,
    /// Who won, from 0; `None` for a dead heat.
    pub winner: Option<usize>,
    /// The checksum of the game on that frame.
    pub checksum: u64,
}

/// How a race stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    /// Whether both players are there.
    pub has_started: bool,
    /// Its result, once there is one.
    pub finish: Option<Finish>,
    /// Whether the recording that gives our buttons has long since ended.
    pub is_overdue: bool,
}

/// What a racer should be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Waiting for the other player.
    Waiting,
    /// Getting ready, with so many seconds to go.
    Countdown(u8),
    /// Playing frames.
    Racing,
}

/// Why a racer leaves, other than by choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RaceEnd {
    /// The other player did not turn up.
    NoAnswer,
    /// The recording ended, and nobody reached the goal.
    NoFinish,
    /// The race is run.
    Finished,
}

/// Emits the finish. A person gets a countdown and stays until they leave; a recording does neither.
#[script]
fn marshal(is_person: bool) -> impl Task<In = Standing, Yield = Phase, Result = RaceEnd> {
    let meeting = until(when(|now: Standing, _| now.has_started), constant(Phase::Waiting));
    if timeout(LONGEST_WAIT, meeting).await.is_none() {
        return RaceEnd::NoAnswer;
    }
    if is_person {
        for seconds in [3, 2, 1] {
            wait(secs(1.0)).showing(Phase::Countdown(seconds)).await;
        }
    }
    until(when(is_over), constant(Phase::Racing)).await;
    let Some(finish) = input!().finish else { return RaceEnd::NoFinish };
    emit(finish).await;
    wait(if is_person { Time::MAX } else { LINGER }).showing(Phase::Racing).await;
    RaceEnd::Finished
}

fn is_over(now: Standing, _: Phase) -> bool {
    now.finish.is_some() || now.is_overdue
}

/// Runs one racer's side of a race.
pub struct Marshal(Program<Standing, (Status<Phase, RaceEnd>, Batch<Finish>)>);

impl Marshal {
    /// For a person at the controls, or else for a recording.
    pub fn new(is_person: bool) -> Self {
        Self(Program::start(marshal(is_person).collecting::<Finish>().boxed()))
    }

    /// Lets time pass, and gives the finish if this is the moment to announce it.
    pub fn step(&mut self, elapsed: Duration, standing: Standing) -> Option<Finish> {
        self.0.step(elapsed, standing);
        let (_, finishes) = &self.0.output;
        finishes.first().copied()
    }

    /// What the racer should be doing, or why it should leave.
    pub fn status(&self) -> Status<Phase, RaceEnd> {
        let (status, _) = self.0.output;
        status
    }
}
