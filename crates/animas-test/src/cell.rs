//! Any serialisable value as a tree, which is then cut into cells or printed on one line.

use std::fmt::{self, Write};

use serde::ser::{self, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    /// `()`, `None`, or a column that this tick does not have.
    Blank,
    Flag(bool),
    Int(i128),
    Float(f64),
    Text(String),
    Event(Option<Box<Cell>>),
    /// An enum's variant, with what it holds.
    Variant(&'static str, Box<Cell>),
    /// A struct's or a tuple's fields. Each becomes a column.
    Fields(Vec<(String, Cell)>),
    List(Vec<Cell>),
}

impl Cell {
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        value.serialize(Reader).unwrap_or_else(|Unreadable(why)| Self::Text(format!("<{why}>")))
    }

    /// A probe's `Debug` text, as a number or a flag where it is one.
    pub fn of_probe(text: &str) -> Self {
        let number = || text.parse().map(Self::Int).or_else(|_| text.parse().map(Self::Float));
        text.parse()
            .map(Self::Flag)
            .ok()
            .or_else(|| number().ok())
            .unwrap_or_else(|| Self::Text(text.trim_matches('"').into()))
    }

    /// Calls `add` with the path and value of each column.
    pub fn flatten(self, path: String, add: &mut impl FnMut(String, Self)) {
        match self {
            Self::Blank => {}
            Self::Fields(fields) => {
                for (name, cell) in fields {
                    cell.flatten(
                        if path.is_empty() { name } else { format!("{path}.{name}") },
                        add,
                    );
                }
            }
            cell => add(path, cell),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_fired(&self) -> bool {
        matches!(self, Self::Event(Some(_)))
    }

    /// How many events this is: a batch counts as all that it holds.
    pub fn event_count(&self) -> usize {
        match self {
            Self::Event(Some(value)) if let Self::List(batch) = &**value => batch.len().max(1),
            _ => self.is_fired().into(),
        }
    }

    /// Whether the two are the same, but for numbers that differ by at most `tolerance`.
    pub fn is_close(&self, other: &Self, tolerance: f64) -> bool {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => {
                a == b || (a - b).abs() <= tolerance || (a.is_nan() && b.is_nan())
            }
            (Self::Event(Some(a)), Self::Event(Some(b))) => a.is_close(b, tolerance),
            (Self::Variant(x, a), Self::Variant(y, b)) => x == y && a.is_close(b, tolerance),
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_close(b, tolerance))
            }
            (Self::Fields(a), Self::Fields(b)) => {
                a.len() == b.len()
                    && a.iter().zip(b).all(|((x, a), (y, b))| x == y && a.is_close(b, tolerance))
            }
            _ => self == other,
        }
    }

    /// The cell on one line, with floats rounded to `precision` decimals if that is given.
    pub fn show(&self, precision: Option<usize>) -> String {
        let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
        match self {
            Self::Blank => "-".into(),
            Self::Flag(flag) => if *flag { "#" } else { "." }.into(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) => show_float(*number, precision),
            Self::Text(text) => on_one_line(text),
            Self::Event(None) => ".".into(),
            Self::Event(Some(value)) if **value == Self::Blank => "!".into(),
            Self::Event(Some(value)) => format!("!{}", value.show(precision)),
            Self::Variant(name, value) => match **value {
                Self::Blank => (*name).into(),
                Self::Fields(_) => format!("{name}{}", value.show(precision)),
                _ => format!("{name}({})", value.show(precision)),
            },
            Self::Fields(fields) => {
                format!("({})", list(&mut fields.iter().map(|(_, cell)| cell.show(precision))))
            }
            Self::List(items) => {
                format!("[{}]", list(&mut items.iter().map(|cell| cell.show(precision))))
            }
        }
    }
}

/// A float that never reads `-0`.
pub(crate) fn show_float(number: f64, precision: Option<usize>) -> String {
    let text =
        precision.map_or_else(|| number.to_string(), |precision| format!("{number:.precision$}"));
    match text.strip_prefix('-') {
        Some(digits) if digits.bytes().all(|digit| matches!(digit, b'0' | b'.')) => digits.into(),
        _ => text,
    }
}

/// `text` with its control characters written as escapes.
pub(crate) fn on_one_line(text: &str) -> String {
    text.chars().fold(String::new(), |mut line, c| {
        let _ = if c.is_control() {
            write!(line, "{}", c.escape_default())
        } else {
            line.write_char(c)
        };
        line
    })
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
        self.fields.last_mut().into_iter().for_each(|(_, cell)| *cell = Cell::of(value));
        Ok(())
    }

    /// Sorted, because a hash map's order differs from run to run.
    fn end(mut self) -> Read {
        self.fields.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.finish()
    }
}
