//! Questions about types, which a macro cannot see. They stand in code that never runs, after all
//! the blocks, where the compiler knows most.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::{Writer, numbered};
use crate::names::{Origin, Value, VarId, VarSet};
use crate::script::program::{BlockId, Chain, Program, Risk};
use crate::script::questions::{answer_at_the_end, if_known, is_surely_no};
use crate::tokens::{find_ident, hidden, leaves};

#[derive(Default)]
pub(super) struct Questions {
    /// What comes before the blocks, so that they can use the answers.
    pub declarations: TokenStream,
    pub asked: TokenStream,
}

impl Writer<'_> {
    pub(super) fn variables_to_ask_about(&self) -> VarSet {
        let ended = self.lifetimes.ended_early.iter().copied();
        let saved = self.saved_by_user().into_iter().chain(self.cloned());
        let prolonged = self.lifetimes.prolonged.iter().flatten().copied();
        ended.chain(prolonged).chain(saved).collect()
    }

    /// The user's variables of which the script makes a copy where Rust would not.
    fn cloned(&self) -> VarSet {
        let Program { awaits, backgrounds, cursors, captured, names, .. } = self.program;
        let is_copied = |block: BlockId, id: &VarId| !self.only_reads(block, *id);
        let builds = self.points.iter().filter_map(|id| awaits[*id].build);
        let stored_ids = builds
            .flat_map(|build| self.flow.live[build].iter().filter(move |id| is_copied(build, id)));
        let arguments =
            captured.iter().filter(|id| self.sequence.iter().any(|block| is_copied(*block, id)));
        let backgrounds = backgrounds
            .iter()
            .filter(|background| self.flow.reachable[background.make])
            .flat_map(|background| &background.made_from);
        let cursors = cursors
            .iter()
            .filter(|(id, _)| self.carried.contains(id))
            .flat_map(|(_, sources)| sources);
        let may_be_guard = |id: &VarId| {
            names.vars[*id].origin == Origin::Pattern && names.vars[*id].value != Value::Number
        };
        stored_ids
            .chain(arguments)
            .chain(backgrounds)
            .chain(cursors)
            .copied()
            .filter(may_be_guard)
            .collect()
    }

    /// The prolonged variables that might borrow, which are really handed on only if they are guards.
    fn prolonged_by_type(&self) -> VarSet {
        let prolonged = self.lifetimes.prolonged.iter().flatten().copied();
        prolonged.filter(|id| self.program.names.vars[*id].value != Value::Standalone).collect()
    }

    /// The user's saved variables that might hold a `&str`.
    fn saved_by_user(&self) -> VarSet {
        let stored_ids =
            self.points.iter().filter(|_| self.program.save).flat_map(|id| self.held(*id).0);
        let may_be_text = |id: &VarId| {
            let var = &self.program.names.vars[*id];
            var.origin == Origin::Pattern && var.value != Value::Number
        };
        stored_ids.filter(may_be_text).collect()
    }

    /// The variables that hold the input across an await, if the input looks like a `Ref`.
    fn kept_refs(&self) -> VarSet {
        let may_borrow = matches!(&self.promise.input, syn::Type::Path(input)
            if input.path.segments.last().is_some_and(|last| last.ident == "Ref"));
        let resumes = self.points.iter().map(|id| self.program.awaits[*id].resume);
        let kept = resumes.flat_map(|block| &self.flow.live[block]).copied();
        kept.filter(|id| may_borrow && self.program.names.vars[*id].value == Value::Input).collect()
    }

    /// Follows a variable's declaration, to tell the questions its type without borrowing it.
    pub(super) fn show_type(&self, id: VarId) -> Option<TokenStream> {
        let witness = numbered("asked", id);
        let name = self.program.names.ident(id);
        self.asked_about
            .contains(&id)
            .then(|| quote!(if false { ::core::unreachable!(); #witness.is(&#name); }))
    }

    /// `value`, in code that tells the questions its type, or that of what it borrows.
    pub(super) fn show_temporary(&self, number: usize, value: &Expr) -> TokenStream {
        let witness = numbered("temporary", number);
        let name = hidden("value");
        let shown =
            if matches!(value, Expr::Reference(_)) { quote!(&*#name) } else { quote!(&#name) };
        let arm =
            quote!(#name => { if false { ::core::unreachable!(); #witness.is(#shown); } #name });
        quote_spanned!(self.program.temporaries[number]=> (match (#value) { #arm }))
    }

    /// The questions about the blocks, which are written as `code`.
    pub(super) fn questions(&self, code: &[TokenStream]) -> Questions {
        let mut questions = Questions::default();
        let types = self.typed.iter().map(|id| numbered("type", *id));
        for witness in types.chain(self.asked_about.iter().map(|id| numbered("asked", *id))) {
            questions.declare(&witness);
        }
        let chains = self.program.chains.iter().filter(|(_, own)| self.flow.reachable[own.block]);
        for types in chains.map(|(id, _)| Chain::types(*id)) {
            let declaration = quote!(let #types = ::animas::__private::ChainTypes::unknown(););
            questions.declarations.extend(declaration);
        }
        self.ask_what_cannot_be_kept(&mut questions);
        self.ask_about_guards(&mut questions);
        self.ask_about_temporaries(code, &mut questions);
        self.warn_of_unsaved_assignments(&mut questions);
        self.ask_about_compounds(code, &mut questions);
        questions
    }

    fn ask_what_cannot_be_kept(&self, questions: &mut Questions) {
        for id in self.saved_by_user() {
            let witness = numbered("asked", id);
            let span = self.program.names.vars[id].name.span();
            let answer = answer_at_the_end(span);
            questions.asked.extend(quote_spanned!(span=> #witness.refuse_borrowed_text(#answer);));
        }
        for id in self.kept_refs() {
            let input = &self.promise.input;
            let span = self.program.names.vars[id].name.span();
            let answer = answer_at_the_end(span);
            questions.asked.extend(quote_spanned! {span=>
                ::animas::__private::TypeOf::<#input>::unknown().refuse_ref(#answer);
            });
        }
    }

    fn ask_about_guards(&self, questions: &mut Questions) {
        let span_of = |id: VarId| self.program.names.vars[id].name.span();
        for id in self.cloned() {
            let witness = numbered("asked", id);
            if self.program.captured.contains(&id) {
                let argument = numbered("argument", id);
                questions.asked.extend(quote!(#witness.is(&#argument);));
            }
            let known = if_known(witness);
            let is_guard = quote!(#known.unless_holder().has_drop());
            questions.asked.extend(quote_spanned!(span_of(id)=> #is_guard.is_cloned();));
        }
        for id in &self.lifetimes.ended_early {
            let is_guard = self.is_guard(*id);
            questions.asked.extend(quote_spanned!(span_of(*id)=> #is_guard.ends_early();));
        }
        for id in self.prolonged_by_type() {
            // A guard that is not `Send` is taken to borrow, as a `MutexGuard` does.
            let ends_now = numbered("ends_now", id);
            let witness = numbered("asked", id);
            let is_guard = self.is_guard(id);
            let answer = is_surely_no(quote!(#is_guard.then(#witness).is_send()));
            questions.declare(&ends_now);
            questions.asked.extend(quote!(#ends_now.is(&#answer);));
        }
    }

    /// An expression whose type says whether it matters when the variable is dropped.
    fn is_guard(&self, id: VarId) -> TokenStream {
        let witness = numbered("asked", id);
        if self.program.names.vars[id].guard_like {
            return is_surely_no(quote!(#witness.is_copy()));
        }
        has_drop(&witness)
    }

    fn ask_about_temporaries(&self, code: &[TokenStream], questions: &mut Questions) {
        let words =
            BTreeSet::from_iter(code.iter().flat_map(leaves).map(|token| token.to_string()));
        for (number, span) in self.program.temporaries.iter().enumerate() {
            let witness = numbered("temporary", number);
            if words.contains(&witness.to_string()) {
                let has_drop = has_drop(&witness);
                questions.declare(&witness);
                questions.asked.extend(quote_spanned!(*span=> #has_drop.temporary_ends_early();));
            }
        }
    }

    fn warn_of_unsaved_assignments(&self, questions: &mut Questions) {
        let unsaved: VarSet =
            self.points.iter().flat_map(|id| self.assigned_but_unsaved(*id)).collect();
        for id in unsaved {
            let span = self.program.names.vars[id].name.span();
            questions
                .asked
                .extend(quote_spanned!(span=> ::animas::__private::assigned_while_awaiting();));
        }
    }

    fn ask_about_compounds(&self, code: &[TokenStream], questions: &mut Questions) {
        for (number, compound) in self.program.compounds.iter().enumerate() {
            let order = numbered("order", number);
            if !code.iter().any(|code| find_ident(code, |name| *name == order).is_some()) {
                continue;
            }
            let span = compound.operator.span();
            questions
                .declarations
                .extend(quote!(let #order = ::animas::__private::Compound::unknown();));
            for index in &compound.indices {
                questions.declare(&numbered("index", *index));
            }
            if compound.risk == Risk::Possible {
                let is_reordered = is_surely_no(quote!(#order.are_numbers()));
                questions.asked.extend(quote_spanned!(span=> #is_reordered.is_reordered();));
            }
            let answer = answer_at_the_end(span);
            let decide = match compound.risk {
                Risk::Certain => quote_spanned!(span=> decide_or_refuse),
                Risk::Possible | Risk::None => quote!(decide),
            };
            questions.asked.extend(quote!(#order.#decide(#answer);));
        }
    }
}

/// An expression whose type says whether that of `witness`, or what it holds, has a `Drop`.
fn has_drop(witness: &syn::Ident) -> TokenStream {
    let outer = if_known(witness);
    let middle = if_known(quote!(#outer.inside()));
    let inner = if_known(quote!(#middle.inside()));
    quote!(#inner.unless_holder().has_drop())
}

impl Questions {
    fn declare(&mut self, witness: &syn::Ident) {
        self.declarations.extend(quote!(let #witness = ::animas::__private::TypeOf::unknown();));
    }
}
