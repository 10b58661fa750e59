//! Writing a save, which is always in the latest format.

pub(super) mod chain;
mod described;
mod hashed;
pub(super) mod members;

use alloc::format;
use alloc::vec::Vec;

pub(crate) use hashed::Sources;

use super::encoding::{Encoder, Lending, Output, Tag, is_plain_number, read_back, write_checked};
use super::nesting::{MAX_BOX_DEPTH, Nesting};
use super::shape::{hash_of, mix, quick_hash_of};
use super::{Effect, Save, SaveData, SaveError, Shape, Visited, envelope};
use crate::kernel::description::{Line, ScriptLine};

/// The state of one save or checksum.
pub struct Writer {
    output: Output,
    nesting: Nesting,
    lists: Vec<hashed::List>,
    has_placed_error: bool,
    /// The number of the latest part of a group.
    member: usize,
    /// While this is set, nothing is saved: a part's fingerprint is taken.
    fingerprint: Option<u64>,
    survey: Option<Survey>,
}

/// What the test kit asks about a program's state.
#[derive(Default)]
struct Survey {
    places: Vec<ScriptLine>,
    situations: Vec<u64>,
    has_debts: bool,
}

pub(super) fn save(program: &impl Save, shape: Shape) -> Result<Vec<u8>, SaveError> {
    let mut writer = Writer::new(Output::new(false));
    writer.record(program)?;
    Ok(envelope::seal(shape, writer.output))
}

pub(super) fn checksum(program: &impl Save) -> Result<u64, SaveError> {
    let mut writer = Writer::new(Output::new(true));
    writer.record(program)?;
    Ok(quick_hash_of(&writer.output.items))
}

/// Where each script that a save of `program` would hold is waiting.
pub fn places(program: &impl Save) -> Result<Vec<ScriptLine>, SaveError> {
    Ok(survey(program)?.places)
}

/// What the test kit asks of a program of any type, to choose the saves that it freezes.
pub trait Surveyed {
    /// Its [`places`], and a hash for each thing in its state that a patch could disturb without its
    /// moving to another line: a branch that runs, a later stage, a clean-up that is owed, and a
    /// reply that is held.
    fn situation(&self) -> Result<(Vec<ScriptLine>, Vec<u64>), SaveError>;

    /// Its save.
    fn bytes(&self) -> Result<Vec<u8>, SaveError>;
}

impl<S: Save> Surveyed for S {
    fn situation(&self) -> Result<(Vec<ScriptLine>, Vec<u64>), SaveError> {
        survey(self).map(|survey| (survey.places, survey.situations))
    }

    fn bytes(&self) -> Result<Vec<u8>, SaveError> {
        self.save()
    }
}

/// Whether a load has left clean-up to emit, so that a save would hold the old save's bytes.
pub fn has_debts(program: &impl Save) -> Result<bool, SaveError> {
    Ok(survey(program)?.has_debts)
}

fn survey(program: &impl Save) -> Result<Survey, SaveError> {
    let mut writer = Writer::new(Output::new(true));
    writer.survey = Some(Survey::default());
    writer.record(program)?;
    Ok(writer.survey.unwrap_or_default())
}

/// Values.
impl Writer {
    fn new(output: Output) -> Self {
        Self {
            output,
            nesting: Nesting::default(),
            member: 0,
            fingerprint: None,
            survey: None,
            lists: Vec::new(),
            has_placed_error: false,
        }
    }

    /// Whether the bytes will only be hashed.
    pub(crate) fn is_for_checksum(&self) -> bool {
        self.output.for_checksum
    }

    /// Records a value, and checks that a load gives it back.
    #[inline]
    pub fn write<T: SaveData>(&mut self, value: &T) -> Visited {
        if self.fingerprint.is_some() {
            return Ok(());
        }
        if self.output.for_checksum || is_plain_number::<T>() {
            return Encoder::encode(&mut self.output, value);
        }
        self.write_with_trial(value)
    }

    fn write_with_trial<T: SaveData>(&mut self, value: &T) -> Visited {
        write_checked(&mut self.output, value, |bytes, names| read_back::<T, Lending>(bytes, names))
    }

    /// Says where a refusal comes from, unless a script or a struct further in has said so.
    #[cold]
    fn place(&mut self, error: SaveError, name: &str, file: &str, line: u32) -> SaveError {
        match core::mem::replace(&mut self.has_placed_error, true) {
            true => error,
            false => error.about(&format!("`{name}` ({file}:{line})")),
        }
    }

    /// Records what loads as `(a, b)`.
    pub(crate) fn write_pair<A: SaveData, B: SaveData>(&mut self, a: &A, b: &B) -> Visited {
        self.output.tag(Tag::Tuple);
        self.write(a)?;
        self.write(b)?;
        self.output.tag(Tag::End);
        Ok(())
    }

    /// Records a value of ours, which needs no trial load.
    pub(crate) fn write_own(&mut self, value: &impl serde::Serialize) -> Visited {
        Encoder::encode(&mut self.output, value)
    }

    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) {
        self.output.bytes(Tag::Bytes, bytes);
    }

    /// Records a number of ours.
    #[inline]
    pub(crate) fn write_number(&mut self, number: usize) {
        self.output.number(Tag::U64, number as u128);
    }

    /// Writes `tag` and a `name` that the program's type and its earlier items settle. Only a load of
    /// edited code needs that, so a checksum leaves both out.
    #[inline]
    fn label(&mut self, tag: Tag, name: &'static str) {
        if !self.output.for_checksum {
            self.output.named(tag, name);
        }
    }

    /// Keeps in a checksum a name that is state, where a save shows that by its keys.
    pub(crate) fn add_to_checksum(&mut self, name: &'static str) {
        if self.output.for_checksum {
            self.output.named(Tag::Check, name);
        }
    }

    /// Records what tells this part from others, which every load checks.
    pub(crate) fn identify(&mut self, shape: Shape) {
        self.add_to_fingerprint(shape.hash());
        self.output.word(Tag::Shape, shape.tag());
    }

    /// Records something fixed when the program was built, which only a strict load checks.
    pub(crate) fn expect(&mut self, shape: Shape) -> Visited {
        self.output.word(Tag::Check, shape.tag());
        Ok(())
    }

    pub(crate) fn expect_flag(&mut self, flag: bool) -> Visited {
        self.expect(Shape::of_hash(flag.into()))
    }

    /// Records a timer, unless it has not started: it is then a setting, which a patch may tune.
    pub(crate) fn timer<T: SaveData>(&mut self, timer: &T) -> Visited {
        if !self.nesting.is_template {
            return self.write(timer);
        }
        if self.fingerprint.is_some() {
            let start = self.output.items.len();
            Encoder::encode(&mut self.output, timer)?;
            self.add_to_fingerprint(hash_of(&self.output.items[start..]));
        }
        Ok(())
    }

    /// Ends the state of an adapter that emits or asks, with a mark if that is under way.
    pub(crate) fn effect(&mut self, effect: Effect<'_>) {
        if self.fingerprint.is_some() {
            self.add_to_fingerprint(effect.hint().into());
        } else if let Some(tag) = effect.tag() {
            self.note_situation(tag as u64);
            self.mark(tag, if self.output.for_checksum { 0 } else { effect.hint() });
        }
    }

    fn mark(&mut self, tag: Tag, hint: u32) {
        self.output.word(tag, hint.to_le_bytes());
    }

    fn add_to_fingerprint(&mut self, hash: u64) {
        if let Some(fingerprint) = &mut self.fingerprint {
            *fingerprint = mix(*fingerprint, hash);
        }
    }

    fn note_situation(&mut self, detail: u64) {
        let Some(Survey { places, situations, .. }) = &mut self.survey else { return };
        let place =
            places.last().map(|(script, line)| mix(hash_of(script.name.as_bytes()), *line as u64));
        situations.push(mix(place.unwrap_or_default(), detail));
    }
}

/// Parts.
impl Writer {
    /// Records a part. A hand-written one names nothing, so it is wrapped in its shape.
    pub(crate) fn record<S: Save>(&mut self, part: &S) -> Visited {
        if const { S::SHAPE.describes_itself() } {
            part.record(self)
        } else {
            self.node(super::HAND_WRITTEN, |writer| {
                writer.identify(S::SHAPE.hand_written());
                part.record(writer)
            })
        }
    }

    /// Records a part that was built at run time, after the seed that it was built from.
    pub(crate) fn record_seeded<K: SaveData, S: Save>(&mut self, slot: Option<&(K, S)>) -> Visited {
        let Some((seed, part)) = slot else { return self.write(&None::<K>) };
        self.output.tag(Tag::Some);
        let seed = self.sources(|writer| writer.write(seed))?;
        self.built_from(&seed, None, |writer| writer.rebuilding(|writer| writer.record(part)))
    }

    /// Records, as one item, the task of a line, which a load builds again from saved values.
    pub(crate) fn task<S: Save>(&mut self, line: &Line, task: &S) -> Visited {
        let nesting = self.nesting.in_rebuilt().with_parts(line.parts);
        self.grouped(|writer| writer.nested(nesting, |writer| writer.record(task)))
    }

    /// Records what `write` does as one item under `key`.
    #[inline]
    pub(crate) fn keyed(
        &mut self,
        key: &'static str,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.label(Tag::Key, key);
        write(self)
    }

    /// Records all that `write` does as one item.
    #[inline]
    pub(crate) fn grouped(&mut self, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        self.output.tag(Tag::Group);
        write(self)?;
        self.output.tag(Tag::End);
        Ok(())
    }

    /// Records the state of a combinator called `name`.
    pub(crate) fn node(
        &mut self,
        name: &'static str,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.node_if(Some(name), write)
    }

    #[inline]
    pub(crate) fn node_if(
        &mut self,
        name: Option<&'static str>,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        if let Some(name) = name {
            self.label(Tag::Part, name);
        }
        write(self)?;
        if name.is_some() {
            self.output.tag(Tag::End);
        }
        Ok(())
    }

    #[inline]
    fn nested(&mut self, nesting: Nesting, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let outer = core::mem::replace(&mut self.nesting, nesting);
        let outcome = write(self);
        self.nesting = outer;
        outcome
    }

    /// Records the inside of a box.
    pub(crate) fn boxed(&mut self, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let too_deep =
            || SaveError::Unsupported(format!("boxes nest more than {MAX_BOX_DEPTH} deep"));
        self.nested(self.nesting.in_box().ok_or_else(too_deep)?, write)
    }

    /// Records a part that a load builds again from saved values.
    pub(crate) fn rebuilding(&mut self, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        if self.fingerprint.is_some() {
            return Ok(());
        }
        self.nested(self.nesting.in_rebuilt(), write)
    }

    /// Records the unstarted copy that later turns start from, unless a load builds that again anyway.
    pub(crate) fn template<S: Save>(&mut self, part: &S) -> Visited {
        if self.nesting.is_rebuilt {
            return Ok(());
        }
        let nesting = self.nesting.in_template();
        self.grouped(|writer| writer.nested(nesting, |writer| writer.record(part)))
    }
}
