//! What saving and loading need of a script, whatever its types.

use super::outline::Effects;
use super::variables::{VariableReader, VariableSource};
use super::{Reader, SaveData, SaveError, Shape, Visited, Writer};
use crate::kernel::debts::Debts;
use crate::kernel::description::Line;

/// The numbers that stand for a script's state in a save. Those from `AT_LINE` up are its lines.
pub(super) const ENDED: usize = 0;
pub(super) const CANCELLED: usize = 1;
pub(super) const AT_LINE: usize = 2;

pub(crate) enum State {
    /// At the line of this number.
    Waiting(usize),
    Ended,
    Cancelled,
    Panicked,
}

/// The shapes of a script's tasks.
pub(crate) trait Shapes {
    fn line_shape(&self, number: usize) -> Option<Shape>;
    fn background_shape(&self, number: usize) -> Option<Shape>;
}

impl<S: Shapes> Effects for S {
    fn of_line(&self, number: usize) -> u32 {
        self.line_shape(number).map_or(0, Shape::effects)
    }

    fn of_background(&self, number: usize) -> u32 {
        self.background_shape(number).map_or(0, Shape::effects)
    }
}

pub(crate) trait RecordScript: Effects {
    fn debts(&self) -> Option<&Debts>;
    fn state(&self) -> State;
    /// Records its result, or else the variables and the task of its line.
    fn record_state(&self, writer: &mut Writer) -> Visited;
    fn background(&self, number: usize) -> Option<&dyn SaveBackground>;
}

/// A load evaluates the awaited expression again from the variables, and then loads the task.
pub(crate) trait Resumable: RecordScript + Shapes {
    /// Puts it at the line of this number, with a task that has not started. It gives `false` if
    /// the awaited expression now leaves that line, as by a `break`.
    fn enter(
        &mut self,
        line: usize,
        variables: &mut VariableSource<'_, '_>,
    ) -> Result<bool, SaveError>;
    /// Has it emit these on its next step.
    fn owe(&mut self, debts: Debts);
    /// Lets `act` have a copy, which is then thrown away.
    fn with_copy(&self, act: &mut dyn FnMut(&mut dyn Resumable) -> Visited) -> Visited;
    fn load_task(&mut self, reader: &mut Reader<'_, '_>) -> Visited;
    /// Gives the variables that the awaited expression changed their saved values.
    fn put_back(&mut self, changed: &mut VariableReader<'_, '_>) -> Visited;
    fn load_result(&mut self, reader: &mut Reader<'_, '_>) -> Visited;
    fn set_cancelled(&mut self);
    fn background_mut(&mut self, number: usize) -> Option<&mut dyn SaveBackground>;
    /// Builds the background task that has been given its variables.
    fn build_background(&mut self) -> Visited;
}

pub(crate) trait LoadScript: Resumable + Clone {
    type Result: SaveData;

    fn end_with(&mut self, result: Self::Result);
}

/// One `#[background]` or `#[defer]`.
pub trait SaveBackground {
    /// Records the variables, and then the task as one item, if it runs.
    fn record(&self, line: &Line, writer: &mut Writer) -> Visited;
    fn clear(&mut self);
    /// Gives it the variables that it is built from.
    fn prepare(&mut self, variables: &mut VariableReader<'_, '_>) -> Visited;
    fn load_task(&mut self, reader: &mut Reader<'_, '_>) -> Visited;
}
