//! Saving the fields of an adapter, and tuples and lists of parts.

use alloc::vec::Vec;

use super::{AnyPart, Reader, Save, SaveData, Shape, Visited, Writer};

/// The kinds of field that `adapter!` knows.
#[allow(non_camel_case_types)]
pub mod kind {
    pub struct part;
    pub struct template;
    pub struct data;
    pub struct timer;
    pub struct code;
}

/// How a field of kind `Kind` is saved.
pub trait Field<Kind> {
    const SHAPE: Option<Shape> = None;
    /// Whether it is state of the adapter's own.
    const IS_STATE: bool = false;

    fn record(&self, _: &mut Writer) -> Visited {
        Ok(())
    }

    fn load(&mut self, _: &mut Reader<'_, '_>) -> Visited {
        Ok(())
    }
}

impl<T> Field<kind::code> for T {}

impl<T: SaveData> Field<kind::data> for T {
    const IS_STATE: bool = true;

    fn record(&self, writer: &mut Writer) -> Visited {
        writer.write(self)
    }

    fn load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.data(self)
    }
}

impl<T: SaveData> Field<kind::timer> for T {
    const IS_STATE: bool = true;

    fn record(&self, writer: &mut Writer) -> Visited {
        writer.timer(self)
    }

    fn load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        if reader.has_timers() { reader.data(self) } else { Ok(()) }
    }
}

impl<S: Save> Field<kind::part> for S {
    const SHAPE: Option<Shape> = Some(<S as Save>::SHAPE);

    fn record(&self, writer: &mut Writer) -> Visited {
        writer.record(self)
    }

    fn load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.load(self)
    }
}

impl<S: Save> Field<kind::template> for S {
    fn record(&self, writer: &mut Writer) -> Visited {
        writer.template(self)
    }

    fn load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.template(self)
    }
}

/// A list of parts whose length is fixed when the program is built.
impl<S: Save> Save for Vec<S> {
    const SHAPE: Shape = Shape::part("list").with(<S as Save>::SHAPE);

    save_fields! {
        record(self, archive) {
            archive.expect(Shape::of_hash(self.len() as u64))?;
            archive.record_list(self)
        }
        load {
            archive.expect(Shape::of_hash(self.len() as u64))?;
            archive.members(&mut Vec::from_iter(self.iter_mut().map(|part| part as &mut dyn AnyPart)))
        }
    }
}

impl<S: Save, const N: usize> Save for [S; N] {
    const SHAPE: Shape =
        Shape::part("array").with(<S as Save>::SHAPE).with(Shape::of_hash(N as u64));

    save_fields! {
        record(self, archive) {
            archive.members(&self.each_ref().map(|part| part as &dyn AnyPart))
        }
        load {
            archive.members(&mut self.each_mut().map(|part| part as &mut dyn AnyPart))
        }
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Save),*> Save for ($($part,)*) {
            const SHAPE: Shape = Shape::part("tuple")$(.with(<$part as Save>::SHAPE))*;

            save_fields! {
                record(self, archive) {
                    archive.pair(self, &())
                }
                load {
                    archive.pair(self, &mut ())
                }
            }

            fn add_to<'s>(&'s self, _members: &mut Vec<&'s dyn AnyPart>) {
                $(self.$index.add_to(_members);)*
            }

            fn add_mut_to<'s>(&'s mut self, _members: &mut Vec<&'s mut dyn AnyPart>) {
                $(self.$index.add_mut_to(_members);)*
            }
        }
    )*};
}

tuples! {
    () (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
