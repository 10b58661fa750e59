//! XML as a tree whose elements know their line, with attributes checked as they are read.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use animas_platformer::{DVec2, dvec2};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use burr_data::hints::quoted;
use quick_xml::events::{BytesStart, Event};

const MAX_DEPTH: usize = 48;
const MAX_ATTRIBUTES: usize = 100;
/// Any coordinate, in px.
pub const COORDINATE: RangeInclusive<f32> = -250_000.0..=250_000.0;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub line: usize,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The line on which the text begins.
    pub text_line: usize,
}

/// The root of a file.
pub fn parse(text: &str) -> Result<Element> {
    ensure!(
        !text.trim_start().starts_with('{'),
        "this is Tiled's JSON format; save it as XML (.tmx, .tsx or .tx) instead"
    );
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    loop {
        let position = (reader.buffer_position() as usize).min(text.len());
        line += text.as_bytes()[counted..position].iter().filter(|byte| **byte == b'\n').count();
        counted = position;
        let event = reader.read_event().map_err(|error| anyhow!("the XML is broken: {error}"));
        let root = event.and_then(|event| take(event, line, &mut open));
        if let Some(root) = root.with_context(|| format!("line {line}"))? {
            return Ok(root);
        }
    }
}

/// Adds an event to the elements that are open, and gives the root once that closes.
fn take(event: Event<'_>, line: usize, open: &mut Vec<Element>) -> Result<Option<Element>> {
    match event {
        Event::Start(start) => {
            ensure!(open.len() < MAX_DEPTH, "elements nest more than {MAX_DEPTH} deep");
            open.push(Element::opened(&start, line)?);
        }
        Event::End(_) => {
            let closed = open.pop().context("the XML closes an element that is not open")?;
            let Some(parent) = open.last_mut() else { return Ok(Some(closed)) };
            parent.children.push(closed);
        }
        Event::Text(text) => add_text(open, &text, line),
        Event::CData(text) => add_text(open, &text, line),
        Event::GeneralRef(name) => {
            let raw = format!("&{};", String::from_utf8_lossy(&name));
            let meant = quick_xml::escape::unescape(&raw).unwrap_or_default();
            add_text(open, meant.as_bytes(), line);
        }
        Event::Eof if open.is_empty() => {
            bail!("there is no XML here; save it from Tiled in an XML format")
        }
        Event::Eof => bail!("the file ends before its XML does"),
        _ => {}
    }
    Ok(None)
}

fn add_text(open: &mut [Element], text: &[u8], line: usize) {
    let Some(element) = open.last_mut() else { return };
    if element.text.is_empty() {
        element.text_line = line;
    }
    if !element.text.is_empty() || !text.trim_ascii().is_empty() {
        element.text.push_str(&String::from_utf8_lossy(text));
    }
}

impl Element {
    fn opened(start: &BytesStart<'_>, line: usize) -> Result<Self> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = Vec::new();
        for pair in start.attributes() {
            let pair = pair.context("the XML is broken")?;
            ensure!(
                attributes.len() < MAX_ATTRIBUTES,
                "an element has more than {MAX_ATTRIBUTES} attributes"
            );
            let raw = text(&pair.value);
            // Typed maps have a bare `&` in a name now and then.
            let value = quick_xml::escape::unescape(&raw).map(String::from).ok().unwrap_or(raw);
            attributes.push((text(pair.key.as_ref()), value));
        }
        Ok(Self { name: text(start.name().as_ref()), line, attributes, ..Self::default() })
    }

    /// An error on this element's line.
    pub fn fault(&self, cause: impl Display) -> Error {
        anyhow!("line {}: {cause}", self.line)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// `word`, which is all or part of the attribute `name`, as a number.
    pub fn parse<T: Number>(&self, name: &str, word: &str, range: RangeInclusive<T>) -> Result<T> {
        word.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            let is_fraction = word.parse::<f64>().is_ok_and(|number| number.fract() > 0.0);
            let kind =
                if is_fraction && word.parse::<T>().is_err() { "whole number" } else { "number" };
            self.fault(format!(
                "`{name}` must be a {kind} from {least} to {most}, but is {}",
                quoted(word)
            ))
        })
    }

    pub fn number<T: Number>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>> {
        self.get(name).map(|word| self.parse(name, word, range)).transpose()
    }

    pub fn required<T: Number>(&self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        self.number(name, range)?
            .ok_or_else(|| self.fault(format!("`{}` needs the attribute `{name}`", self.name)))
    }

    /// Two attributes as a point. They are read in single precision, on which levels' hashes rest.
    pub fn point(&self, names: [&str; 2], default: DVec2) -> Result<DVec2> {
        let [x, y] = names.map(|name| self.number(name, COORDINATE));
        Ok(dvec2(x?.map_or(default.x, f64::from), y?.map_or(default.y, f64::from)))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.choice(name, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    /// An opacity, of which Tiled takes any number.
    pub fn opacity(&self) -> Result<Option<f32>> {
        Ok(self.number("opacity", COORDINATE)?.map(|opacity| opacity.clamp(0.0, 1.0)))
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(word) = self.get(name) else { return Ok(None) };
        let found = choices.iter().find(|(own, _)| *own == word.trim());
        found.map(|(_, choice)| Some(*choice)).ok_or_else(|| {
            let words = Vec::from_iter(choices.iter().map(|(own, _)| *own)).join(", ");
            self.fault(format!("`{name}` must be one of {words}, but is {}", quoted(word)))
        })
    }

    /// `#RRGGBB` or `#AARRGGBB`, as red, green, blue and opacity.
    pub fn colour(&self, name: &str) -> Result<Option<[u8; 4]>> {
        let Some(word) = self.get(name).filter(|word| !word.is_empty()) else { return Ok(None) };
        let digits = word.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (6, Ok([_, r, g, b])) => Ok(Some([r, g, b, 255])),
            (8, Ok([a, r, g, b])) => Ok(Some([r, g, b, a])),
            _ => Err(self.fault(format!(
                "`{name}` must be a colour such as #ff8800, but is {}",
                quoted(word)
            ))),
        }
    }

    /// Its type, which one release of Tiled saved as `class`, in lower case.
    pub fn class(&self) -> Option<String> {
        let class = self.get("type").or(self.get("class"))?;
        Some(String::from_iter(class.trim().chars().take(100)).to_lowercase())
    }
}

/// What an attribute can be read as.
pub trait Number: FromStr + PartialOrd + Display {}

impl<T: FromStr + PartialOrd + Display> Number for T {}
