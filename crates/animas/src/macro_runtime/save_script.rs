//! How a script takes part in a save.

use alloc::boxed::Box;
use core::mem::replace;

use super::save_points::{SaveBackgrounds, SavePoints};
use super::script::{Overshoot, Owing, Phase};
use super::{Code, InstantSwitches, Script, Source, Stop};
use crate::kernel::debts::Debts;
use crate::save::script::{LoadScript, RecordScript, Resumable, SaveBackground, Shapes, State};
use crate::save::variables::{VariableReader, VariableSource};
use crate::save::{Reader, Visited, Writer};
use crate::{Input, Save, SaveData, SaveError, Shape, Tick};

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> Save
    for Script<N, I, Y, R, P, B, F>
where
    B: Clone + SaveBackgrounds,
    F: Clone + Code<P::Entry, I, P, R, B>,
{
    const SHAPE: Shape = Shape::part(N::DESCRIPTION.name)
        .with(Shape::named(N::DESCRIPTION.outline))
        .with_some(P::SHAPE)
        .with_some(B::SHAPE)
        .of_source(N::DESCRIPTION);

    save_fields! {
        record(self, archive) {
            archive.script(N::DESCRIPTION, self)
        }
        load {
            archive.script(N::DESCRIPTION, self)
        }
    }
}

impl<N, I: Input, Y, R, P: SavePoints<I, Y>, B: SaveBackgrounds, F> Shapes
    for Script<N, I, Y, R, P, B, F>
{
    fn line_shape(&self, number: usize) -> Option<Shape> {
        P::shape_at(number)
    }

    fn background_shape(&self, number: usize) -> Option<Shape> {
        B::shape_at(number)
    }
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B: SaveBackgrounds, F> RecordScript
    for Script<N, I, Y, R, P, B, F>
{
    fn debts(&self) -> Option<&Debts> {
        let Phase::Owing(owing) = &self.phase else { return None };
        Some(&owing.debts)
    }

    fn state(&self) -> State {
        match &self.phase {
            Phase::Owing(owing) => State::Waiting(owing.point.index()),
            Phase::At(point) => State::Waiting(point.index()),
            Phase::Ended(..) => State::Ended,
            Phase::Cancelled => State::Cancelled,
            Phase::Between => State::Panicked,
        }
    }

    fn record_state(&self, writer: &mut Writer) -> Visited {
        let point = match &self.phase {
            Phase::At(point) => point,
            Phase::Owing(owing) => &owing.point,
            Phase::Ended(result, _) => return writer.write(result),
            Phase::Cancelled | Phase::Between => return Ok(()),
        };
        point.record(&N::DESCRIPTION.lines[point.index()], writer)
    }

    fn background(&self, number: usize) -> Option<&dyn SaveBackground> {
        self.backgrounds.get(number)
    }
}

impl<N, I: Input, Y, R, P: SavePoints<I, Y>, B, F> Script<N, I, Y, R, P, B, F>
where
    F: Code<P::Entry, I, P, R, B>,
{
    /// Runs the code that makes a point, or a background task.
    fn build(&mut self, entry: Option<P::Entry>) -> Stop<P, R> {
        let switches = &mut InstantSwitches::default();
        (self.code)(entry, None, switches, &mut self.backgrounds, Tick::FIRST)
    }
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> Resumable
    for Script<N, I, Y, R, P, B, F>
where
    B: Clone + SaveBackgrounds,
    F: Clone + Code<P::Entry, I, P, R, B>,
{
    fn enter(
        &mut self,
        line: usize,
        variables: &mut VariableSource<'_, '_>,
    ) -> Result<bool, SaveError> {
        match self.build(Some(P::read_stored(line, variables)?)) {
            Stop::Await(point) if point.index() == line => self.phase = Phase::At(point),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn owe(&mut self, debts: Debts) {
        self.phase = match replace(&mut self.phase, Phase::Between) {
            Phase::At(point) => Phase::Owing(Box::new(Owing { point, debts })),
            other => other,
        };
    }

    fn with_copy(&self, act: &mut dyn FnMut(&mut dyn Resumable) -> Visited) -> Visited {
        act(&mut self.clone())
    }

    fn load_task(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        let Phase::At(point) = &mut self.phase else { return Ok(()) };
        point.load_task(reader)
    }

    fn put_back(&mut self, changed: &mut VariableReader<'_, '_>) -> Visited {
        let Phase::At(point) = &mut self.phase else { return Ok(()) };
        point.put_back(changed)
    }

    fn load_result(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        self.phase = Phase::Ended(reader.read()?, Overshoot::NONE);
        Ok(())
    }

    fn set_cancelled(&mut self) {
        self.phase = Phase::Cancelled;
    }

    fn background_mut(&mut self, number: usize) -> Option<&mut dyn SaveBackground> {
        self.backgrounds.get_mut(number)
    }

    fn build_background(&mut self) -> Visited {
        match self.build(None) {
            Stop::Built => Ok(()),
            _ => Err(SaveError::OtherProgram),
        }
    }
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> LoadScript
    for Script<N, I, Y, R, P, B, F>
where
    B: Clone + SaveBackgrounds,
    F: Clone + Code<P::Entry, I, P, R, B>,
{
    type Result = R;

    fn end_with(&mut self, result: R) {
        self.phase = Phase::Ended(result, Overshoot::NONE);
    }
}
