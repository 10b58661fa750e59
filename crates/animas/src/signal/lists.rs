//! Lists of signal functions that run side by side. Their outputs are vectors, so each step
//! allocates; a [`Crowd`](crate::Crowd) does not.

use alloc::vec::Vec;

use crate::adapters::Frozen;
use crate::{At, Runner, SignalFn, Tick, Visitor};

/// Runs all of `members` on the same input, and lists their outputs. Each step allocates the list.
///
/// ```
/// # use animas::prelude::*;
/// let sf = parallel([previous(0), previous(9)]);
/// assert_eq!(trace(sf, [1, 2]), [[0, 9], [1, 1]]);
/// ```
#[doc(alias = "parB")]
pub fn parallel<S: SignalFn>(members: impl IntoIterator<Item = S>) -> Parallel<S> {
    Parallel { members: members.into_iter().collect() }
}

adapter! {
    /// See [`parallel`].
    pub struct Parallel<S> { part members: Vec<S> }
}

impl<S: SignalFn> SignalFn for Parallel<S> {
    type In = S::In;
    type Out = Vec<S::Out>;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> Vec<S::Out> {
        self.members.iter_mut().map(|member| member.step(tick, input.clone())).collect()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        for part in &mut self.members {
            part.visit_parts(visitor);
        }
    }
}

/// Hands each of `members` its own item of the input list, and lists their outputs.
/// Each step allocates the list. Spare inputs are ignored.
///
/// # Panics
///
/// When stepped with fewer inputs than members.
///
/// ```
/// # use animas::prelude::*;
/// let sf = zipped([previous(0), previous(9)]);
/// assert_eq!(trace(sf, [vec![1, 2], vec![3, 4]]), [[0, 9], [1, 2]]);
/// ```
#[doc(alias("parZ", "par"))]
pub fn zipped<S: SignalFn>(members: impl IntoIterator<Item = S>) -> Zipped<S> {
    Zipped { members: members.into_iter().collect() }
}

adapter! {
    /// See [`zipped`].
    pub struct Zipped<S> { part members: Vec<S> }
}

impl<T: Clone, S: SignalFn<In = T>> SignalFn for Zipped<S> {
    type In = Vec<T>;
    type Out = Vec<S::Out>;

    fn step(&mut self, tick: Tick<'_>, inputs: Vec<T>) -> Vec<S::Out> {
        let members = self.members.len();
        let given = inputs.len();
        assert!(given >= members, "zipped: {members} members were given {given} inputs");
        step_zipped(&mut self.members, tick, inputs)
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        for part in &mut self.members {
            part.visit_parts(visitor);
        }
    }
}

fn step_zipped<T: Clone, S: SignalFn<In = T>>(
    members: &mut [S],
    tick: Tick<'_>,
    inputs: Vec<T>,
) -> Vec<S::Out> {
    members.iter_mut().zip(inputs).map(|(member, input)| member.step(tick, input)).collect()
}

/// Runs one copy of `sf` for each item of the input list. Copies start as the list grows, and are
/// dropped from the end as it shrinks. Each step allocates the output list.
///
/// ```
/// # use animas::prelude::*;
/// let outputs = trace(replicated(previous(0)), [vec![1], vec![2, 7], vec![3, 8]]);
/// assert_eq!(outputs, [vec![0], vec![1, 0], vec![2, 7]]);
/// ```
#[doc(alias = "parC")]
pub fn replicated<S: SignalFn>(sf: S) -> Replicated<S> {
    Replicated { fresh: Runner::new(sf), copies: Vec::new() }
}

adapter! {
    custom_save
    /// See [`replicated`].
    pub struct Replicated<S> { fresh: Runner<S>, copies: Vec<Runner<S>> }
}

impl<T: Clone, S: SignalFn<In = T>> SignalFn for Replicated<S> {
    type In = Vec<T>;
    type Out = Vec<S::Out>;

    fn step(&mut self, tick: Tick<'_>, inputs: Vec<T>) -> Vec<S::Out> {
        for dropped in self.copies.iter_mut().skip(inputs.len()) {
            dropped.cancel(tick);
        }
        self.copies.resize_with(inputs.len(), || self.fresh.clone());
        step_zipped(&mut self.copies, tick, inputs)
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        for part in &mut self.copies {
            part.visit_parts(visitor);
        }
    }
}

impl<S> Frozen<Parallel<S>> {
    /// Takes the list apart, so that a successor can keep some members and add others.
    pub fn into_members(self) -> Vec<Frozen<S>> {
        let (list, owed) = self.into_parts();
        list.members.into_iter().map(|member| Frozen::new(member, owed)).collect()
    }
}

impl<S> Frozen<Zipped<S>> {
    /// Takes the list apart, so that a successor can keep some members and add others.
    pub fn into_members(self) -> Vec<Frozen<S>> {
        let (Zipped { members }, owed) = self.into_parts();
        Frozen::new(Parallel { members }, owed).into_members()
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::Replicated;
    use crate::{Save, Shape};

    impl<S: Save> Save for Replicated<S> {
        const SHAPE: Shape = Shape::part("Replicated").with(S::SHAPE);

        save_fields! {
            in Some("Replicated");
            record(self, archive) {
                archive.template(&self.fresh)?;
                archive.write(&self.copies.len())?;
                self.copies.iter().try_for_each(|copy| archive.record(copy))
            }
            load {
                archive.template(&mut self.fresh)?;
                self.copies.clear();
                for _ in 0..archive.count()? {
                    let mut copy = self.fresh.clone();
                    archive.load(&mut copy)?;
                    self.copies.push(copy);
                }
                Ok(())
            }
        }
    }
}
