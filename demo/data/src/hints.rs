//! Words for messages about users' files.

use std::collections::HashMap;

/// How much of a word is looked at.
const LONGEST_WORD: usize = 40;
/// How many different warnings are listed.
const MOST_WARNINGS: usize = 50;

/// A word from a file, safe and short enough to put in a message.
pub fn quoted(word: &str) -> String {
    let letters = word.chars().take(LONGEST_WORD).flat_map(char::escape_debug);
    format!("`{}`", String::from_iter(letters))
}

/// The one of `names` that `word` looks like a slip of the fingers for.
pub fn misspelt<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let alike = names.into_iter().filter(|name| name.len().abs_diff(word.len()) <= 2);
    let (slips, name) = alike.map(|name| (strsim::osa_distance(word, name), name)).min()?;
    let most_slips = if name.len() < 8 { 1 } else { 2 };
    (1..=most_slips).contains(&slips).then_some(name)
}

/// Warnings, with those that say the same counted together.
#[derive(Default)]
pub struct Warnings {
    /// For each text: its place in the order, its first line, and how often it was said.
    said: HashMap<String, (usize, Option<usize>, usize)>,
}

impl Warnings {
    /// Adds a warning about a line, or about the whole file.
    pub fn add(&mut self, line: impl Into<Option<usize>>, text: impl Into<String>) {
        let place = self.said.len();
        let (_, _, count) = self.said.entry(text.into()).or_insert((place, line.into(), 0));
        *count += 1;
    }

    /// One message for each text, in the order that they were first said.
    pub fn messages(self) -> Vec<String> {
        let mut said = Vec::from_iter(self.said);
        said.sort_by_key(|(_, (place, ..))| *place);
        let unlisted = said.len().saturating_sub(MOST_WARNINGS);
        let mut messages = Vec::new();
        for (text, (_, line, count)) in said.into_iter().take(MOST_WARNINGS) {
            let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            let more = if count > 1 {
                format!(" (and {} more like it)", count - 1)
            } else {
                String::new()
            };
            messages.push(format!("{line}{text}{more}"));
        }
        if unlisted > 0 {
            messages.push(format!("there are {unlisted} other warnings"));
        }
        messages
    }
}
