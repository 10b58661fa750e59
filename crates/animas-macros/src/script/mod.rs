//! `#[script]`, in five stages:
//!
//! 1. [`check`] refuses what cannot work, and labels each `.await` with its text.
//! 2. [`crate::names`] gives every variable a unique name.
//! 3. [`lower`] cuts the body into blocks at each `.await`, joined by [`marker`]s.
//! 4. [`flow`] finds which blocks can be reached and which variables each one needs.
//! 5. [`write`] writes the blocks out as one closure for `animas::__private::script`.

mod check;
mod flow;
mod hoist;
mod jumps;
mod lower;
mod marker;
mod write;

use proc_macro2::TokenStream;
use syn::visit_mut::VisitMut;
use syn::{FnArg, Ident, ItemFn, Pat, Result, Stmt};

use crate::names::{Names, Resolver, VarId, VarSet};
use crate::signature::Promise;

type BlockId = usize;
type AwaitId = usize;

/// A script as blocks of code with no `.await` in them.
struct Program {
    name: Ident,
    names: Names,
    /// The function's parameters, renamed.
    parameters: Vec<Pat>,
    /// The variables that the parameters bind are numbered below this.
    first_local: VarId,
    /// Arguments that never change. They stay in the closure instead of passing from block to block.
    captured: VarSet,
    save: bool,
    /// `use`, `const` and other items, lifted out of the body.
    items: Vec<syn::Item>,
    blocks: Vec<Vec<Stmt>>,
    /// The blocks in source order, so that types are inferred as they would be in the original.
    order: Vec<BlockId>,
    /// The script's start, then each `.await`.
    awaits: Vec<Await>,
}

struct Await {
    text: String,
    /// Where the `await` keyword is.
    span: proc_macro2::Span,
    /// The block that only evaluates the awaited expression, if a load needs to enter there.
    build: Option<BlockId>,
    resume: BlockId,
    result: VarId,
}

pub fn expand(function: &ItemFn, promise: &Promise) -> Result<TokenStream> {
    let mut body = (*function.block).clone();
    check::check(&mut body)?;

    let mut names = Names::default();
    let mut resolver = Resolver::new(&mut names);
    let mut parameters = Vec::new();
    for input in &function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            let mut pattern = (*typed.pat).clone();
            resolver.declare(&mut pattern);
            parameters.push(pattern);
        }
    }
    let first_local = resolver.declare(&mut syn::parse_quote!(_)).end;
    body.stmts.iter_mut().for_each(|statement| resolver.visit_stmt_mut(statement));

    let mut program = Program {
        name: function.sig.ident.clone(),
        captured: (0..first_local).filter(|id| !names.vars[*id].mutable).collect(),
        names,
        parameters,
        first_local,
        save: promise.save,
        items: Vec::new(),
        blocks: Vec::new(),
        order: Vec::new(),
        awaits: Vec::new(),
    };
    lower::lower(&mut program, body)?;
    let flow = flow::analyse(&mut program);
    // Saved arguments are stored in order of declaration, which the body does not show.
    let saved = (0..first_local).filter(|id| !program.captured.contains(id));
    let outline = promise.outline(|| {
        saved.fold(crate::outline::outline(&function.block), |outline, id| {
            format!("{outline} {}", program.names.vars[id].name)
        })
    });
    write::write(program, &flow, promise, &outline)
}
