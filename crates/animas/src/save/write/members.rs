//! Writing the branches of a `priority`, or the parts of a `join`, a `race` or a list.

use alloc::vec::Vec;

use super::Writer;
use crate::kernel::description::{Key, Part};
use crate::save::encoding::{Output, Tag};
use crate::save::nesting::Nesting;
use crate::save::outline::{Node, Outline};
use crate::save::shape::mix;
use crate::save::{AnyPart, Save, SaveError, Visited};

/// The parts of a longer list go by their order alone.
pub(crate) const MAX_TOLD_APART: usize = 64;

/// What the line says of these `count` parts. Only the first group in it is described.
pub(crate) fn take_parts(nesting: &mut Nesting, count: usize) -> &'static [Part] {
    let parts = core::mem::take(&mut nesting.parts);
    if parts.len() == count { parts } else { &[] }
}

/// What each of `members` is known by: its text if the line spells it out, its shape, and its
/// fingerprint. `words` is the first two alone.
pub(crate) fn nodes_of(
    members: &[&dyn AnyPart],
    parts: &[Part],
) -> Result<Vec<Node<'static>>, SaveError> {
    let node = |(number, member): (usize, &&dyn AnyPart)| {
        let shape = member.any_shape().outer();
        let text = parts.get(number).map_or(Key::of([0; Key::HASHES]), |part| part.key);
        let words = mix(text.digest, shape);
        Ok(Node::of(Key {
            // Where there is text, it says more than the shape, which an edit further in can change.
            digest: if parts.is_empty() { mix(words, fingerprint(*member)?) } else { text.digest },
            form: mix(text.form, shape),
            skeleton: mix(text.skeleton, shape),
            words,
            ..text
        }))
    };
    members.iter().enumerate().map(node).collect()
}

/// A hash of what a part was built with, so far as that can be seen and does not change as it runs:
/// the names of its boxes, the hints of its events, and the timers of a branch.
fn fingerprint(part: &dyn AnyPart) -> Result<u64, SaveError> {
    let mut writer = Writer::new(Output::new(true));
    writer.fingerprint = Some(0);
    part.any_record(&mut writer)?;
    Ok(writer.fingerprint.unwrap_or_default())
}

impl Writer {
    /// Records parts that run side by side, or branches.
    pub(crate) fn members(&mut self, members: &[&dyn AnyPart]) -> Visited {
        self.differing_members(members).map(drop)
    }

    /// The same, and tells whether they are not all in one state.
    pub(super) fn differing_members(
        &mut self,
        members: &[&dyn AnyPart],
    ) -> Result<bool, SaveError> {
        if members.is_empty() {
            return Ok(false);
        }
        let parts = take_parts(&mut self.nesting, members.len());
        if self.output.for_checksum {
            self.output.tag(Tag::Members);
        } else {
            let told_apart = if members.len() > MAX_TOLD_APART { &members[..1] } else { members };
            let mut lines = nodes_of(told_apart, parts)?;
            if lines.iter().all(|node| node.key == lines[0].key) {
                lines.truncate(1);
            }
            let outline = Outline { lines, ..Outline::default() };
            let number = self.output.outline_number(outline.encode(false));
            self.output.number(Tag::Members, number.into());
        }
        let mut previous = None;
        let mut differ = false;
        for (number, member) in members.iter().enumerate() {
            self.member = number;
            let start = self.output.items.len();
            let nesting = self.nesting.with_parts(parts.get(number).map_or(&[], |part| part.parts));
            self.grouped(|writer| writer.nested(nesting, |writer| member.any_record(writer)))?;
            let items = &self.output.items;
            let before = previous.replace(start..items.len());
            differ = differ || before.is_some_and(|before| items[before] != items[start..]);
        }
        self.output.tag(Tag::End);
        Ok(differ)
    }

    /// The same for two parts, or tuples of them.
    pub(crate) fn pair(&mut self, a: &impl Save, b: &impl Save) -> Visited {
        let mut members = Vec::new();
        a.add_to(&mut members);
        b.add_to(&mut members);
        self.members(&members)
    }

    /// Records a branch of a `priority`: its task if that runs, and the copy that it starts from.
    pub(crate) fn branch<S: Save>(&mut self, running: Option<&S>, fresh: &S) -> Visited {
        if self.fingerprint.is_some() {
            return self.nested(self.nesting.in_template(), |writer| writer.record(fresh));
        }
        self.write(&running.is_some())?;
        if let Some(task) = running {
            self.note_situation((self.member as u64 + 1) << 32);
            self.record(task)?;
        }
        self.template(fresh)
    }
}
