//! How the pieces of a script and a signal take part in a save: points, background tasks, sites and variables.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::points::with_branches;
use super::{Background, Early, Entry, Fork, Line, NoBackground, Point, Points, Site};
use crate::save::script::SaveBackground;
use crate::save::variables::{Changed, VariableReader, VariableSource, VariableWriter, Variables};
use crate::save::{EachSite, Load, PartField, Reader, Record, Visited, Writer};
use crate::{Data, Input, Never, Save, SaveData, SaveError, Shape, Task};

pub trait SavePoints<I: Input, Y>: Points<I, Y> {
    /// The shapes of the tasks, grouped as the forks group them.
    const SHAPE: Option<Shape>;

    fn shape_at(index: usize) -> Option<Shape>;
    /// Records the variables, and then the task as one item.
    fn record(&self, line: &Line, writer: &mut Writer) -> Visited;
    /// Reads the stored variables of the point `index`.
    fn read_stored(
        index: usize,
        saved: &mut VariableSource<'_, '_>,
    ) -> Result<Self::Entry, SaveError>;
    fn load_task(&mut self, reader: &mut Reader<'_, '_>) -> Visited;
    /// Gives the variables that the awaited expression changed their saved values.
    fn put_back(&mut self, saved: &mut VariableReader<'_, '_>) -> Visited;
}

/// What is stored is the pair that [`VariableSource::read`] gives. What is kept is a pair too:
/// the [`Changed`] variables, and the rest.
impl<I: Input, Y, A, B, C, K: Data, T> SavePoints<I, Y> for Point<(A, B), (C, K), T>
where
    C: Data + Changed,
    A: Data + Variables + Serialize + DeserializeOwned,
    B: Data + Variables + Default,
    T: Task<In = I, Yield = Y> + Save,
{
    const SHAPE: Option<Shape> = Some(T::SHAPE);

    fn shape_at(_: usize) -> Option<Shape> {
        <Self as SavePoints<I, Y>>::SHAPE
    }

    fn record(&self, line: &Line, writer: &mut Writer) -> Visited {
        let stored = writer.sources(|writer| {
            self.stored.record(&mut VariableWriter::new(line.variables, writer))
        })?;
        self.kept.0.record(&mut VariableWriter::new(line.changed, writer))?;
        writer.built_from(&stored, Some(line.text), |writer| writer.task(line, &self.task))
    }

    fn read_stored(_: usize, saved: &mut VariableSource<'_, '_>) -> Result<Self::Entry, SaveError> {
        saved.read().map(Entry::Build)
    }

    fn load_task(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.load(&mut self.task)
    }

    fn put_back(&mut self, saved: &mut VariableReader<'_, '_>) -> Visited {
        self.kept.0.put_back(saved)
    }
}

impl<I: Input, Y> SavePoints<I, Y> for Never {
    const SHAPE: Option<Shape> = None;

    fn shape_at(_: usize) -> Option<Shape> {
        None
    }

    fn record(&self, _: &Line, _: &mut Writer) -> Visited {
        match *self {}
    }

    fn read_stored(_: usize, _: &mut VariableSource<'_, '_>) -> Result<Self, SaveError> {
        Err(SaveError::Damaged)
    }

    fn load_task(&mut self, _: &mut Reader<'_, '_>) -> Visited {
        match *self {}
    }

    fn put_back(&mut self, _: &mut VariableReader<'_, '_>) -> Visited {
        match *self {}
    }
}

macro_rules! save_fork {
    ($($variant:ident: $ty:ident [$($before:ident)*]),*) => {
        impl<I: Input, Y, $($ty: SavePoints<I, Y>),*> SavePoints<I, Y> for Fork<$($ty),*> {
            const SHAPE: Option<Shape> = Some(Shape::part("Fork")$(.with_some($ty::SHAPE))*);

            fn shape_at(index: usize) -> Option<Shape> {
                $(let within = index $(- $before::COUNT)*;
                if within < $ty::COUNT {
                    return $ty::shape_at(within);
                })*
                None
            }

            fn record(&self, line: &Line, writer: &mut Writer) -> Visited {
                match self {
                    $(Self::$variant(point) => point.record(line, writer),)*
                }
            }

            fn read_stored(index: usize, saved: &mut VariableSource<'_, '_>) -> Result<Self::Entry, SaveError> {
                $(let within = index $(- $before::COUNT)*;
                if within < $ty::COUNT {
                    return $ty::read_stored(within, saved).map(Fork::$variant);
                })*
                Err(SaveError::Damaged)
            }

            fn load_task(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
                match self {
                    $(Self::$variant(point) => point.load_task(reader),)*
                }
            }

            fn put_back(&mut self, saved: &mut VariableReader<'_, '_>) -> Visited {
                match self {
                    $(Self::$variant(point) => point.put_back(saved),)*
                }
            }
        }
    };
}

with_branches!(save_fork);

impl<const NUMBER: usize, S: Variables, T: Save, O> SaveBackground for Background<NUMBER, S, T, O> {
    fn record(&self, line: &Line, writer: &mut Writer) -> Visited {
        let (Some(stored), Some(task)) = (&self.stored, &self.task) else { return Ok(()) };
        let stored = writer
            .sources(|writer| stored.record(&mut VariableWriter::new(line.variables, writer)))?;
        writer.built_from(&stored, Some(line.text), |writer| writer.task(line, task))
    }

    fn clear(&mut self) {
        *self = Self::new();
    }

    fn prepare(&mut self, variables: &mut VariableReader<'_, '_>) -> Visited {
        self.clear();
        self.stored = Some(S::read(variables)?);
        Ok(())
    }

    fn load_task(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        self.task.as_mut().map_or(Ok(()), |task| reader.load(task))
    }
}

/// A tree of background tasks, made of pairs.
pub trait SaveBackgrounds {
    const COUNT: usize;
    const SHAPE: Option<Shape> = None;

    fn shape_at(_index: usize) -> Option<Shape> {
        Self::SHAPE
    }

    fn get(&self, _index: usize) -> Option<&dyn SaveBackground> {
        None
    }

    fn get_mut(&mut self, _index: usize) -> Option<&mut dyn SaveBackground> {
        None
    }
}

impl SaveBackgrounds for () {
    const COUNT: usize = 0;
}

impl SaveBackgrounds for NoBackground {
    const COUNT: usize = 1;
}

impl<const NUMBER: usize, S: Variables, T: Save, O> SaveBackgrounds
    for Background<NUMBER, S, T, O>
{
    const COUNT: usize = 1;
    const SHAPE: Option<Shape> = Some(T::SHAPE);

    fn get(&self, _: usize) -> Option<&dyn SaveBackground> {
        Some(self)
    }

    fn get_mut(&mut self, _: usize) -> Option<&mut dyn SaveBackground> {
        Some(self)
    }
}

impl<A: SaveBackgrounds, B: SaveBackgrounds> SaveBackgrounds for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;
    const SHAPE: Option<Shape> = Some(Shape::part("sides").with_some(A::SHAPE).with_some(B::SHAPE));

    fn shape_at(index: usize) -> Option<Shape> {
        if index < A::COUNT { A::shape_at(index) } else { B::shape_at(index - A::COUNT) }
    }

    fn get(&self, index: usize) -> Option<&dyn SaveBackground> {
        if index < A::COUNT { self.0.get(index) } else { self.1.get(index - A::COUNT) }
    }

    fn get_mut(&mut self, index: usize) -> Option<&mut dyn SaveBackground> {
        if index < A::COUNT { self.0.get_mut(index) } else { self.1.get_mut(index - A::COUNT) }
    }
}

impl<S: Save> EachSite for Site<S> {
    fn record_each(&self, record: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited {
        record(&PartField(self))
    }

    fn load_each(&mut self, load: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited {
        load(&mut PartField(self))
    }
}

impl<T: SaveData> Variables for Early<T> {
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
        writer.write(&self.0)
    }

    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
        reader.read().map(Self)
    }
}
