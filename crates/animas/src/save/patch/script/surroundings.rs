//! What stands above and below a script's line, before and after an edit.

use alloc::vec::Vec;

use super::Resumer;
use super::waiting::Waiting;
use crate::save::outline::{Node, Outline, Path};
use crate::save::patch::Alignment;
use crate::save::patch::crossings::{Entry, Named, When};

impl<'a> Resumer<'_, 'a> {
    /// Lists what stood round the saved line, and what stands round the line of this `number`, so
    /// that what has crossed can be found. `saved_line` is where the saved line itself counts, if it
    /// is left for another.
    pub(super) fn list_surroundings(
        &mut self,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
        number: usize,
        saved_line: Option<When>,
    ) {
        let log = &mut self.loader.log;
        if (alignment.is_unedited && number == waiting.line) || !log.follows_edits() {
            return;
        }
        let listed = [(&raw const *self.description).addr(), waiting.line, number];
        if log.listed.contains(&listed) {
            return;
        }
        log.listed.push(listed);
        let (old, now) = (&*waiting.outline, &alignment.now);
        let top = Path::default();
        let outer = self.outer.as_ref().unwrap_or(&top);
        let here = &now.lines[number];
        let mut new = entries(now, number, saved_line.map(|_| When::Below), outer);
        // The script that these lines have moved out of lists the old ones.
        let mut saved = match self.outer {
            Some(_) => Vec::new(),
            None => entries(old, waiting.line, saved_line, &top),
        };
        if old.is_flat {
            keep_what_format_2_knows(&mut saved, &mut new, old.lines.len(), now.lines.len());
        }
        let viewpoint = log.listed.len();
        log.old_entries.extend(saved.into_iter().map(|(_, _, entry)| Entry { viewpoint, ..entry }));
        for (_, node, entry) in new {
            let entry = Entry { viewpoint, ..entry };
            let mut location = log.location();
            location.line = node.line;
            log.new_entries.push(Named { entry, text: node.text, here: here.text, location });
        }
    }
}

/// An entry for each node of `outline` as seen from its `line`, with its number among them.
/// That line itself is listed only if it is given a side.
fn entries<'o, 'a>(
    outline: &'o Outline<'a>,
    line: usize,
    own: Option<When>,
    outer: &Path,
) -> Vec<(usize, &'o Node<'a>, Entry)> {
    let first_statement = outline.lines.len() + outline.backgrounds.len();
    let entry = |(number, node): (usize, &'o Node<'a>)| {
        let mut entry = Entry::new(node, &outline.lines[line], outer);
        entry.is_statement = number >= first_statement;
        if number == line {
            entry.when = own?;
        }
        Some((number, node, entry))
    };
    outline.nodes().enumerate().filter_map(entry).collect()
}

/// Format 2 has only the order of the awaits. The rest is taken to be as it is now.
fn keep_what_format_2_knows(
    old: &mut Vec<(usize, &Node<'_>, Entry)>,
    new: &mut Vec<(usize, &Node<'_>, Entry)>,
    old_lines: usize,
    new_lines: usize,
) {
    old.retain(|(number, ..)| *number < old_lines);
    new.retain(|(number, ..)| *number < new_lines);
    for (_, node, entry) in old {
        let mut namesakes = new.iter().filter(|(_, now, _)| now.key.digest == node.key.digest);
        let in_place = namesakes.clone().find(|(_, now, _)| now.key.context == node.key.context);
        let Some((_, _, now)) = in_place.or_else(|| namesakes.next()) else { continue };
        entry.effects = now.effects;
        entry.setting = now.setting;
        entry.shares_loop = now.shares_loop;
        if now.when == When::Elsewhere {
            entry.when = When::Elsewhere;
        }
    }
}
