//! A crowd as a signal function.

use core::marker::PhantomData;

use super::{Crowd, Id, Member};
use crate::kernel::declare::Phantom;
use crate::{At, Data, Event, Pair, SignalFn, Status, Task, Tick};

impl<K: Data + 'static, T: Task, F: Fn(Id, K) -> T> Crowd<K, T, F> {
    /// A signal function that hands every member its input, and folds their outputs, oldest first,
    /// into `f(total, id, output)`. Each step starts again from `initial`.
    ///
    /// A member that ends is left out, and its result is dropped: have it [`emit`](crate::emit)
    /// what matters. To spawn from outside, add [`edited`](CrowdGather::edited). A crowd
    /// [with mail](Self::with_mail) has no `gather`; use [`step_each`](Self::step_each).
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let pair = crowd(|_, start| endless(integral(start))).with_members([0.0, 10.0]);
    /// assert_eq!(trace(pair.gather(0.0, |sum, _, x| sum + x), [1.0; 3]), [10.0, 12.0, 14.0]);
    /// ```
    pub fn gather<O, G: Fn(O, Id, T::Yield) -> O>(
        self,
        initial: O,
        f: G,
    ) -> CrowdGather<Self, O, G> {
        CrowdGather { crowd: self, initial, f }
    }
}

adapter! {
    /// See [`Crowd::gather`].
    pub struct CrowdGather<C, O, G> { part crowd: C, code initial: O, code f: G }
}

impl<K, T, F, O, G> SignalFn for CrowdGather<Crowd<K, T, F>, O, G>
where
    K: Data + 'static,
    T: Task,
    F: Data + Fn(Id, K) -> T,
    O: Data,
    G: Data + Fn(O, Id, T::Yield) -> O,
{
    type In = T::In;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> O {
        let total = self.crowd.fold_step(tick, input, self.initial.clone(), &self.f);
        self.crowd.carry_out();
        total
    }

    forward_parts!(crowd);
}

impl<K: Data + 'static, T: Task, F: Fn(Id, K) -> T> Crowd<K, T, F> {
    /// Steps every member and folds their outputs. Their commands wait for [`Self::carry_out`].
    #[inline]
    fn fold_step<O>(
        &mut self,
        tick: Tick<'_>,
        input: At<'_, T::In>,
        initial: O,
        f: impl Fn(O, Id, T::Yield) -> O,
    ) -> O {
        let mut total = Some(initial);
        self.broadcast(Id(0), tick, input, |id, status| {
            if let Status::Running(output) = status {
                total = total.take().map(|total| f(total, id, output));
            }
        });
        total.expect("the total is put back after each member")
    }

    #[inline]
    fn carry_out(&mut self) {
        self.roster.carry_out(&mut self.commands, &self.build);
    }

    /// Steps the members from id `from` on, all with the same input.
    #[inline]
    fn broadcast(
        &mut self,
        from: Id,
        tick: Tick<'_>,
        input: At<'_, T::In>,
        visit: impl FnMut(Id, T::Out),
    ) {
        self.commands.deliver_to(&mut self.inbox);
        let step = move |_, member: &mut Member<K, T>, _, tick: Tick<'_>| {
            member.task.step(tick, input.clone())
        };
        self.roster.sweep(from, tick, &[], &mut self.commands, step, visit);
    }
}

impl<C, O, G> CrowdGather<C, O, G> {
    /// Reads `(input, event)`, and on each event calls `edit(crowd, event's value)` before the
    /// members step, so what it spawns and despawns shows on that same step.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let total = crowd(|_, start| endless(integral(start))).gather(0.0, |sum, _, x| sum + x);
    /// let total = total.edited(|crowd, start: f32| _ = crowd.spawn(start));
    /// assert_eq!(trace(total, [(1.0, Quiet), (1.0, Fired(5.0)), (1.0, Quiet)]), [0.0, 5.0, 6.0]);
    /// ```
    #[doc(alias("rpSwitchB", "rpSwitchZ"))]
    pub fn edited<E: Clone, H: Fn(&mut C, E)>(self, edit: H) -> CrowdEdit<Self, E, H> {
        CrowdEdit { gather: self, edit, delayed: false, event: PhantomData }
    }
}

adapter! {
    /// See [`CrowdGather::edited`].
    pub struct CrowdEdit<S, E, H> { part gather: S, code edit: H, code delayed: bool, code event: Phantom<E> }
}

impl<S, E, H> CrowdEdit<S, E, H> {
    /// Edits after the members step, so it shows a step later. New members still start at once.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let total = crowd(|_, start| endless(integral(start))).gather(0.0, |sum, _, x| sum + x);
    /// let total = total.edited(|crowd, start: f32| _ = crowd.spawn(start)).delayed();
    /// assert_eq!(trace(total, [(1.0, Quiet), (1.0, Fired(5.0)), (1.0, Quiet)]), [0.0, 0.0, 6.0]);
    /// ```
    #[doc(alias("drpSwitch", "drpSwitchB", "drpSwitchZ"))]
    pub fn delayed(self) -> Self {
        Self { delayed: true, ..self }
    }
}

impl<K, T, F, O, G, E, H> SignalFn for CrowdEdit<CrowdGather<Crowd<K, T, F>, O, G>, E, H>
where
    K: Data + 'static,
    T: Task,
    F: Data + Fn(Id, K) -> T,
    O: Data,
    G: Data + Fn(O, Id, T::Yield) -> O,
    E: Clone,
    H: Data + Fn(&mut Crowd<K, T, F>, E),
{
    type In = Pair<T::In, Event<E>>;
    type Out = O;

    fn step(&mut self, tick: Tick<'_>, (input, event): At<'_, Self::In>) -> O {
        let Event::Fired(event) = event else { return self.gather.step(tick, input) };
        if !self.delayed {
            (self.edit)(&mut self.gather.crowd, event);
            return self.gather.step(tick, input);
        }
        let CrowdGather { crowd, initial, f } = &mut self.gather;
        let output = crowd.fold_step(tick, input.clone(), initial.clone(), &*f);
        (self.edit)(crowd, event);
        crowd.broadcast(crowd.roster.unstarted, tick, input, |_, _| ());
        // Only now, so that what members spawned takes its first sample on the next step as usual.
        crowd.carry_out();
        output
    }

    forward_parts!(gather);
}
