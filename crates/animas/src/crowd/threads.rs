//! Stepping a crowd on several threads.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::commands::{Letter, mail_for};
use super::{Crowd, Id, Member};
use crate::kernel::sink::HeldBack;
use crate::{At, Data, Task, Tick};

impl<K: Data + 'static, T: Task, F: Fn(Id, K) -> T, M: Data + 'static> Crowd<K, T, F, M> {
    /// [`step_each`](Self::step_each) on rayon's threads, with the same result: `visit`, emitted
    /// events, spawns and mail all keep the serial order.
    ///
    /// It allocates a list of the outputs, and a box for each emitted event, so it pays off only
    /// for members that do real work. A watched step runs serially.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let mut all = crowd(|_, n: u8| endless(lift(move |()| n))).with_members(0..4);
    /// let mut seen = Vec::new();
    /// all.par_step_each(Tick::FIRST, |_, _, _| (), |_, status| seen.push(status.output()));
    /// assert_eq!(seen, [0, 1, 2, 3]);
    /// ```
    pub fn par_step_each<'a>(
        &'a mut self,
        tick: Tick<'_>,
        route: impl Sync + Fn(Id, &K, &'a [Letter<M>]) -> At<'a, T::In>,
        visit: impl FnMut(Id, T::Out),
    ) {
        if tick.watcher.is_some() {
            return self.step_each(tick, route, visit);
        }
        self.commands.deliver_to(&mut self.inbox);
        let inbox = &self.inbox[..];
        let unstarted = self.roster.unstarted;
        let dt = tick.dt();
        let mut stepped = Vec::new();
        (self.roster.slots.par_iter_mut())
            .map(|slot| {
                let id = slot.id();
                let member = slot.staying_mut()?;
                let emitted = HeldBack::default();
                let tick = Tick::FIRST.emitting_to(&emitted);
                let tick = if id < unstarted { tick.with_dt(dt) } else { tick };
                let input = route(id, &member.seed, mail_for(inbox, id));
                Some((member.task.step(tick, input), emitted))
            })
            .collect_into_vec(&mut stepped);
        let mut stepped = stepped.into_iter().flatten();
        let replay = |_, _: &mut Member<K, T>, _, tick: Tick<'_>| {
            let (status, emitted) = stepped.next().expect("every member was stepped");
            emitted.release(tick);
            status
        };
        self.roster.sweep(Id(0), tick, &[], &mut self.commands, replay, visit);
        self.roster.carry_out(&mut self.commands, &self.build);
    }
}
