//! Running a signal function over inputs.

use alloc::vec::Vec;

use crate::{At, Decoupled, Feeds, SignalFn, Tick, Time};

adapter! {
    /// Runs a signal function from any loop: its first step takes no time, whatever `dt` it is given.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let mut clock = Runner::new(time::<()>());
    /// let tick = Tick::new(millis(20));
    /// assert_eq!([clock.step(tick, ()), clock.step(tick, ())], [millis(0), millis(20)]);
    /// ```
    #[doc(alias("reactInit", "react", "evalAtZero", "evalAt", "evalFuture"))]
    pub struct Runner<S> { part inner: S, data started: bool }
}

impl<S> Runner<S> {
    /// Wraps `sf`, which has not been stepped yet.
    #[inline]
    pub fn new(sf: S) -> Self {
        Self { inner: sf, started: false }
    }

    /// Says whether the next step takes the time that it is given, as any but the first does.
    #[inline]
    pub(crate) fn set_started(&mut self, started: bool) {
        self.started = started;
    }

    #[cfg(feature = "serde")]
    pub(crate) fn inner(&self) -> &S {
        &self.inner
    }

    #[cfg(feature = "serde")]
    pub(crate) fn inner_mut(&mut self) -> &mut S {
        &mut self.inner
    }

    #[inline]
    fn local<'a>(&self, tick: Tick<'a>) -> Tick<'a> {
        if self.started { tick } else { tick.restart() }
    }
}

impl<S: SignalFn> SignalFn for Runner<S> {
    type In = S::In;
    type Out = S::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        let tick = self.local(tick);
        self.started = true;
        self.inner.step(tick, input)
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}

impl<S: Decoupled> Decoupled for Runner<S> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> S::Out {
        self.inner.peek(self.local(tick))
    }
}

/// Runs `sf` lazily over `(dt, input)` samples. The first sample's `dt` is ignored.
///
/// The samples may be endless, and may come from a device.
///
/// ```
/// # use animas::prelude::*;
/// let samples = [(Time::ZERO, 4.0), (secs(0.5), 4.0), (secs(2.0), 0.0)];
/// assert_eq!(Vec::from_iter(run(integral(0.0), samples)), [0.0, 2.0, 10.0]);
/// ```
#[doc(alias("embed", "reactimate"))]
pub fn run<S: SignalFn, T: Feeds<S::In>>(
    sf: S,
    samples: impl IntoIterator<Item = (Time, T)>,
) -> impl Iterator<Item = S::Out> {
    let mut runner = Runner::new(sf);
    samples.into_iter().map(move |(dt, input)| runner.step(Tick::new(dt), input.feed()))
}

/// Spaces `inputs` `dt` apart, for [`run`].
///
/// ```
/// # use animas::prelude::*;
/// let outputs = run(integral(0.0), evenly(secs(0.5), [4.0; 3]));
/// assert_eq!(Vec::from_iter(outputs), [0.0, 2.0, 4.0]);
/// ```
#[doc(alias("deltaEncode", "deltaEncodeBy"))]
pub fn evenly<T>(dt: Time, inputs: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Time, T)> {
    inputs.into_iter().map(move |input| (dt, input))
}

/// The outputs of `sf` for `inputs` that come one second apart. The examples here all use it.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(integral(0.0), [4.0; 3]), [0.0, 4.0, 8.0]);
/// ```
pub fn trace<S: SignalFn, T: Feeds<S::In>>(
    sf: S,
    inputs: impl IntoIterator<Item = T>,
) -> Vec<S::Out> {
    run(sf, evenly(Time::SECOND, inputs)).collect()
}
