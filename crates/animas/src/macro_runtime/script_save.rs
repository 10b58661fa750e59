//! Saving a script: the number of its point, that point's seed, and its task's state.
//! Loading evaluates the awaited expression again from the seed.

use super::points::with_branches;
use super::script::{Overshoot, Phase};
use super::{Entry, Fork, Point, Points, Script, Source, Spin, Stop};
use crate::{Archive, At, Data, Input, Never, Save, SaveData, SaveError, Shape, Task};

/// Stands for the number of the point in the save of a cancelled script.
const CANCELLED: usize = u32::MAX as usize;

pub trait SavePoints<I: Input, Y>: Points<I, Y> {
    /// The shapes of the tasks, grouped as the forks group them.
    const SHAPE: Option<Shape>;

    fn write_seed(&self, archive: &mut Archive<'_>) -> Result<(), SaveError>;
    fn read_seed(index: usize, archive: &mut Archive<'_>) -> Result<Self::Entry, SaveError>;
    fn visit_task(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError>;
}

impl<I: Input, Y, S: Data + SaveData, K: Data, T> SavePoints<I, Y> for Point<S, K, T>
where
    T: Task<In = I, Yield = Y> + Save,
{
    const SHAPE: Option<Shape> = Some(T::SHAPE);

    fn write_seed(&self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        archive.write(&self.seed)
    }

    fn read_seed(_: usize, archive: &mut Archive<'_>) -> Result<Self::Entry, SaveError> {
        archive.read().map(Entry::Build)
    }

    fn visit_task(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        self.task.visit(archive)
    }
}

impl<I: Input, Y> SavePoints<I, Y> for Never {
    const SHAPE: Option<Shape> = None;

    fn write_seed(&self, _: &mut Archive<'_>) -> Result<(), SaveError> {
        match *self {}
    }

    fn read_seed(_: usize, _: &mut Archive<'_>) -> Result<Self, SaveError> {
        Err(SaveError::Damaged)
    }

    fn visit_task(&mut self, _: &mut Archive<'_>) -> Result<(), SaveError> {
        match *self {}
    }
}

macro_rules! save_fork {
    ($($variant:ident: $ty:ident [$($before:ident)*]),*) => {
        impl<I: Input, Y, $($ty: SavePoints<I, Y>),*> SavePoints<I, Y> for Fork<$($ty),*> {
            const SHAPE: Option<Shape> = Some(Shape::named("Fork")$(.with_some($ty::SHAPE))*);

            fn write_seed(&self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
                match self {
                    $(Self::$variant(point) => point.write_seed(archive),)*
                }
            }

            fn read_seed(index: usize, archive: &mut Archive<'_>) -> Result<Self::Entry, SaveError> {
                $(let within = index $(- $before::COUNT)*;
                if within < $ty::COUNT {
                    return $ty::read_seed(within, archive).map(Fork::$variant);
                })*
                Err(SaveError::Damaged)
            }

            fn visit_task(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
                match self {
                    $(Self::$variant(point) => point.visit_task(archive),)*
                }
            }
        }
    };
}

with_branches!(save_fork);

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, F> Save for Script<N, I, Y, R, P, F>
where
    F: Clone + Fn(P::Entry, Option<At<'_, I>>, &mut Spin) -> Stop<P, R>,
{
    const SHAPE: Shape = Shape::named(N::NAME).with(Shape::named(N::OUTLINE)).with_some(P::SHAPE);

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        if archive.is_loading() {
            self.phase = match archive.read::<Result<usize, R>>()? {
                Ok(CANCELLED) => Phase::Cancelled,
                Ok(index) => {
                    match (self.code)(P::read_seed(index, archive)?, None, &mut Spin::default()) {
                        Stop::Await(point) => Phase::At(point),
                        Stop::Return(_) => return Err(SaveError::Damaged),
                    }
                }
                Err(result) => Phase::Ended(result, Overshoot::NONE),
            };
        } else {
            match &self.phase {
                Phase::At(point) => {
                    archive.write(&Ok::<_, &R>(point.index()))?;
                    point.write_seed(archive)?;
                }
                Phase::Ended(result, _) => archive.write(&Err::<usize, _>(result))?,
                Phase::Cancelled => archive.write(&Ok::<_, &R>(CANCELLED))?,
                Phase::Between => {
                    return Err(SaveError::Unsupported("a script has panicked".into()));
                }
            }
        }
        match &mut self.phase {
            Phase::At(point) => point.visit_task(archive),
            _ => Ok(()),
        }
    }
}
