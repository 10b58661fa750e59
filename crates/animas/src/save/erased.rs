//! A struct's fields and a signal's sites, whatever their types.

use super::encoding::Bytes;
use super::read::Loader;
use super::{Reader, Save, SaveData, Shape, Visited, Writer};

/// A struct that derives `Save`.
pub struct Struct {
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
    pub was: &'static [&'static str],
    pub members: &'static [Member],
}

pub struct Member {
    /// Its name, or its number in a tuple struct.
    pub key: &'static str,
    pub line: u32,
    pub was: &'static [&'static str],
    pub restart: bool,
}

pub const fn shape_of_type(name: &str) -> Shape {
    Shape::part(name).acting()
}

/// A reference to a field that goes through serde.
pub struct DataField<T>(pub T);
/// A reference to a field that is a signal function, or to a signal's site.
pub struct PartField<T>(pub T);

pub trait Record {
    fn record(&self, writer: &mut Writer) -> Visited;
}

pub trait Load {
    fn load(&mut self, reader: &mut Reader<'_, '_>) -> Visited;
    /// Loads it from all of `items`, or else leaves it as it was.
    fn load_whole<'a>(&mut self, items: Bytes<'a>, loader: &mut Loader<'a>) -> Visited;
}

impl<T: SaveData> Record for DataField<&T> {
    fn record(&self, writer: &mut Writer) -> Visited {
        writer.write(self.0)
    }
}

impl<T: SaveData> Load for DataField<&mut T> {
    fn load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.data(self.0)
    }

    fn load_whole<'a>(&mut self, items: Bytes<'a>, loader: &mut Loader<'a>) -> Visited {
        *self.0 = loader.within(items, Loader::value)?;
        Ok(())
    }
}

impl<S: Save> Record for PartField<&S> {
    fn record(&self, writer: &mut Writer) -> Visited {
        writer.record(self.0)
    }
}

impl<S: Save> Load for PartField<&mut S> {
    fn load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.load(self.0)
    }

    fn load_whole<'a>(&mut self, items: Bytes<'a>, loader: &mut Loader<'a>) -> Visited {
        let mut copy = self.0.clone();
        loader.within(items, |loader| loader.reader().load(&mut copy))?;
        *self.0 = copy;
        Ok(())
    }
}

/// A tree of sites, made of pairs.
pub trait EachSite {
    fn record_each(&self, record: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited;
    fn load_each(&mut self, load: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited;
}

impl EachSite for () {
    fn record_each(&self, _: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited {
        Ok(())
    }

    fn load_each(&mut self, _: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited {
        Ok(())
    }
}

impl<A: EachSite, B: EachSite> EachSite for (A, B) {
    fn record_each(&self, record: &mut dyn FnMut(&dyn Record) -> Visited) -> Visited {
        self.0.record_each(record)?;
        self.1.record_each(record)
    }

    fn load_each(&mut self, load: &mut dyn FnMut(&mut dyn Load) -> Visited) -> Visited {
        self.0.load_each(load)?;
        self.1.load_each(load)
    }
}

/// One of several parts that run side by side.
pub trait AnyPart {
    fn any_shape(&self) -> Shape;
    fn any_record(&self, writer: &mut Writer) -> Visited;
    fn any_load(&mut self, reader: &mut Reader<'_, '_>) -> Visited;
    /// Loads a copy, and throws that away.
    fn any_trial(&self, reader: &mut Reader<'_, '_>) -> Visited;
}

impl<S: Save> AnyPart for S {
    fn any_shape(&self) -> Shape {
        S::SHAPE
    }

    fn any_record(&self, writer: &mut Writer) -> Visited {
        writer.record(self)
    }

    fn any_load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.load(self)
    }

    fn any_trial(&self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.load(&mut self.clone())
    }
}
