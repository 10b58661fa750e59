//! What a program's state passes through, on its way into a save or out of one of either format.

use alloc::boxed::Box;
use alloc::format;
use core::fmt;

use super::encoding::{Decoder, Encoder, Input, Output, Tag};
use super::outline::Outline;
use super::reader::{Reader, Step};
use super::{Save, SaveData, SaveError, Shape, first};
use crate::__private::Description;

/// How deep boxes may nest in a save. Only recursion gets there.
pub(super) const MAX_BOX_DEPTH: u32 = 256;

pub(crate) type Visited = Result<(), SaveError>;

/// What [`Save::visit`] passes state through: it records while saving, and replaces while loading.
pub struct Archive<'a> {
    pub(super) mode: Mode<'a>,
    boxes: u32,
    /// Whether a load builds this part again from saved values.
    rebuilt: bool,
    /// Whether this is the unstarted copy that a loop starts each turn from.
    in_template: bool,
}

pub(super) enum Mode<'a> {
    Saving(Box<Output>),
    First(&'a [u8]),
    Second(Box<Reader<'a>>),
}

impl<'a> Archive<'a> {
    pub(super) fn new(mode: Mode<'a>) -> Self {
        Self { mode, boxes: 0, rebuilt: false, in_template: false }
    }

    /// Whether state is being replaced rather than recorded.
    #[inline]
    pub fn is_loading(&self) -> bool {
        !matches!(self.mode, Mode::Saving(_))
    }

    /// Records or replaces one value.
    pub fn data<T: SaveData>(&mut self, value: &mut T) -> Result<(), SaveError> {
        if self.is_loading() {
            self.read().map(|loaded| *value = loaded)
        } else {
            self.write(value)
        }
    }

    /// Records or replaces a part that was built at run time, as `(seed, build(seed))`.
    ///
    /// Loading builds it again from the saved seed, and then loads its state.
    pub fn seeded<K: SaveData, S: Save>(
        &mut self,
        slot: &mut Option<(K, S)>,
        build: impl FnOnce(K) -> S,
    ) -> Result<(), SaveError> {
        if !self.is_loading() {
            return self.record_seeded(slot.as_ref());
        }
        *slot = self.read::<Option<K>>()?.map(|seed| (seed.clone(), build(seed)));
        slot.as_mut().map_or(Ok(()), |(_, part)| self.rebuilding(|archive| archive.load(part)))
    }

    pub(crate) fn record_seeded<K: SaveData, S: Save>(&mut self, slot: Option<&(K, S)>) -> Visited {
        let Some((seed, part)) = slot else { return self.write(&None::<K>) };
        self.output().tag(Tag::Some);
        self.write(seed)?;
        self.rebuilding(|archive| archive.record(part))
    }
}

/// Saving.
impl Archive<'_> {
    #[inline]
    pub(crate) fn output(&mut self) -> &mut Output {
        let Mode::Saving(output) = &mut self.mode else { unreachable!("written while loading") };
        output
    }

    /// Records a value, and checks that it loads again, unless the copy would run a `Drop`.
    pub(crate) fn write<T: SaveData>(&mut self, value: &T) -> Visited {
        let output = self.output();
        let start = output.items.len();
        if Encoder::encode(output, value)? || output.for_checksum {
            return Ok(());
        }
        let cause = match Decoder::decode::<T>(&mut Input(&output.items[start..]), &output.names) {
            Ok((_, dropped)) if dropped.is_empty() => return Ok(()),
            Ok((_, dropped)) => format!("its field `{}` is written but never read", dropped[0]),
            Err(error) => format!("{error}"),
        };
        let name = core::any::type_name::<T>();
        Err(SaveError::Unsupported(format!("a `{name}` would not load again: {cause}")))
    }

    /// Records what loads as `(a, b)`.
    pub(crate) fn write_pair<A: SaveData, B: SaveData>(&mut self, a: &A, b: &B) -> Visited {
        self.output().tag(Tag::Tuple);
        self.write(a)?;
        self.write(b)?;
        self.output().tag(Tag::End);
        Ok(())
    }

    /// Records a number of ours.
    pub(crate) fn write_number(&mut self, number: usize) {
        let output = self.output();
        output.tag(Tag::U64);
        output.number(number as u128);
    }

    /// Records a part.
    pub(crate) fn record<S: Save>(&mut self, part: &S) -> Visited {
        self.as_part::<S>(|archive| part.record(archive))
    }

    /// Records, as one item, a part that a load builds again from saved values.
    pub(crate) fn record_rebuilt<S: Save>(&mut self, part: &S) -> Visited {
        self.grouped(|archive| archive.rebuilding(|archive| archive.record(part)))
    }

    /// Records what `write` does as one item under `key`.
    pub(crate) fn keyed(
        &mut self,
        key: &'static str,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.output().named(Tag::Key, key);
        write(self)
    }

    /// Records all that `write` does as one item.
    pub(crate) fn grouped(&mut self, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        self.output().tag(Tag::Group);
        write(self)?;
        self.output().tag(Tag::End);
        Ok(())
    }

    /// Records a script or a signal.
    pub(crate) fn outlined(
        &mut self,
        tag: Tag,
        description: &'static Description,
        write: &mut dyn FnMut(&mut Self) -> Visited,
    ) -> Visited {
        let output = self.output();
        if output.for_checksum {
            output.named(tag, description.name);
        } else {
            output.outlined(tag, (&raw const *description).addr(), || Outline::encode(description));
        }
        write(self)?;
        self.output().tag(Tag::End);
        Ok(())
    }
}

/// Loading.
impl<'a> Archive<'a> {
    #[inline]
    pub(crate) fn is_first_format(&self) -> bool {
        matches!(self.mode, Mode::First(_))
    }

    #[inline]
    pub(crate) fn reader(&mut self) -> &mut Reader<'a> {
        let Mode::Second(reader) = &mut self.mode else {
            unreachable!("it is not loading format 2")
        };
        reader
    }

    pub(crate) fn read<T: SaveData>(&mut self) -> Result<T, SaveError> {
        if self.is_first_format() { self.read_first() } else { self.reader().value() }
    }

    pub(crate) fn read_first<T: serde::Serialize + serde::de::DeserializeOwned>(
        &mut self,
    ) -> Result<T, SaveError> {
        let Mode::First(rest) = &mut self.mode else { unreachable!("it is not loading format 1") };
        first::read(rest)
    }

    /// Loads a part.
    pub(crate) fn load<S: Save>(&mut self, part: &mut S) -> Visited {
        self.as_part::<S>(|archive| part.visit(archive))
    }

    /// Reads a number of parts, which the bytes left must be able to hold.
    pub(crate) fn count(&mut self) -> Result<usize, SaveError> {
        let count = self.read()?;
        let left = match &self.mode {
            Mode::First(rest) => rest.len(),
            _ => self.reader().input.0.len(),
        };
        if count > left { Err(SaveError::Damaged) } else { Ok(count) }
    }

    /// Lets `read` have `items` and nothing else, all of which it must read.
    pub(crate) fn within<T>(
        &mut self,
        items: Input<'a>,
        read: impl FnOnce(&mut Self) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        let outer = core::mem::replace(&mut self.reader().input, items);
        let outcome = read(self).and_then(|value| match self.reader().peek()? {
            Tag::End => Ok(value),
            _ => Err(self.reader().unexpected("nothing")),
        });
        self.reader().input = outer;
        outcome
    }

    /// Reads something that messages should name.
    pub(crate) fn at<T>(&mut self, step: Step, read: impl FnOnce(&mut Self) -> T) -> T {
        self.reader().path.push(step);
        let outcome = read(self);
        self.reader().path.pop();
        outcome
    }

    /// Runs `read`. If it fails with a part of another shape, or with anything that is `lost_too`,
    /// forgets what it reported and gives the cause, so that the caller can start afresh.
    pub(crate) fn attempt<T>(
        &mut self,
        lost_too: bool,
        read: impl FnOnce(&mut Self) -> Result<T, SaveError>,
    ) -> Result<Result<T, alloc::string::String>, SaveError> {
        let reported = self.reader().changes.len();
        let outcome = read(self);
        let reader = self.reader();
        let lost = match outcome {
            Err(SaveError::OtherProgram) if reader.patching => reader.misfit.take(),
            Err(SaveError::Lost(lost)) if lost_too => Some(lost),
            other => return other.map(Ok),
        };
        reader.changes.truncate(reported);
        Ok(Err(lost.map_or_else(|| "it has another shape".into(), |lost| lost.cause)))
    }
}

/// Both.
impl Archive<'_> {
    /// Visits the state of a combinator called `name`.
    pub(crate) fn node(
        &mut self,
        name: &'static str,
        visit: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.node_if(Some(name), visit)
    }

    pub(crate) fn node_if(
        &mut self,
        name: Option<&'static str>,
        visit: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        name.map_or(Ok(()), |name| self.open(name))?;
        visit(self)?;
        name.map_or(Ok(()), |_| self.close())
    }

    fn open(&mut self, name: &'static str) -> Visited {
        match &mut self.mode {
            Mode::Saving(output) => output.named(Tag::Part, name),
            Mode::First(_) => {}
            Mode::Second(reader) => {
                if !reader.open_part(|saved| saved == name)? {
                    return Err(reader.unexpected(&format!("`{name}`")));
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Visited {
        match &mut self.mode {
            Mode::Saving(output) => output.tag(Tag::End),
            Mode::First(_) => {}
            Mode::Second(reader) => reader.close()?,
        }
        Ok(())
    }

    /// Visits an `S`. A hand-written one names nothing, so it is wrapped in its shape.
    fn as_part<S: Save>(&mut self, visit: impl FnOnce(&mut Self) -> Visited) -> Visited {
        match const { S::SHAPE.of_hand_written() } {
            None => visit(self),
            Some(shape) => self.node("a hand-written part", |archive| {
                archive.identify(shape, "a hand-written part of another shape")?;
                visit(archive)
            }),
        }
    }

    /// Records, in format 2, what tells this part from others, or checks that it is the same.
    pub(crate) fn identify(&mut self, shape: Shape, otherwise: &str) -> Visited {
        if self.is_first_format() { Ok(()) } else { self.compare(Tag::Shape, shape, otherwise) }
    }

    /// Records something fixed when the program was built, which a strict load checks.
    pub(crate) fn expect(&mut self, shape: Shape) -> Visited {
        match &mut self.mode {
            Mode::First(rest) => first::expect(rest, shape),
            Mode::Second(reader) if reader.patching => Ok(()),
            _ => self.compare(Tag::Check, shape, ""),
        }
    }

    pub(crate) fn expect_flag(&mut self, flag: bool) -> Visited {
        self.expect(Shape::of_hash(flag.into()))
    }

    fn compare(&mut self, tag: Tag, shape: Shape, otherwise: &str) -> Visited {
        if let Mode::Saving(output) = &mut self.mode {
            output.tag(tag);
            output.items.extend(shape.tag());
            return Ok(());
        }
        let reader = self.reader();
        reader.peek()?;
        match reader.input.eat(tag) && reader.input.array()? == shape.tag() {
            true => Ok(()),
            false => Err(reader.misfit(|| format!("the save has {otherwise}"))),
        }
    }

    /// Visits the inside of a box.
    pub(super) fn boxed(&mut self, visit: impl FnOnce(&mut Self) -> Visited) -> Visited {
        match (self.boxes == MAX_BOX_DEPTH, self.is_loading()) {
            (true, true) => return Err(SaveError::TooDeep),
            (true, false) => {
                return Err(SaveError::Unsupported(format!(
                    "boxes nest more than {MAX_BOX_DEPTH} deep"
                )));
            }
            (false, _) => self.boxes += 1,
        }
        let outcome = visit(self);
        self.boxes -= 1;
        outcome
    }

    /// Visits a part that a load builds again from saved values.
    pub(crate) fn rebuilding(&mut self, visit: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let outer = core::mem::replace(&mut self.rebuilt, true);
        let outcome = visit(self);
        self.rebuilt = outer;
        outcome
    }

    /// Visits the unstarted copy that later turns start from, unless a load builds that again anyway.
    pub(crate) fn template(&mut self, visit: impl FnOnce(&mut Self) -> Visited) -> Visited {
        if self.rebuilt || self.is_first_format() {
            return Ok(());
        }
        let outer = core::mem::replace(&mut self.in_template, true);
        let outcome = visit(self);
        self.in_template = outer;
        outcome
    }

    /// Whether a timer here is saved. One that has not started is a setting, which a patch may tune.
    pub(crate) fn has_timers(&self) -> bool {
        !self.in_template
    }
}

impl fmt::Debug for Archive<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").field("loading", &self.is_loading()).finish_non_exhaustive()
    }
}
