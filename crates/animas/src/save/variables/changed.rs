//! The variables that an awaited expression may change, as they are after it.
//!
//! A load evaluates that expression again from the stored variables, but it may then read other constants or
//! other outside state. So these values are saved too, each as `name'`, and a load puts them back.

use super::wrappers::{Inclusive, Plain};
use super::{VariableReader, Variables};
use crate::save::read::Decoded;
use crate::save::{SaveData, Visited};

/// A variable, or a tuple of them.
pub trait Changed: Variables {
    /// Takes the saved value. Where the save has none of this type, the new one stays.
    fn put_back(&mut self, reader: &mut VariableReader<'_, '_>) -> Visited;
}

impl<T: SaveData> Changed for Plain<T> {
    fn put_back(&mut self, reader: &mut VariableReader<'_, '_>) -> Visited {
        if let (_, Some(Decoded::Value(value))) = reader.try_read()? {
            *self = Self::new(value);
        }
        Ok(())
    }
}

impl<T: SaveData> Changed for Inclusive<T> {
    fn put_back(&mut self, reader: &mut VariableReader<'_, '_>) -> Visited {
        if let (_, Some(Decoded::Value((range, spent)))) = reader.try_read()? {
            *self = Self { range, spent };
        }
        Ok(())
    }
}

macro_rules! changed_tuple {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<$($part: Changed),*> Changed for ($($part,)*) {
            fn put_back(&mut self, reader: &mut VariableReader<'_, '_>) -> Visited {
                let ($($part,)*) = self;
                $($part.put_back(reader)?;)*
                Ok(())
            }
        }
    };
}

with_tuples!(changed_tuple);
