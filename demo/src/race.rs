//! A two-player race as GGRS's rollback sees it. The game is a plain value, so saving its state is `clone`.

use std::net::SocketAddr;

use animas::prelude::*;
use burr_data::frame::{FRAME, Frame};
use burr_data::level::Levels;
use burr_data::pad::Pad;
use burr_scripts::race;
use ggrs::GgrsRequest;

/// A program that reads every player's pad, with its last output.
#[derive(Clone)]
pub struct State {
    program: SaveBoxed<[Pad; 2], Frame>,
    /// What it last showed.
    pub frame: Frame,
    /// How many frames it has run.
    pub frames: i32,
}

impl State {
    /// Takes the program's first sample, with nothing held.
    pub fn new(mut program: SaveBoxed<[Pad; 2], Frame>) -> Self {
        Self { frame: program.step(Tick::FIRST, [Pad::default(); 2]), program, frames: 0 }
    }

    /// The start of a race through the first of `levels`.
    pub fn of_race(levels: &Levels) -> Self {
        Self::new(race(levels.clone()))
    }

    /// A hash of the program's whole state.
    pub fn checksum(&self) -> u64 {
        self.program.checksum().expect("the game holds only what can be saved")
    }

    /// Does one thing that GGRS asks for.
    pub fn obey(&mut self, request: GgrsRequest<Rollback>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.clone()), Some(self.checksum().into()))
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                *self = cell.load().expect("GGRS loads only what it has saved")
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                self.frame = self.program.step(Tick::new(FRAME), [inputs[0].0, inputs[1].0]);
                self.frames += 1;
            }
        }
    }
}

/// The types that GGRS works with.
#[derive(Debug)]
pub struct Rollback;

impl ggrs::Config for Rollback {
    type Input = Pad;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = State;
    type Address = SocketAddr;
}
