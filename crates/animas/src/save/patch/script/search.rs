//! Finds the scripts and the `finally`s of a saved task in a task of another shape, as when a line
//! has been wrapped in a `timeout`.

use alloc::format;
use alloc::vec::Vec;
use core::mem::take;

use super::{Resumer, Scripts};
use crate::kernel::debts::Debt;
use crate::kernel::description::{Description, Line};
use crate::save::encoding::Bytes;
use crate::save::read::{Contents, Loader, Reader};
use crate::save::script::LoadScript;
use crate::save::{Effect, SaveError, Visited};

/// The most scripts in one task that are searched for.
const MAX_SEARCHED: usize = 256;

/// What a search is after, and what it has met.
#[derive(Default)]
pub(super) struct Search<'a> {
    name: &'a str,
    /// How many scripts of that name it has met.
    met: usize,
    /// Which of them is to take which saved item.
    wanted: Option<(usize, Bytes<'a>)>,
    /// How the load of that one ended.
    outcome: Option<Visited>,
    /// Each clean-up outside a script, with its hint.
    clean_ups: Vec<(u32, Debt)>,
}

impl Scripts<'_> {
    pub(crate) fn offer_clean_up(&mut self, effect: Effect<'_>) {
        if let Effect::CleanUp { event, .. } = effect {
            self.search.clean_ups.push((effect.hint(), event.to_debt()));
        }
    }

    /// Whether a search enters a branch of a `priority`. State that was put there would not run.
    pub(crate) fn searches_branches(&self) -> bool {
        self.collected.is_some()
    }
}

/// Shows a search a script that is newly built.
pub(crate) fn offer<S: LoadScript>(
    description: &'static Description,
    script: &mut S,
    loader: &mut Loader<'_>,
) -> Visited {
    let search = &mut loader.scripts.search;
    if description.name != search.name && !description.was.contains(&search.name) {
        return Ok(());
    }
    search.met += 1;
    let Some((_, item)) = search.wanted.filter(|(rank, _)| rank + 1 == search.met) else {
        return Ok(());
    };
    // That script may have a search of its own to make.
    let search = take(search);
    let outcome = loader.within(item, |loader| super::load(description, script, loader));
    loader.scripts.search = Search { outcome: Some(outcome), ..search };
    Ok(())
}

/// Each call of the function `name` in `text`, with its arguments.
fn calls<'t>(text: &'t str, name: &str) -> Vec<&'t str> {
    let call_at = |(start, _): (usize, &str)| {
        let is_whole_word = !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let mut depth = 0;
        let length = text[start..].find(|c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ')' && depth == 0
        })?;
        is_whole_word.then(|| &text[start..=start + length])
    };
    let mut calls = Vec::from_iter(text.match_indices(&format!("{name}(")).filter_map(call_at));
    calls.dedup();
    calls
}

/// Whether one text is the other with something round it.
fn is_rewrapped(old: &str, new: &str) -> bool {
    !old.is_empty() && (new.contains(old) || old.contains(new))
}

impl<'a> Resumer<'_, 'a> {
    fn walk(
        &mut self,
        search: Search<'a>,
        background: Option<usize>,
        line: &Line,
    ) -> Result<Search<'a>, SaveError> {
        self.loader.scripts.search = search;
        Self::visit_task(self.script, background, line, &mut Reader::Search(self.loader))?;
        Ok(take(&mut self.loader.scripts.search))
    }

    /// Loads each script that was `held` by a task with this `text` into the same call in the task of
    /// `line`, and counts them. With other arguments it would be another run of that script.
    pub(super) fn load_scripts_by_call(
        &mut self,
        held: &Contents<'a>,
        text: &str,
        background: Option<usize>,
        line: &Line,
    ) -> Result<usize, SaveError> {
        let mut loaded = 0;
        for (place, &(name, item)) in held.scripts.iter().enumerate().take(MAX_SEARCHED) {
            let new_calls = calls(line.text, name);
            let is_same_call = !new_calls.is_empty() && new_calls == calls(text, name);
            if !is_same_call && !is_rewrapped(text, line.text) {
                continue;
            }
            let namesakes =
                |scripts: &[(&str, Bytes<'_>)]| scripts.iter().filter(|own| own.0 == name).count();
            let met = self.walk(Search { name, ..Search::default() }, background, line)?.met;
            let rank = if met == namesakes(&held.scripts) {
                namesakes(&held.scripts[..place])
            } else if is_same_call
                && new_calls.len() == 1
                && self.loader.scripts.collected.is_some()
            {
                // They are all alike, and any has the code.
                0
            } else {
                continue;
            };
            let search = Search { name, wanted: Some((rank, item)), ..Search::default() };
            if let Some(outcome) = self.walk(search, background, line)?.outcome {
                outcome?;
                loaded += 1;
            }
        }
        Ok(loaded)
    }

    /// Collects the `finally`s outside any script, if the task of `line` has just as many like them.
    pub(super) fn collect_bare_clean_ups(
        &mut self,
        held: &Contents<'a>,
        text: &str,
        background: Option<usize>,
        line: &Line,
    ) -> Visited {
        if !is_rewrapped(text, line.text) {
            return Ok(());
        }
        let offered = self.walk(Search::default(), background, line)?.clean_ups;
        let has_hints = !self.loader.is_flat();
        for (hint, debt) in &offered {
            let owed = held.bare_clean_ups.iter().filter(|own| *own == hint || !has_hints).count();
            let alike = offered.iter().filter(|(own, _)| own == hint || !has_hints).count();
            if owed == alike {
                self.loader.scripts.collected.get_or_insert_default().push(debt.clone());
            }
        }
        Ok(())
    }
}
