//! The timing diagram: one line for each column. Like the snapshot text, its form is fixed.

use serde::Serialize;

use crate::Trace;
use crate::cell::{Cell, show_float};
use crate::table::Table;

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
        let mut lanes: Vec<(String, String)> = Vec::new();
        for column in &table.columns {
            let marks = |mark: &dyn Fn(&[Cell]) -> char| {
                column.cells.chunks(span).map(mark).collect::<String>()
            };
            let lane = if column.is_events() {
                marks(&|cells| if cells.iter().any(Cell::is_fired) { '!' } else { '.' })
            } else if column.is_flags() {
                marks(&|cells| if cells.contains(&Cell::Flag(true)) { '#' } else { '.' })
            } else if let Some((low, high)) = column.range() {
                let bar = |number: f64| {
                    BARS[(((number - low) / (high - low) * 7.0).round() as usize).min(7)]
                };
                let [low, high] = [low, high].map(|bound| show_float(bound, Some(2)));
                format!("{}  {low} to {high}", marks(&|cells| cells[0].number().map_or(' ', bar)))
            } else {
                lettered(&column.cells, span)
            };
            lanes.push((crate::cell::on_one_line(&column.full_name()), lane));
        }
        lanes.extend(table.mode_cells().map(|cells| ("line".into(), lettered(&cells, span))));
        let width = lanes.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let mut text = format!("animas diagram 1: {} ticks, {span} to a mark\n", table.times.len());
        for (name, lane) in lanes {
            text +=
                &format!("{name:width$} {}\n", lane.replace('\n', &format!("\n{:width$} ", "")));
        }
        text
    }
}

/// A letter for each distinct value, and a line of legend for each letter.
fn lettered(cells: &[Cell], span: usize) -> String {
    let (mut seen, mut marks) = (Vec::new(), String::new());
    let letter = |place: usize| ('a'..='z').chain('A'..='Z').nth(place).unwrap_or('?');
    for cell in cells.iter().step_by(span) {
        let text = cell.show(Some(2));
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
