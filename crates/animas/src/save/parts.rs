//! Saving the fields of an adapter, and tuples and lists of parts.

use alloc::vec::Vec;

use super::{Archive, Save, SaveData, SaveError, Shape};

/// The kinds of field that `adapter!` knows.
#[allow(non_camel_case_types)]
pub mod kind {
    pub struct part;
    pub struct data;
    pub struct code;
}

/// How a field of kind `Kind` is saved.
pub trait Field<Kind> {
    const SHAPE: Option<Shape> = None;

    fn visit(&mut self, _: &mut Archive<'_>) -> Result<(), SaveError> {
        Ok(())
    }
}

impl<T> Field<kind::code> for T {}

impl<T: SaveData> Field<kind::data> for T {
    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        archive.data(self)
    }
}

impl<S: Save> Field<kind::part> for S {
    const SHAPE: Option<Shape> = Some(<S as Save>::SHAPE);

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        Save::visit(self, archive)
    }
}

/// A list of parts whose length is fixed when the program is built.
impl<S: Save> Save for Vec<S> {
    const SHAPE: Shape = Shape::named("list").with(<S as Save>::SHAPE);

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        archive.expect(Shape(self.len() as u64))?;
        self.iter_mut().try_for_each(|part| Save::visit(part, archive))
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Save),*> Save for ($($part,)*) {
            const SHAPE: Shape = Shape::named("tuple")$(.with(<$part as Save>::SHAPE))*;

            fn visit(&mut self, _archive: &mut Archive<'_>) -> Result<(), SaveError> {
                $(Save::visit(&mut self.$index, _archive)?;)*
                Ok(())
            }
        }
    )*};
}

tuples! {
    () (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
