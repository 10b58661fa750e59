//! A trace as columns, which is what every view of it starts from.

use std::collections::HashMap;
use std::ops::Range;

use animas::{Active, Id, Report, Time};
use serde::Serialize;

use crate::Sample;
use crate::cell::{Cell, on_one_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Group {
    Input,
    Output,
    Probe,
}

impl Group {
    pub fn prefix(self) -> &'static str {
        ["in", "out", "probe"][self as usize]
    }

    /// The name of the column at `path`, such as `out.body.x`.
    pub fn name(self, path: &str) -> String {
        if path.is_empty() { self.prefix().into() } else { format!("{}.{path}", self.prefix()) }
    }
}

pub(crate) struct Column {
    pub group: Group,
    /// The path to the field, which is empty for a value that has no fields.
    path: String,
    /// The member of a crowd whose probe this is.
    pub member: Option<Id>,
    /// The first row that has this column. A crowd's probes fill a few rows each, so the blank
    /// rows before and after are not kept.
    pub first: usize,
    pub cells: Vec<Cell>,
}

impl Column {
    pub fn at(&self, row: usize) -> &Cell {
        row.checked_sub(self.first).and_then(|place| self.cells.get(place)).unwrap_or(&Cell::Blank)
    }

    /// The cells among `rows`, but for blank ones at either end of the column.
    pub fn within(&self, rows: Range<usize>) -> &[Cell] {
        let place = |row: usize| row.saturating_sub(self.first).min(self.cells.len());
        &self.cells[place(rows.start)..place(rows.end)]
    }

    fn set(&mut self, row: usize, cell: Cell) {
        self.cells.resize(row - self.first, Cell::Blank);
        self.cells.push(cell);
    }

    /// A name for where the groups are drawn apart.
    pub fn short_name(&self) -> String {
        if self.path.is_empty() { self.group.prefix().into() } else { on_one_line(&self.path) }
    }

    pub fn full_name(&self) -> String {
        self.group.name(&self.path)
    }

    /// The least and the greatest finite number, if the column is one of numbers.
    pub fn range(&self) -> Option<(f64, f64)> {
        let numbers =
            self.cells.iter().filter_map(Cell::number).filter(|number| number.is_finite());
        numbers
            .map(|number| (number, number))
            .reduce(|(low, high), (number, _)| (low.min(number), high.max(number)))
    }

    pub fn is_events(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Event(_)))
    }

    pub fn is_flags(&self) -> bool {
        self.cells.iter().all(|cell| matches!(cell, Cell::Flag(_) | Cell::Blank))
    }
}

pub(crate) struct Table {
    pub first_tick: usize,
    pub times: Vec<Time>,
    pub columns: Vec<Column>,
    /// The rows on which the active script lines change, with the new ones.
    pub modes: Vec<(usize, Vec<Active>)>,
}

impl Table {
    pub fn of<I: Serialize, O: Serialize>(samples: &[Sample<I, O>]) -> Self {
        let mut columns: Vec<Column> = Vec::new();
        let mut places = HashMap::new();
        let mut modes: Vec<(usize, Vec<Active>)> = Vec::new();
        for (row, sample) in samples.iter().enumerate() {
            for_each_cell(sample, |group, path, member, cell| {
                let place = *places.entry((group, path)).or_insert_with_key(|(_, path)| {
                    let path = path.clone();
                    columns.push(Column { group, path, member, first: row, cells: Vec::new() });
                    columns.len() - 1
                });
                columns[place].set(row, cell);
            });
            let active = innermost(&sample.report);
            if modes.last().map_or(!active.is_empty(), |(_, last)| *last != active) {
                modes.push((row, active));
            }
        }
        columns.sort_by_key(|column| column.group);
        let first_tick = samples.first().map_or(0, |first| first.tick);
        let times = samples.iter().map(|sample| sample.time).collect();
        Self { first_tick, times, columns, modes }
    }

    /// The script lines that are active on `row`.
    pub fn mode_at(&self, row: usize) -> &[Active] {
        self.modes[..self.modes.partition_point(|(from, _)| *from <= row)]
            .last()
            .map_or(&[], |(_, active)| active)
    }

    /// The name of each stretch of the same active script lines, with its first row. There are none
    /// if no script ran.
    pub fn mode_names(&self) -> Vec<(usize, String)> {
        let starts_late = self.modes.first().is_some_and(|(row, _)| *row > 0);
        let before = starts_late.then(|| (0, mode_name(&[])));
        let names = self.modes.iter().map(|(row, active)| (*row, mode_name(active)));
        let mut names: Vec<_> = before.into_iter().chain(names).collect();
        names.dedup_by(|next, kept| next.1 == kept.1);
        names
    }
}

/// Calls `add` with the group, path, member and value of each column of `sample`.
pub(crate) fn for_each_cell<I: Serialize, O: Serialize>(
    sample: &Sample<I, O>,
    mut add: impl FnMut(Group, String, Option<Id>, Cell),
) {
    for_each_field(sample, |group, path, cell| add(group, path, None, cell));
    for probes in sample.report.probes.chunk_by(|a, b| a.member == b.member) {
        let mut repeats: HashMap<&str, usize> = HashMap::new();
        for probe in probes {
            let repeats = repeats.entry(probe.name).or_default();
            let member = probe.member.map(|id| id.to_string()).unwrap_or_default();
            let path = format!("{}{member}{}", probe.name, "'".repeat(*repeats));
            add(Group::Probe, path, probe.member, Cell::of_probe(&probe.text));
            *repeats += 1;
        }
    }
}

/// Calls `add` with the group, path and value of each column of the input and the output of `sample`.
pub(crate) fn for_each_field<I: Serialize, O: Serialize>(
    sample: &Sample<I, O>,
    mut add: impl FnMut(Group, String, Cell),
) {
    let values =
        [(Group::Input, Cell::of(&sample.input)), (Group::Output, Cell::of(&sample.output))];
    for (group, value) in values {
        value.flatten(String::new(), &mut |path, cell| add(group, path, cell));
    }
}

/// The scripts that await no other script.
fn innermost(report: &Report) -> Vec<Active> {
    let is_leaf = |place: &usize| {
        report.active.get(place + 1).is_none_or(|next| next.depth <= report.active[*place].depth)
    };
    (0..report.active.len()).filter(is_leaf).map(|place| report.active[place]).collect()
}

/// It names no line number, so that a snapshot survives an edit further up the file.
pub(crate) fn mode_name(active: &[Active]) -> String {
    let name = |active: &Active| {
        format!(
            "{}{}: {}",
            active.script,
            active.member.map(|id| id.to_string()).unwrap_or_default(),
            active.awaiting
        )
    };
    if active.is_empty() {
        "no script".into()
    } else {
        active.iter().map(name).collect::<Vec<_>>().join("; ")
    }
}
