//! A program together with the world that it borrows.

use std::fmt;
use std::marker::PhantomData;

use animas::{Data, Save, SignalFn, Tick};

/// Gives `program` a `world` of its own, so that one that borrows its input can be recorded and
/// checked as any other. On each tick, `step(program, world, tick, input)` does what the game would.
///
/// The world is cloned with the program, and saved with it if it has serde's traits. What never
/// changes, such as a level, can simply be captured by `step`.
///
/// ```
/// # use animas::prelude::*;
/// # use animas_test::*;
/// #[script]
/// fn shop() -> impl Task<In = Ref<u32>, Yield = (), Result = ()> + Save {
///     until(when(|gold: &u32, ()| *gold >= 2), constant(())).await;
/// }
///
/// let game = with_world(shop(), 0_u32, |shop, gold, tick, finds_coin: bool| {
///     *gold += u32::from(finds_coin);
///     shop.step(tick, gold)
/// });
/// let input = Timeline::from_marbles(".#.#.");
/// check_save(game.clone(), &input)?;
/// check_rewind(game.clone(), &input)?;
/// assert_eq!(Trace::record(game, &input).outputs().position(|status| *status == Done(())), Some(3));
/// # Ok::<(), Failure>(())
/// ```
pub fn with_world<I, P, W, O, F>(program: P, world: W, step: F) -> WithWorld<I, P, W, F>
where
    F: Fn(&mut P, &mut W, Tick<'_>, I) -> O,
{
    WithWorld { program, world, step, input: PhantomData }
}

/// See [`with_world`].
#[derive(Clone, Save)]
#[must_use = "a program does nothing until it is stepped"]
pub struct WithWorld<I, P, W, F> {
    #[save(part)]
    program: P,
    world: W,
    #[save(skip)]
    step: F,
    #[save(skip)]
    input: PhantomData<fn(I)>,
}

impl<I: Clone, P: Data, W: Data, O: Data, F> SignalFn for WithWorld<I, P, W, F>
where
    F: Data + Fn(&mut P, &mut W, Tick<'_>, I) -> O,
{
    type In = I;
    type Out = O;

    fn step(&mut self, tick: Tick<'_>, input: I) -> O {
        (self.step)(&mut self.program, &mut self.world, tick, input)
    }
}

impl<I, P, W, F> fmt::Debug for WithWorld<I, P, W, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithWorld").finish_non_exhaustive()
    }
}
