//! The events that wait for a script's next step.

use std::any::TypeId;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use animas::__intercept::{Intercepted, Interceptor};
use animas::{Archive, At, SaveError, SignalFn, Tick, Visitor};

use super::letter::{Bundled, Letter};
use crate::program::{Erased, Program};
use crate::role::Out;
use crate::save::Relink;
use crate::{Role, Script};

/// What a script asks through its tick: whether an event of this type has come.
pub(crate) struct Wanted {
    pub id: TypeId,
    pub name: &'static str,
    pub letter: Option<Letter>,
}

/// One script's letters, by the names of their types.
#[derive(Clone, Default)]
pub(crate) struct Mailbox(BTreeMap<Cow<'static, str>, Slot>);

#[derive(Clone, Default)]
struct Slot {
    /// Whether they outlast the step.
    is_queue: bool,
    letters: VecDeque<Letter>,
}

impl Mailbox {
    pub(crate) fn add(&mut self, name: Cow<'static, str>, is_queue: bool, letter: Letter) {
        let slot = self.0.entry(name).or_default();
        slot.is_queue = is_queue;
        slot.letters.push_back(letter);
    }

    /// What a save holds of it, unless it is empty.
    pub(crate) fn bundled(&self) -> Result<Option<Vec<Bundled>>, SaveError> {
        let mut bundles = Vec::new();
        for (name, Slot { is_queue, letters }) in &self.0 {
            let letters = letters.iter().map(Letter::packed).collect::<Result<_, _>>()?;
            bundles.push(Bundled { name: name.to_string(), is_queue: *is_queue, letters });
        }
        Ok(Some(bundles).filter(|bundles| !bundles.is_empty()))
    }

    pub(crate) fn add_bundle(&mut self, Bundled { name, is_queue, letters }: Bundled) {
        for letter in letters {
            self.add(name.clone().into(), is_queue, letter.into());
        }
    }
}

impl<R: Role> Script<R> {
    /// Its mailbox, unless it has ended.
    pub(crate) fn mailbox(&mut self) -> Option<&mut Mailbox> {
        let mut program = self.program.take()?;
        if program.0.mailbox().is_none() {
            program = Program(Box::new(WithMailbox { program, mailbox: Mailbox::default() }));
        }
        self.program.insert(program).0.mailbox_mut()
    }
}

/// A program is wrapped in this when its first letter comes, so that other scripts pay nothing.
struct WithMailbox<R: Role> {
    program: Program<R>,
    mailbox: Mailbox,
}

/// Hands out letters during a step, and passes on all else.
struct Counter<'a> {
    mailbox: RefCell<&'a mut Mailbox>,
    outer: Tick<'a>,
}

impl Interceptor for Counter<'_> {
    fn take(&self, mut event: Intercepted<'_>) {
        if let Some(wanted) = event.question::<Wanted>()
            && let Some(slot) = self.mailbox.borrow_mut().0.get_mut(wanted.name)
            && let Some(letter) = slot.letters.pop_front()
        {
            wanted.letter = Some(letter);
        } else {
            event.pass_on(self.outer);
        }
    }
}

impl<R: Role> Erased<R> for WithMailbox<R> {
    fn step(&mut self, tick: Tick<'_>, input: At<'_, R::In>) -> Out<R> {
        let counter = Counter { mailbox: RefCell::new(&mut self.mailbox), outer: tick };
        let status = self.program.step(counter.intercept(tick), input);
        self.mailbox.0.retain(|_, slot| slot.is_queue && !slot.letters.is_empty());
        status
    }

    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.program.visit_parts(visitor);
    }

    fn duplicate(&self) -> Program<R> {
        Program(Box::new(Self { program: self.program.clone(), mailbox: self.mailbox.clone() }))
    }

    fn record(&self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        self.program.0.record(archive)
    }

    fn relinker(&self) -> Option<Relink<R>> {
        self.program.0.relinker()
    }

    fn mailbox(&self) -> Option<&Mailbox> {
        Some(&self.mailbox)
    }

    fn mailbox_mut(&mut self) -> Option<&mut Mailbox> {
        Some(&mut self.mailbox)
    }
}
