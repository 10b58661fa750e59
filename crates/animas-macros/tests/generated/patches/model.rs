//! A random quest, and random edits to its structure.

use animas::Rng;

use crate::pick;

/// The number of the `say` that stands in many places.
const TWIN: u32 = 100;

/// A task with no parts. Its number is in its text and in its events.
#[derive(Clone, Copy, PartialEq)]
pub enum Leaf {
    Say,
    Tell,
    Ask,
    /// Locks, waits and unlocks, in a plain function.
    Hold,
    /// The same in a script.
    Job,
}

pub type Part = (Leaf, u32);

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Join,
    Chain,
    Priority,
    Signal,
}

#[derive(Clone)]
pub enum Task {
    Leaf { part: Part, has_timeout: bool },
    Group { kind: Group, number: u32, parts: Vec<Part>, in_function: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    If,
    Negated,
    Match,
    /// Negated by a function, which no macro can see through.
    Disguised,
}

/// The type of a variable, in the order that edits change it.
#[derive(Clone, Copy, PartialEq)]
pub enum Money {
    Narrow,
    Wide,
    /// It needs `from`.
    Text,
}

/// A variable that lives across some lines.
#[derive(Clone, Copy)]
pub struct Purse {
    pub number: u32,
    pub money: Money,
    pub is_renamed: bool,
}

#[derive(Clone)]
pub enum Line {
    Await(Task),
    Gain(u32),
    Defer(u32),
    Background(Part),
    Branch {
        flag: u32,
        spelling: Spelling,
        arms: [Vec<Line>; 2],
    },
    Twice(u32, Vec<Line>),
    Keep(Purse, Vec<Line>),
    /// A sub-script with these lines.
    Scene(u32, Vec<Line>),
}

pub struct Author {
    rng: Rng,
    numbers: u32,
    /// Whether groups may stand in plain functions.
    has_functions: bool,
    /// Whether an edit has changed a plain function so that parts of one shape took each other's
    /// places, with nothing that they were built with to tell them apart.
    pub is_unseen: bool,
}

const LASTING: &[Leaf] = &[Leaf::Say, Leaf::Hold, Leaf::Job];

impl Author {
    pub fn new(seed: u64, has_functions: bool) -> Self {
        Self { rng: Rng::new(seed), numbers: TWIN, has_functions, is_unseen: false }
    }

    fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    fn below(&mut self, end: usize) -> usize {
        self.rng.int(0..end as i32) as usize
    }

    fn part(&mut self, leaves: &[Leaf]) -> Part {
        (pick(&mut self.rng, leaves), self.number())
    }

    fn part_of(&mut self, kind: Group) -> Part {
        match kind {
            Group::Chain => self.part(&[Leaf::Say, Leaf::Say, Leaf::Tell, Leaf::Ask, Leaf::Hold]),
            _ => self.part(LASTING),
        }
    }

    fn task(&mut self) -> Task {
        let leaf = |part: Part| Task::Leaf { part, has_timeout: false };
        match self.rng.int(0..12) {
            0 | 1 => leaf((Leaf::Say, TWIN)),
            2..=4 => leaf(self.part(&[Leaf::Say])),
            5..=7 => leaf(self.part(&[Leaf::Tell])),
            8 | 9 => leaf(self.part(&[Leaf::Ask, Leaf::Hold, Leaf::Job])),
            _ => {
                let kinds = [Group::Join, Group::Chain, Group::Priority, Group::Signal];
                let kind = pick(&mut self.rng, &kinds);
                let parts = (0..self.rng.int(2..4)).map(|_| self.part_of(kind)).collect();
                let in_function = self.has_functions && self.rng.chance(0.6);
                Task::Group { kind, number: self.number(), parts, in_function }
            }
        }
    }

    fn line(&mut self, depth: u32) -> Line {
        match self.rng.int(0..16) {
            0 => Line::Gain(self.number()),
            1 => Line::Defer(self.number()),
            2 => Line::Background(self.part(LASTING)),
            3 | 4 if depth > 0 => {
                let arms = [(); 2].map(|()| self.lines(2, depth - 1));
                Line::Branch { flag: self.number(), spelling: Spelling::If, arms }
            }
            5 if depth > 0 => Line::Twice(self.number(), self.lines(2, depth - 1)),
            6 | 7 if depth > 0 => {
                let purse =
                    Purse { number: self.number(), money: Money::Narrow, is_renamed: false };
                Line::Keep(purse, self.lines(2, depth - 1))
            }
            _ => Line::Await(self.task()),
        }
    }

    pub fn lines(&mut self, most: i32, depth: u32) -> Vec<Line> {
        (0..self.rng.int(most / 2..most + 1)).map(|_| self.line(depth)).collect()
    }

    /// Makes one to three edits.
    pub fn patch(&mut self, lines: &mut Vec<Line>) {
        for _ in 0..self.rng.int(1..4) {
            if self.rng.chance(0.25) {
                self.move_anywhere(lines);
            } else {
                self.edit(lines);
            }
        }
    }

    /// Some block of the quest.
    fn block<'l>(&mut self, lines: &'l mut Vec<Line>) -> &'l mut Vec<Line> {
        let place = self.below(lines.len() + 1);
        if !matches!(lines.get(place), Some(Line::Branch { .. } | Line::Twice(..) | Line::Keep(..)))
        {
            return lines;
        }
        match &mut lines[place] {
            Line::Branch { arms, .. } => {
                let arm = self.below(2);
                self.block(&mut arms[arm])
            }
            Line::Twice(_, inner) | Line::Keep(_, inner) => self.block(inner),
            _ => unreachable!("it has lines"),
        }
    }

    fn move_anywhere(&mut self, lines: &mut Vec<Line>) {
        let from = self.block(lines);
        if from.is_empty() {
            return;
        }
        let moved = from.remove(self.below(from.len()));
        let to = self.block(lines);
        to.insert(self.below(to.len() + 1), moved);
    }

    fn edit(&mut self, lines: &mut Vec<Line>) {
        let place = self.below(lines.len() + 1);
        let choice = self.rng.int(0..10);
        match (choice, lines.get_mut(place)) {
            (0..=4, Some(Line::Branch { spelling, .. })) => {
                let all = [Spelling::If, Spelling::Negated, Spelling::Match, Spelling::Disguised];
                *spelling = pick(&mut self.rng, &all);
            }
            (5..=7, Some(Line::Branch { arms, .. })) => {
                let arm = self.below(2);
                self.edit(&mut arms[arm]);
            }
            (0, Some(Line::Keep(purse, _))) => purse.is_renamed = true,
            (1..=3, Some(Line::Keep(Purse { money, .. }, _))) => {
                *money = if *money == Money::Narrow { Money::Wide } else { Money::Text };
            }
            (4 | 5, Some(Line::Keep(_, inner))) => self.edit(inner),
            (6 | 7, Some(Line::Keep(_, inner))) if !inner.is_empty() => self.wrap(inner, 0),
            (0..=3, Some(Line::Twice(_, inner) | Line::Scene(_, inner))) => self.edit(inner),
            (4 | 5, Some(Line::Twice(_, inner) | Line::Scene(_, inner))) => {
                let inner = inner.clone();
                lines.splice(place..=place, inner);
            }
            (0..=7, Some(Line::Await(Task::Group { kind, parts, in_function, .. }))) => {
                let before = parts.clone();
                self.edit_parts(*kind, parts);
                self.is_unseen |=
                    *in_function && *kind != Group::Signal && is_unseen(*kind, &before, parts);
            }
            (0, Some(Line::Await(Task::Leaf { has_timeout, .. }))) => *has_timeout ^= true,
            (1 | 2, Some(Line::Await(Task::Leaf { .. }))) => self.reword(&mut lines[place..]),
            (3, Some(Line::Await(_))) => self.wrap(lines, place),
            (4 | 8, Some(_)) => drop(lines.remove(place)),
            (5 | 6, Some(_)) => {
                let moved = lines.remove(place);
                lines.insert(self.below(lines.len() + 1), moved);
            }
            _ => lines.insert(place, self.line(0)),
        }
    }

    /// Rewords the next few lines of dialogue.
    fn reword(&mut self, lines: &mut [Line]) {
        for line in lines.iter_mut().take(3) {
            if let Line::Await(Task::Leaf { part: (Leaf::Say, number), .. }) = line {
                *number = self.number();
            }
        }
    }

    /// Moves some lines into a new loop or a new sub-script.
    fn wrap(&mut self, lines: &mut Vec<Line>, place: usize) {
        let end = lines.len().min(place + 1 + self.below(3));
        let inner = Vec::from_iter(lines.drain(place..end));
        let number = self.number();
        let is_loop = self.rng.chance(0.3);
        lines.insert(
            place,
            if is_loop { Line::Twice(number, inner) } else { Line::Scene(number, inner) },
        );
    }

    fn edit_parts(&mut self, kind: Group, parts: &mut Vec<Part>) {
        // The last of a `priority` is its `otherwise`.
        let movable = parts.len() - usize::from(kind == Group::Priority);
        let place = self.below(movable);
        match self.rng.int(0..3) {
            0 if parts.len() > 2 => drop(parts.remove(place)),
            1 if movable > 1 => parts.swap(place, (place + 1) % movable),
            _ if parts.len() < 5 => {
                let (leaf, mut number) = self.part_of(kind);
                // A branch with an even number is never chosen, and so interrupts nothing.
                if number % 2 == 1 {
                    number = self.number();
                }
                parts.insert(self.below(movable + 1), (leaf, number));
            }
            _ => {}
        }
    }
}

/// Whether a part has come to a place that one of its shape had. Only the event of a `Hold` that is
/// built with the group can show that.
fn is_unseen(kind: Group, before: &[Part], after: &[Part]) -> bool {
    let took_a_place = |(old, new): (&Part, &Part)| {
        old.0 == new.0 && old.1 != new.1 && (kind == Group::Chain || old.0 != Leaf::Hold)
    };
    before.len() == after.len() && before.iter().zip(after).any(took_a_place)
}
