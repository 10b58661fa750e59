//! Loading the background tasks and defers that run beside a script's line.

use alloc::format;

use super::{Resumer, Running, Waiting};
use crate::kernel::description::Key;
use crate::save::outline::{Alignment, Outline};
use crate::save::patch::log::Catch;
use crate::save::read::Fields;
use crate::save::variables::VariableReader;
use crate::save::{ChangeKind, SaveError, Visited};

impl<'a> Resumer<'_, 'a> {
    /// Loads or starts each side that runs at `point`.
    pub(super) fn load_sides(
        &mut self,
        point: usize,
        waiting: &Waiting<'a>,
        outline: &Outline<'a>,
        alignment: &Alignment,
    ) -> Visited {
        let in_scope = self.description.lines[point].sides;
        let now_at = |saved: usize| {
            alignment.sides.get(saved).copied().flatten().filter(|side| in_scope >> side & 1 == 1)
        };
        for (saved, running) in &waiting.sides {
            if let (Some(running), None) = (running, now_at(*saved)) {
                let held = self.contents(running)?;
                self.change(ChangeKind::Dropped, || {
                    format!("a background task or a defer is gone{held}")
                })?;
            }
        }
        for (number, line) in self
            .description
            .sides
            .iter()
            .enumerate()
            .filter(|(number, _)| in_scope >> number & 1 == 1)
        {
            self.loader.log.at_line(line.line);
            match waiting.sides.iter().find(|(saved, _)| now_at(*saved) == Some(number)) {
                Some((saved, Some(running))) => {
                    self.load_side(number, running, outline.sides[*saved])?
                }
                Some((_, None)) => {}
                None => {
                    self.start_side(number, &waiting.running.variables)?;
                    self.change(ChangeKind::Filled, || {
                        format!("`{}` is new, and starts now", line.text)
                    })?;
                }
            }
        }
        Ok(())
    }

    fn start_side(&mut self, number: usize, saved: &Fields<'a>) -> Visited {
        let side = self.script.side_mut(number).ok_or(SaveError::Damaged)?;
        let described = self.description.sides[number].variables;
        side.prepare(&mut VariableReader::new(described, &mut saved.clone(), self.loader))?;
        self.script.build_side()
    }

    fn load_side(&mut self, number: usize, running: &Running<'a>, old: Key) -> Visited {
        let line = &self.description.sides[number];
        self.start_side(number, &running.variables)?;
        let misfit = match self.doubt_state(line, running, old)? {
            Some(cause) => Some(cause.into()),
            None => self.attempt(Catch::Misfits, |Resumer { script, loader, .. }| {
                let side = script.side_mut(number).ok_or(SaveError::Damaged)?;
                loader.within(running.task, |loader| {
                    loader.reader().rebuilding(|reader| side.load_task(reader))
                })
            })?,
        };
        let text = line.text;
        if let Some(cause) = misfit {
            self.start_side(number, &running.variables)?;
            let held = self.contents(running)?;
            self.change(ChangeKind::Restarted, || {
                format!("`{text}` starts afresh, as {cause}{held}")
            })
        } else if line.key.digest != old.digest && self.loader.follows_edits() {
            self.change(ChangeKind::Moved, || format!("an edited line goes on as `{text}`"))
        } else {
            Ok(())
        }
    }
}
