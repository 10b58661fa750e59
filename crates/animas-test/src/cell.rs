//! Any serialisable value as a tree, which is then cut into cells or printed on one line.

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
    let mut line = String::new();
    for c in text.chars() {
        if c.is_control() {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// `text`, or as much of it as fits in `width` characters with a `…`.
pub(crate) fn clipped(text: String, width: usize) -> String {
    if text.chars().nth(width).is_none() {
        return text;
    }
    text.chars().take(width - 1).chain(['…']).collect()
}
