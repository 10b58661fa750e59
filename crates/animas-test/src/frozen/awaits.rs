//! The awaits of the scripts that a test has met, and which of them a save is at.

use std::collections::BTreeMap;

use animas::__private::{Description, ScriptLine};

/// A script's file, line and name.
type ScriptKey = (&'static str, u32, &'static str);

#[derive(Default)]
pub(super) struct Awaits {
    /// Each script, and for each of its lines whether a save is there.
    scripts: BTreeMap<ScriptKey, (&'static Description, Vec<bool>)>,
}

impl Awaits {
    /// Takes note of `script`, and gives its marks.
    pub(super) fn meet(&mut self, script: &'static Description) -> &mut [bool] {
        let known = self.scripts.entry((script.file, script.line, script.name));
        &mut known.or_insert_with(|| (script, vec![false; script.lines.len()])).1
    }

    /// Marks `places` as covered, and names those that were not yet.
    pub(super) fn cover(&mut self, places: &[ScriptLine]) -> Vec<String> {
        let mut fresh = Vec::new();
        for &(script, index) in places {
            let was_covered = std::mem::replace(&mut self.meet(script)[index], true);
            if !was_covered && can_wait(script, index) {
                fresh.push(name_of(script, index));
            }
        }
        fresh
    }

    /// Each await with no mark, by its file and line.
    pub(super) fn uncovered(&self) -> Vec<String> {
        let mut found = Vec::new();
        for (script, marks) in self.scripts.values() {
            for index in (0..marks.len()).filter(|&index| !marks[index] && can_wait(script, index))
            {
                let line = script.lines[index].line;
                found.push(format!("{}:{line}: {}", script.file, name_of(script, index)));
            }
        }
        found
    }
}

/// Line 0 is the script's start, and a bare `emit(..)` ends on the step that it starts.
fn can_wait(script: &Description, index: usize) -> bool {
    let is_bare_emit = |text: &str| text.starts_with("emit(") && !text.contains(").");
    index > 0 && !is_bare_emit(script.lines[index].text)
}

fn name_of(script: &Description, index: usize) -> String {
    format!("{}: {}", script.name, script.lines[index].text)
}
