//! The snapshot text. Users commit it, so the same trace must give the same text in every release.

use std::fmt;

use serde::Serialize;

use crate::Trace;
use crate::cell::{Cell, clipped, on_one_line, show_float};
use crate::table::{Column, Table, mode_name};

/// A trace as a table that is made for diffs. Print it, or pass it to [`assert_trace!`](crate::assert_trace).
///
/// | Mark | Means |
/// |---|---|
/// | `#` and `.` | true and false |
/// | `!`, `!value` and `.` | an event or a batch of them, and none; a row with an event also starts with `!` |
/// | `-` | `None`, or nothing to show |
/// | `> script: task` | from here on, this is the active line |
/// | `= 9 ticks` | so many rows like the one above |
/// | `~ 9 ticks` | so many rows in which numbers only go on rising or falling |
pub struct Text {
    table: Table,
    precision: usize,
    /// The most rows that one fold may hide.
    longest_fold: usize,
}

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// The snapshot text, with two decimals and quiet stretches folded.
    pub fn text(&self) -> Text {
        Text { table: Table::of(&self.samples), precision: 2, longest_fold: usize::MAX }
    }
}

impl<I: Serialize, O: Serialize> fmt::Display for Trace<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl Text {
    /// Rounds floats to `decimals` places, at most 17.
    #[must_use]
    pub fn precision(self, decimals: usize) -> Self {
        Self { precision: decimals.min(17), ..self }
    }

    /// Shows at least every `ticks`th row, to pin more of a smooth curve. With 1, nothing is folded.
    #[must_use]
    pub fn every(self, ticks: usize) -> Self {
        Self { longest_fold: ticks.saturating_sub(1), ..self }
    }

    /// Leaves out the `> script: task` lines. They quote source code, and a crowd has one for each
    /// member, so use this to pin only what a program does.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// # use animas_test::{Timeline, Trace};
    /// #[script]
    /// fn nap() -> impl Task<In = (), Yield = (), Result = ()> {
    ///     wait(secs(1.0)).await;
    /// }
    ///
    /// let trace = Trace::record(nap(), &Timeline::<()>::new(secs(2.0)));
    /// assert!(trace.text().to_string().contains("> nap"));
    /// assert!(!trace.text().without_scripts().to_string().contains('>'));
    /// ```
    #[must_use]
    pub fn without_scripts(mut self) -> Self {
        self.table.modes.clear();
        self
    }

    /// The rows that show a change, an event, or a number that starts, stops or turns round.
    fn key_rows(&self) -> Vec<usize> {
        let rows = self.table.times.len();
        // Movement this far below the last decimal is rounding, not a trend.
        let noise = 10_f64.powi(-(self.precision as i32) - 3);
        let trend = |from: &Cell, to: &Cell| {
            let change = to.number()? - from.number()?;
            Some(if change.abs() <= noise {
                Some(std::cmp::Ordering::Equal)
            } else {
                change.partial_cmp(&0.0)
            })
        };
        let stands_out = |column: &Column, row: usize| {
            let [last, now, next] = [row - 1, row, row + 1].map(|row| column.at(row));
            match (trend(last, now), trend(now, next)) {
                (Some(before), Some(after)) => before != after,
                (Some(_), None) => true,
                (None, _) => now.is_fired() || !(now.is_close(last, noise) || last.is_fired()),
            }
        };
        let mut shown: Vec<usize> = Vec::new();
        for row in 0..rows {
            let is_key = row == 0
                || row + 1 == rows
                || shown.last().is_some_and(|last| row - last > self.longest_fold)
                || self.table.modes.binary_search_by_key(&row, |(from, _)| *from).is_ok()
                || self.table.columns.iter().any(|column| stands_out(column, row));
            if is_key {
                // One row is as short as the mark that would hide it.
                shown.extend(shown.last().filter(|last| row - **last == 2).map(|last| last + 1));
                shown.push(row);
            }
        }
        shown
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "animas trace 1: {} ticks", self.table.times.len())?;
        let style = Style { precision: self.precision, widest_cell: usize::MAX, pointed: None };
        f.write_str(&layout(&self.table, &self.key_rows(), style))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// How a table is laid out.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub precision: usize,
    pub widest_cell: usize,
    /// The row to mark with `*`.
    pub pointed: Option<usize>,
}

/// The given rows in aligned columns, with a mark for each stretch between them.
pub(crate) fn layout(table: &Table, rows: &[usize], style: Style) -> String {
    let names = table.columns.iter().map(Column::short_name);
    let header: Vec<String> = ["tick".into(), "time".into()].into_iter().chain(names).collect();
    let body: Vec<Vec<String>> = rows.iter().map(|row| cells_of(table, *row, style)).collect();
    let width = |place: usize| {
        body.iter().chain([&header]).map(|cells| cells[place].chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let line = |mark: &str, cells: &[String]| {
        let mut line = mark.to_owned();
        for (place, (cell, width)) in cells.iter().zip(&widths).enumerate() {
            line += gap_before(table, place);
            line.extend(std::iter::repeat_n(' ', width - cell.chars().count()));
            line += cell;
        }
        line + "\n"
    };
    let continuous = Vec::from_iter(table.columns.iter().filter(|column| !column.is_events()));
    let mut text = line(" ", &header);
    let mut last_shown = None;
    for (&row, cells) in rows.iter().zip(&body) {
        if let Some(last) = last_shown.replace(row)
            && row - last > 1
        {
            let show = |column: &Column, row: usize| column.at(row).show(Some(style.precision));
            let is_same =
                continuous.iter().all(|column| show(column, last) == show(column, row - 1));
            text += &format!("  {} {} ticks\n", if is_same { '=' } else { '~' }, row - last - 1);
        }
        if table.modes.binary_search_by_key(&row, |(from, _)| *from).is_ok() {
            text += &format!("> {}\n", on_one_line(&mode_name(table.mode_at(row))));
        }
        let has_event = table.columns.iter().any(|column| column.at(row).is_fired());
        let mark = if has_event { "!" } else { " " };
        text += &line(if style.pointed == Some(row) { "*" } else { mark }, cells);
    }
    text
}

/// The tick, the time and each column of `row`.
fn cells_of(table: &Table, row: usize, style: Style) -> Vec<String> {
    let tick = (table.first_tick + row).to_string();
    let time = show_float(table.times[row].as_secs_f64(), Some(3));
    let show =
        |column: &Column| clipped(column.at(row).show(Some(style.precision)), style.widest_cell);
    [tick, time].into_iter().chain(table.columns.iter().map(show)).collect()
}

/// What stands before the cell at `place` in a row, where the tick is 0 and the time is 1.
fn gap_before(table: &Table, place: usize) -> &'static str {
    match place {
        0 => " ",
        1 => "  ",
        2 => " | ",
        _ if table.columns[place - 2].group != table.columns[place - 3].group => " | ",
        _ => "  ",
    }
}
