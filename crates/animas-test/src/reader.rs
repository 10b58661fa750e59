//! Reading any serialisable value into a [`Cell`].

use std::any::type_name;
use std::fmt;

use serde::ser::{self, Serialize};

use crate::cell::Cell;

impl Cell {
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        value.serialize(Reader).unwrap_or_else(|Unreadable(why)| Self::Text(format!("<{why}>")))
    }
}

#[derive(Debug)]
struct Unreadable(String);

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unreadable {}

impl ser::Error for Unreadable {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

type Read<T = Cell> = Result<T, Unreadable>;

struct Reader;

/// A value whose parts are still coming.
#[derive(Default)]
struct Parts {
    variant: Option<&'static str>,
    is_list: bool,
    /// Names for the fields of a tuple, where it has better ones than numbers.
    axes: &'static [&'static str],
    fields: Vec<(String, Cell)>,
}

macro_rules! primitives {
    ($($method:ident($value:ident: $ty:ty) => $cell:expr;)*) => {$(
        fn $method(self, $value: $ty) -> Read {
            Ok($cell)
        }
    )*};
}

impl ser::Serializer for Reader {
    type Ok = Cell;
    type Error = Unreadable;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    primitives! {
        serialize_bool(v: bool) => Cell::Flag(v);
        serialize_i8(v: i8) => Cell::Int(v.into());
        serialize_i16(v: i16) => Cell::Int(v.into());
        serialize_i32(v: i32) => Cell::Int(v.into());
        serialize_i64(v: i64) => Cell::Int(v.into());
        serialize_i128(v: i128) => Cell::Int(v);
        serialize_u8(v: u8) => Cell::Int(v.into());
        serialize_u16(v: u16) => Cell::Int(v.into());
        serialize_u32(v: u32) => Cell::Int(v.into());
        serialize_u64(v: u64) => Cell::Int(v.into());
        serialize_u128(v: u128) => i128::try_from(v).map_or_else(|_| Cell::Text(v.to_string()), Cell::Int);
        // Through its digits, so that 0.1 stays 0.1.
        serialize_f32(v: f32) => Cell::Float(v.to_string().parse().unwrap_or(v.into()));
        serialize_f64(v: f64) => Cell::Float(v);
        serialize_char(v: char) => Cell::Text(v.into());
        serialize_str(v: &str) => Cell::Text(v.into());
        serialize_bytes(v: &[u8]) => Cell::of(v);
        serialize_unit_struct(v: &'static str) => Cell::Text(v.into());
    }

    fn serialize_unit(self) -> Read {
        Ok(Cell::Blank)
    }

    fn serialize_none(self) -> Read {
        Ok(Cell::Blank)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Read {
        value.serialize(self).map(|cell| if cell == Cell::Blank { Cell::Flag(true) } else { cell })
    }

    fn serialize_unit_variant(self, name: &str, _: u32, variant: &'static str) -> Read {
        Ok(if (name, variant) == ("Event", "Quiet") {
            Cell::Event(None)
        } else {
            Cell::Variant(variant, Box::new(Cell::Blank))
        })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Read {
        Ok(match (name, value.serialize(self)?) {
            ("Time", Cell::Int(flicks)) => {
                Cell::Float(animas::Time::from_flicks(flicks as i64).as_secs_f64())
            }
            ("Batch", Cell::List(events)) => {
                Cell::Event((!events.is_empty()).then(|| Box::new(Cell::List(events))))
            }
            (_, cell) => cell,
        })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Read {
        let value = Box::new(value.serialize(self)?);
        Ok(match (name, variant) {
            ("Event", "Fired") => Cell::Event(Some(value)),
            ("Status", "Running") => *value,
            ("Status", "Done") => {
                Cell::Fields(vec![("status".into(), Cell::Variant(variant, value))])
            }
            _ => Cell::Variant(variant, value),
        })
    }

    fn serialize_seq(self, _: Option<usize>) -> Read<Parts> {
        Ok(Parts { is_list: true, ..Parts::default() })
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Read {
        let cells = items.into_iter().map(|item| item.serialize(Reader));
        let mut cells = cells.collect::<Read<Vec<Cell>>>()?;
        if is_shuffled_set(type_name::<I>()) {
            sort(&mut cells);
        }
        Ok(Cell::List(cells))
    }

    fn serialize_tuple(self, _: usize) -> Read<Parts> {
        Ok(Parts::default())
    }

    fn serialize_tuple_struct(self, name: &str, _: usize) -> Read<Parts> {
        let is_vector =
            ["Vec2", "Vec3", "Vec3A", "Vec4"].iter().any(|vector| name.ends_with(vector));
        Ok(Parts { axes: if is_vector { &["x", "y", "z", "w"] } else { &[] }, ..Parts::default() })
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Read<Parts> {
        Ok(Parts { variant: Some(variant), ..Parts::default() })
    }

    fn serialize_map(self, _: Option<usize>) -> Read<Parts> {
        Ok(Parts::default())
    }

    fn serialize_struct(self, _: &str, _: usize) -> Read<Parts> {
        Ok(Parts::default())
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        length: usize,
    ) -> Read<Parts> {
        self.serialize_tuple_variant(name, index, variant, length)
    }
}

impl Parts {
    fn add<T: Serialize + ?Sized>(&mut self, name: Option<&str>, value: &T) -> Read<()> {
        let place = self.fields.len();
        let name =
            name.or(self.axes.get(place).copied()).map_or_else(|| place.to_string(), str::to_owned);
        self.fields.push((name, value.serialize(Reader)?));
        Ok(())
    }

    fn finish(self) -> Read {
        Ok(match self.variant {
            _ if self.is_list => {
                Cell::List(self.fields.into_iter().map(|(_, cell)| cell).collect())
            }
            Some(name) => Cell::Variant(name, Box::new(Cell::Fields(self.fields))),
            None => Cell::Fields(self.fields),
        })
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($($key:ident)?);)*) => {$(
        impl ser::$trait for Parts {
            type Ok = Cell;
            type Error = Unreadable;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Read<()> {
                self.add(None$(.or(Some($key)))?, value)
            }

            fn end(self) -> Read {
                self.finish()
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(key);
    SerializeStructVariant::serialize_field(key);
}

impl ser::SerializeMap for Parts {
    type Ok = Cell;
    type Error = Unreadable;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Read<()> {
        self.add(Some(&Cell::of(key).show(None)), &())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Read<()> {
        if let Some((_, cell)) = self.fields.last_mut() {
            *cell = Cell::of(value);
        }
        Ok(())
    }

    /// Sorted, because a hash map's order differs from run to run.
    fn end(mut self) -> Read {
        self.fields.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.finish()
    }
}

/// Whether the type called `name` is a hash set whose order differs from run to run. Serde shows a
/// set as any other sequence, so only its name tells. A set with a fixed hasher keeps its own order.
fn is_shuffled_set(name: &str) -> bool {
    let Some((path, arguments)) = name.split_once('<') else { return false };
    let mut depth = 0;
    let is_last_comma = |c: char| {
        depth += i32::from(matches!(c, '>' | ')' | ']')) - i32::from(matches!(c, '<' | '(' | '['));
        c == ',' && depth == 1
    };
    let hasher = arguments.rfind(is_last_comma).map(|comma| &arguments[comma..]);
    path.ends_with("::HashSet")
        && hasher.is_none_or(|name| name.contains("Random") || name.contains("DefaultHashBuilder"))
}

/// Sorts numbers by size, and anything else by its text.
fn sort(cells: &mut Vec<Cell>) {
    let key = |cell: Cell| (cell.number().unwrap_or(0.0), cell.show(None), cell);
    let mut keyed: Vec<_> = cells.drain(..).map(key).collect();
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    cells.extend(keyed.into_iter().map(|(.., cell)| cell));
}
