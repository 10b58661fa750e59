//! How a script takes part in a save.

use super::save_points::{SavePoints, SaveSides};
use super::script::{Overshoot, Phase};
use super::{Code, InstantSwitches, Script, Source, Stop};
use crate::save::script::{LoadScript, RecordScript, Resumable, SaveSide, State};
use crate::save::variables::{VariableReader, VariableSource};
use crate::save::{Reader, Visited, Writer};
use crate::{Input, Save, SaveData, SaveError, Shape, Tick};

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> Save
    for Script<N, I, Y, R, P, B, F>
where
    B: Clone + SaveSides,
    F: Clone + Code<P::Entry, I, P, R, B>,
{
    const SHAPE: Shape = Shape::part(N::DESCRIPTION.name)
        .with(Shape::named(N::DESCRIPTION.outline))
        .with_some(P::SHAPE)
        .with_some(B::SHAPE);

    save_fields! {
        record(self, archive) {
            archive.script(N::DESCRIPTION, self)
        }
        load {
            archive.script(N::DESCRIPTION, self)
        }
    }
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B: SaveSides, F> RecordScript
    for Script<N, I, Y, R, P, B, F>
{
    fn state(&self) -> State {
        match &self.phase {
            Phase::At(point) => State::Waiting(point.index()),
            Phase::Ended(..) => State::Ended,
            Phase::Cancelled => State::Cancelled,
            Phase::Between => State::Panicked,
        }
    }

    fn record_state(&self, writer: &mut Writer) -> Visited {
        match &self.phase {
            Phase::At(point) => point.record(&N::DESCRIPTION.lines[point.index()], writer),
            Phase::Ended(result, _) => writer.write(result),
            Phase::Cancelled | Phase::Between => Ok(()),
        }
    }

    fn side(&self, number: usize) -> Option<&dyn SaveSide> {
        self.backgrounds.get(number)
    }
}

impl<N, I: Input, Y, R, P: SavePoints<I, Y>, B, F> Script<N, I, Y, R, P, B, F>
where
    F: Code<P::Entry, I, P, R, B>,
{
    /// Runs the code that makes a point, or a side.
    fn build(&mut self, entry: Option<P::Entry>) -> Visited {
        match (self.code)(
            entry,
            None,
            &mut InstantSwitches::default(),
            &mut self.backgrounds,
            Tick::FIRST,
        ) {
            Stop::Await(point) => self.phase = Phase::At(point),
            Stop::Built => {}
            Stop::Return(_) => return Err(SaveError::Damaged),
        }
        Ok(())
    }
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> Resumable
    for Script<N, I, Y, R, P, B, F>
where
    B: SaveSides,
    F: Code<P::Entry, I, P, R, B>,
{
    fn enter(&mut self, line: usize, variables: &mut VariableSource<'_, '_>) -> Visited {
        self.build(Some(P::read_seed(line, variables)?))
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

    fn side_mut(&mut self, number: usize) -> Option<&mut dyn SaveSide> {
        self.backgrounds.get_mut(number)
    }

    fn build_side(&mut self) -> Visited {
        self.build(None)
    }
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> LoadScript
    for Script<N, I, Y, R, P, B, F>
where
    B: Clone + SaveSides,
    F: Clone + Code<P::Entry, I, P, R, B>,
{
    type Result = R;

    fn end_with(&mut self, result: R) {
        self.phase = Phase::Ended(result, Overshoot::NONE);
    }
}
