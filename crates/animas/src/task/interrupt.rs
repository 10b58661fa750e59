//! Setting a task aside, and going back to it.

use super::Status::{self, Done, Running};
use crate::signal::switch::grow;
use crate::{At, Data, Event, Pair, SignalFn, Task, Tick, Time, Visitor};

/// Runs `task`; whenever `event` fires, freezes it, runs `handler(event's value)` to its end, and
/// resumes it where it was.
///
/// `event` reads `(input, task's output)`, and is frozen along with the task. The handler starts on
/// the step of the event. On the step that it ends, the task takes a step of only what the handler
/// overshot, so that its clock has stood still for exactly as long as the handler ran. A handler
/// reports back with [`emit`](crate::emit).
///
/// ```
/// # use animas::prelude::*;
/// let clock = endless(time().map(Time::as_secs_f64));
/// let task = interrupt(on_input(edge()), |()| wait(secs(2.0)).showing(-1.0), clock);
/// assert_eq!(
///     trace(task.map(Status::output), [false, false, true, true, true, true]),
///     [0.0, 1.0, -1.0, -1.0, 2.0, 3.0],
/// );
/// ```
#[inline]
pub fn interrupt<E, K, H, F, T>(event: E, handler: F, task: T) -> Interrupt<E, K, H, F, T>
where
    T: Task,
    E: SignalFn<In = Pair<T::In, T::Yield>, Out = Event<K>>,
    H: Task<In = T::In, Yield = T::Yield, Result = ()>,
    F: Fn(K) -> H,
{
    Interrupt { event, handling: None, handler, task }
}

adapter! {
    custom_save
    /// See [`interrupt`].
    pub struct Interrupt<E, K, H, F, T> { event: E, handling: Option<(K, H)>, handler: F, task: T }
}

impl<Y: Data, R: Data, E, K: Data, H, F, T> SignalFn for Interrupt<E, K, H, F, T>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<K>>,
    H: SignalFn<In = T::In, Out = Status<Y, ()>>,
    F: Data + Fn(K) -> H,
{
    type In = T::In;
    type Out = Status<Y, R>;

    fn step(&mut self, mut tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        let mark = tick.mark();
        if let Some((_, handler)) = &mut self.handling {
            if let Running(output) = handler.step(tick, input.clone()) {
                return Running(output);
            }
            tick = tick.with_dt(handler.overshoot().unwrap_or(Time::ZERO));
            handler.cancel(tick);
            self.handling = None;
            tick.retract(mark);
        }
        let output = match self.task.step(tick, input.clone()) {
            Running(output) => output,
            Done(result) => return Done(result),
        };
        let Event::Fired(seed) = self.event.step(tick, (input.clone(), output.clone())) else {
            return Running(output);
        };
        let handler_mark = tick.mark();
        let handler = grow(&mut self.handling, seed, &self.handler);
        match handler.step(tick.afresh(), input) {
            Running(output) => {
                tick.retract_between(mark, handler_mark);
                Running(output)
            }
            Done(()) => {
                tick.retract(handler_mark);
                handler.cancel(tick);
                self.handling = None;
                Running(output)
            }
        }
    }

    fn overshoot(&self) -> Option<Time> {
        self.task.overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        match &mut self.handling {
            Some((_, handler)) => {
                handler.visit_parts(visitor);
                visitor.visit_background(&mut self.task);
            }
            None => self.task.visit_parts(visitor),
        }
        visitor.visit_background(&mut self.event);
    }
}

#[cfg(feature = "serde")]
impl<E, K, H, F, T> crate::Save for Interrupt<E, K, H, F, T>
where
    E: crate::Save,
    K: crate::SaveData,
    H: crate::Save,
    F: Clone + Fn(K) -> H,
    T: crate::Save,
{
    const SHAPE: crate::Shape =
        crate::Shape::named("Interrupt").with(E::SHAPE).with(H::SHAPE).with(T::SHAPE);

    fn visit(&mut self, archive: &mut crate::Archive<'_>) -> Result<(), crate::SaveError> {
        self.event.visit(archive)?;
        self.task.visit(archive)?;
        archive.seeded(&mut self.handling, &self.handler)
    }
}
