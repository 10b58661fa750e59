//! A role's task behind one pointer.

use animas::{Archive, At, Runner, SaveError, SignalFn, Task, Tick, Visitor};

use crate::Role;
use crate::mail::Mailbox;
use crate::role::Out;
use crate::save::Relink;

/// What a [`Script`](crate::Script) needs of its task.
pub(crate) trait Erased<R: Role>: Send + Sync {
    fn step(&mut self, tick: Tick<'_>, input: At<'_, R::In>) -> Out<R>;
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>);
    fn duplicate(&self) -> Program<R>;
    fn record(&self, archive: &mut Archive<'_>) -> Result<(), SaveError>;

    /// What maps its links, if it has a seed.
    fn relinker(&self) -> Option<Relink<R>> {
        None
    }

    fn mailbox(&self) -> Option<&Mailbox> {
        None
    }

    fn mailbox_mut(&mut self) -> Option<&mut Mailbox> {
        None
    }
}

/// A running task of the role `R`.
pub(crate) struct Program<R: Role>(pub(crate) Box<dyn Erased<R>>);

impl<R: Role> Clone for Program<R> {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl<R: Role> SignalFn for Program<R> {
    type In = R::In;
    type Out = Out<R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, R::In>) -> Out<R> {
        self.0.step(tick, input)
    }

    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.0.visit_parts(visitor);
    }
}

/// A task with no seed to build it again from.
pub(crate) struct Unseeded<T>(pub(crate) Runner<T>);

impl<R, T> Erased<R> for Unseeded<T>
where
    R: Role,
    T: Task<In = R::In, Yield = R::Yield, Result = R::Result> + 'static,
{
    fn step(&mut self, tick: Tick<'_>, input: At<'_, R::In>) -> Out<R> {
        self.0.step(tick, input)
    }

    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.0.visit_parts(visitor);
    }

    fn duplicate(&self) -> Program<R> {
        Program(Box::new(Self(self.0.clone())))
    }

    fn record(&self, _: &mut Archive<'_>) -> Result<(), SaveError> {
        Err(SaveError::Unsupported(format!(
            "a `Script<{}>` was made with `Script::new`, so a load could not build it again; \
             make it with `Script::from_seed`",
            R::short_type_path()
        )))
    }
}
