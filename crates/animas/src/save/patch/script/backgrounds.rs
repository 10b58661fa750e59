//! Loading the background tasks and defers that run beside a script's line.

use alloc::format;

use super::Resumer;
use super::task::Slot;
use super::waiting::{Running, Waiting};
use crate::kernel::description::Description;
use crate::save::patch::matcher::Match;
use crate::save::patch::report::quoted;
use crate::save::patch::{Alignment, FALLBACK_REMEDY};
use crate::save::read::{Contents, Fields};
use crate::save::script::Resumable;
use crate::save::variables::{Scope, VariableReader};
use crate::save::{ChangeKind, SaveError, Visited};

const UNKNOWN: &str = "a background task or a defer";

#[inline]
pub(super) fn clear_backgrounds(description: &Description, script: &mut dyn Resumable) {
    for number in 0..description.backgrounds.len() {
        if let Some(background) = script.background_mut(number) {
            background.clear();
        }
    }
}

impl<'a> Resumer<'_, 'a> {
    /// Loads or starts each one that runs at the line of this `number`.
    pub(super) fn load_backgrounds(
        &mut self,
        number: usize,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
    ) -> Visited {
        let script = self.description;
        let line = &script.lines[number];
        let scope = Scope { script, line, saved: &waiting.running.variables };
        let successor = |(saved, running): &(usize, Option<Running<'a>>)| {
            let found = alignment.backgrounds[*saved]?;
            // A defer cannot be stopped, so it is not what a stopped task has become.
            let fits = running.is_some() || !script.backgrounds[found.to].is_defer;
            (fits && line.backgrounds >> found.to & 1 == 1).then_some(found)
        };
        for saved in waiting.backgrounds.iter().rev() {
            if let ((old, Some(running)), None) = (saved, successor(saved)) {
                let held = Contents::of(running.task, self.loader)?;
                let name = quoted(waiting.outline.backgrounds[*old].text, UNKNOWN);
                let what = format!("{name} is gone, or does not run at this line{held}");
                self.loader.log.change(ChangeKind::Dropped, what)?;
                self.settle_background(*old, running, waiting, alignment)?;
            }
        }
        for (new, background) in script.backgrounds_at(line) {
            self.loader.log.at_line(background.line);
            let predecessor = waiting.backgrounds.iter().find_map(|saved| {
                successor(saved).filter(|found| found.to == new).map(|found| (saved, found))
            });
            let text = background.text;
            match predecessor {
                Some(((old, Some(running)), found)) => {
                    self.load_background(*old, running, found, scope, (waiting, alignment))?;
                }
                Some(((_, None), found)) if found.is_guess => {
                    let what = || format!("`{text}` is taken for a task that had been stopped");
                    self.loader.log.guess(ChangeKind::Moved, what);
                }
                Some(_) => {}
                None => {
                    self.start_background(new, &Fields::default(), scope)?;
                    self.loader
                        .log
                        .change(ChangeKind::Filled, format!("`{text}` is new, and starts now"))?;
                }
            }
        }
        Ok(())
    }

    /// Builds one from its own `saved` variables, or else from those of the line.
    pub(super) fn start_background(
        &mut self,
        number: usize,
        saved: &Fields<'a>,
        scope: Scope<'_, 'a>,
    ) -> Visited {
        let line = &self.description.backgrounds[number];
        let background = self.script.background_mut(number).ok_or(SaveError::Damaged)?;
        let saved = &mut saved.clone();
        background.prepare(&mut VariableReader::new(line.variables, saved, scope, self.loader))?;
        self.script.build_background().map_err(|_| {
            let cause = format!("with the saved variables, `{}` now jumps away", line.text);
            self.loader.log.lost(cause, FALLBACK_REMEDY)
        })
    }

    fn load_background(
        &mut self,
        old: usize,
        running: &Running<'a>,
        found: Match,
        scope: Scope<'_, 'a>,
        (waiting, alignment): (&Waiting<'a>, &Alignment),
    ) -> Visited {
        let line = &self.description.backgrounds[found.to];
        let nodes = &waiting.outline.backgrounds;
        self.start_background(found.to, &running.variables, scope)?;
        let slot = Slot {
            background: Some(found.to),
            line,
            old: nodes,
            number: old,
            text: nodes[old].text,
            rebuild: &|this| this.start_background(found.to, &running.variables, scope),
        };
        let text = line.text;
        if let Some(cause) = self.load_task(&slot, running)? {
            self.start_background(found.to, &running.variables, scope)?;
            let held = Contents::of(running.task, self.loader)?;
            let what = || format!("`{text}` starts afresh, as {cause}{held}");
            self.loader.log.guess(ChangeKind::Restarted, what);
            return self.settle_background(old, running, waiting, alignment);
        }
        if found.is_guess || line.key.digest != nodes[old].key.digest {
            let what = || format!("{} goes on as `{text}`", quoted(nodes[old].text, UNKNOWN));
            self.loader.log.remark_or_guess(ChangeKind::Moved, found.is_guess, what);
        }
        Ok(())
    }
}
