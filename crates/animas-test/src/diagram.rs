//! The timing diagram: one line for each column. Like the snapshot text, its form is fixed.

use std::ops::Range;

use serde::Serialize;

use crate::Trace;
use crate::cell::{Cell, on_one_line, show_float};
use crate::table::{Column, Table, mode_name};

const WIDTH: usize = 80;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// A timing diagram, at most 80 marks wide. Where a mark stands for several ticks, it shows any
    /// press or event among them.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// # use animas_test::{Timeline, Trace};
    /// let trace = Trace::record(edge(), &Timeline::from_marbles("..##..#."));
    /// assert_eq!(trace.diagram(), "\
    /// animas diagram 1: 8 ticks, 1 to a mark
    /// in  ..##..#.
    /// out ..!...!.
    /// ");
    /// ```
    pub fn diagram(&self) -> String {
        let table = Table::of(&self.samples);
        let span = table.times.len().div_ceil(WIDTH).max(1);
        let marks = Vec::from_iter((0..table.times.len()).step_by(span).map(|row| row..row + span));
        let mut lanes: Vec<(String, String)> = Vec::new();
        for column in &table.columns {
            lanes.push((on_one_line(&column.full_name()), lane(column, &marks)));
        }
        if !table.modes.is_empty() {
            let name = |rows: &Range<usize>| on_one_line(&mode_name(table.mode_at(rows.start)));
            lanes.push(("line".into(), lettered(marks.iter().map(name))));
        }
        let width = lanes.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let mut text = format!("animas diagram 1: {} ticks, {span} to a mark\n", table.times.len());
        for (name, lane) in lanes {
            text +=
                &format!("{name:width$} {}\n", lane.replace('\n', &format!("\n{:width$} ", "")));
        }
        text
    }
}

/// One column's line, with a mark for each of the stretches of rows in `marks`.
fn lane(column: &Column, marks: &[Range<usize>]) -> String {
    let mark_any = |mark: char, is_on: fn(&Cell) -> bool| {
        let has_any = |rows: &Range<usize>| column.within(rows.clone()).iter().any(is_on);
        marks.iter().map(|rows| if has_any(rows) { mark } else { '.' }).collect()
    };
    let firsts = marks.iter().map(|rows| column.at(rows.start));
    if column.is_events() {
        mark_any('!', Cell::is_fired)
    } else if column.is_flags() {
        mark_any('#', |cell| *cell == Cell::Flag(true))
    } else if let Some((low, high)) = column.range() {
        let bar =
            |number: f64| BARS[(((number - low) / (high - low) * 7.0).round() as usize).min(7)];
        let bars: String = firsts.map(|cell| cell.number().map_or(' ', bar)).collect();
        let [low, high] = [low, high].map(|bound| show_float(bound, Some(2)));
        format!("{bars}  {low} to {high}")
    } else {
        lettered(firsts.map(|cell| cell.show(Some(2))))
    }
}

/// A letter for each distinct text, and a line of legend for each letter.
fn lettered(texts: impl Iterator<Item = String>) -> String {
    let mut seen = Vec::new();
    let mut marks = String::new();
    let letter = |place: usize| ('a'..='z').chain('A'..='Z').nth(place).unwrap_or('?');
    for text in texts {
        let place = seen.iter().position(|known| *known == text).unwrap_or_else(|| {
            seen.push(text);
            seen.len() - 1
        });
        marks.push(letter(place));
    }
    seen.iter()
        .enumerate()
        .fold(marks, |lane, (place, text)| format!("{lane}\n{} = {text}", letter(place)))
}
