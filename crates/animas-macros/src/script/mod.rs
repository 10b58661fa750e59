//! `#[script]`, in seven stages:
//!
//! 1. [`cfg`] applies the `#[cfg(..)]`s.
//! 2. [`check`] refuses what cannot work, and describes each `.await`.
//! 3. [`crate::names`] works out which variable each name means.
//! 4. [`lower`] cuts the body into blocks at each `.await`, joined by [`marker`]s.
//! 5. [`flow`] finds which blocks can be reached and which variables each one needs.
//! 6. [`lifetimes`] finds the values that the cuts would end sooner than Rust does.
//! 7. [`write`] writes the blocks out as one closure for `animas::__private::script`.

mod cfg;
mod check;
mod flow;
mod layout;
mod lifetimes;
mod lower;
mod marker;
mod notes;
mod program;
mod questions;
mod wrappers;
mod write;

use std::collections::BTreeMap;

use syn::visit_mut::VisitMut;
use syn::{FnArg, ItemFn, Result};

use crate::names::{Names, Resolver};
use crate::signature::{Expansion, Promise};
use program::Program;

pub fn expand(original: &ItemFn, promise: &Promise) -> Result<Expansion> {
    let mut function = original.clone();
    check::mark_backgrounds(&mut function.block)?;
    if let Err(condition) = cfg::apply(&mut function, &promise.options.cfg_answers) {
        return Ok(Expansion::Ask(condition));
    }
    let (written, layout) = check::check(&mut function.block)?;
    let mut program = resolve(&mut function, promise.save)?;
    program.layout = layout;
    lower::lower(&mut program, *function.block, written)?;
    let flow = flow::analyse(&mut program);
    let lifetimes = lifetimes::analyse(&program, &flow);
    write::write(program, &flow, &lifetimes, promise, original).map(Expansion::Body)
}

/// Resolves the names in `function`, and gives a program with no blocks yet.
fn resolve(function: &mut ItemFn, save: bool) -> Result<Program> {
    let mut names = Names::default();
    let mut resolver = Resolver::new(&mut names);
    let mut parameters = Vec::new();
    let mut first_local = 0;
    for input in &function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            let mut typed = typed.clone();
            first_local = resolver.declare_parameter(&mut typed.pat).end;
            parameters.push(typed);
        }
    }
    resolver.statements(&mut function.block);

    let mut collector = notes::Collector { names: &names, notes: BTreeMap::new(), error: None };
    for parameter in &mut parameters {
        collector.collect(&mut parameter.attrs, &names.mentioned(&parameter.pat));
    }
    collector.visit_block_mut(&mut function.block);
    let notes = collector.error.map_or(Ok(collector.notes), Err)?;
    Ok(Program {
        signature: function.sig.clone(),
        captured: (0..first_local).filter(|id| !names.vars[*id].mutable).collect(),
        names,
        parameters: parameters.into_iter().map(|typed| *typed.pat).collect(),
        first_local,
        save,
        notes,
        layout: layout::Layout::default(),
        items: Vec::new(),
        blocks: Vec::new(),
        sequence: Vec::new(),
        awaits: Vec::new(),
        backgrounds: Vec::new(),
        keys: BTreeMap::new(),
        cursors: BTreeMap::new(),
        cursor_texts: BTreeMap::new(),
        chains: BTreeMap::new(),
        loop_patterns: BTreeMap::new(),
        compounds: Vec::new(),
        temporaries: Vec::new(),
        tries: false,
        own_call: None,
    })
}
