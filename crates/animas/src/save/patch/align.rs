//! Finds a saved script's lines among those of the edited script. It never guesses.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::retune::{Reading, Retunes};
use crate::kernel::description::Key;

/// The most pairs of lines that are compared as a diff would. Past it, like lines are lost.
const MAX_PAIRS: usize = 1 << 22;

/// Whether a line's place says what comes after it, as an await's does and a background task's does not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Counts,
    IsFree,
}

/// For each `old` line, the `new` one that it has become, if there is no doubt.
///
/// `same_body` says that nothing but numbers changed, or that the author's `version` vouches for it.
pub(crate) fn align(old: &[Key], new: &[Key], order: Order, same_body: bool) -> Vec<Option<usize>> {
    if old == new {
        return (0..old.len()).map(Some).collect();
    }
    let (to, doubted) = (vec![None; old.len()], vec![false; old.len()]);
    let mut pairs = Pairs { old, new, to, doubted, taken: vec![false; new.len()] };
    let label = |key: &Key| (key.label != 0).then_some((key.label, 0));
    let text = |key: &Key| Some((key.digest, 0));
    let text_in_place = |key: &Key| Some((key.digest, key.context));
    pairs.by_unique(label, label);
    // A label may also quote the text that the line had.
    pairs.by_unique(text, label);
    let labelled = pairs.to.clone();
    pairs.by_unique(text, text);
    pairs.by_unique(text_in_place, text_in_place);
    pairs.by_diff();
    pairs.doubt_numbers(&labelled);
    if order == Order::IsFree {
        let form = |key: &Key| Some((key.form, key.context));
        pairs.by_unique(form, form);
    }
    pairs.by_neighbours();
    if same_body {
        pairs.by_position();
    }
    pairs.to
}

struct Pairs<'a> {
    old: &'a [Key],
    new: &'a [Key],
    to: Vec<Option<usize>>,
    /// The old lines that could be either of two new ones.
    doubted: Vec<bool>,
    taken: Vec<bool>,
}

type Feature = fn(&Key) -> Option<(u64, u64)>;

/// Where each value of `feature` stands, or `None` if it stands twice.
fn places(keys: &[Key], feature: Feature) -> BTreeMap<(u64, u64), Option<usize>> {
    let mut places = BTreeMap::new();
    for (place, key) in keys.iter().enumerate() {
        if let Some(value) = feature(key) {
            places.entry(value).and_modify(|earlier| *earlier = None).or_insert(Some(place));
        }
    }
    places
}

impl Pairs<'_> {
    fn join(&mut self, old: usize, new: usize) {
        if self.to[old].is_none() && !self.doubted[old] && !self.taken[new] {
            self.to[old] = Some(new);
            self.taken[new] = true;
        }
    }

    /// Joins the lines that alone have some value of a feature.
    fn by_unique(&mut self, of_old: Feature, of_new: Feature) {
        let new_places = places(self.new, of_new);
        for (value, place) in places(self.old, of_old) {
            if let (Some(old), Some(&Some(new))) = (place, new_places.get(&value)) {
                self.join(old, new);
            }
        }
    }

    /// Joins like lines that every shortest diff joins.
    fn by_diff(&mut self) {
        let (rows, columns) = (self.old.len(), self.new.len());
        if rows.saturating_mul(columns) > MAX_PAIRS {
            return;
        }
        let in_place = places(self.new, |key| Some((key.digest, key.context)));
        let keeps_place = Vec::from_iter(
            self.old.iter().map(|key| in_place.contains_key(&(key.digest, key.context))),
        );
        let fits = |old: usize, new: usize| match self.to[old] {
            Some(known) => known == new,
            None => {
                let (was, is) = (self.old[old], self.new[new]);
                !self.taken[new]
                    && was.digest == is.digest
                    && (was.context == is.context || !keeps_place[old])
            }
        };
        let before = common_lengths(rows, columns, fits);
        let after =
            common_lengths(rows, columns, |old, new| fits(rows - 1 - old, columns - 1 - new));
        // The longest common run through the first `i` and `j` lines, and those from `k` and `l` on.
        let through = |(i, j): (usize, usize), (k, l): (usize, usize)| {
            before[i][j] + after[rows - k][columns - l]
        };
        let longest = before[rows][columns];
        let mut joined = Vec::new();
        for old in 0..rows {
            let can_skip = (0..=columns).any(|new| through((old, new), (old + 1, new)) == longest);
            let is_on_a_diff = |new: &usize| {
                fits(old, *new) && through((old, *new), (old + 1, new + 1)) + 1 == longest
            };
            let mut partners = (0..columns).filter(is_on_a_diff);
            if let (false, Some(only), None) = (can_skip, partners.next(), partners.next()) {
                joined.push((old, only));
            }
        }
        for (old, new) in joined {
            self.join(old, new);
        }
    }

    /// Undoes each join by text that may be two lines which only came to have the same numbers.
    fn doubt_numbers(&mut self, labelled: &[Option<usize>]) {
        let by_text = self.to.clone();
        let retunes = Retunes::new(self.old, self.new, &by_text);
        let mut staying = Vec::new();
        for old in (0..by_text.len()).filter(|old| labelled[*old].is_none()) {
            let Some(new) = by_text[old] else { continue };
            match retunes.read(old, new) {
                Reading::SameLine => continue,
                Reading::RetunedInPlace => staying.push(old),
                Reading::Unclear => self.doubted[old] = true,
            }
            (self.to[old], self.taken[new]) = (None, false);
        }
        staying.into_iter().for_each(|place| self.join(place, place));
    }

    /// Joins a line that was reworded, if it is alone between two that were not.
    fn by_neighbours(&mut self) {
        let texts = |keys: &[Key], is_joined: &dyn Fn(usize) -> bool| {
            let left = keys.iter().enumerate().filter(|(place, _)| !is_joined(*place));
            alloc::collections::BTreeSet::from_iter(left.map(|(_, key)| key.digest))
        };
        let old_left = texts(self.old, &|place| self.to[place].is_some());
        let new_left = texts(self.new, &|place| self.taken[place]);
        for old in 0..self.old.len() {
            let first = old.checked_sub(1).map_or(Some(0), |above| Some(self.to[above]? + 1));
            let end = self.to.get(old + 1).copied().unwrap_or(Some(self.new.len()));
            let Some(new) = first.filter(|first| end == Some(first + 1)) else { continue };
            let (was, is) = (self.old[old].digest, self.new[new].digest);
            // If either text is also unaccounted for on the other side, that line may have moved.
            if was == is || !(new_left.contains(&was) || old_left.contains(&is)) {
                self.join(old, new);
            }
        }
    }

    /// Joins each line to the one in its place, unless some line may have moved.
    fn by_position(&mut self) {
        let stays = |(old, new): (usize, &Option<usize>)| new.is_none_or(|new| new == old);
        if self.old.len() == self.new.len()
            && !self.doubted.contains(&true)
            && self.to.iter().enumerate().all(stays)
        {
            (0..self.old.len()).for_each(|place| self.join(place, place));
        }
    }
}

/// At `[i][j]`, how many of the first `i` old lines and the first `j` new ones can be joined in order.
fn common_lengths(
    rows: usize,
    columns: usize,
    fits: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<u32>> {
    let mut lengths = vec![vec![0; columns + 1]; rows + 1];
    for old in 0..rows {
        for new in 0..columns {
            let skipping = lengths[old][new + 1].max(lengths[old + 1][new]);
            lengths[old + 1][new + 1] = skipping.max(lengths[old][new] + u32::from(fits(old, new)));
        }
    }
    lengths
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::string::String;

    /// Aligns lines that are each one character, and shows where each old one went. The digits stand
    /// for lines that differ only in a number.
    fn aligned(old: &str, new: &str, same_body: bool) -> String {
        let key = |letter: u8| {
            let form = if letter.is_ascii_digit() { 1 } else { letter.into() };
            Key::of([letter.into(), form, 0, form, 0, 0, 0])
        };
        let keys = |text: &str| Vec::from_iter(text.bytes().map(key));
        let digit = |new: Option<usize>| new.map_or('-', |new| char::from(b'0' + new as u8));
        align(&keys(old), &keys(new), Order::Counts, same_body).into_iter().map(digit).collect()
    }

    #[test]
    fn lines_are_followed_only_where_there_is_no_doubt() {
        for (old, new, expected) in [
            ("abc", "cxab", "230"),
            ("abc", "axc", "012"),
            ("abc", "ac", "0-1"),
            ("abcd", "axyd", "0--3"),
            ("awbw", "xawbwy", "1234"),
            ("aww", "awww", "0--"),
            ("awwb", "awb", "0--2"),
            ("awbw", "bwaw", "2-0-"),
            ("awbwc", "axbcww", "0-2-3"),
        ] {
            assert_eq!(aligned(old, new, false), expected, "{old} to {new}");
        }
    }

    #[test]
    fn a_number_that_another_line_had_is_not_taken_for_that_line() {
        for (old, new, same_body, expected) in [
            ("a3b4c", "a2b3c", true, "01234"),
            ("a2b3c", "a3b4c", false, "01234"),
            ("a3b4c", "a4b3c", true, "0-2-4"),
            ("a34", "a23", true, "0--"),
            ("a3b", "a2b3", false, "0-2"),
            ("a123", "a0123", false, "0234"),
            ("a123", "a132", true, "0132"),
            ("a3b", "a23b", false, "023"),
            ("a3b4c", "b4ca3", false, "34012"),
        ] {
            assert_eq!(aligned(old, new, same_body), expected, "{old} to {new}");
        }
    }

    #[test]
    fn retuned_lines_keep_their_places_unless_one_has_moved() {
        assert_eq!(aligned("abcd", "axyd", true), "0123");
        assert_eq!(aligned("abc", "xab", true), "12-");
    }
}
