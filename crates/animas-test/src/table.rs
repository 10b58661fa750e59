//! A trace as columns, which is what every view of it starts from.

use std::collections::HashMap;

use animas::{Active, Report, Time};
use serde::Serialize;

use crate::Sample;
use crate::cell::{Cell, on_one_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Group {
    Input,
    Output,
    Probe,
}

pub(crate) struct Column {
    pub group: Group,
    /// The path to the field, which is empty for a value that has no fields.
    path: String,
    pub cells: Vec<Cell>,
}

impl Column {
    fn prefix(&self) -> &'static str {
        ["in", "out", "probe"][self.group as usize]
    }

    /// A name for where the groups are drawn apart.
    pub fn short_name(&self) -> String {
        if self.path.is_empty() { self.prefix().into() } else { on_one_line(&self.path) }
    }

    pub fn full_name(&self) -> String {
        if self.path.is_empty() {
            self.prefix().into()
        } else {
            format!("{}.{}", self.prefix(), self.path)
        }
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
        let (mut columns, mut places) = (Vec::<Column>::new(), HashMap::new());
        let mut modes: Vec<(usize, Vec<Active>)> = Vec::new();
        for (row, sample) in samples.iter().enumerate() {
            let mut add = |group: Group, path: String, cell: Cell| {
                let place = *places.entry((group, path)).or_insert_with_key(|(_, path)| {
                    columns.push(Column {
                        group,
                        path: path.clone(),
                        cells: vec![Cell::Blank; samples.len()],
                    });
                    columns.len() - 1
                });
                columns[place].cells[row] = cell;
            };
            Cell::of(&sample.input)
                .flatten(String::new(), &mut |path, cell| add(Group::Input, path, cell));
            Cell::of(&sample.output)
                .flatten(String::new(), &mut |path, cell| add(Group::Output, path, cell));
            for (place, probe) in sample.report.probes.iter().enumerate() {
                let own = sample.report.probes[..place]
                    .iter()
                    .rev()
                    .take_while(|other| other.member == probe.member);
                let repeats = "'".repeat(own.filter(|other| other.name == probe.name).count());
                let member = probe.member.map(|id| id.to_string()).unwrap_or_default();
                add(
                    Group::Probe,
                    format!("{}{member}{repeats}", probe.name),
                    Cell::of_probe(&probe.text),
                );
            }
            let active = innermost(&sample.report);
            if modes.last().map_or(!active.is_empty(), |(_, last)| *last != active) {
                modes.push((row, active));
            }
        }
        columns.sort_by_key(|column| column.group);
        let (first_tick, times) = (
            samples.first().map_or(0, |first| first.tick),
            samples.iter().map(|sample| sample.time).collect(),
        );
        Self { first_tick, times, columns, modes }
    }

    /// The script lines that are active on `row`.
    pub fn mode_at(&self, row: usize) -> &[Active] {
        self.modes[..self.modes.partition_point(|(from, _)| *from <= row)]
            .last()
            .map_or(&[], |(_, active)| active)
    }

    /// The active script lines as a column of text, if any script ran.
    pub fn mode_cells(&self) -> Option<Vec<Cell>> {
        (!self.modes.is_empty()).then(|| {
            (0..self.times.len()).map(|row| Cell::Text(mode_name(self.mode_at(row)))).collect()
        })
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
