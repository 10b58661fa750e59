//! The ticks round a failure, cut down to what a person can read however large the program is.

use serde::Serialize;

use crate::Trace;
use crate::cell::Cell;
use crate::table::{Column, Table};
use crate::text::{Style, layout};

const MOST_COLUMNS: usize = 12;
const WIDEST_CELL: usize = 48;
const MOST_STORY_LINES: usize = 30;

/// A table with a `*` at `tick`, which is sure to have the column called `blamed`.
pub(crate) fn excerpt<I: Serialize, O: Serialize>(
    trace: &Trace<I, O>,
    tick: usize,
    blamed: Option<&str>,
) -> String {
    let ticks = trace.around(tick);
    let samples = &trace.samples[ticks.clone()];
    let mut table = Table::of(samples);
    let left_out = keep_telling_columns(&mut table, blamed);
    // The table has room to name one script's line, and no more.
    let needs_story = samples.iter().any(|sample| sample.report.active.len() > 1);
    if needs_story {
        table.modes.clear();
    }
    let style =
        Style { precision: 3, widest_cell: WIDEST_CELL, pointed: tick.checked_sub(ticks.start) };
    let mut text = layout(&table, &Vec::from_iter(0..samples.len()), style);
    if left_out > 0 {
        text += &format!("and {left_out} more columns\n");
    }
    if needs_story {
        text += "\nthe scripts on these ticks, with the time at which each line began:\n";
        let story = trace.story().during(ticks).timed().to_string();
        let mut lines = story.split_inclusive('\n').skip(1);
        text.extend(lines.by_ref().take(MOST_STORY_LINES));
        let rest = lines.count();
        if rest > 0 {
            text += &format!("and {rest} more lines\n");
        }
    }
    text
}

/// Keeps the blamed column, then those that change, and a crowd's probes last. Gives the number cut.
fn keep_telling_columns(table: &mut Table, blamed: Option<&str>) -> usize {
    let rank = |column: &Column| {
        let is_blamed = blamed == Some(&column.full_name());
        let is_steady = (0..table.times.len()).all(|row| column.at(row) == column.at(0));
        (!is_blamed, column.member.is_some(), is_steady && !column.cells.iter().any(Cell::is_fired))
    };
    let mut ranked = Vec::from_iter(std::mem::take(&mut table.columns).into_iter().enumerate());
    ranked.sort_by_cached_key(|(_, column)| rank(column));
    let left_out = ranked.len().saturating_sub(MOST_COLUMNS);
    ranked.truncate(MOST_COLUMNS);
    ranked.sort_by_key(|(place, _)| *place);
    table.columns = ranked.into_iter().map(|(_, column)| column).collect();
    left_out
}
