//! Feeding an output back as an input.

use crate::{At, Data, Decoupled, Feeds, Input, Pair, SignalFn, Tick};

/// Closes a loop: `sf` maps `(input, back)` to `(output, forth)`, and `through` maps `forth` to
/// `back`.
///
/// `through` must be [`Decoupled`]: use [`previous`](crate::previous) to see the last step's
/// value, or an [`integral`](crate::integral). In `#[signal]`, write `#[rec]` instead.
///
/// ```
/// # use animas::prelude::*;
/// let add = input::<Pair<i32, i32>>().map(|(x, sum)| (x + sum, x + sum));
/// assert_eq!(trace(feedback(previous(0), add), [1, 2, 3]), [1, 3, 6]);
/// ```
#[doc(alias("loop", "loopPre", "loopIntegral"))]
#[inline]
pub fn feedback<D: Decoupled, S: SignalFn>(through: D, sf: S) -> Feedback<D, S>
where
    Feedback<D, S>: SignalFn,
{
    Feedback { through, inner: sf }
}

adapter! {
    /// See [`feedback`].
    pub struct Feedback<D, S> { part through: D, part inner: S }
}

impl<I: Input, O: Data, Back: Data, Forth: Feeds<D::In>, D, S> SignalFn for Feedback<D, S>
where
    D: Decoupled<Out = Back>,
    S: SignalFn<In = Pair<I, Back>, Out = (O, Forth)>,
{
    type In = I;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> O {
        let (output, forth) = self.inner.step(tick, (input, self.through.peek(tick)));
        self.through.step(tick, forth.feed());
        output
    }

    forward_overshoot!(inner);
    forward_parts!(inner, through);
}
