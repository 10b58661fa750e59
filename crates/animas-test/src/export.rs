//! A trace as CSV.

use serde::Serialize;

use crate::Trace;
use crate::cell::Cell;
use crate::table::{Column, Table, mode_name};

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// Every tick as CSV, at full precision: `tick`, `time`, the `in`, `out` and `probe` columns, and,
    /// if a script ran, `script` and `line`.
    ///
    /// Flags are 0 or 1. An event is empty, 1, or its value. Text that a spreadsheet would take for a
    /// formula starts with an apostrophe.
    pub fn to_csv(&self) -> String {
        let table = Table::of(&self.samples);
        let mut csv = csv::Writer::from_writer(Vec::new());
        let mut write = |record: Vec<String>| {
            csv.write_record(record).expect("rows of one length can be written to memory")
        };
        let has_scripts = !table.modes.is_empty();
        let mut header = vec!["tick".into(), "time".into()];
        header.extend(table.columns.iter().map(Column::full_name));
        if has_scripts {
            header.extend(["script".into(), "line".into()]);
        }
        write(header);
        for (row, time) in table.times.iter().enumerate() {
            let mut record = vec![row.to_string(), time.as_secs_f64().to_string()];
            record.extend(table.columns.iter().map(|column| field(column.at(row))));
            if has_scripts {
                let active = table.mode_at(row);
                let line = active.first().map(|first| format!("{}:{}", first.file, first.line));
                record.extend([mode_name(active), line.unwrap_or_default()].map(as_text));
            }
            write(record);
        }
        String::from_utf8(csv.into_inner().expect("memory can be flushed"))
            .expect("only text was written")
    }
}

fn field(cell: &Cell) -> String {
    match cell {
        Cell::Blank | Cell::Event(None) => String::new(),
        Cell::Flag(flag) => u8::from(*flag).to_string(),
        Cell::Event(Some(value)) if **value == Cell::Blank => "1".into(),
        Cell::Event(Some(value)) => field(value),
        Cell::Int(_) | Cell::Float(_) => cell.show(None),
        Cell::Text(text) => as_text(text.clone()),
        _ => as_text(cell.show(None)),
    }
}

fn as_text(text: String) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text }
}
