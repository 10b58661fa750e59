//! Finding where two traces part.

use serde::Serialize;

use crate::cell::Cell;
use crate::table::Table;
use crate::text::excerpt;
use crate::{Failure, Trace};

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// Checks that this trace has the length and outputs of `expected`, with floats within `tolerance`.
    ///
    /// The failure names the first tick that differs, and shows the ticks round it in both.
    pub fn compare<J: Serialize, P: Serialize>(
        &self,
        expected: &Trace<J, P>,
        tolerance: f64,
    ) -> Result<(), Failure> {
        let lengths = (self.samples.len(), expected.samples.len());
        let mut differences = self
            .outputs()
            .zip(expected.outputs())
            .map(|(ours, theirs)| difference(ours, theirs, tolerance, true));
        match differences
            .by_ref()
            .enumerate()
            .find_map(|(tick, difference)| Some((tick, difference?)))
        {
            Some((tick, difference)) => Err(self.mismatch(tick, (expected, tick), &difference)),
            None if lengths.0 == lengths.1 => Ok(()),
            None => {
                let tick = lengths.0.min(lengths.1);
                Err(self.mismatch(
                    tick,
                    (expected, tick),
                    &format!("expected {} ticks, got {}", lengths.1, lengths.0),
                ))
            }
        }
    }

    pub(crate) fn mismatch<J: Serialize, P: Serialize>(
        &self,
        tick: usize,
        (expected, theirs): (&Trace<J, P>, usize),
        difference: &str,
    ) -> Failure {
        let time = self
            .samples
            .get(tick)
            .map(|sample| format!(" ({:.3})", sample.time))
            .unwrap_or_default();
        let (expected, got) = (
            excerpt(&Table::of(expected.around(theirs)), theirs),
            excerpt(&Table::of(self.around(tick)), tick),
        );
        Failure::new(
            tick,
            format!(
                "the traces differ at tick {tick}{time}: {difference}\n\nexpected:\n{expected}\ngot:\n{got}"
            ),
        )
    }
}

/// Each column of an output, with its name.
pub(crate) fn columns_of(output: &impl Serialize) -> Vec<(String, Cell)> {
    let mut columns = Vec::new();
    Cell::of(output).flatten("out".into(), &mut |name, cell| columns.push((name, cell)));
    columns
}

/// Describes the first column in which two outputs differ.
pub(crate) fn difference(
    got: &impl Serialize,
    expected: &impl Serialize,
    tolerance: f64,
    with_events: bool,
) -> Option<String> {
    let (got, expected) = (columns_of(got), columns_of(expected));
    let find = |columns: &[(String, Cell)], name: &str| {
        columns.iter().find(|(own, _)| own == name).map_or(Cell::Blank, |(_, cell)| cell.clone())
    };
    expected
        .iter()
        .chain(&got)
        .filter(|(_, cell)| with_events || !matches!(cell, Cell::Event(_)))
        .find_map(|(name, _)| {
            let (got, expected) = (find(&got, name), find(&expected, name));
            let show = |cell: &Cell| {
                if let Cell::Flag(flag) = cell { flag.to_string() } else { cell.show(None) }
            };
            (!got.is_close(&expected, tolerance))
                .then(|| format!("expected {name} = {}, got {}", show(&expected), show(&got)))
        })
}
