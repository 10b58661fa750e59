//! Follows lines that have moved into a new sub-script, or back out of one.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Resumer;
use super::loops::positions;
use super::resume::Arrival;
use super::waiting::{Running, Waiting};
use crate::kernel::description::{Block, Description};
use crate::save::encoding::Bytes;
use crate::save::outline::{Effects, Node, Outline, Path};
use crate::save::patch::matcher::Match;
use crate::save::patch::{Alignment, Order};
use crate::save::read::{Contents, Fields};
use crate::save::variables::key::{is_loop, is_plain_name};
use crate::save::{ChangeKind, SaveError, Visited};

/// The keys of the loops round a line, innermost first. Past these, a move is not followed.
const LOOP_KEYS: [&str; 8] = ["for", "for^1", "for^2", "for^3", "for^4", "for^5", "for^6", "for^7"];

/// What a script passes to the sub-script that its saved line has moved into.
pub(super) struct Handover<'a> {
    /// The save, with only the lines that the script no longer has.
    waiting: Waiting<'a>,
    /// Where the sub-script is awaited.
    outer: Path,
}

fn is_by_text(old: &Node<'_>, now: &[Node<'_>], found: Option<Match>) -> bool {
    found.is_some_and(|found| !found.is_guess || now[found.to].key.digest == old.key.digest)
}

/// `variables` with the `positions` of other loops.
fn with_loops<'a>(variables: &Fields<'a>, positions: &[Option<Bytes<'a>>]) -> Fields<'a> {
    let mut variables = variables.clone();
    variables.retain(|key| !is_loop(key));
    for (key, position) in LOOP_KEYS.iter().zip(positions.iter().rev()) {
        if let Some(position) = position {
            variables.push(key, *position);
        }
    }
    variables
}

/// The part of a save that a sub-script awaited at `call` may have taken.
fn leftovers<'a>(waiting: &Waiting<'a>, alignment: &Alignment, call: &Node<'_>) -> Waiting<'a> {
    let old = &*waiting.outline;
    let is_left = |nodes: &[Node<'a>], now: &[Node<'_>], found: &[Option<Match>], number: usize| {
        !is_by_text(&nodes[number], now, found[number])
    };
    let lines = (0..old.lines.len()).filter(|number| {
        *number == 0 || is_left(&old.lines, &alignment.now.lines, &alignment.lines, *number)
    });
    let lines = Vec::from_iter(lines);
    let backgrounds = (0..old.backgrounds.len()).filter(|number| {
        is_left(&old.backgrounds, &alignment.now.backgrounds, &alignment.backgrounds, *number)
    });
    let backgrounds = Vec::from_iter(backgrounds);
    let inside = |node: &Node<'a>| {
        let is_shared = |(own, outer): &(&_, &_)| same_block(own, outer);
        let shared = node.path.0.iter().zip(&call.path.0).take_while(is_shared).count();
        Node { path: Path(node.path.0[shared..].into()), ..node.clone() }
    };
    let outline = Outline {
        lines: lines.iter().map(|number| inside(&old.lines[*number])).collect(),
        backgrounds: backgrounds.iter().map(|number| inside(&old.backgrounds[*number])).collect(),
        body: 0,
        ..old.clone()
    };
    let renumbered = |(number, running): &(usize, Option<Running<'a>>)| {
        Some((backgrounds.binary_search(number).ok()?, running.clone()))
    };
    let positions = positions(waiting);
    let inner_loops = positions.get(call.path.for_loops().count()..).unwrap_or_default();
    let variables = with_loops(&waiting.running.variables, inner_loops);
    Waiting {
        outline: Arc::new(outline),
        line: lines.partition_point(|number| *number < waiting.line),
        running: Running { variables, task: waiting.running.task },
        backgrounds: waiting.backgrounds.iter().filter_map(renumbered).collect(),
        ..waiting.clone()
    }
}

fn same_block(a: &Block, b: &Block) -> bool {
    (a.kind, a.skeleton) == (b.kind, b.skeleton)
}

/// The save as it would be if the lines of the `inner` script had stood in place of its await.
fn inlined<'a>(outer: &Waiting<'a>, inner: &Waiting<'a>) -> Waiting<'a> {
    let call = outer.node();
    let spread = |node: &Node<'a>| Node { order: node.order << 32, ..node.clone() };
    let placed = |node: &Node<'a>| Node {
        order: call.order << 32 | node.order,
        path: match node.path.0.is_empty() || !inner.outline.is_flat {
            true => call.path.joined(&node.path),
            false => node.path.clone(),
        },
        ..node.clone()
    };
    let both = |own: &[Node<'a>], more: &[Node<'a>]| {
        Vec::from_iter(own.iter().map(spread).chain(more.iter().map(placed)))
    };
    let (own, more) = (&*outer.outline, &*inner.outline);
    let mut lines = both(&own.lines[..outer.line], &more.lines[1..]);
    lines.extend(own.lines[outer.line + 1..].iter().map(spread));
    let outline = Outline {
        lines,
        backgrounds: both(&own.backgrounds, &more.backgrounds),
        statements: both(&own.statements, &more.statements),
        body: 0,
        ..own.clone()
    };
    let mut variables = inner.running.variables.clone();
    for (key, item) in outer.running.variables.left_items() {
        if variables.get(key).is_none() {
            variables.push(key, item);
        }
    }
    let variables = with_loops(&variables, &[positions(outer), positions(inner)].concat());
    let mut backgrounds = outer.backgrounds.clone();
    for (number, running) in &inner.backgrounds {
        backgrounds.push((own.backgrounds.len() + number, running.clone()));
    }
    Waiting {
        outline: Arc::new(outline),
        line: outer.line + inner.line - 1,
        running: Running { variables, task: inner.running.task },
        backgrounds,
        ..inner.clone()
    }
}

/// How a report ends where `variables` go by their names.
fn by_name(waiting: &Waiting<'_>) -> String {
    let names = waiting.running.variables.names().filter(|key| is_plain_name(key));
    let names = Vec::from_iter(names.map(|name| format!("`{name}`")));
    if names.is_empty() { String::new() } else { format!(", with {} by name", names.join(", ")) }
}

fn align(waiting: &Waiting<'_>, script: &'static Description, effects: &dyn Effects) -> Alignment {
    Alignment::new(&waiting.outline, script, effects, Order::Counts)
}

/// Whether the saved line is among the lines that `alignment` found, and some of those by their text.
fn is_found(waiting: &Waiting<'_>, alignment: &Alignment, lines: core::ops::Range<usize>) -> bool {
    let by_text = |number: usize| {
        is_by_text(&waiting.outline.lines[number], &alignment.now.lines, alignment.lines[number])
    };
    alignment.lines[waiting.line].is_some() && lines.into_iter().any(by_text)
}

impl<'a> Resumer<'_, 'a> {
    /// Goes on where the saved line has moved to, and tells whether it has moved.
    pub(super) fn follow_move(
        &mut self,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
    ) -> Result<bool, SaveError> {
        if positions(waiting).len() > LOOP_KEYS.len() / 2 || self.outer.is_some() {
            return Ok(false);
        }
        Ok(self.follow_extraction(waiting, alignment)?
            || self.follow_inlining(waiting, alignment)?)
    }

    fn follow_extraction(
        &mut self,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
    ) -> Result<bool, SaveError> {
        let is_new = |number: &usize| {
            let mut old = waiting.outline.lines.iter().zip(&alignment.lines);
            !old.any(|(node, found)| {
                found.is_some_and(|found| found.to == *number)
                    && is_by_text(node, &alignment.now.lines, *found)
            })
        };
        let candidate = |number: usize| {
            let script = self.script.line_shape(number)?.script()?;
            let left = leftovers(waiting, alignment, &alignment.now.lines[number]);
            let inner = align(&left, script, &());
            let fits = is_found(&left, &inner, 1..left.outline.lines.len())
                && !alignment.now.lines[number].path.contradicts(&waiting.node().path);
            fits.then_some((number, script, left, inner))
        };
        let mut candidates = (1..self.description.lines.len()).filter(is_new).filter_map(candidate);
        let (Some((number, script, mut left, inner)), None) =
            (candidates.next(), candidates.next())
        else {
            return Ok(false);
        };
        left.backgrounds.retain(|(number, _)| inner.backgrounds[*number].is_some());
        let has_moved = |old: usize| {
            let digest = waiting.outline.backgrounds[old].key.digest;
            left.backgrounds
                .iter()
                .any(|(own, _)| left.outline.backgrounds[*own].key.digest == digest)
        };
        let mut staying = waiting.clone();
        staying.backgrounds.retain(|(old, _)| !has_moved(*old));

        self.enter(number, waiting, alignment, Arrival::Shared)?;
        let (was, more) = (waiting.text, by_name(waiting));
        let what = || format!("`{was}.await` has moved into `{}`{more}", script.name);
        self.loader.log.guess(ChangeKind::Moved, what);
        let outer = alignment.now.lines[number].path.clone();
        self.loader.scripts.handover = Some(Handover { waiting: left, outer });
        let line = &self.description.lines[number];
        let outcome = self.loader.within(Bytes::default(), |loader| {
            Self::visit_task(self.script, None, line, &mut loader.reader())
        });
        self.loader.scripts.handover = None;
        outcome?;
        self.list_surroundings(waiting, alignment, number, None);
        self.load_backgrounds(number, &staying, alignment)?;
        Ok(true)
    }

    /// Goes on with the lines that have moved here from the script that awaits this one.
    pub(super) fn take_over(&mut self, handover: Handover<'a>) -> Visited {
        self.outer = Some(handover.outer);
        super::clear_backgrounds(self.description, self.script);
        let alignment = align(&handover.waiting, self.description, &*self.script);
        self.resume(&handover.waiting, &alignment)
    }

    fn follow_inlining(
        &mut self,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
    ) -> Result<bool, SaveError> {
        let held = Contents::of(waiting.running.task, self.loader)?;
        let ([(name, item)], true) = (&held.scripts[..], held.is_one_script) else {
            return Ok(false);
        };
        let still_awaits_it = |found: Match| {
            let script = self.script.line_shape(found.to).and_then(|shape| shape.script());
            script.is_some_and(|script| script.name == *name || script.was.contains(name))
        };
        if alignment.lines[waiting.line].is_some_and(still_awaits_it) {
            return Ok(false);
        }
        let Some(inner) = Waiting::of_item(*item, self.loader)? else { return Ok(false) };
        if inner.line == 0 || inner.owing.is_some() || positions(&inner).len() > LOOP_KEYS.len() / 2
        {
            return Ok(false);
        }
        let whole = inlined(waiting, &inner);
        let alignment = align(&whole, self.description, &*self.script);
        let moved_lines = waiting.line..waiting.line + inner.outline.lines.len() - 1;
        let (Some(found), true) =
            (alignment.lines[whole.line], is_found(&whole, &alignment, moved_lines))
        else {
            return Ok(false);
        };
        self.go_on_at(found, &whole, &alignment)?;
        let (was, more) = (whole.text, by_name(&whole));
        let what = || format!("`{was}.await` has moved out of `{name}`{more}");
        self.loader.log.guess(ChangeKind::Moved, what);
        Ok(true)
    }
}
