//! Reading a save of any format. A part's own code sees only [`Reader`], which hides the difference.

mod format_1;
mod format_2;

pub use format_1::Row;
pub use format_2::Loader;
pub(crate) use format_2::{Contents, Decoded, Fields};

use alloc::vec::Vec;

use super::erased::{AnyPart, EachSite, Load, Struct};
use super::nesting::Nesting;
use super::patch::members::Kind;
use super::script::LoadScript;
use super::{Effect, Patched, Save, SaveData, SaveError, Shape, Visited, envelope, patch};
use crate::kernel::description::{Description, Line};

/// Whether a load follows the edits that were made since the save, or refuses them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edits {
    Follow,
    Refuse,
}

/// What a part loads its state from.
pub enum Reader<'r, 'a> {
    /// A row of values, with no names.
    Row(&'r mut Row<'a>),
    /// Items that name themselves.
    Named(&'r mut Loader<'a>),
    /// Nothing is read: this walks a part that is newly built, to find a script or a clean-up in it.
    Search(&'r mut Loader<'a>),
}

/// Has `load` read `bytes` into a program of this `shape`, which is spoilt if that fails.
pub(super) fn load(
    shape: Shape,
    bytes: &[u8],
    edits: Edits,
    load: &mut dyn FnMut(&mut Reader<'_, '_>) -> Visited,
) -> Result<Patched, SaveError> {
    let opened = envelope::open(bytes)?;
    let is_same_shape = opened.shape == shape;
    match opened.version {
        1 if is_same_shape => format_1::load(opened.state, load).map(|()| Patched::default()),
        2.. if is_same_shape || edits == Edits::Follow => {
            format_2::load(&opened, shape, edits, load)
        }
        _ => Err(SaveError::OtherProgram),
    }
}

/// Values.
impl Reader<'_, '_> {
    #[inline]
    pub(crate) fn read<T: SaveData>(&mut self) -> Result<T, SaveError> {
        match self {
            Self::Row(row) => row.value(),
            Self::Named(loader) => loader.value(),
            Self::Search(_) => Err(SaveError::OtherProgram),
        }
    }

    /// Replaces one value.
    #[inline]
    pub fn data<T: SaveData>(&mut self, value: &mut T) -> Visited {
        if !matches!(self, Self::Search(_)) {
            *value = self.read()?;
        }
        Ok(())
    }

    /// Reads a number of parts, which the bytes left must be able to hold.
    pub(crate) fn count(&mut self) -> Result<usize, SaveError> {
        let count = self.read()?;
        let left = match self {
            Self::Row(row) => row.bytes_left(),
            Self::Named(loader) | Self::Search(loader) => loader.input.0.len(),
        };
        if count > left { Err(SaveError::Damaged) } else { Ok(count) }
    }

    /// Checks what tells this part from others. `otherwise` says what the save has if that differs.
    pub(crate) fn identify(&mut self, shape: Shape, otherwise: &str) -> Visited {
        match self {
            Self::Row(_) | Self::Search(_) => Ok(()),
            Self::Named(loader) => loader.identify(shape, otherwise),
        }
    }

    /// Checks, in a strict load, something that was fixed when the program was built.
    pub(crate) fn expect(&mut self, shape: Shape) -> Visited {
        match self {
            Self::Row(row) => row.expect(shape),
            Self::Named(loader) => loader.expect(shape),
            Self::Search(_) => Ok(()),
        }
    }

    pub(crate) fn expect_flag(&mut self, flag: bool) -> Visited {
        self.expect(Shape::of_hash(flag.into()))
    }

    /// Whether a timer here was saved. One that has not started is a setting, which a patch may tune.
    pub(crate) fn has_timers(&mut self) -> bool {
        !self.nesting().is_template
    }

    /// Reads a value that only holds the place of one in a like combinator, where places count.
    pub(crate) fn placeholder<T: SaveData>(&mut self) -> Visited {
        match self {
            Self::Row(_) | Self::Search(_) => Ok(()),
            Self::Named(loader) => loader.value::<T>().map(drop),
        }
    }

    /// Reads the value in a node called `name`, if such a node comes next.
    pub(crate) fn optional<T: SaveData>(&mut self, name: &str) -> Result<Option<T>, SaveError> {
        let Self::Named(loader) = self else { return Ok(None) };
        if !loader.open_part(|saved| saved == name)? {
            return Ok(None);
        }
        let value = loader.value()?;
        loader.close()?;
        Ok(Some(value))
    }
}

/// Parts.
impl Reader<'_, '_> {
    /// Loads a part.
    pub(crate) fn load<S: Save>(&mut self, part: &mut S) -> Visited {
        // The compiler generates no code for the other branch of a constant `if`.
        let outcome = if const { S::SHAPE.describes_itself() } {
            part.restore(self)
        } else {
            self.node(super::HAND_WRITTEN, |reader| {
                reader.identify(S::SHAPE.hand_written(), "a hand-written part of another shape")?;
                part.restore(reader)
            })
        };
        self.unless_searching(outcome)
    }

    /// A search passes over a part that cannot be walked without its saved values.
    #[inline]
    fn unless_searching(&self, outcome: Visited) -> Visited {
        if matches!(self, Self::Search(_)) { Ok(()) } else { outcome }
    }

    /// Builds a part again from its saved seed, and loads it.
    pub(crate) fn seeded<K: SaveData, S: Save>(
        &mut self,
        slot: &mut Option<(K, S)>,
        build: impl FnOnce(K) -> S,
    ) -> Visited {
        if !matches!(self, Self::Search(_)) {
            *slot = self.read::<Option<K>>()?.map(|seed| (seed.clone(), build(seed)));
        }
        let Some((_, part)) = slot else { return Ok(()) };
        self.rebuilding(|reader| reader.load(part))
    }

    /// Loads the state of a combinator called `name`.
    pub(crate) fn node(
        &mut self,
        name: &'static str,
        load: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.node_if(Some(name), load)
    }

    #[inline]
    pub(crate) fn node_if(
        &mut self,
        name: Option<&'static str>,
        load: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.open_if(name)?;
        load(self)?;
        self.close_if(name)
    }

    #[inline]
    fn open_if(&mut self, name: Option<&'static str>) -> Visited {
        match (self, name) {
            (Self::Named(loader), Some(name)) => loader.open(name),
            _ => Ok(()),
        }
    }

    #[inline]
    fn close_if(&mut self, name: Option<&'static str>) -> Visited {
        match (self, name) {
            (Self::Named(loader), Some(_)) => loader.close(),
            _ => Ok(()),
        }
    }

    fn nesting(&mut self) -> &mut Nesting {
        match self {
            Self::Row(row) => &mut row.nesting,
            Self::Named(loader) | Self::Search(loader) => &mut loader.nesting,
        }
    }

    pub(crate) fn nested(
        &mut self,
        nesting: Nesting,
        load: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        let outer = core::mem::replace(self.nesting(), nesting);
        let outcome = load(self);
        *self.nesting() = outer;
        outcome
    }

    /// Loads the inside of a box.
    pub(crate) fn boxed(&mut self, load: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let nesting = self.nesting().in_box().ok_or(SaveError::TooDeep)?;
        self.nested(nesting, load)
    }

    /// Loads a part that has been built again from saved values.
    pub(crate) fn rebuilding(&mut self, load: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let nesting = self.nesting().in_rebuilt();
        self.nested(nesting, load)
    }

    /// Loads the unstarted copy that later turns start from, if the save has it.
    pub(crate) fn template<S: Save>(&mut self, part: &mut S) -> Visited {
        match self {
            Self::Named(loader) => loader.template(part),
            Self::Row(_) | Self::Search(_) => Ok(()),
        }
    }

    /// Loads the task of a line or a background task, which has been built again.
    pub(crate) fn task(&mut self, line: &Line, load: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let nesting = self.nesting().in_rebuilt().with_parts(line.parts);
        self.nested(nesting, load)
    }

    /// Ends the state of an adapter that emits or asks.
    pub(crate) fn effect(&mut self, effect: Effect<'_>) -> Visited {
        match self {
            Self::Row(_) => Ok(()),
            Self::Named(loader) => loader.effect(effect),
            Self::Search(loader) => {
                loader.scripts.offer_clean_up(effect);
                Ok(())
            }
        }
    }
}

/// Several parts.
impl Reader<'_, '_> {
    fn members_of(&mut self, kind: Kind, members: &mut [&mut dyn AnyPart]) -> Visited {
        match self {
            Self::Named(loader) => patch::members::load(kind, members, loader),
            _ => members.iter_mut().try_for_each(|member| member.any_load(self)),
        }
    }

    fn two(&mut self, kind: Kind, a: &mut impl Save, b: &mut impl Save) -> Visited {
        let mut members = Vec::new();
        a.add_mut_to(&mut members);
        b.add_mut_to(&mut members);
        self.members_of(kind, &mut members)
    }

    /// Loads parts that run side by side.
    pub(crate) fn members(&mut self, members: &mut [&mut dyn AnyPart]) -> Visited {
        self.members_of(Kind::Together, members)
    }

    /// The same for two parts, or tuples of them.
    pub(crate) fn pair(&mut self, a: &mut impl Save, b: &mut impl Save) -> Visited {
        self.two(Kind::Together, a, b)
    }

    /// Loads the branches of a `priority`, of which one runs at a time.
    pub(crate) fn branches(&mut self, higher: &mut impl Save, lowest: &mut impl Save) -> Visited {
        self.two(Kind::Branches, higher, lowest)
    }

    /// Loads one such branch.
    pub(crate) fn branch<S: Save>(
        &mut self,
        running: &mut bool,
        task: &mut S,
        fresh: &mut S,
    ) -> Visited {
        self.data(running)?;
        match self {
            Self::Named(loader) => loader.branch(*running, task, fresh),
            Self::Search(loader) if !loader.scripts.searches_branches() => Ok(()),
            _ => self.load(task),
        }
    }

    /// Loads `first.and_then(next)`.
    pub(crate) fn chain<A: Save, R: SaveData, B: Save>(
        &mut self,
        first: &mut A,
        second: &mut Option<(R, B)>,
        next: &impl Fn(R) -> B,
    ) -> Visited {
        let mut stages = |reader: &mut Reader<'_, '_>, is_only_first: bool| {
            *second = None;
            if !is_only_first {
                reader.seeded(second, next)?;
            }
            if second.is_none() { reader.load(first) } else { Ok(()) }
        };
        match self {
            Self::Named(loader) => patch::chain::load([A::SHAPE, B::SHAPE], &mut stages, loader),
            _ => stages(self, false),
        }
    }
}

/// The parts that the macros describe.
impl Reader<'_, '_> {
    pub(crate) fn script<S: LoadScript>(
        &mut self,
        description: &'static Description,
        script: &mut S,
    ) -> Visited {
        match self {
            Self::Row(row) => row.script(script),
            Self::Named(loader) => patch::script::load(description, script, loader),
            Self::Search(loader) => patch::script::offer(description, script, loader),
        }
    }

    pub(crate) fn signal(
        &mut self,
        description: &'static Description,
        sites: &mut dyn EachSite,
    ) -> Visited {
        match self {
            Self::Row(_) | Self::Search(_) => sites.load_each(&mut |site| site.load(self)),
            Self::Named(loader) => patch::signal::load(description, sites, loader),
        }
    }

    /// Loads a struct that derives `Save`.
    pub fn fields(&mut self, layout: &Struct, fields: &mut [&mut dyn Load]) -> Visited {
        match self {
            Self::Row(_) | Self::Search(_) => {
                fields.iter_mut().try_for_each(|field| field.load(self))
            }
            Self::Named(loader) => patch::fields::load(layout, fields, loader),
        }
    }
}
