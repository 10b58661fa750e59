//! Writes the blocks out as one closure:
//!
//! ```text
//! script(start, backgrounds, move |entry, input, switches, backgrounds, tick| {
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

mod block;
mod description;
mod exits;
mod forks;
mod markers;
mod questions;
mod slots;
mod views;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, Ident, ItemFn, Lifetime, Result};

use super::flow::Flow;
use super::lifetimes::Lifetimes;
use super::program::{AwaitId, BlockId, Program};
use crate::names::{Usage, Value, Var, VarId, VarSet};
use crate::signature::Promise;
use crate::tokens::{hidden, pairs};
use forks::Node;
use questions::Questions;

pub(super) fn write(
    program: Program,
    flow: &Flow,
    lifetimes: &Lifetimes,
    promise: &Promise,
    original: &ItemFn,
) -> Result<TokenStream> {
    let writer = Writer::new(&program, flow, lifetimes, promise);
    writer.refuse_kept_borrows()?;
    Ok(program.names.restore(writer.function(original)?))
}

struct Writer<'a> {
    program: &'a Program,
    flow: &'a Flow,
    lifetimes: &'a Lifetimes,
    promise: &'a Promise,
    /// The blocks that can be reached, in source order.
    sequence: Vec<BlockId>,
    /// The awaits that can be reached.
    points: Vec<AwaitId>,
    /// The forks of the tree of points, but for its root.
    forks: Vec<Node>,
    /// For each block, how it uses variables.
    usages: Vec<Vec<(VarId, Usage)>>,
    /// The variables that pass from one block to another.
    carried: VarSet,
    /// Variables that are declared without a value somewhere, and so need their type pinned.
    typed: VarSet,
    /// Variables whose type there is a question about.
    asked_about: VarSet,
    /// The variables that a watcher is shown, in order.
    shown: Vec<VarId>,
}

fn numbered(kind: &str, number: usize) -> Ident {
    hidden(&format!("{kind}_{number}"))
}

fn run_label() -> Lifetime {
    Lifetime::new("'run", Span::mixed_site())
}

impl<'a> Writer<'a> {
    fn new(
        program: &'a Program,
        flow: &'a Flow,
        lifetimes: &'a Lifetimes,
        promise: &'a Promise,
    ) -> Self {
        let vars = &program.names.vars;
        let usages = program.blocks.iter().map(|block| {
            let statements = &block.statements;
            program.names.usages(quote!(#(#statements)*))
        });
        let deferred = (0..vars.len()).filter(|id| vars[*id].value == Value::Deferred);
        let is_reached = |id: &AwaitId| flow.reachable[program.awaits[*id].resume];
        let mut writer = Self {
            program,
            flow,
            lifetimes,
            promise,
            sequence: program
                .sequence
                .iter()
                .copied()
                .filter(|block| flow.reachable[*block])
                .collect(),
            points: (0..program.awaits.len()).filter(is_reached).collect(),
            forks: Vec::new(),
            usages: usages.collect(),
            carried: flow.live.iter().chain(&lifetimes.prolonged).flatten().copied().collect(),
            typed: flow.reassigned.iter().flatten().copied().chain(deferred).collect(),
            asked_about: VarSet::new(),
            shown: Vec::new(),
        };
        let mentioned: VarSet = writer
            .sequence
            .iter()
            .flat_map(|block| &writer.usages[*block])
            .map(|(id, _)| *id)
            .collect();
        writer.typed.retain(|id| mentioned.contains(id));
        writer.forks = writer.tree().forks_below();
        writer.asked_about = writer.variables_to_ask_about();
        writer.shown = writer.variables_to_show();
        writer
    }

    fn refuse_kept_borrows(&self) -> Result<()> {
        let mut kept = self.flow.live.iter().flatten().map(|id| &self.program.names.vars[*id]);
        let Some(Var { name, .. }) = kept.find(|var| var.value == Value::Borrow) else {
            return Ok(());
        };
        let message = format!(
            "`{name}` borrows another variable, so it cannot be kept across an `.await`; keep a clone instead"
        );
        Err(Error::new(name.span(), message))
    }

    fn function(&self, original: &ItemFn) -> Result<TokenStream> {
        let Promise { input, output, result, .. } = self.promise;
        let [source, stored, stored_type, script] =
            ["AnimasSource", "stored", "stored_type", "script"].map(hidden);
        let own_call = self.check_own_call();
        let arguments = self.arguments();
        let first_stored = self.pass(self.sequence[0], 0);
        let description = self.description(original);
        let start = self.start();
        let backgrounds = self.backgrounds(
            |number| quote!(::animas::__private::Background::<#number, _, _, _>::new()),
        );
        let view = self.view();
        let closure = self.closure()?;
        let unreadable = self.make_arguments_unreadable();
        let items = &self.program.items;
        // The items come last, so that their copies of the body's macros reach nothing else.
        Ok(quote! {
            #own_call
            #arguments
            let (#stored, #stored_type) = (#first_stored, ::animas::__private::TypeOf::unknown());
            #stored_type.is(&#stored);
            #unreadable
            #[allow(
                non_shorthand_field_patterns, non_snake_case, path_statements, redundant_semicolons,
                unreachable_code, unreachable_patterns, unused_assignments, unused_braces,
                unused_labels, unused_parens, clippy::all, clippy::pedantic
            )]
            {
                #description
                let #script = ::animas::__private::script::<
                    ::animas::__private::Viewed<#source, _>, #input, #output, #result, _, _, _, _,
                >(#start, #backgrounds, #closure);
                ::animas::__private::view_with(&#script, #view);
                return ::animas::__private::seal(#script, || ::animas::__private::methods());
                #(#[allow(unused_macros)] #items)*
            }
        })
    }

    /// Moves the arguments that never change to names of our own.
    fn arguments(&self) -> TokenStream {
        let argument = |id: VarId| {
            let name = numbered("argument", id);
            let value = self.program.checked(id, &self.program.names.ident(id), false);
            quote!(let #name = #value;)
        };
        let type_only = (0..self.program.first_local).filter(|id| self.has_only_its_type(*id));
        let types = type_only.map(|id| {
            let witness = numbered("declared", id);
            let name = self.program.names.ident(id);
            quote!(let #witness = ::animas::__private::TypeOf::of(&#name);)
        });
        self.used_arguments().map(argument).chain(types).collect()
    }

    /// The arguments that the closure holds.
    fn used_arguments(&self) -> impl Iterator<Item = VarId> {
        let is_used = |id: &VarId| self.sequence.iter().any(|block| self.mentions(*block, *id));
        self.program.captured.iter().copied().filter(is_used)
    }

    /// Whether this is an argument that is assigned before it is read, and so passes on only its type.
    ///
    /// One that is saved does not: the releases saved it as the type of what is assigned to it.
    fn has_only_its_type(&self, id: VarId) -> bool {
        let is_saved = |point: &AwaitId| self.held(*point).0.contains(&id);
        id < self.program.first_local
            && self.typed.contains(&id)
            && !self.points.iter().any(is_saved)
    }

    /// Hides the other arguments, so that no line can read a stale one by mistake.
    fn make_arguments_unreadable(&self) -> TokenStream {
        let state = (0..self.program.first_local).filter(|id| !self.program.captured.contains(id));
        state.map(|id| self.make_unreadable(id)).collect()
    }

    fn make_unreadable(&self, id: VarId) -> TokenStream {
        let name = self.program.names.ident(id);
        quote!(#[allow(warnings)] let #name: ::animas::__private::NotKeptByTheScript;)
    }

    /// Code that compiles only if the script's bare name means the script, as it would not in an `impl`.
    fn check_own_call(&self) -> Option<TokenStream> {
        let span = self.program.own_call?;
        let mut name = self.program.name().clone();
        name.set_span(span);
        let generics = crate::signature::generic_names(&self.program.signature);
        let arguments = self.program.parameters.iter().map(|parameter| match parameter {
            syn::Pat::Ident(own) => own.ident.to_token_stream(),
            _ => quote!(::core::unreachable!()),
        });
        Some(quote_spanned! {span=>
            #[allow(warnings, clippy::all)]
            if false {
                ::core::unreachable!();
                return #name::<#(#generics),*>(#(#arguments),*);
            }
        })
    }

    /// The tree of the background tasks that can be reached, and `()` for the others.
    fn backgrounds(&self, each: impl Fn(usize) -> TokenStream) -> TokenStream {
        let background = |(number, background): (usize, &super::program::Background)| match self
            .flow
            .reachable[background.make]
        {
            true => each(number),
            false => quote!(::animas::__private::NoBackground),
        };
        pairs(&Vec::from_iter(self.program.backgrounds.iter().enumerate().map(background)))
    }

    fn closure(&self) -> Result<TokenStream> {
        let [entry, input, switches, backgrounds, tick] =
            ["entry", "input", "switches", "backgrounds", "tick"].map(hidden);
        let background_names =
            self.backgrounds(|number| numbered("background", number).into_token_stream());
        let input_macro = self.define_input(&quote!(::animas::__private::current(&#input)));
        let mut dispatch = self.dispatch()?;
        if self.program.tries {
            let result = &self.promise.result;
            dispatch = quote!(::animas::__private::catching::<#result, _>(|| { #dispatch }));
        }
        Ok(quote! {
            move |#entry, #input, #switches, #backgrounds, #tick| {
                #[allow(unused_imports)]
                use ::animas::__private::fallbacks::*;
                #input_macro
                let #background_names = #backgrounds;
                #dispatch
            }
        })
    }

    /// The loop that runs one block after another.
    fn dispatch(&self) -> Result<TokenStream> {
        let [entry, block, stored_type] = ["entry", "block", "stored_type"].map(hidden);
        let sequence = &self.sequence;
        let mut code =
            sequence.iter().map(|block| self.block(*block)).collect::<Result<Vec<_>>>()?;
        self.spell_out_groups(&mut code);
        let slots = self.declare_slots();
        let first_slot = self.slot(sequence[0]);
        let result_slot = self.slot(self.end_block());
        let result = &self.promise.result;
        let Questions { declarations, asked } = self.questions(&code);
        let last_arms = self.last_arms();
        let enter = self.end_block() + 1;
        let run = run_label();
        let fence = Lifetime::new("'fence", Span::mixed_site());
        Ok(quote! {
            #slots
            if false { #first_slot = ::core::option::Option::Some(#stored_type.placeholder()); }
            #declarations
            let mut #result_slot: ::core::option::Option<#result> = ::core::option::Option::None;
            let (mut #entry, mut #block) = (#entry, #enter);
            // In a labelled block, a `continue` that some macro hides is an error. Without
            // one it would run this loop again, with an empty slot.
            #run: loop { #fence: {
                match #block {
                    #(#sequence => { #code })*
                    usize::MAX => { ::core::unreachable!(); #asked }
                    #last_arms
                    _ => ::core::unreachable!(),
                }
            } }
        })
    }

    fn mentions(&self, block: BlockId, id: VarId) -> bool {
        self.usages[block].iter().any(|(named, _)| *named == id)
    }

    /// Whether a reference to the variable would serve all through the block.
    fn only_reads(&self, block: BlockId, id: VarId) -> bool {
        self.usages[block].iter().all(|(named, usage)| *named != id || usage.only_reads())
    }

    fn may_change(&self, block: BlockId, id: VarId) -> bool {
        let keeps_value = |usage: Usage| usage.only_reads() || usage == Usage::Move;
        self.usages[block].iter().any(|(named, usage)| *named == id && !keeps_value(*usage))
    }

    /// Whether the block has only a reference to this argument, and clones it where it is moved.
    fn is_lent(&self, block: BlockId, id: VarId) -> bool {
        self.program.captured.contains(&id) && !self.may_change(block, id)
    }

    fn tree(&self) -> Node {
        Node(0..self.points.len())
    }

    /// The extra block that wraps one of `forks` in the fork above it.
    fn fork_block(&self, number: usize) -> BlockId {
        self.program.blocks.len() + number
    }

    /// The extra block that returns the script's result.
    fn end_block(&self) -> BlockId {
        self.fork_block(self.forks.len())
    }
}
