//! Loading the branches of a `priority`, or the parts of a `join`, a `race` or a list.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::RESTART_REMEDY;
use super::matcher::{Match, Order, Rules, match_up};
use crate::kernel::description::Part;
use crate::save::encoding::{Bytes, Tag};
use crate::save::outline::Node;
use crate::save::read::{Contents, Loader};
use crate::save::write::members::{MAX_TOLD_APART, nodes_of, take_parts};
use crate::save::{AnyPart, ChangeKind, Reader, SaveError, Visited};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// All of them run.
    Together,
    /// One runs at a time, and the others have no state.
    Branches,
}

struct Group<'g, 'm, 'a> {
    kind: Kind,
    members: &'g mut [&'m mut dyn AnyPart],
    /// What the line says of each, if anything.
    parts: &'static [Part],
    loader: &'g mut Loader<'a>,
}

pub(crate) fn load(
    kind: Kind,
    members: &mut [&mut dyn AnyPart],
    loader: &mut Loader<'_>,
) -> Visited {
    if members.is_empty() {
        return Ok(());
    }
    let parts = take_parts(&mut loader.nesting, members.len());
    let mut group = Group { kind, members, parts, loader };
    if let Some(outline) = group.loader.outline_ahead(Tag::Members)? {
        let saved = group.read_items()?;
        let matches = group.match_by_keys(&outline.lines, saved.len())?;
        return group.load_matched(&saved, &matches);
    }
    if kind == Kind::Branches {
        let saved = group.loader.flat_branches()?;
        let matches = group.match_by_trial(&saved)?;
        return group.load_matched(&saved, &matches);
    }
    // Format 2 has the parts in a row, with nothing to show where each ends.
    let reader = &mut group.loader.reader();
    group.members.iter_mut().try_for_each(|member| member.any_load(reader))
}

fn in_place(count: usize) -> Vec<Option<Match>> {
    (0..count).map(|to| Some(Match { to, is_guess: false })).collect()
}

/// Guesses that a branch whose task was reworded is the one that the same condition chooses.
fn match_by_conditions(old: &[Node<'_>], new: &[Node<'_>], matches: &mut [Option<Match>]) {
    let only_one = |nodes: &[Node<'_>], condition: u64| {
        let mut places = (0..nodes.len()).filter(|place| nodes[*place].key.context == condition);
        places.next().filter(|_| places.next().is_none())
    };
    for node in old {
        let condition = node.key.context;
        if let (Some(from), Some(to)) = (only_one(old, condition), only_one(new, condition))
            && matches[from].is_none()
            && matches.iter().flatten().all(|found| found.to != to)
        {
            matches[from] = Some(Match { to, is_guess: true });
        }
    }
}

impl<'a> Group<'_, '_, 'a> {
    fn read_items(&mut self) -> Result<Vec<Bytes<'a>>, SaveError> {
        self.loader.input.tag()?;
        self.loader.input.number::<usize>()?;
        let mut saved = Vec::new();
        while !self.loader.input.eat(Tag::End) {
            saved.push(self.loader.group()?);
        }
        Ok(saved)
    }

    fn is_idle(&self, mut items: Bytes<'_>) -> bool {
        // A branch starts by saying whether it runs.
        self.kind == Kind::Branches
            && items.eat(Tag::Part)
            && items.number::<usize>().is_ok()
            && items.eat(Tag::False)
    }

    fn unclear(&self) -> SaveError {
        let cause = "a part that was running cannot be told from the others, or has another shape";
        self.loader.log.misfit(cause.into(), RESTART_REMEDY)
    }

    /// `keys` has one node for each of `count` saved parts, or one for them all.
    fn match_by_keys(
        &mut self,
        keys: &[Node<'a>],
        count: usize,
    ) -> Result<Vec<Option<Match>>, SaveError> {
        let is_as_long = count == self.members.len();
        if !self.loader.follows_edits() || count.max(self.members.len()) > MAX_TOLD_APART {
            return if is_as_long { Ok(in_place(count)) } else { Err(self.unclear()) };
        }
        let old = Vec::from_iter(keys.iter().cycle().take(count).cloned());
        if old.len() != count {
            return Err(SaveError::Damaged);
        }
        let members = Vec::from_iter(self.members.iter().map(|member| &**member));
        let new = nodes_of(&members, self.parts)?;
        // A part's events and timers can be worked out as the program is built, so other ones do not
        // make it another part. Only the same ones in another order say anything.
        let reads_same = |(old, new): (&Node<'_>, &Node<'_>)| {
            (old.key.words, old.key.context) == (new.key.words, new.key.context)
        };
        let sorted = |nodes: &[Node<'_>]| {
            let mut digests = Vec::from_iter(nodes.iter().map(|node| node.key.digest));
            digests.sort_unstable();
            digests
        };
        if is_as_long && old.iter().zip(&new).all(reads_same) && sorted(&old) != sorted(&new) {
            return Ok(in_place(count));
        }
        // With no text, a part that is not seen to have moved stays in its place.
        let same_body = is_as_long && self.parts.is_empty();
        let mut matches = match_up(&old, &new, &Rules { same_body, ..Rules::new(Order::IsFree) });
        if self.kind == Kind::Branches && !self.parts.is_empty() {
            match_by_conditions(&old, &new, &mut matches);
        }
        Ok(matches)
    }

    /// Format 2 has no keys. The branch that runs stays in its place, or else goes where it alone fits.
    fn match_by_trial(&mut self, saved: &[Bytes<'a>]) -> Result<Vec<Option<Match>>, SaveError> {
        let is_as_long = saved.len() == self.members.len();
        let mut matches = if is_as_long { in_place(saved.len()) } else { vec![None; saved.len()] };
        let running = saved.iter().position(|items| !self.is_idle(*items));
        let Some(running) = running.filter(|_| self.loader.is_reshaped) else { return Ok(matches) };
        let mut fitting = Vec::new();
        for (number, member) in self.members.iter().enumerate() {
            let trial = |loader: &mut Loader<'a>| {
                loader.within(saved[running], |loader| member.any_trial(&mut loader.reader()))
            };
            if self.loader.fits(trial)? {
                fitting.push(number);
            }
        }
        match fitting[..] {
            _ if is_as_long && fitting.contains(&running) => {}
            [to] => {
                matches.fill(None);
                matches[running] = Some(Match { to, is_guess: true });
            }
            _ => return Err(self.unclear()),
        }
        Ok(matches)
    }

    fn name_of(&self, number: usize) -> String {
        self.parts
            .get(number)
            .map_or(format!("part {}", number + 1), |part| format!("`{}`", part.text))
    }

    fn load_matched(&mut self, saved: &[Bytes<'a>], matches: &[Option<Match>]) -> Visited {
        let mut is_new = vec![true; self.members.len()];
        for found in matches.iter().flatten() {
            is_new[found.to] = false;
        }
        for (number, (items, found)) in saved.iter().zip(matches).enumerate() {
            match *found {
                Some(found) => self.load_member(number, *items, found)?,
                None if self.is_idle(*items) => {}
                // It may be one of those, with its state still wanted.
                None if is_new.contains(&true) => return Err(self.unclear()),
                None => {
                    let held = Contents::of(*items, self.loader)?;
                    let what = format!("part {} of {} is gone{held}", number + 1, saved.len());
                    self.loader.log.change(ChangeKind::Dropped, what)?;
                    self.loader.log.unpaid(held.clean_ups);
                }
            }
        }
        if self.kind == Kind::Together {
            for number in (0..is_new.len()).filter(|number| is_new[*number]) {
                let what = format!("{} is new, and starts now", self.name_of(number));
                self.loader.log.change(ChangeKind::Filled, what)?;
            }
        }
        Ok(())
    }

    fn load_member(&mut self, number: usize, items: Bytes<'a>, found: Match) -> Visited {
        let parts = self.parts.get(found.to).map_or(&[][..], |part| part.parts);
        let nesting = self.loader.nesting.with_parts(parts);
        let member = &mut self.members[found.to];
        let load = |reader: &mut Reader<'_, 'a>| member.any_load(reader);
        self.loader.within(items, |loader| loader.reader().nested(nesting, load))?;
        if (found.to != number || found.is_guess) && !self.is_idle(items) {
            let what = format!("part {} goes on as {}", number + 1, self.name_of(found.to));
            // In a plain function, parts are known only by their shapes, events and timers.
            let is_guess = found.is_guess || self.parts.is_empty();
            self.loader.log.remark_or_guess(ChangeKind::Moved, is_guess, || what);
        }
        Ok(())
    }
}
