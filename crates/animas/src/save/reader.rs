//! The state of one load of format 2: where it is in the bytes and in the program, and what it has done.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::de::DeserializeOwned;
use smallvec::SmallVec;

use super::encoding::{Damaged, Decoder, Input, Tag, ValueError};
use super::outline::{Alignment, Outline};
use super::{Change, ChangeKind, Lost, SaveError};
use crate::__private::Description;

const RESTART_REMEDY: &str = "undo that edit, or let it start afresh with `#[script(restart)]` or \
                              `#[save(part, restart)]`";

/// What to do about a value whose type no longer reads it, if the type is the author's own.
pub(crate) const SERDE_REMEDY: &str = "in a type of yours, mark a new field `#[serde(default)]`, and a \
                                       renamed field or variant `#[serde(alias = \"old\")]`";

pub(crate) struct Reader<'a> {
    pub input: Input<'a>,
    pub(super) names: Vec<&'a str>,
    pub(super) outlines: Vec<Arc<Outline<'a>>>,
    /// For each saved outline and the address of a description, how the two line up.
    alignments: BTreeMap<(usize, usize), Arc<Alignment>>,
    /// Whether edits are followed rather than refused.
    pub patching: bool,
    pub path: Vec<Step>,
    pub changes: Vec<Change>,
    /// Why the latest part did not fit, in case nothing round it can start afresh.
    pub misfit: Option<Box<Lost>>,
}

/// One step on the way down into the program.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub name: &'static str,
    pub is_field: bool,
    pub file: &'static str,
    pub line: u32,
}

/// The named items of a struct or a script, which are asked for in any order.
#[derive(Default)]
pub struct Fields<'a>(SmallVec<[Field<'a>; 4]>);

#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'a str,
    item: Input<'a>,
    taken: bool,
}

impl Clone for Fields<'_> {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl<'a> Fields<'a> {
    /// The item called `name`.
    #[inline]
    pub(crate) fn take(&mut self, name: &str) -> Option<Input<'a>> {
        let field = self.0.iter_mut().find(|field| field.name == name && !field.taken)?;
        field.taken = true;
        Some(field.item)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(|field| field.name)
    }

    /// The names of those that nothing has asked for.
    pub(crate) fn left(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|field| !field.taken).map(|field| field.name)
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(state: &'a [u8], patching: bool) -> Result<Self, SaveError> {
        let mut input = Input(state);
        let names =
            (0..input.number::<usize>()?).map(|_| input.text()).collect::<Result<_, _>>()?;
        let count: usize = input.number()?;
        let outline = |_| Outline::decode(input.bytes()?).map(Arc::new);
        let outlines = (0..count).map(outline).collect::<Result<_, _>>()?;
        Ok(Self {
            input,
            names,
            outlines,
            alignments: BTreeMap::new(),
            patching,
            path: Vec::new(),
            changes: Vec::new(),
            misfit: None,
        })
    }

    /// The next tag that this load heeds.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Tag, Damaged> {
        while self.patching && self.input.eat(Tag::Check) {
            self.input.take(4)?;
        }
        self.input.peek()
    }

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
    ) -> Result<Arc<Alignment>, Damaged> {
        self.input.tag()?;
        let number: usize = self.input.number()?;
        let outline = self.outlines.get(number).ok_or(Damaged)?;
        let known = self.alignments.entry((number, (&raw const *description).addr()));
        Ok(known.or_insert_with(|| Arc::new(outline.align(description))).clone())
    }

    /// Takes the `End` of a part, all of whose items must have been read.
    #[inline]
    pub(crate) fn close(&mut self) -> Result<(), SaveError> {
        match self.peek()? {
            Tag::End => Ok(_ = self.input.tag()?),
            _ => Err(self.unexpected("nothing")),
        }
    }

    /// Takes a `Group`, and gives the items in it.
    pub(crate) fn group(&mut self) -> Result<Input<'a>, SaveError> {
        match self.input.item()?.0 {
            [first, items @ .., _] if *first == Tag::Group as u8 => Ok(Input(items)),
            _ => Err(SaveError::Damaged),
        }
    }

    /// Takes all the `Key`s that come next.
    #[inline]
    pub(crate) fn fields(&mut self) -> Result<Fields<'a>, Damaged> {
        let mut fields = Fields::default();
        while self.input.eat(Tag::Key) {
            fields.0.push(Field { name: self.name()?, item: self.input.item()?, taken: false });
        }
        Ok(fields)
    }

    /// Reads a value of ours, which only damage could make another type.
    #[inline]
    pub(crate) fn own<T: DeserializeOwned>(&mut self) -> Result<T, SaveError> {
        Decoder::decode(&mut self.input, &self.names)
            .map(|(value, _)| value)
            .map_err(|_| SaveError::Damaged)
    }

    /// Reads a value from `item`, or says how it differs from a `T`.
    #[inline]
    pub(crate) fn value_in<T: DeserializeOwned>(
        &mut self,
        item: &mut Input<'a>,
    ) -> Result<Result<T, String>, SaveError> {
        match Decoder::decode(item, &self.names) {
            Ok((value, dropped)) if dropped.is_empty() => Ok(Ok(value)),
            Ok((value, dropped)) => self.report_dropped(dropped).map(|()| Ok(value)),
            Err(ValueError::Mismatch(cause)) => Ok(Err(cause)),
            Err(ValueError::Unreadable(error)) => Err(error),
        }
    }

    #[cold]
    fn report_dropped(&mut self, fields: Vec<&str>) -> Result<(), SaveError> {
        fields.iter().try_for_each(|field| {
            self.change(ChangeKind::Dropped, || format!("the saved field `{field}` is left out"))
        })
    }

    #[inline]
    pub(super) fn value<T: DeserializeOwned>(&mut self) -> Result<T, SaveError> {
        self.peek()?;
        let mut input = self.input;
        let value = self.value_in(&mut input)?;
        self.input = input;
        value.map_err(|cause| {
            self.misfit_with(|| cause, &format!("{SERDE_REMEDY}; otherwise {RESTART_REMEDY}"))
        })
    }
}

/// Saying what happened.
impl Reader<'_> {
    /// Says which line of the innermost script or signal is being loaded.
    pub(crate) fn at_line(&mut self, line: u32) {
        if let Some(step) = self.path.last_mut() {
            step.line = line;
        }
    }

    fn place(&self) -> (String, &'static str, u32) {
        let mut path = String::new();
        for step in &self.path {
            path += if step.is_field {
                "."
            } else if path.is_empty() {
                ""
            } else {
                " > "
            };
            path += step.name;
        }
        let (file, line) = self.path.last().map_or(("", 0), |step| (step.file, step.line));
        (path, file, line)
    }

    /// Reports a change, which a strict load refuses instead.
    pub(crate) fn change(
        &mut self,
        kind: ChangeKind,
        what: impl FnOnce() -> String,
    ) -> Result<(), SaveError> {
        if !self.patching {
            return Err(SaveError::OtherProgram);
        }
        let (path, file, line) = self.place();
        self.changes.push(Change { path, file, line, kind, what: what(), count: 1 });
        Ok(())
    }

    /// The error for an edit that only the author can say how to follow.
    pub(crate) fn lost(&self, cause: String, remedy: String) -> SaveError {
        let (path, file, line) = self.place();
        match self.patching {
            true => SaveError::Lost(Box::new(Lost { path, file, line, cause, remedy })),
            false => SaveError::OtherProgram,
        }
    }

    /// The error for a part of another shape, which the await or signal round it can start afresh.
    pub(crate) fn misfit(&mut self, cause: impl FnOnce() -> String) -> SaveError {
        self.misfit_with(cause, RESTART_REMEDY)
    }

    pub(crate) fn misfit_with(
        &mut self,
        cause: impl FnOnce() -> String,
        remedy: &str,
    ) -> SaveError {
        if self.patching
            && let SaveError::Lost(lost) = self.lost(cause(), remedy.into())
        {
            self.misfit = Some(lost);
        }
        SaveError::OtherProgram
    }

    /// The misfit of the next item, where the program has `wanted`.
    #[cold]
    pub(crate) fn unexpected(&mut self, wanted: &str) -> SaveError {
        let mut ahead = self.input;
        let name = match ahead.tag() {
            Ok(Tag::Part) => ahead.entry(&self.names).ok().copied(),
            Ok(Tag::Script | Tag::Signal) => {
                ahead.entry(&self.outlines).ok().map(|outline| outline.name)
            }
            _ => None,
        };
        let kind = self.input.peek().map_or("damage", Tag::text);
        self.misfit(|| match name {
            Some(name) => format!("the save has `{name}` where there is now {wanted}"),
            None => format!("the save has {kind} where there is now {wanted}"),
        })
    }
}
