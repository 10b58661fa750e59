//! Writes the blocks out as one closure:
//!
//! ```text
//! script(start, move |entry, input, spin| {
//!     let mut slot_1 = None; ..                   // what each block is handed
//!     let mut block = ENTER;
//!     'run: loop {
//!         match block {
//!             1 => { let (x, y) = take(&mut slot_1); ..; slot_9 = Some(point); block = 9; }
//!             ..
//!             9 => return Stop::Await(Fork::B1(take(&mut slot_9))),
//!             ENTER => block = match entry { .. }, // fills a slot
//!         }
//!     }
//! })
//! ```
//!
//! Each slot has a small type of its own, and the type of the whole state is named only in the last
//! arms, when all its parts are known. Named any earlier, it leaves the compiler a pile of undecided
//! bounds to look through at every step, and compile time grows with the cube of the script's length.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, Ident, Lifetime, Pat, Result, Stmt};

use super::flow::Flow;
use super::lower::split_conjunction;
use super::marker::Marker;
use super::{AwaitId, BlockId, Program};
use crate::names::{VarId, VarSet};
use crate::signature::Promise;
use crate::tokens::{hidden, tuple, visit_macro_arguments};

/// How many branches a `Fork` has.
const FORK: usize = 8;

pub(super) fn write(
    mut program: Program,
    flow: &Flow,
    promise: &Promise,
    outline: &str,
) -> Result<TokenStream> {
    let carried: VarSet = flow.live.iter().flatten().copied().collect();
    if let Some(var) = carried.iter().map(|id| &program.names.vars[*id]).find(|var| var.borrows) {
        let message = format!(
            "`{}` borrows another variable, so it cannot be kept across an `.await`; keep a clone instead",
            var.name
        );
        return Err(Error::new(var.name.span(), message));
    }
    let blocks = std::mem::take(&mut program.blocks);
    let points =
        (0..program.awaits.len()).filter(|id| flow.reachable[program.awaits[*id].resume]).collect();
    let mentioned =
        blocks.iter().map(|block| program.names.mentioned(quote!(#(#block)*))).collect();
    let typed = flow.reassigned.iter().flatten().copied().chain(deferred(&program)).collect();
    let writer = Writer { program: &program, flow, promise, points, mentioned, typed };
    Ok(program.names.restore(writer.function(blocks, outline), &carried))
}

fn deferred(program: &Program) -> impl Iterator<Item = VarId> {
    (0..program.names.vars.len()).filter(|id| program.names.vars[*id].deferred)
}

struct Writer<'a> {
    program: &'a Program,
    flow: &'a Flow,
    promise: &'a Promise,
    /// The awaits that can be reached.
    points: Vec<AwaitId>,
    /// For each block, the variables that it names.
    mentioned: Vec<VarSet>,
    /// Variables that are declared without a value somewhere, and so need their type pinned.
    typed: VarSet,
}

fn slot(block: BlockId) -> Ident {
    hidden(&format!("slot_{block}"))
}

fn type_of(id: VarId) -> Ident {
    hidden(&format!("type_{id}"))
}

fn argument(id: VarId) -> Ident {
    hidden(&format!("argument_{id}"))
}

fn run_label() -> Lifetime {
    Lifetime::new("'run", Span::mixed_site())
}

fn goto(block: BlockId, handed: TokenStream) -> TokenStream {
    let (slot, next, run) = (slot(block), hidden("block"), run_label());
    quote!({ #slot = ::core::option::Option::Some(#handed); #next = #block; continue #run; })
}

/// The length of the runs that `count` points are cut into, one for each branch of a fork.
fn run_length(count: usize) -> usize {
    std::iter::successors(Some(1), |length| Some(length * FORK))
        .find(|length| length * FORK >= count)
        .unwrap_or(1)
}

/// Wraps `inner` in the variants that lead to point `place` of `count`.
fn at_point(place: usize, count: usize, inner: TokenStream) -> TokenStream {
    if count == 1 {
        return inner;
    }
    let length = run_length(count);
    let (branch, start) = (format_ident!("B{}", place / length), place / length * length);
    let inner = at_point(place - start, length.min(count - start), inner);
    quote!(::animas::__private::Fork::#branch(#inner))
}

/// The type of a tree of `count` points, with each point left to be inferred.
fn tree_type(count: usize) -> TokenStream {
    let length = run_length(count);
    match count {
        0 => quote!(::animas::Never),
        1 => quote!(_),
        _ => {
            let branches = (0..FORK)
                .map(|branch| tree_type(count.saturating_sub(branch * length).min(length)));
            quote!(::animas::__private::Fork<#(#branches),*>)
        }
    }
}

/// Above this, a script's slots are pinned in memory: its switches cost a little more, but the time
/// to optimise it no longer grows with the square of its length.
const MOST_SLOTS_IN_REGISTERS: usize = 12;

impl Writer<'_> {
    fn function(&self, mut blocks: Vec<Vec<Stmt>>, outline: &str) -> TokenStream {
        let Program { name, items, order, .. } = self.program;
        let Promise { input, output, result, .. } = self.promise;
        let order: Vec<BlockId> =
            order.iter().copied().filter(|block| self.flow.reachable[*block]).collect();
        let code: Vec<_> = order
            .iter()
            .map(|block| self.block(*block, std::mem::take(&mut blocks[*block])))
            .collect();
        let stops: Vec<BlockId> = self.points.iter().map(|id| self.stop_block(*id)).collect();
        let stop_code = self.points.iter().map(|id| {
            let slot = slot(self.stop_block(*id));
            self.at_point(*id, quote!(::animas::__private::take(&mut #slot)))
        });
        let (end, enter, result_slot) =
            (self.end_block(), self.end_block() + 1, slot(self.end_block()));
        let (slots, types) = (
            Vec::from_iter(order.iter().chain(&stops).copied().map(slot)),
            self.typed.iter().copied().map(type_of),
        );
        let pinned = if slots.len() > MOST_SLOTS_IN_REGISTERS { &slots[..] } else { &[] };
        let [source, entry, block, now, spin] =
            ["AnimasSource", "entry", "block", "input", "spin"].map(hidden);
        let guard = Lifetime::new("'guard", Span::mixed_site());
        let (entries, tree, run) = (self.entries(), tree_type(self.points.len()), run_label());
        let (arguments, first_slot) = (self.pass(order[0]), slot(order[0]));
        let [seed, seed_type] = ["seed", "seed_type"].map(hidden);
        let start = self.at_point(0, quote!(::animas::__private::Entry::Build(#seed)));
        let captured = self
            .program
            .captured
            .iter()
            .filter(|id| order.iter().any(|block| self.mentioned[*block].contains(id)));
        let captured = captured.map(|id| {
            let (argument, value) = (argument(*id), self.kept(*id, false));
            quote!(let #argument = #value;)
        });
        let awaits = self.points.iter().map(|id| &self.program.awaits[*id]).map(|wait| {
            let text = &wait.text;
            quote_spanned!(wait.span=> (#text, ::core::line!()))
        });
        let (label, file) = (name.to_string(), quote_spanned!(name.span()=> ::core::file!()));
        quote! {
            #(#items)*
            struct #source;
            impl ::animas::__private::Source for #source {
                const NAME: &'static str = #label;
                const FILE: &'static str = #file;
                const AWAITS: &'static [(&'static str, u32)] = &[#(#awaits),*];
                const OUTLINE: &'static str = #outline;
            }
            #(#captured)*
            let (#seed, #seed_type) = (#arguments, ::animas::__private::TypeOf::unknown());
            #seed_type.is(&#seed);
            #[allow(
                non_shorthand_field_patterns, non_snake_case, path_statements, unreachable_code,
                unreachable_patterns, unused_assignments, unused_braces, unused_labels, unused_parens,
                clippy::all, clippy::pedantic
            )]
            return ::animas::__private::script::<#source, #input, #output, #result, _, _, _>(
                #start,
                move |#entry, #now, #spin| {
                    #[allow(unused_imports)]
                    use ::animas::__private::AlreadyLean as _;
                    #(let mut #slots = ::core::option::Option::None;)*
                    #(::animas::__private::pin_in_memory(&mut #pinned);)*
                    if false { #first_slot = ::core::option::Option::Some(#seed_type.conjure()); }
                    #(let #types = ::animas::__private::TypeOf::unknown();)*
                    let mut #result_slot: ::core::option::Option<#result> = ::core::option::Option::None;
                    let (mut #entry, mut #block) = (::core::option::Option::Some(#entry), #enter);
                    // In a labelled block, a `continue` that some macro hides is an error. Without
                    // one it would run this loop again, with an empty slot.
                    #run: loop { #guard: {
                        match #block {
                            #(#order => { #code })*
                            #(#stops => return ::animas::__private::Stop::Await(#stop_code),)*
                            #end => return ::animas::__private::Stop::<#tree, _>::Return(::animas::__private::take(&mut #result_slot)),
                            #enter => #block = match ::animas::__private::take::<#tree>(&mut #entry) {
                                #(#entries)*
                                _ => ::core::unreachable!(),
                            },
                            _ => ::core::unreachable!(),
                        }
                    } }
                },
            );
        }
    }

    /// The extra block that wraps an await's point in the type of the whole state.
    fn stop_block(&self, id: AwaitId) -> BlockId {
        self.flow.live.len() + id
    }

    /// The extra block that does the same for the script's result.
    fn end_block(&self) -> BlockId {
        self.stop_block(self.program.awaits.len())
    }

    fn at_point(&self, id: AwaitId, inner: TokenStream) -> TokenStream {
        let place =
            self.points.binary_search(&id).expect("code that is written out can be reached");
        at_point(place, self.points.len(), inner)
    }

    /// The match arms that turn an entry into a filled slot and a block number.
    fn entries(&self) -> Vec<TokenStream> {
        let arm = |id: AwaitId, block: BlockId, pattern: TokenStream, handed: TokenStream| {
            let (pattern, slot) =
                (self.at_point(id, quote!(::animas::__private::Entry::#pattern)), slot(block));
            quote!(#pattern => { #slot = ::core::option::Option::Some(#handed); #block })
        };
        let [seed, kept, result] = ["seed", "kept", "result"].map(hidden);
        let mut arms = Vec::new();
        for &id in &self.points {
            let wait = &self.program.awaits[id];
            arms.extend(
                wait.build.map(|build| arm(id, build, quote!(Build(#seed)), quote!(#seed))),
            );
            arms.push(arm(
                id,
                wait.resume,
                quote!(Resume(#seed, #kept, #result)),
                quote!((#seed, #kept, #result)),
            ));
        }
        arms
    }

    fn block(&self, block: BlockId, mut statements: Vec<Stmt>) -> TokenStream {
        let (names, live, slot) = (&self.program.names, &self.flow.live[block], slot(block));
        let pattern = match self.points.iter().find(|id| self.program.awaits[**id].resume == block)
        {
            Some(&id) => {
                let (seed, kept) = self.held(id);
                let seed = self.pattern(&seed, |var| live.contains(&var) && !kept.contains(&var));
                let (kept, result) =
                    (self.pattern(&kept, |_| true), names.ident(self.program.awaits[id].result));
                quote!((#seed, #kept, #result))
            }
            None => self.pattern(live, |_| true),
        };
        let captured = self.program.captured.intersection(&self.mentioned[block]).map(|id| {
            let (name, argument) = (names.ident(*id), argument(*id));
            quote!(let #name = ::core::clone::Clone::clone(&#argument);)
        });
        let pinned = live.iter().map(|id| self.pin(*id, true));
        let reassigned = self.flow.reassigned[block].iter().map(|id| {
            let (name, pin) = (names.ident(*id), self.pin(*id, false));
            quote!(let mut #name; #pin)
        });
        Markers(self).statements(&mut statements);
        quote! {
            #(#captured)*
            #[allow(unused_variables)]
            let #pattern = ::animas::__private::take(&mut #slot);
            #(#pinned)*
            #(#reassigned)*
            #(#statements)*
        }
    }

    /// Ties a variable's type in this block to its type in the others.
    fn pin(&self, id: VarId, has_value: bool) -> Option<TokenStream> {
        let (name, witness) = (self.program.names.ident(id), type_of(id));
        self.typed.contains(&id).then(|| match has_value {
            true => quote!(#witness.is(&#name);),
            false => quote!(if false { #name = #witness.conjure(); #witness.is(&#name); ::core::unreachable!() }),
        })
    }

    /// A tuple pattern over `vars`, which binds those that pass `bind`.
    fn pattern(&self, vars: &VarSet, bind: impl Fn(VarId) -> bool) -> TokenStream {
        let binding = |id: &VarId| {
            let (name, mutable) = (
                self.program.names.ident(*id),
                self.program.names.vars[*id].mutable.then(|| quote!(mut)),
            );
            if bind(*id) { quote!(#mutable #name) } else { quote!(_) }
        };
        tuple(&vars.iter().map(binding).collect::<Vec<_>>())
    }

    /// A variable, checked for what keeping it requires.
    fn kept(&self, id: VarId, saved: bool) -> TokenStream {
        let name = self.program.names.ident(id);
        let check = Ident::new(if saved { "keep_saved" } else { "keep" }, name.span());
        quote_spanned!(name.span()=> ::animas::__private::#check(#name))
    }

    /// The variables that `block` is handed, as a tuple.
    fn pass(&self, block: BlockId) -> TokenStream {
        let is_seed = self.program.awaits.iter().any(|wait| wait.build == Some(block));
        let value = |id: &VarId| match is_seed {
            true => self.kept(*id, self.program.save),
            false => self.program.names.ident(*id).into_token_stream(),
        };
        tuple(&self.flow.live[block].iter().map(value).collect::<Vec<_>>())
    }

    /// What an await holds: the variables of its seed, and those that it keeps beside them.
    fn held(&self, id: AwaitId) -> (VarSet, VarSet) {
        let wait = &self.program.awaits[id];
        let Some(build) = wait.build else {
            return (VarSet::new(), self.flow.live[wait.resume].clone());
        };
        let seed = &self.flow.live[build];
        let may_differ = |id: &&VarId| {
            !seed.contains(id)
                || (self.program.names.vars[**id].mutable && self.mentioned[build].contains(id))
        };
        (seed.clone(), self.flow.live[wait.resume].iter().filter(may_differ).copied().collect())
    }

    fn stop(&self, id: AwaitId, task: &Expr) -> TokenStream {
        let (wait, Promise { input, output, .. }) = (&self.program.awaits[id], self.promise);
        let (seeds, kept) = self.held(id);
        let seed = |var: &VarId| {
            let name = self.program.names.ident(*var);
            let is_used = wait.build.is_some_and(|build| self.mentioned[build].contains(var));
            if is_used { quote!(::core::clone::Clone::clone(&#name)) } else { quote!(#name) }
        };
        let seeds = tuple(&seeds.iter().map(seed).collect::<Vec<_>>());
        let kept = tuple(&kept.iter().map(|var| self.kept(*var, false)).collect::<Vec<_>>());
        let span = task.span();
        let mut task = quote_spanned! {span=>
            ::animas::__private::yields::<#output, _, _>(::animas::__private::reads::<#input, _, _>(
                ::animas::__private::Awaited(::animas::__private::awaitable(#task)).lean()
            ))
        };
        if self.program.save {
            task = quote_spanned!(span=> ::animas::__private::saveable(#task));
        }
        let (point, slot) = (hidden("point"), slot(wait.resume));
        let stop = goto(self.stop_block(id), quote!(#point));
        quote!({
            let #point = ::animas::__private::Point { seed: #seeds, task: #task, kept: #kept };
            ::animas::__private::link(&#point, &#slot);
            #stop
        })
    }

    fn marker(&self, marker: Marker, arguments: &[&Expr]) -> TokenStream {
        match marker {
            Marker::Goto(block) if self.flow.reachable[block] => goto(block, self.pass(block)),
            Marker::Await(id) if self.points.contains(&id) => self.stop(id, arguments[0]),
            Marker::Goto(_) | Marker::Await(_) => {
                quote!({ #(#arguments;)* ::core::unreachable!() })
            }
            Marker::Return => goto(self.end_block(), quote!(#(#arguments)*)),
            Marker::AssignIfLive(block) => {
                let is_live = self
                    .program
                    .names
                    .as_var(arguments[0])
                    .is_some_and(|id| self.flow.live[block].contains(&id));
                if is_live { quote!(#(#arguments)=*) } else { quote!({}) }
            }
        }
    }
}

/// Replaces the markers, and pins the type of each variable where it is declared.
struct Markers<'a>(&'a Writer<'a>);

impl Markers<'_> {
    /// Pins the variables that the pattern of an arm or an `if let` binds. A later test may have
    /// moved one, so this does not read them.
    fn pins(&self, pattern: &Pat) -> TokenStream {
        let pattern = if let Pat::Guard(guarded) = pattern { &*guarded.pat } else { pattern };
        let bound = self.0.program.names.mentioned(pattern);
        bound.into_iter().flat_map(|id| self.0.pin(id, false)).collect()
    }

    fn statements(&mut self, statements: &mut Vec<Stmt>) {
        for mut statement in std::mem::take(statements) {
            self.visit_stmt_mut(&mut statement);
            let mut pins = TokenStream::new();
            if let Stmt::Local(local) = &statement {
                pins.extend(
                    self.0
                        .program
                        .names
                        .mentioned(&local.pat)
                        .into_iter()
                        .flat_map(|id| self.0.pin(id, local.init.is_some())),
                );
            }
            statements.push(statement);
            statements.extend(
                (!pins.is_empty()).then(|| {
                    Stmt::Expr(Expr::Verbatim(quote!({ #pins })), Some(Default::default()))
                }),
            );
        }
    }
}

impl VisitMut for Markers<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.statements(&mut block.stmts);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        visit_mut::visit_arm_mut(self, arm);
        let (pins, body) = (self.pins(&arm.pat), &arm.body);
        if !pins.is_empty() {
            *arm.body = Expr::Verbatim(quote!({ #pins #body }));
        }
    }

    fn visit_expr_if_mut(&mut self, branch: &mut syn::ExprIf) {
        visit_mut::visit_expr_if_mut(self, branch);
        let mut tests = Vec::new();
        split_conjunction((*branch.cond).clone(), &mut tests);
        for test in tests {
            if let Expr::Let(test) = test
                && let pins = self.pins(&test.pat)
                && !pins.is_empty()
            {
                branch.then_branch.stmts.insert(0, Stmt::Expr(Expr::Verbatim(pins), None));
            }
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        visit_macro_arguments(call, |argument| self.visit_expr_mut(argument));
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Call(call) = expr
            && let Some(marker) = Marker::of(call)
        {
            *expr = Expr::Verbatim(self.0.marker(marker, &call.args.iter().collect::<Vec<_>>()));
        }
    }
}
