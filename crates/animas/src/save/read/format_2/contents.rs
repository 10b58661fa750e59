//! What a saved part holds that matters if a load leaves it out.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::fmt;

use super::Loader;
use crate::save::encoding::{Bytes, Damaged, Tag};
use crate::save::script::AT_LINE;

#[derive(Default)]
pub(crate) struct Contents<'a> {
    names: BTreeSet<&'a str>,
    /// The name and the item of each script that no other holds.
    pub scripts: Vec<(&'a str, Bytes<'a>)>,
    /// How many `finally`s and `#[defer]`s have yet to emit.
    pub clean_ups: usize,
    /// The hint of each of those that is outside any script.
    pub bare_clean_ups: Vec<u32>,
    /// A request has been answered, and the script has not yet taken the reply.
    pub has_reply: bool,
    /// The same, outside any script.
    pub has_bare_reply: bool,
    /// It has emitted or asked something, which it would do again if it started afresh.
    pub has_acted: bool,
    /// The same, outside any script.
    pub has_bare_act: bool,
    /// The part is a script and nothing else.
    pub is_one_script: bool,
}

impl<'a> Contents<'a> {
    pub(crate) fn of(mut items: Bytes<'a>, loader: &Loader<'a>) -> Result<Self, Damaged> {
        let mut contents = Self::default();
        let mut has_more = false;
        // How many bytes are left at the end of the latest outermost script.
        let mut after_script = items.0.len();
        while !items.0.is_empty() {
            let is_bare = items.0.len() <= after_script;
            let mut whole = items;
            let tag = items.tag()?;
            has_more |= is_bare && !matches!(tag, Tag::Script | Tag::Shape | Tag::Check);
            match tag {
                Tag::Script => {
                    let outline = items.entry(&loader.outlines)?;
                    contents.names.insert(outline.name);
                    contents.has_acted |= match state_ahead(items)?.checked_sub(AT_LINE) {
                        Some(line) => outline.acts_before(line),
                        None => outline.lines.iter().any(|line| line.effects > 0),
                    };
                    if is_bare {
                        contents.scripts.push((outline.name, whole.item()?));
                        after_script = whole.0.len();
                    }
                }
                Tag::Part if loader.is_flat() => {
                    let name = items.entry(&loader.names)?;
                    contents.add(flat_mark(name, items.peek()?), 0, is_bare);
                }
                Tag::Owed | Tag::Acted | Tag::Answered => {
                    contents.add(Some(tag), u32::from_le_bytes(items.array()?), is_bare);
                }
                tag => items.skip_payload(tag)?,
            }
        }
        contents.is_one_script = contents.scripts.len() == 1 && !has_more;
        Ok(contents)
    }

    fn add(&mut self, mark: Option<Tag>, hint: u32, is_bare: bool) {
        match mark {
            Some(Tag::Owed) => {
                self.clean_ups += 1;
                self.bare_clean_ups.extend(is_bare.then_some(hint));
            }
            Some(Tag::Answered) => {
                self.has_reply = true;
                self.has_bare_reply |= is_bare;
            }
            Some(Tag::Acted) => {
                self.has_acted = true;
                self.has_bare_act |= is_bare;
            }
            _ => {}
        }
    }

    /// What would go wrong if it started afresh, if anything would.
    pub(crate) fn harm_of_restart(&self) -> Option<&'static str> {
        if self.clean_ups > 0 {
            Some("lose a clean-up that is owed")
        } else if self.has_reply {
            Some("lose a reply")
        } else if self.has_acted {
            Some("repeat what it has emitted")
        } else {
            None
        }
    }
}

/// The number for a script's state, which is its first item.
fn state_ahead(mut items: Bytes<'_>) -> Result<usize, Damaged> {
    items.tag()?;
    items.number()
}

/// Format 2 has no marks. These names, and the field that each saved first, are frozen with it.
fn flat_mark(name: &str, first: Tag) -> Option<Tag> {
    match (name, first) {
        ("Finally" | "Deferred", Tag::True) => Some(Tag::Owed),
        ("Requesting", Tag::Some) => Some(Tag::Answered),
        ("Emit", Tag::True) => Some(Tag::Acted),
        _ => None,
    }
}

/// The clauses that end a report, if there is anything to say.
impl fmt::Display for Contents<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, script) in self.names.iter().enumerate() {
            let lead = if number == 0 { "; this drops the state of" } else { "," };
            write!(f, "{lead} `{script}`")?;
        }
        if self.has_reply {
            f.write_str("; a reply that it held is dropped, and may be asked for again")?;
        }
        if self.has_acted {
            f.write_str("; it had already emitted")?;
        }
        Ok(())
    }
}
