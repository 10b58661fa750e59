//! The variables that an awaited expression may change, as they are after it.
//!
//! A load evaluates that expression again from the seed, but it may then read other constants or
//! other outside state. So these values are saved too, each as `name'`, and a load puts them back.

use super::seeds::{
    Defaulted, Inclusive, Plain, Seed, Variables, find, next, try_read, with_tuples,
};
use crate::save::{Fields, Visited};
use crate::{Archive, SaveData};

/// Whether `key` is that of such a value.
pub(super) fn is_changed(key: &str) -> bool {
    key.ends_with('\'')
}

/// A variable, or a tuple of them.
pub trait Changed: Seed {
    /// Takes the saved value. Where the save has none of this type, the new one stays.
    fn put_back<'a>(
        &mut self,
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited;
}

macro_rules! wrappers {
    ($($wrapper:ident)*) => {$(
        impl<T: SaveData> Changed for $wrapper<T> {
            fn put_back<'a>(&mut self, variables: &mut Variables, saved: &mut Fields<'a>, archive: &mut Archive<'a>) -> Visited {
                if let Ok(value) = try_read(next(variables), saved, archive)? {
                    *self = Self::new(value);
                }
                Ok(())
            }
        }
    )*};
}

wrappers!(Plain Defaulted);

impl<T: SaveData + PartialOrd> Changed for Inclusive<T> {
    fn put_back<'a>(
        &mut self,
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited {
        let mut own = variables.clone();
        if find(next(variables), &mut saved.clone()).is_some() {
            *self = Self::read(&mut own, saved, archive)?;
        }
        Ok(())
    }
}

macro_rules! changed_tuple {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<$($part: Changed),*> Changed for ($($part,)*) {
            fn put_back<'a>(&mut self, variables: &mut Variables, saved: &mut Fields<'a>, archive: &mut Archive<'a>) -> Visited {
                let ($($part,)*) = self;
                $($part.put_back(variables, saved, archive)?;)*
                Ok(())
            }
        }
    };
}

with_tuples!(changed_tuple);
