//! Saving a script. In format 2 it is its outline, its state, and then:
//!
//! | State | Followed by |
//! |---|---|
//! | 0, ended | its result |
//! | 1, cancelled | nothing |
//! | 2 + the number of its point | that line's text, its variables, those that it [changed](super::changed), and its task; then for each side in scope, its number, and its variables and task unless it has been stopped |
//!
//! A load evaluates the awaited expression again from the variables, and then loads the task.

use super::points::{SavePoints, SaveSide, SaveSides};
use super::resume::{self, AT_POINT, CANCELLED, ENDED, Resumable};
use crate::__private::script::{Overshoot, Phase};
use crate::__private::{Code, Description, Script, Source, Spin, Stop};
use crate::save::{Fields, Tag, Visited};
use crate::{Archive, Input, Save, SaveData, SaveError, Shape, Tick};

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
            archive.outlined(Tag::Script, N::DESCRIPTION, &mut |archive| self.record_state(archive))
        }
        load {
            if archive.is_first_format() {
                return self.load_first_format(archive);
            }
            let fresh = (N::DESCRIPTION.restart && archive.reader().patching).then(|| self.clone());
            if !resume::load(N::DESCRIPTION, self, archive)? {
                *self = fresh.expect("only a script that is marked so starts afresh");
            }
            Ok(())
        }
    }
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> Script<N, I, Y, R, P, B, F>
where
    B: SaveSides,
    F: Code<P::Entry, I, P, R, B>,
{
    fn record_state(&self, archive: &mut Archive<'_>) -> Visited {
        match &self.phase {
            Phase::At(point) => {
                let line = &N::DESCRIPTION.lines[point.index()];
                archive.write_number(AT_POINT + point.index());
                archive.output().named(Tag::UnitVariant, line.text);
                if let Some(places) = &mut archive.output().places {
                    places.push((N::DESCRIPTION, point.index()));
                }
                point.record(line, archive)?;
                record_sides(N::DESCRIPTION, line.sides, &|side| self.sides.get(side), archive)
            }
            Phase::Ended(result, _) => {
                archive.write_number(ENDED);
                archive.write(result)
            }
            Phase::Cancelled => {
                archive.write_number(CANCELLED);
                Ok(())
            }
            Phase::Between => Err(SaveError::Unsupported("a script has panicked".into())),
        }
    }

    /// Format 1 has the number of the point or the result, and then the seed and the task.
    fn load_first_format(&mut self, archive: &mut Archive<'_>) -> Visited {
        match archive.read::<Result<usize, R>>()? {
            Ok(index) => self.build(Some(P::read_seed(index, None, archive)?))?,
            Err(result) => self.phase = Phase::Ended(result, Overshoot::NONE),
        }
        self.load_task(archive)
    }

    /// Runs the code that makes a point, or a side.
    fn build(&mut self, entry: Option<P::Entry>) -> Visited {
        match (self.code)(entry, None, &mut Spin::default(), &mut self.sides, Tick::FIRST) {
            Stop::Await(point) => self.phase = Phase::At(point),
            Stop::Built => {}
            Stop::Return(_) => return Err(SaveError::Damaged),
        }
        Ok(())
    }
}

fn record_sides<'s>(
    script: &Description,
    in_scope: u64,
    get: &dyn Fn(usize) -> Option<&'s dyn SaveSide>,
    archive: &mut Archive<'_>,
) -> Visited {
    for (number, line) in
        script.sides.iter().enumerate().filter(|(number, _)| in_scope >> number & 1 == 1)
    {
        archive.write_number(number);
        if let Some(side) = get(number).filter(|side| side.is_running()) {
            side.record(&mut line.variables.iter(), archive)?;
        }
    }
    Ok(())
}

impl<N: Source, I: Input, Y, R: SaveData, P: SavePoints<I, Y>, B, F> Resumable
    for Script<N, I, Y, R, P, B, F>
where
    B: SaveSides,
    F: Code<P::Entry, I, P, R, B>,
{
    fn enter<'a>(
        &mut self,
        point: usize,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited {
        let mut variables = N::DESCRIPTION.lines[point].variables.iter();
        self.build(Some(P::read_seed(point, Some((&mut variables, saved)), archive)?))
    }

    fn load_task(&mut self, archive: &mut Archive<'_>) -> Visited {
        let Phase::At(point) = &mut self.phase else { return Ok(()) };
        point.load_task(archive)
    }

    fn put_back<'a>(&mut self, saved: &mut Fields<'a>, archive: &mut Archive<'a>) -> Visited {
        let Phase::At(point) = &mut self.phase else { return Ok(()) };
        point.put_back(&N::DESCRIPTION.lines[point.index()], saved, archive)
    }

    fn load_result(&mut self, archive: &mut Archive<'_>) -> Visited {
        self.phase = Phase::Ended(archive.read()?, Overshoot::NONE);
        Ok(())
    }

    fn set_cancelled(&mut self) {
        self.phase = Phase::Cancelled;
    }

    fn side(&mut self, number: usize) -> Option<&mut dyn SaveSide> {
        self.sides.get_mut(number)
    }

    fn build_side(&mut self) -> Visited {
        self.build(None)
    }
}
