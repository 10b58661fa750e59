//! Reading formats 2 and 3, whose items name themselves. [`patch`](crate::save::patch) uses those names to
//! follow an edit.

mod contents;
mod fields;
mod parts;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::de::DeserializeOwned;

pub(crate) use contents::Contents;
pub(crate) use fields::Fields;

use super::{Edits, Reader};
use crate::kernel::description::Description;
use crate::save::encoding::{Bytes, Damaged, Decoder, Numbers, Tag, ValueError};
use crate::save::envelope::Opened;
use crate::save::nesting::Nesting;
use crate::save::outline::{Effects, Outline};
use crate::save::patch::script::Scripts;
use crate::save::patch::{Alignment, Log, Order, RESTART_REMEDY, SERDE_REMEDY};
use crate::save::{ChangeKind, Patched, SaveError, Shape, Visited};

/// The state of one load: where it is in the bytes and in the program, and what it has done.
pub struct Loader<'a> {
    pub(crate) input: Bytes<'a>,
    version: u16,
    /// The bytes of the two tables.
    tables: &'a [u8],
    names: Vec<&'a str>,
    outlines: Vec<Arc<Outline<'a>>>,
    /// For each saved outline and the address of a description, how the two line up.
    alignments: BTreeMap<(usize, usize), Arc<Alignment>>,
    pub(crate) nesting: Nesting,
    pub(crate) log: Log,
    pub(crate) scripts: Scripts<'a>,
    /// Whether the program's shape is not the one that was saved.
    pub(crate) is_reshaped: bool,
    /// Whether the `and_then` that is loaded next is the start of one with more stages.
    pub(crate) is_in_longer_chain: bool,
}

/// A value that was read, or how it differs from the type that was asked for.
pub(crate) enum Decoded<T> {
    Value(T),
    Mismatch(String),
}

/// Has `load` read all of `state`.
pub(super) fn load(
    opened: &Opened<'_>,
    shape: Shape,
    edits: Edits,
    load: &mut dyn FnMut(&mut Reader<'_, '_>) -> Visited,
) -> Result<Patched, SaveError> {
    let mut loader = Loader::new(opened.state, opened.version, edits)?;
    loader.is_reshaped = opened.shape != shape;
    let outcome = loader.within(loader.input, |loader| load(&mut loader.reader()));
    loader.log.conclude(outcome)
}

impl<'a> Loader<'a> {
    fn new(state: &'a [u8], version: u16, edits: Edits) -> Result<Self, SaveError> {
        let mut input = Bytes(state);
        let names =
            (0..input.number::<usize>()?).map(|_| input.text()).collect::<Result<_, _>>()?;
        let count: usize = input.number()?;
        let decode = if version == 2 { Outline::decode_flat } else { Outline::decode };
        let outline = |_| decode(input.bytes()?).map(Arc::new);
        let outlines = (0..count).map(outline).collect::<Result<_, _>>()?;
        Ok(Self {
            input,
            version,
            tables: &state[..state.len() - input.0.len()],
            names,
            outlines,
            alignments: BTreeMap::new(),
            nesting: Nesting::default(),
            log: Log::new(edits),
            scripts: Scripts::default(),
            is_reshaped: false,
            is_in_longer_chain: false,
        })
    }

    /// `item`, with all that it takes to [read it again](Self::of_excerpt).
    pub(crate) fn excerpt(&self, item: Bytes<'_>) -> Arc<[u8]> {
        [&[self.version as u8], self.tables, item.0].concat().into()
    }

    pub(crate) fn of_excerpt(excerpt: &'a [u8]) -> Result<Self, SaveError> {
        let (version, state) = excerpt.split_first().ok_or(Damaged)?;
        Self::new(state, (*version).into(), Edits::Follow)
    }

    /// Whether the save is of format 2, which has no `Members`, marks of effects or counts of stages.
    pub(crate) fn is_flat(&self) -> bool {
        self.version == 2
    }

    /// What a part's own code loads through.
    #[inline]
    pub(crate) fn reader(&mut self) -> Reader<'_, 'a> {
        Reader::Named(self)
    }

    #[inline]
    pub(crate) fn follows_edits(&self) -> bool {
        self.log.follows_edits()
    }

    /// Lets `read` have `items` and nothing else, all of which it must read.
    pub(crate) fn within<T>(
        &mut self,
        items: Bytes<'a>,
        read: impl FnOnce(&mut Self) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        let outer = core::mem::replace(&mut self.input, items);
        let outcome = read(self).and_then(|value| match self.peek()? {
            Tag::End => Ok(value),
            _ => Err(self.unexpected("nothing")),
        });
        self.input = outer;
        outcome
    }

    /// Takes the opening of the combinator called `name`, which must come next.
    #[inline]
    pub(crate) fn open(&mut self, name: &str) -> Visited {
        match self.open_part(|saved| saved == name)? {
            true => Ok(()),
            false => Err(self.not_the_part(name)),
        }
    }

    #[cold]
    fn not_the_part(&self, name: &str) -> SaveError {
        self.unexpected(&format!("`{name}`"))
    }

    /// Passes over what only a strict load compares, unless this is one.
    #[inline]
    fn skip_checks(&mut self) -> Result<(), Damaged> {
        while self.follows_edits() && self.input.eat(Tag::Check) {
            self.input.take(4)?;
        }
        Ok(())
    }

    /// The next tag that this load heeds.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Tag, Damaged> {
        self.skip_checks()?;
        self.input.peek()
    }

    #[inline]
    pub(crate) fn name(&mut self) -> Result<&'a str, Damaged> {
        self.input.entry(&self.names).copied()
    }

    /// Takes the opening of the part that comes next, if `is_wanted` of its name.
    #[inline]
    pub(crate) fn open_part(
        &mut self,
        is_wanted: impl FnOnce(&str) -> bool,
    ) -> Result<bool, Damaged> {
        self.peek()?;
        let mut ahead = self.input;
        let found = ahead.eat(Tag::Part) && is_wanted(ahead.entry(&self.names)?);
        if found {
            self.input = ahead;
        }
        Ok(found)
    }

    /// The outline of the script or signal that comes next, if one does.
    pub(crate) fn outline_ahead(&mut self, tag: Tag) -> Result<Option<Arc<Outline<'a>>>, Damaged> {
        self.peek()?;
        let mut ahead = self.input;
        ahead.eat(tag).then(|| ahead.entry(&self.outlines).cloned()).transpose()
    }

    /// Takes the opening of that script or signal, and lines it up with `description`.
    pub(crate) fn open_outlined(
        &mut self,
        description: &'static Description,
        effects: &dyn Effects,
        order: Order,
    ) -> Result<Arc<Alignment>, Damaged> {
        self.input.tag()?;
        let number: usize = self.input.number()?;
        let outline = self.outlines.get(number).ok_or(Damaged)?;
        let known = self.alignments.entry((number, (&raw const *description).addr()));
        Ok(known
            .or_insert_with(|| Arc::new(Alignment::new(outline, description, effects, order)))
            .clone())
    }

    /// Takes the `End` of a part, all of whose items must have been read.
    #[inline]
    pub(crate) fn close(&mut self) -> Visited {
        if self.input.eat(Tag::End) { Ok(()) } else { self.close_after_checks() }
    }

    #[cold]
    fn close_after_checks(&mut self) -> Visited {
        match self.peek()? {
            Tag::End => {
                self.input.tag()?;
                Ok(())
            }
            _ => Err(self.unexpected("nothing")),
        }
    }

    /// Takes the opening of a `Group`.
    #[inline]
    pub(crate) fn open_group(&mut self) -> Result<(), Damaged> {
        if self.input.eat(Tag::Group) { Ok(()) } else { Err(Damaged) }
    }

    /// Takes a `Group`, and gives the items in it.
    pub(crate) fn group(&mut self) -> Result<Bytes<'a>, SaveError> {
        match self.input.item()?.0 {
            [first, items @ .., _] if *first == Tag::Group as u8 => Ok(Bytes(items)),
            _ => Err(SaveError::Damaged),
        }
    }

    pub(super) fn identify(&mut self, shape: Shape, otherwise: &str) -> Visited {
        self.peek()?;
        match self.input.eat(Tag::Shape) && self.input.array()? == shape.tag() {
            true => Ok(()),
            false => Err(self.log.misfit(format!("the save has {otherwise}"), RESTART_REMEDY)),
        }
    }

    pub(super) fn expect(&mut self, shape: Shape) -> Visited {
        let fits = self.follows_edits()
            || (self.input.eat(Tag::Check) && self.input.array()? == shape.tag());
        if fits { Ok(()) } else { Err(SaveError::OtherProgram) }
    }

    /// The misfit of the next item, where the program has `wanted`.
    #[cold]
    pub(crate) fn unexpected(&self, wanted: &str) -> SaveError {
        let mut ahead = self.input;
        let name = match ahead.tag() {
            Ok(Tag::Part) => ahead.entry(&self.names).ok().copied(),
            Ok(Tag::Script | Tag::Signal) => {
                ahead.entry(&self.outlines).ok().map(|outline| outline.name)
            }
            _ => None,
        };
        let kind = self.input.peek().map_or("damage", Tag::text);
        let cause = match name {
            Some(name) => format!("the save has `{name}` where there is now {wanted}"),
            None => format!("the save has {kind} where there is now {wanted}"),
        };
        self.log.misfit(cause, RESTART_REMEDY)
    }
}

/// Values.
impl<'a> Loader<'a> {
    /// Reads a value of ours, which only damage could make another type.
    #[inline]
    pub(crate) fn own<T: DeserializeOwned>(&mut self) -> Result<T, SaveError> {
        Decoder::whole(&mut self.input, &self.names, Numbers::SameType).ok_or(SaveError::Damaged)
    }

    #[inline]
    fn numbers(&self) -> Numbers {
        if self.follows_edits() { Numbers::AnyThatFits } else { Numbers::SameType }
    }

    /// Takes the next item, and gives it if it is a `T` with nothing to report. If not, it stops anywhere.
    #[inline]
    pub(crate) fn take_whole<T: DeserializeOwned>(&mut self) -> Option<T> {
        let numbers = self.numbers();
        Decoder::whole(&mut self.input, &self.names, numbers)
    }

    /// Reads `item` if it is a `T`, with no number converted and no field left out.
    pub(crate) fn exactly<T: DeserializeOwned>(&self, mut item: Bytes<'a>) -> Option<T> {
        Decoder::whole(&mut item, &self.names, Numbers::SameType)
    }

    /// Reads a value from `item`.
    #[inline]
    pub(crate) fn value_in<T: DeserializeOwned>(
        &mut self,
        item: &mut Bytes<'a>,
    ) -> Result<Decoded<T>, SaveError> {
        match Decoder::decode(item, &self.names, self.numbers()) {
            Ok((value, dropped)) if dropped.is_empty() => Ok(Decoded::Value(value)),
            Ok((value, dropped)) => self.report_dropped(dropped).map(|()| Decoded::Value(value)),
            Err(ValueError::Mismatch(cause)) => Ok(Decoded::Mismatch(cause)),
            Err(ValueError::Unreadable(error)) => Err(error),
        }
    }

    #[cold]
    fn report_dropped(&mut self, fields: Vec<&str>) -> Visited {
        for field in fields {
            self.log
                .change(ChangeKind::Dropped, format!("the saved field `{field}` is left out"))?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn value<T: DeserializeOwned>(&mut self) -> Result<T, SaveError> {
        self.skip_checks()?;
        let start = self.input;
        self.take_whole().map_or_else(|| self.edited_value(start), Ok)
    }

    #[cold]
    fn edited_value<T: DeserializeOwned>(&mut self, mut start: Bytes<'a>) -> Result<T, SaveError> {
        let decoded = self.value_in(&mut start)?;
        self.input = start;
        match decoded {
            Decoded::Value(value) => Ok(value),
            Decoded::Mismatch(cause) => {
                Err(self.log.misfit(cause, &format!("{SERDE_REMEDY}; otherwise {RESTART_REMEDY}")))
            }
        }
    }
}
