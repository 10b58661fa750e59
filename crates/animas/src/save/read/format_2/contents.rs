//! What a saved part holds that matters if a load leaves it out.

use alloc::collections::BTreeSet;
use core::fmt;

use super::Loader;
use crate::save::encoding::{Bytes, Damaged, Tag};

#[derive(Default)]
pub(crate) struct Contents<'a> {
    scripts: BTreeSet<&'a str>,
    /// A `finally` or a `#[defer]` has yet to emit.
    pub owes_clean_up: bool,
    /// A request outside any script has been answered.
    pub has_reply: bool,
    /// The part is a script and nothing else.
    pub is_one_script: bool,
}

impl<'a> Contents<'a> {
    /// The parts that it looks for save the field in question first.
    pub(crate) fn of(mut items: Bytes<'a>, loader: &Loader<'a>) -> Result<Self, Damaged> {
        let mut contents = Self::default();
        let length = items.0.len();
        // How many bytes are left at the end of the latest outermost script.
        let mut after_script = length;
        while !items.0.is_empty() {
            let is_in_script = items.0.len() > after_script;
            if !is_in_script && items.peek()? == Tag::Script {
                after_script = items.0.len() - items.clone().item()?.0.len();
                contents.is_one_script = (items.0.len(), after_script) == (length, 0);
            }
            match items.tag()? {
                Tag::Script => _ = contents.scripts.insert(items.entry(&loader.outlines)?.name),
                Tag::Part => match (*items.entry(&loader.names)?, items.peek()?) {
                    ("Finally" | "Deferred", Tag::True) => contents.owes_clean_up = true,
                    ("Requesting", Tag::Some) => contents.has_reply |= !is_in_script,
                    _ => {}
                },
                tag => items.skip_payload(tag)?,
            }
        }
        Ok(contents)
    }
}

/// The clauses that end a report, if there is anything to say.
impl fmt::Display for Contents<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, script) in self.scripts.iter().enumerate() {
            let lead = if number == 0 { "; this drops the state of" } else { "," };
            write!(f, "{lead} `{script}`")?;
        }
        if self.owes_clean_up {
            f.write_str("; a clean-up that was owed never runs")
        } else {
            Ok(())
        }
    }
}
