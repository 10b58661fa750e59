//! Comparing what a value wrote with what its loaded copy writes.
//!
//! The two may differ in order, since the copy of a hash table has an order of its own, and a type may
//! write its table as a map, a list or a string.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Bytes, Damaged, Tag};
use crate::save::envelope::MAGIC;
use crate::save::shape::hash_of;

pub(super) struct Comparison<'a> {
    names: &'a [&'a str],
    /// The fields on the way down to the items that are being compared.
    path: Vec<&'a str>,
    /// The items of the original that the copy has in another order.
    pub reordered: Vec<Bytes<'a>>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(names: &'a [&'a str]) -> Self {
        Self { names, path: Vec::new(), reordered: Vec::new() }
    }

    /// Says how two items differ, if they do in more than order.
    pub(super) fn difference(
        &mut self,
        saved: Bytes<'a>,
        copy: Bytes<'a>,
    ) -> Result<Option<String>, Damaged> {
        if saved.0 == copy.0 {
            return Ok(None);
        }
        let tag = saved.peek()?;
        let is_collection = matches!(tag, Tag::List | Tag::Map | Tag::Text | Tag::Bytes);
        if is_collection && digest(&mut { saved })? == digest(&mut { copy })? {
            self.reordered.push(saved);
            return Ok(None);
        }
        let ((saved_head, saved_parts), (copy_head, copy_parts)) = (split(saved)?, split(copy)?);
        if saved_head != copy_head {
            let (was, is) = (self.describe(saved)?, self.describe(copy)?);
            return Ok(Some(self.at_path(&format!("{was} comes back as {is}"))));
        }
        if tag == Tag::Key {
            self.path.push(name_of(saved, self.names)?);
        }
        let difference = self.difference_in(saved_parts, copy_parts);
        if tag == Tag::Key {
            self.path.pop();
        }
        difference
    }

    fn difference_in(
        &mut self,
        mut saved: Bytes<'a>,
        mut copy: Bytes<'a>,
    ) -> Result<Option<String>, Damaged> {
        loop {
            let difference = match (saved.peek()?, copy.peek()?) {
                (Tag::End, Tag::End) => return Ok(None),
                (_, Tag::End) => Some(self.at_path(&format!("{} is lost", self.describe(saved)?))),
                (Tag::End, _) => Some(self.at_path(&format!("it gains {}", self.describe(copy)?))),
                _ => self.difference(saved.item()?, copy.item()?)?,
            };
            if difference.is_some() {
                return Ok(difference);
            }
        }
    }

    fn at_path(&self, what: &str) -> String {
        match self.path.is_empty() {
            true => what.into(),
            false => format!("in `{}`, {what}", self.path.join(".")),
        }
    }

    fn describe(&self, mut item: Bytes<'a>) -> Result<String, Damaged> {
        let tag = item.peek()?;
        if let Some(number) = super::number::Number::read(&mut { item })? {
            return Ok(format!("{} of {number}", tag.text()));
        }
        Ok(match tag {
            Tag::Key => format!("the field `{}`", name_of(item, self.names)?),
            Tag::UnitVariant | Tag::Variant => format!("`{}`", name_of(item, self.names)?),
            Tag::None | Tag::Some => format!("`{tag:?}`"),
            Tag::False | Tag::True => format!("`{}`", tag == Tag::True),
            Tag::Text => {
                item.tag()?;
                format!("\"{:.40}\"", item.text()?)
            }
            _ => tag.text().into(),
        })
    }
}

fn name_of<'a>(mut item: Bytes<'_>, names: &[&'a str]) -> Result<&'a str, Damaged> {
    item.tag()?;
    item.entry(names).copied()
}

/// An item's tag with what that says follows, and the items inside it.
fn split(item: Bytes<'_>) -> Result<(&[u8], Bytes<'_>), Damaged> {
    let mut parts = item;
    let tag = parts.tag()?;
    parts.skip_payload(tag)?;
    Ok((&item.0[..item.0.len() - parts.0.len()], parts))
}

/// Takes one item, and gives a hash of it to which the order of a collection makes no difference.
fn digest(input: &mut Bytes<'_>) -> Result<u64, Damaged> {
    if is_a_save(*input) {
        return input.item().map(|_| 0);
    }
    let tag = input.peek()?;
    if let Tag::Text | Tag::Bytes = tag {
        input.tag()?;
        let add = |sum: u64, byte: &u8| sum.wrapping_add(mix(0, (*byte).into()));
        return Ok(input.bytes()?.iter().fold(tag as u64, add));
    }
    let (head, parts) = split(*input)?;
    *input = parts;
    let mut hash = mix(0, hash_of(head));
    match tag {
        Tag::Some | Tag::Key | Tag::Variant => hash = mix(hash, digest(input)?),
        Tag::Tuple | Tag::Struct => {
            while !input.eat(Tag::End) {
                hash = mix(hash, digest(input)?);
            }
        }
        Tag::List | Tag::Map => {
            while !input.eat(Tag::End) {
                let key = if tag == Tag::Map { digest(input)? } else { 0 };
                hash = hash.wrapping_add(mix(key, digest(input)?));
            }
        }
        _ => {}
    }
    Ok(hash)
}

/// Whether this is the list that a [`Saved`](crate::Saved) writes. Its own `save` has checked it, and
/// a hash table in it changes more than the order of its bytes.
fn is_a_save(mut item: Bytes<'_>) -> bool {
    item.eat(Tag::List)
        && MAGIC.iter().all(|byte| item.eat(Tag::U8) && item.number().ok() == Some(*byte))
}

/// One step of SplitMix64.
fn mix(hash: u64, more: u64) -> u64 {
    let mut mixed = (hash.rotate_left(23) ^ more).wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
