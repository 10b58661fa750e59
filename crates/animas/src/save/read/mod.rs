//! Reading a save of any format. A part's own code sees only [`Reader`], which hides the difference.

mod format_1;
mod format_2;

pub use format_1::Row;
pub use format_2::Loader;
pub(crate) use format_2::{Contents, Decoded, Fields};

use super::erased::{EachSite, Load, Struct};
use super::nesting::Nesting;
use super::script::LoadScript;
use super::{Patched, Save, SaveData, SaveError, Shape, Visited, envelope, patch};
use crate::kernel::description::Description;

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
        2.. if is_same_shape || edits == Edits::Follow => format_2::load(opened.state, edits, load),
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
        }
    }

    /// Replaces one value.
    pub fn data<T: SaveData>(&mut self, value: &mut T) -> Visited {
        *value = self.read()?;
        Ok(())
    }

    /// Reads a number of parts, which the bytes left must be able to hold.
    pub(crate) fn count(&mut self) -> Result<usize, SaveError> {
        let count = self.read()?;
        let left = match self {
            Self::Row(row) => row.bytes_left(),
            Self::Named(loader) => loader.input.0.len(),
        };
        if count > left { Err(SaveError::Damaged) } else { Ok(count) }
    }

    /// Checks what tells this part from others. `otherwise` says what the save has if that differs.
    pub(crate) fn identify(&mut self, shape: Shape, otherwise: &str) -> Visited {
        match self {
            Self::Row(_) => Ok(()),
            Self::Named(loader) => loader.identify(shape, otherwise),
        }
    }

    /// Checks, in a strict load, something that was fixed when the program was built.
    pub(crate) fn expect(&mut self, shape: Shape) -> Visited {
        match self {
            Self::Row(row) => row.expect(shape),
            Self::Named(loader) => loader.expect(shape),
        }
    }

    pub(crate) fn expect_flag(&mut self, flag: bool) -> Visited {
        self.expect(Shape::of_hash(flag.into()))
    }

    /// Whether a timer here was saved. See [`Writer::has_timers`](super::Writer::has_timers).
    pub(crate) fn has_timers(&mut self) -> bool {
        !self.nesting().is_template
    }

    /// Reads a value that only holds the place of one in a like combinator, where places count.
    pub(crate) fn placeholder<T: SaveData>(&mut self) -> Visited {
        match self {
            Self::Row(_) => Ok(()),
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
        match const { S::SHAPE.of_hand_written() } {
            None => part.restore(self),
            Some(shape) => self.node(super::HAND_WRITTEN, |reader| {
                reader.identify(shape, "a hand-written part of another shape")?;
                part.restore(reader)
            }),
        }
    }

    /// Builds a part again from its saved seed, and loads it.
    pub(crate) fn seeded<K: SaveData, S: Save>(
        &mut self,
        slot: &mut Option<(K, S)>,
        build: impl FnOnce(K) -> S,
    ) -> Visited {
        *slot = self.read::<Option<K>>()?.map(|seed| (seed.clone(), build(seed)));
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

    pub(crate) fn node_if(
        &mut self,
        name: Option<&'static str>,
        load: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        if let (Self::Named(loader), Some(name)) = (&mut *self, name) {
            loader.open(name)?;
        }
        load(self)?;
        match (self, name) {
            (Self::Named(loader), Some(_)) => loader.close(),
            _ => Ok(()),
        }
    }

    fn nesting(&mut self) -> &mut Nesting {
        match self {
            Self::Row(row) => &mut row.nesting,
            Self::Named(loader) => &mut loader.nesting,
        }
    }

    fn nested(&mut self, nesting: Nesting, load: impl FnOnce(&mut Self) -> Visited) -> Visited {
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
        let nesting = *self.nesting();
        if nesting.is_rebuilt || matches!(self, Self::Row(_)) {
            return Ok(());
        }
        self.nested(nesting.in_template(), |reader| reader.load(part))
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
        }
    }

    pub(crate) fn signal(
        &mut self,
        description: &'static Description,
        sites: &mut dyn EachSite,
    ) -> Visited {
        match self {
            Self::Row(_) => sites.load_each(&mut |site| site.load(self)),
            Self::Named(loader) => patch::signal::load(description, sites, loader),
        }
    }

    /// Loads a struct that derives `Save`.
    pub fn fields(&mut self, layout: &Struct, fields: &mut [&mut dyn Load]) -> Visited {
        match self {
            Self::Row(_) => fields.iter_mut().try_for_each(|field| field.load(self)),
            Self::Named(loader) => patch::fields::load(layout, fields, loader),
        }
    }
}
