//! A script that the shell runs beside the game.

use std::time::Duration;

use animas::prelude::*;

/// A running signal function, with its latest output.
pub(crate) struct Program<I: Data, O> {
    running: Boxed<I, O>,
    pub output: O,
}

impl<I: Data + Default, O: Data> Program<I, O> {
    /// Takes the first sample, on which nothing happens.
    pub fn start(mut running: Boxed<I, O>) -> Self {
        Self { output: running.step(Tick::FIRST, I::default()), running }
    }

    /// Lets time pass, and then reads `input`.
    pub fn step(&mut self, elapsed: Duration, input: I) {
        self.output = self.running.step(Tick::new(elapsed.into()), input);
    }
}
