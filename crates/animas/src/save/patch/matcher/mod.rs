//! The one matcher: finds saved lines, background tasks, sites or parts among the edited ones.
//!
//! It tries these in turn, each on what is still unmatched:
//!
//! 1. the author's labels;
//! 2. the same text, unless that has gone to [another branch](branches);
//! 3. among like lines of one branch, the same pattern, or the same neighbours;
//! 4. [other wording](gaps) in the same branch between the same neighbours, which is a guess;
//! 5. for a line that has been copied, the copy that still follows the same line, which is a guess too.

mod branches;
mod diff;
mod gaps;
mod retune;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

pub(crate) use branches::KnownTests;
use gaps::Gap;
use retune::{Reading, Retunes};

use crate::kernel::description::Key;
use crate::save::outline::Node;

/// Whether a node's place says what comes after it, as an await's does and a site's does not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Counts,
    IsFree,
}

pub(crate) struct Rules {
    pub order: Order,
    /// Nothing but numbers changed, or the author's `version` vouches for it.
    pub same_body: bool,
    /// The old and new nodes that labels join.
    pub labelled: Vec<(usize, usize)>,
    /// The branches that the old script had.
    pub known: KnownTests,
}

impl Rules {
    pub(crate) fn new(order: Order) -> Self {
        Self { order, same_body: false, labelled: Vec::new(), known: KnownTests::default() }
    }
}

/// What an old node has become.
#[derive(Clone, Copy)]
pub(crate) struct Match {
    pub to: usize,
    pub is_guess: bool,
}

/// For each `old` node, the `new` one that it has become, if no other could be it.
pub(crate) fn match_up(old: &[Node<'_>], new: &[Node<'_>], rules: &Rules) -> Vec<Option<Match>> {
    let is_same = |(old, new): (&Node<'_>, &Node<'_>)| old.key == new.key && old.path == new.path;
    if old.len() == new.len() && old.iter().zip(new).all(is_same) {
        return (0..old.len()).map(|to| Some(Match { to, is_guess: false })).collect();
    }
    let mut pairs = Pairs::new(old, new, rules);
    for &(old, new) in &rules.labelled {
        pairs.to[old] = Some(new);
        pairs.taken[new] = true;
    }
    let labelled = pairs.to.clone();
    pairs.by_unique(|key, _| [key.digest, 0, 0]);
    pairs.follow_reworded_branches();
    pairs.by_unique(|key, branch| [key.digest, branch, key.context]);
    pairs.by_diff();
    pairs.by_unedited_branch();
    pairs.doubt_numbers(&labelled);
    if rules.order == Order::IsFree {
        pairs.by_unique(|key, branch| [key.form, branch, key.context]);
    }
    pairs.by_gaps(Gap::Narrow);
    if rules.same_body {
        pairs.by_position();
    }
    if rules.order == Order::Counts {
        pairs.by_gaps(Gap::AcrossEffects);
        pairs.by_line_above();
    }
    let judged = |(old, to): (usize, &Option<usize>)| {
        to.map(|to| Match { to, is_guess: labelled[old].is_none() && !pairs.is_certain(old, to) })
    };
    pairs.to.iter().enumerate().map(judged).collect()
}

struct Pairs<'p, 'a> {
    old: &'p [Node<'a>],
    new: &'p [Node<'a>],
    rules: &'p Rules,
    /// The branch of each old node, under its new wording where that is known.
    old_branch: Vec<u64>,
    new_branch: Vec<u64>,
    to: Vec<Option<usize>>,
    /// The old nodes that could be either of two new ones.
    doubted: Vec<bool>,
    taken: Vec<bool>,
}

/// Something to compare nodes by, made from the key and the branch.
type Feature = fn(&Key, u64) -> [u64; 3];

/// Where each value of `feature` stands, or `None` if it stands twice.
fn places(
    nodes: &[Node<'_>],
    branches: &[u64],
    feature: Feature,
) -> BTreeMap<[u64; 3], Option<usize>> {
    let mut places = BTreeMap::new();
    for (place, (node, branch)) in nodes.iter().zip(branches).enumerate() {
        let entry = places.entry(feature(&node.key, *branch));
        entry.and_modify(|earlier| *earlier = None).or_insert(Some(place));
    }
    places
}

impl<'p, 'a> Pairs<'p, 'a> {
    fn new(old: &'p [Node<'a>], new: &'p [Node<'a>], rules: &'p Rules) -> Self {
        Self {
            old,
            new,
            rules,
            old_branch: old.iter().map(|node| node.path.branch()).collect(),
            new_branch: new.iter().map(|node| node.path.branch()).collect(),
            to: vec![None; old.len()],
            doubted: vec![false; old.len()],
            taken: vec![false; new.len()],
        }
    }

    fn is_open(&self, old: usize) -> bool {
        self.to[old].is_none() && !self.doubted[old]
    }

    fn join(&mut self, old: usize, new: usize) {
        if self.is_open(old) && !self.taken[new] {
            self.to[old] = Some(new);
            self.taken[new] = true;
        }
    }

    /// Joins the nodes that alone have some value of a feature.
    fn by_unique(&mut self, feature: Feature) {
        let new_places = places(self.new, &self.new_branch, feature);
        for (value, place) in places(self.old, &self.old_branch, feature) {
            if let (Some(old), Some(&Some(new))) = (place, new_places.get(&value))
                && !self.changes_branch(old, new)
            {
                self.join(old, new);
            }
        }
    }

    /// Joins like nodes of one branch that every shortest diff joins.
    fn by_diff(&mut self) {
        let in_place = |node: &Node<'_>| (node.key.digest, node.key.context);
        let kept_in_place = BTreeSet::from_iter(self.new.iter().map(in_place));
        let fits = |old: usize, new: usize| match self.to[old] {
            Some(known) => known == new,
            None => {
                let (was, is) = (&self.old[old], &self.new[new]);
                !self.taken[new]
                    && was.key.digest == is.key.digest
                    && self.old_branch[old] == self.new_branch[new]
                    && (was.key.context == is.key.context
                        || !kept_in_place.contains(&in_place(was)))
            }
        };
        for (old, new) in diff::certain_pairs(self.old.len(), self.new.len(), fits) {
            self.join(old, new);
        }
    }

    /// Joins the like nodes of a branch that has moved whole, which a diff does not follow.
    fn by_unedited_branch(&mut self) {
        let members = |branches: &[u64], branch: u64| {
            Vec::from_iter((0..branches.len()).filter(|place| branches[*place] == branch))
        };
        for branch in BTreeSet::from_iter(self.old_branch.iter().copied()) {
            let olds = members(&self.old_branch, branch);
            let news = members(&self.new_branch, branch);
            let agrees = |(old, new): (&usize, &usize)| {
                self.old[*old].key.digest == self.new[*new].key.digest
                    && self.to[*old].is_none_or(|known| known == *new)
            };
            if branch != 0 && olds.len() == news.len() && olds.iter().zip(&news).all(agrees) {
                for (old, new) in olds.into_iter().zip(news) {
                    self.join(old, new);
                }
            }
        }
    }

    /// Undoes each join by text that may be two nodes which only came to have the same numbers.
    fn doubt_numbers(&mut self, labelled: &[Option<usize>]) {
        let by_text = self.to.clone();
        let keys = |nodes: &[Node<'_>], branches: &[u64]| {
            // Only a branch's own wording tells whether a line has left its place.
            let key = |(node, branch): (&Node<'_>, &u64)| match *branch {
                0 => node.key,
                context => Key { context, ..node.key },
            };
            Vec::from_iter(nodes.iter().zip(branches).map(key))
        };
        let old_keys = keys(self.old, &self.old_branch);
        let new_keys = keys(self.new, &self.new_branch);
        let retunes = Retunes::new(&old_keys, &new_keys, &by_text);
        let mut staying = Vec::new();
        for old in (0..by_text.len()).filter(|old| labelled[*old].is_none()) {
            let Some(new) = by_text[old] else { continue };
            match retunes.read(old, new) {
                Reading::SameLine => continue,
                Reading::RetunedInPlace => staying.push(old),
                Reading::Unclear => self.doubted[old] = true,
            }
            self.to[old] = None;
            self.taken[new] = false;
        }
        for place in staying {
            self.join(place, place);
        }
    }

    /// Joins a node that had no twin to the one of its copies that has kept the node above it.
    fn by_line_above(&mut self) {
        let feature: Feature = |key, branch| [key.digest, branch, key.context];
        for (value, place) in places(self.old, &self.old_branch, feature) {
            let Some(old) = place else { continue };
            let Some(above) = old.checked_sub(1).and_then(|above| self.to[above]) else { continue };
            let new = above + 1;
            let is_copy = |node: &Node<'_>| feature(&node.key, self.new_branch[new]) == value;
            if self.new.get(new).is_some_and(is_copy) {
                self.join(old, new);
            }
        }
    }

    /// Joins each node to the one in its place, unless some node may have moved.
    fn by_position(&mut self) {
        let stays = |(old, new): (usize, &Option<usize>)| new.is_none_or(|new| new == old);
        if self.old.len() == self.new.len()
            && !self.doubted.contains(&true)
            && self.to.iter().enumerate().all(stays)
        {
            for place in 0..self.old.len() {
                self.join(place, place);
            }
        }
    }

    /// Whether the two have the same text under the same conditions, and as many twins there.
    fn is_certain(&self, old: usize, new: usize) -> bool {
        let identity = |node: &Node<'_>| (node.key.digest, node.path.branch());
        let wanted = identity(&self.old[old]);
        let twins =
            |nodes: &[Node<'_>]| nodes.iter().filter(|node| identity(node) == wanted).count();
        identity(&self.new[new]) == wanted && twins(self.old) == twins(self.new)
    }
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
            Node::of(Key::of([letter.into(), form, form, form, 0, 0, 0, 0]))
        };
        let keys = |text: &str| Vec::from_iter(text.bytes().map(key));
        let digit = |new: Option<Match>| new.map_or('-', |new| char::from(b'0' + new.to as u8));
        let rules = Rules { same_body, ..Rules::new(Order::Counts) };
        match_up(&keys(old), &keys(new), &rules).into_iter().map(digit).collect()
    }

    #[test]
    fn a_line_is_followed_only_where_no_other_could_be_it() {
        for (old, new, expected) in [
            ("abc", "cxab", "230"),
            ("abc", "axc", "012"),
            ("abc", "ac", "0-1"),
            ("abcd", "axyd", "0--3"),
            ("a12d", "a34d", "0123"),
            ("a12d", "a345d", "0--4"),
            ("awbw", "xawbwy", "1234"),
            ("awb", "awxwb", "014"),
            ("awb", "axwywb", "0-5"),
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
            ("a12040", "a23151", true, "0---4-"),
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
