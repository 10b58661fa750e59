//! Showing a signal to whoever watches.

use core::fmt;
use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::{Data, SignalFn, Tick};

/// Passes its input through, and shows it under `name` when the step is
/// [watched](SignalFn::watch).
///
/// ```
/// # use animas::prelude::*;
/// let mut late = lift(|x: i32| x + 1).then(probe("x")).then(previous(0));
/// let (output, report) = late.watch(Tick::FIRST, 6);
/// assert_eq!((output, report.probe("x").unwrap().number()), (0, Some(7.0)));
/// ```
#[inline]
pub fn probe<T: Data + fmt::Debug>(name: &'static str) -> Probe<T> {
    Probe { name, value: PhantomData }
}

adapter! {
    /// See [`probe`].
    pub struct Probe<T> { code name: &'static str, code value: Phantom<T> }
}

impl<T: Data + fmt::Debug> SignalFn for Probe<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, value: T) -> T {
        tick.probe(self.name, &value);
        value
    }
}
