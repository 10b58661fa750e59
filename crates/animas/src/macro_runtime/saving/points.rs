//! Saving the point that a script is at, and its sides: the variables of each, and its task's state.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::changed::Changed;
use super::seeds::{Seed, Variables};
use crate::__private::points::with_branches;
use crate::__private::{Entry, Fork, Line, NoSide, Point, Points, Side};
use crate::save::{Fields, Visited};
use crate::{Archive, Data, Input, Never, Save, SaveError, Shape, Task};

pub trait SavePoints<I: Input, Y>: Points<I, Y> {
    /// The shapes of the tasks, grouped as the forks group them.
    const SHAPE: Option<Shape>;

    /// Records the variables, and then the task as one item.
    fn record(&self, line: &Line, archive: &mut Archive<'_>) -> Visited;
    /// Reads the seed of the point `index`: from `saved`, or else as format 1 has it.
    fn read_seed<'a>(
        index: usize,
        saved: Option<(&mut Variables, &mut Fields<'a>)>,
        archive: &mut Archive<'a>,
    ) -> Result<Self::Entry, SaveError>;
    fn load_task(&mut self, archive: &mut Archive<'_>) -> Visited;
    /// Gives the variables that the awaited expression changed their saved values.
    fn put_back<'a>(
        &mut self,
        line: &Line,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited;
}

/// A seed is a pair: the variables that format 1 has, and those that it lacks. So is what is kept:
/// the [`Changed`] variables, and the rest.
impl<I: Input, Y, A, B, C, K: Data, T> SavePoints<I, Y> for Point<(A, B), (C, K), T>
where
    C: Data + Changed,
    A: Data + Seed + Serialize + DeserializeOwned,
    B: Data + Seed + Default,
    T: Task<In = I, Yield = Y> + Save,
{
    const SHAPE: Option<Shape> = Some(T::SHAPE);

    fn record(&self, line: &Line, archive: &mut Archive<'_>) -> Visited {
        self.seed.record(&mut line.variables.iter(), archive)?;
        self.kept.0.record(&mut line.changed.iter(), archive)?;
        archive.record_rebuilt(&self.task)
    }

    fn read_seed<'a>(
        _: usize,
        saved: Option<(&mut Variables, &mut Fields<'a>)>,
        archive: &mut Archive<'a>,
    ) -> Result<Self::Entry, SaveError> {
        match saved {
            Some((variables, saved)) => Seed::read(variables, saved, archive).map(Entry::Build),
            None => Ok(Entry::Build((archive.read_first()?, B::default()))),
        }
    }

    fn load_task(&mut self, archive: &mut Archive<'_>) -> Visited {
        archive.load(&mut self.task)
    }

    fn put_back<'a>(
        &mut self,
        line: &Line,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited {
        self.kept.0.put_back(&mut line.changed.iter(), saved, archive)
    }
}

impl<I: Input, Y> SavePoints<I, Y> for Never {
    const SHAPE: Option<Shape> = None;

    fn record(&self, _: &Line, _: &mut Archive<'_>) -> Visited {
        match *self {}
    }

    fn read_seed<'a>(
        _: usize,
        _: Option<(&mut Variables, &mut Fields<'a>)>,
        _: &mut Archive<'a>,
    ) -> Result<Self, SaveError> {
        Err(SaveError::Damaged)
    }

    fn load_task(&mut self, _: &mut Archive<'_>) -> Visited {
        match *self {}
    }

    fn put_back<'a>(&mut self, _: &Line, _: &mut Fields<'a>, _: &mut Archive<'a>) -> Visited {
        match *self {}
    }
}

macro_rules! save_fork {
    ($($variant:ident: $ty:ident [$($before:ident)*]),*) => {
        impl<I: Input, Y, $($ty: SavePoints<I, Y>),*> SavePoints<I, Y> for Fork<$($ty),*> {
            const SHAPE: Option<Shape> = Some(Shape::part("Fork")$(.with_some($ty::SHAPE))*);

            fn record(&self, line: &Line, archive: &mut Archive<'_>) -> Visited {
                match self {
                    $(Self::$variant(point) => point.record(line, archive),)*
                }
            }

            fn read_seed<'a>(index: usize, saved: Option<(&mut Variables, &mut Fields<'a>)>, archive: &mut Archive<'a>) -> Result<Self::Entry, SaveError> {
                $(let within = index $(- $before::COUNT)*;
                if within < $ty::COUNT {
                    return $ty::read_seed(within, saved, archive).map(Fork::$variant);
                })*
                Err(SaveError::Damaged)
            }

            fn load_task(&mut self, archive: &mut Archive<'_>) -> Visited {
                match self {
                    $(Self::$variant(point) => point.load_task(archive),)*
                }
            }

            fn put_back<'a>(&mut self, line: &Line, saved: &mut Fields<'a>, archive: &mut Archive<'a>) -> Visited {
                match self {
                    $(Self::$variant(point) => point.put_back(line, saved, archive),)*
                }
            }
        }
    };
}

with_branches!(save_fork);

/// One side, whatever its types.
pub trait SaveSide {
    fn is_running(&self) -> bool;
    /// Records the variables, and then the task as one item.
    fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited;
    fn clear(&mut self);
    fn sow<'a>(
        &mut self,
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited;
    fn load_task(&mut self, archive: &mut Archive<'_>) -> Visited;
}

impl<S: Seed, T: Save, O> SaveSide for Side<S, T, O> {
    fn is_running(&self) -> bool {
        self.task.is_some()
    }

    fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited {
        let (Some(seed), Some(task)) = (&self.seed, &self.task) else { return Ok(()) };
        seed.record(variables, archive)?;
        archive.record_rebuilt(task)
    }

    fn clear(&mut self) {
        *self = Self::new();
    }

    fn sow<'a>(
        &mut self,
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited {
        self.clear();
        S::read(variables, saved, archive).map(|seed| Side::sow(self, seed))
    }

    fn load_task(&mut self, archive: &mut Archive<'_>) -> Visited {
        self.task.as_mut().map_or(Ok(()), |task| archive.load(task))
    }
}

/// A tree of sides, made of pairs.
pub trait SaveSides {
    const COUNT: usize;
    const SHAPE: Option<Shape> = None;

    fn get(&self, _index: usize) -> Option<&dyn SaveSide> {
        None
    }

    fn get_mut(&mut self, _index: usize) -> Option<&mut dyn SaveSide> {
        None
    }
}

impl SaveSides for () {
    const COUNT: usize = 0;
}

impl SaveSides for NoSide {
    const COUNT: usize = 1;
}

impl<S: Seed, T: Save, O> SaveSides for Side<S, T, O> {
    const COUNT: usize = 1;
    const SHAPE: Option<Shape> = Some(T::SHAPE);

    fn get(&self, _: usize) -> Option<&dyn SaveSide> {
        Some(self)
    }

    fn get_mut(&mut self, _: usize) -> Option<&mut dyn SaveSide> {
        Some(self)
    }
}

impl<A: SaveSides, B: SaveSides> SaveSides for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;
    const SHAPE: Option<Shape> = Some(Shape::part("sides").with_some(A::SHAPE).with_some(B::SHAPE));

    fn get(&self, index: usize) -> Option<&dyn SaveSide> {
        if index < A::COUNT { self.0.get(index) } else { self.1.get(index - A::COUNT) }
    }

    fn get_mut(&mut self, index: usize) -> Option<&mut dyn SaveSide> {
        if index < A::COUNT { self.0.get_mut(index) } else { self.1.get_mut(index - A::COUNT) }
    }
}
