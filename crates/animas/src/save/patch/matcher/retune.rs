//! Tells a line that has moved from one that was retuned to another line's numbers.
//!
//! When waits of 3 and 4 seconds become 2 and 3, the text `wait(secs(3.0))` is still there, on the
//! wrong line. So a match by text counts only if no line of the same form fits the old place better.

use alloc::vec;
use alloc::vec::Vec;

use crate::kernel::description::Key;

/// What it means that an old line's text is on a new line.
pub(super) enum Reading {
    SameLine,
    /// The old line is still at its index, with other numbers.
    RetunedInPlace,
    Unclear,
}

pub(super) struct Retunes<'a> {
    old: &'a [Key],
    new: &'a [Key],
    /// For each old line, the new one with its text.
    to: &'a [Option<usize>],
    from: Vec<Option<usize>>,
    /// Whether the two lists differ in numbers alone.
    same_forms: bool,
}

/// The lines above and below the one at `place`.
fn neighbours(keys: &[Key], place: usize) -> [Option<&Key>; 2] {
    [place.checked_sub(1).map(|above| &keys[above]), keys.get(place + 1)]
}

impl<'a> Retunes<'a> {
    pub(super) fn new(old: &'a [Key], new: &'a [Key], to: &'a [Option<usize>]) -> Self {
        let mut from = vec![None; new.len()];
        for (old, new) in to.iter().enumerate() {
            new.iter().for_each(|new| from[*new] = Some(old));
        }
        let same_forms = old.iter().map(|key| key.form).eq(new.iter().map(|key| key.form));
        Self { old, new, to, from, same_forms }
    }

    pub(super) fn read(&self, old: usize, new: usize) -> Reading {
        if self.same_forms && !self.trades_places(old) {
            let stays = self.fits_better(old, old, new);
            return if stays { Reading::RetunedInPlace } else { Reading::Unclear };
        }
        let has_rival = (0..self.new.len()).any(|rival| self.fits_better(old, rival, new));
        if has_rival { Reading::Unclear } else { Reading::SameLine }
    }

    /// Whether the text of `old` is at its own index, or in a ring of texts that have changed places.
    fn trades_places(&self, old: usize) -> bool {
        let onward = core::iter::successors(self.to[old], |place| self.to[*place]);
        onward.take(self.old.len()).any(|place| place == old)
    }

    /// Whether `rival` is `old` with other numbers in its old surroundings, which `by_text` has left.
    fn fits_better(&self, old: usize, rival: usize, by_text: usize) -> bool {
        let (was, is) = (self.old[old], self.new[rival]);
        if is.form != was.form || is.digest == was.digest || is.context != was.context {
            return false;
        }
        if self.new[by_text].context != was.context {
            return self.from[rival].is_none_or(|owner| self.old[owner].context != is.context);
        }
        let sides =
            |new: usize| neighbours(self.old, old).into_iter().zip(neighbours(self.new, new));
        let is_landmark = |side: (Option<&Key>, Option<&Key>)| match side {
            (Some(before), Some(now)) => before.form == now.form && now.form != was.form,
            (before, now) => before == now,
        };
        let is_kept = |(before, now): (Option<&Key>, Option<&Key>)| {
            is_landmark((before, now)) || before.map(|key| key.digest) == now.map(|key| key.digest)
        };
        sides(rival).all(is_landmark) && !sides(by_text).any(is_kept)
    }
}
