//! A script's variables, each saved under its name.

/// Calls `$implement` with the type parameters of each tuple, from the longest to `()`.
macro_rules! with_tuples {
    ($implement:ident) => {
        with_tuples!($implement: A B C D E F G H I J K L M N O P);
    };
    ($implement:ident:) => {
        $implement!();
    };
    ($implement:ident: $first:ident $($rest:ident)*) => {
        $implement!($first $($rest)*);
        with_tuples!($implement: $($rest)*);
    };
}

pub(super) mod backwards;
mod changed;
pub(super) mod cursor;
pub(super) mod key;
pub(super) mod migrated;
mod reader;
pub(crate) mod replay;
pub(super) mod views;
pub(super) mod wrappers;

use core::slice::Iter;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use changed::Changed;
pub(crate) use reader::Scope;
pub use reader::VariableReader;

use super::read::Row;
use super::{SaveData, SaveError, Visited, Writer};
use crate::kernel::description::Variable;

/// A variable, or a tuple of them.
pub trait Variables: Sized {
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited;
    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError>;
}

/// Writes variables in the order of their descriptions.
pub struct VariableWriter<'w> {
    described: Iter<'static, Variable>,
    writer: &'w mut Writer,
}

impl<'w> VariableWriter<'w> {
    pub(crate) fn new(described: &'static [Variable], writer: &'w mut Writer) -> Self {
        Self { described: described.iter(), writer }
    }

    fn upcoming(&self) -> Option<&'static Variable> {
        self.described.as_slice().first()
    }

    #[inline]
    fn next(&mut self) -> &'static Variable {
        self.described.next().expect("each variable is described")
    }

    #[inline]
    pub(crate) fn write<T: SaveData>(&mut self, value: &T) -> Visited {
        let key = self.next().key;
        let written = self.writer.keyed(key, |writer| writer.write(value));
        written.map_err(|error| error.about(&key::in_words(key)))
    }
}

/// Where the variables of an await come from.
pub enum VariableSource<'r, 'a> {
    Row(&'r mut Row<'a>),
    Named(VariableReader<'r, 'a>),
}

impl VariableSource<'_, '_> {
    /// Reads the variables that every format has, and those that only a save with names has.
    #[inline]
    pub(crate) fn read<A, B>(&mut self) -> Result<(A, B), SaveError>
    where
        A: Variables + Serialize + DeserializeOwned,
        B: Variables + Default,
    {
        match self {
            Self::Row(row) => Ok((row.value()?, B::default())),
            Self::Named(reader) => Variables::read(reader),
        }
    }
}

macro_rules! variables_tuple {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<$($part: Variables),*> Variables for ($($part,)*) {
            fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
                let ($($part,)*) = self;
                $($part.record(writer)?;)*
                Ok(())
            }

            #[inline]
            fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
                // Every variable is read, so that all the missing ones are named at once.
                $(let $part = $part::read(reader);
                reader.note_loss(&$part);)*
                Ok(($($part?,)*))
            }
        }
    };
}

with_tuples!(variables_tuple);
