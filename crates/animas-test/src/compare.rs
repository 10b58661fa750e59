//! Finding where two traces part.

use std::collections::HashMap;

use serde::Serialize;

use crate::cell::{Cell, clipped};
use crate::excerpt::excerpt;
use crate::{Failure, Trace};

/// The most characters of a value that a failure quotes.
const WIDEST_VALUE: usize = 100;

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// Checks that this trace has the length and outputs of `expected`, with floats within `tolerance`.
    ///
    /// The failure names the first tick that differs, and shows the ticks round it in both.
    pub fn compare<J: Serialize, P: Serialize>(
        &self,
        expected: &Trace<J, P>,
        tolerance: f64,
    ) -> Result<(), Failure> {
        for (tick, (ours, theirs)) in self.outputs().zip(expected.outputs()).enumerate() {
            if let Some(difference) = difference(columns_of(ours), columns_of(theirs), tolerance) {
                return Err(self.mismatch(tick, (expected, tick), &difference));
            }
        }
        let [ours, theirs] = [self.samples.len(), expected.samples.len()];
        if ours == theirs {
            return Ok(());
        }
        let tick = ours.min(theirs);
        let message = format!("expected {theirs} ticks, got {ours}");
        Err(self.mismatch(tick, (expected, tick), &Difference { column: None, message }))
    }

    /// The failure for a `difference` between `tick` of this trace and tick `theirs` of `expected`.
    pub(crate) fn mismatch<J: Serialize, P: Serialize>(
        &self,
        tick: usize,
        (expected, theirs): (&Trace<J, P>, usize),
        Difference { column, message }: &Difference,
    ) -> Failure {
        let time = self.samples.get(tick).map(|sample| format!(" ({:.3})", sample.time));
        let report = format!(
            "the traces differ at tick {tick}{}: {message}\n\nexpected:\n{}\ngot:\n{}",
            time.unwrap_or_default(),
            excerpt(expected, theirs, column.as_deref()),
            excerpt(self, tick, column.as_deref()),
        );
        Failure::new(tick, report).showing(|| vec![self.page_data(), expected.page_data()])
    }
}

/// How two ticks differ.
pub(crate) struct Difference {
    column: Option<String>,
    message: String,
}

/// Each column of an output, with its name.
pub(crate) fn columns_of(output: &impl Serialize) -> Vec<(String, Cell)> {
    let mut columns = Vec::new();
    Cell::of(output).flatten("out".into(), &mut |name, cell| columns.push((name, cell)));
    columns
}

/// The first column in which two outputs differ.
pub(crate) fn difference(
    got: Vec<(String, Cell)>,
    expected: Vec<(String, Cell)>,
    tolerance: f64,
) -> Option<Difference> {
    if got == expected {
        return None;
    }
    // In reverse, so that of two columns with one name the first counts.
    let [ours, theirs] = [&got, &expected].map(|columns| {
        HashMap::<_, _>::from_iter(columns.iter().rev().map(|(name, cell)| (name, cell)))
    });
    expected.iter().chain(&got).find_map(|(name, _)| {
        let [got, expected] =
            [&ours, &theirs].map(|cells| *cells.get(name).unwrap_or(&&Cell::Blank));
        (!got.is_close(expected, tolerance)).then(|| Difference {
            column: Some(name.clone()),
            message: describe(name, got, expected, tolerance),
        })
    })
}

/// Says how two cells differ. Of a long value it quotes only the first part that does.
fn describe(name: &str, got: &Cell, expected: &Cell, tolerance: f64) -> String {
    let texts = [got, expected].map(|cell| match cell {
        Cell::Flag(flag) => flag.to_string(),
        _ => cell.show(None),
    });
    if texts.iter().any(|text| text.chars().count() > WIDEST_VALUE) {
        let [ours, theirs] = [got, expected].map(parts);
        let differs = |(ours, theirs): &(&Part, &Part)| !ours.1.is_close(theirs.1, tolerance);
        match ours.iter().zip(&theirs).find(differs) {
            Some((ours, theirs)) if ours.0 == theirs.0 => {
                return describe(&format!("{name}{}", ours.0), ours.1, theirs.1, tolerance);
            }
            None if matches!((got, expected), (Cell::List(_), Cell::List(_))) => {
                return format!("expected {} items in {name}, got {}", theirs.len(), ours.len());
            }
            _ => {}
        }
    }
    let [got, expected] = texts.map(|text| clipped(text, WIDEST_VALUE));
    format!("expected {name} = {expected}, got {got}")
}

/// A part of a cell, and what it adds to the cell's name.
type Part<'a> = (String, &'a Cell);

fn parts(cell: &Cell) -> Vec<Part<'_>> {
    match cell {
        Cell::List(items) => {
            items.iter().enumerate().map(|(place, item)| (format!("[{place}]"), item)).collect()
        }
        Cell::Fields(fields) => {
            fields.iter().map(|(name, cell)| (format!(".{name}"), cell)).collect()
        }
        Cell::Variant(name, value) => vec![(format!(".{name}"), value)],
        Cell::Event(Some(value)) => vec![(String::new(), value)],
        _ => Vec::new(),
    }
}
