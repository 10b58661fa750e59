//! The rows of a story as a tree, in which like rows are one, so that repeats are quick to find.

use std::collections::HashMap;
use std::fmt;

/// The most rows that one turn of a loop may have and still be folded.
const LONGEST_TURN: usize = 32;

/// Equal rows, with equal rows under them, have equal ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RowId(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Row {
    pub margin: String,
    pub text: String,
    pub under: Vec<RowId>,
}

#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<Row>,
    ids: HashMap<Row, RowId>,
}

impl Rows {
    pub fn add(&mut self, margin: String, text: String, under: Vec<RowId>) -> RowId {
        *self.ids.entry(Row { margin, text, under }).or_insert_with_key(|row| {
            self.rows.push(row.clone());
            RowId(self.rows.len() - 1)
        })
    }

    pub fn get(&self, id: RowId) -> &Row {
        &self.rows[id.0]
    }

    /// `rows` with what repeats told once, inner loops first.
    pub fn fold(&mut self, mut rows: Vec<RowId>) -> Vec<RowId> {
        let mut turn = 1;
        while turn <= LONGEST_TURN.min(rows.len() / 2) {
            let folded = self.fold_turns(&rows, turn);
            turn = if folded.len() < rows.len() { 1 } else { turn + 1 };
            rows = folded;
        }
        rows
    }

    /// Folds each stretch that repeats every `length` rows.
    fn fold_turns(&mut self, mut rest: &[RowId], length: usize) -> Vec<RowId> {
        let mut folded = Vec::new();
        while let [first, after_first @ ..] = rest {
            let turn = &rest[..length.min(rest.len())];
            let count = rest.chunks_exact(length).take_while(|next| *next == turn).count();
            if count < 2 {
                folded.push(*first);
                rest = after_first;
            } else {
                folded.push(self.repeated(turn, count));
                rest = &rest[count * length..];
            }
        }
        folded
    }

    fn repeated(&mut self, turn: &[RowId], count: usize) -> RowId {
        match turn {
            [only] if self.get(*only).under.is_empty() => {
                let Row { margin, text, .. } = self.get(*only).clone();
                self.add(margin, format!("{count} × {text}"), Vec::new())
            }
            _ => self.add(String::new(), format!("{count} times:"), turn.to_vec()),
        }
    }

    pub fn write(&self, rows: &[RowId], depth: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &id in rows {
            let Row { margin, text, under } = self.get(id);
            writeln!(f, "{margin:>8}  {:indent$}{text}", "", indent = depth * 2)?;
            self.write(under, depth + 1, f)?;
        }
        Ok(())
    }
}
