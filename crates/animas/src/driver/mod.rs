//! Running a program from outside: over a list of inputs, or on a real clock and real buttons.

pub(crate) mod fixed_step;
pub(crate) mod latch;
pub(crate) mod run;
