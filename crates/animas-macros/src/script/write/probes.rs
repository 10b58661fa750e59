//! Questions about types, which a macro cannot see. They stand in code that never runs, after all
//! the blocks, where the compiler has inferred every type and picks a method by it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Writer, numbered};
use crate::names::{Origin, Value, VarId, VarSet};
use crate::script::program::{BlockId, Program};
use crate::tokens::find_ident;

impl Writer<'_> {
    pub(super) fn variables_to_probe(&self) -> VarSet {
        let ended = self.lifetimes.ended_early.iter().copied();
        let saved = self.saved_by_user().into_iter().chain(self.cloned());
        ended.chain(self.parked_by_type()).chain(saved).collect()
    }

    /// The user's variables of which the script makes a copy where Rust would not.
    fn cloned(&self) -> VarSet {
        let Program { awaits, sides, cursors, captured, names, .. } = self.program;
        let is_copied = |block: BlockId, id: &VarId| !self.only_reads(block, *id);
        let builds = self.points.iter().filter_map(|id| awaits[*id].build);
        let seeds = builds
            .flat_map(|build| self.flow.live[build].iter().filter(move |id| is_copied(build, id)));
        let arguments =
            captured.iter().filter(|id| self.order.iter().any(|block| is_copied(*block, id)));
        let sides = sides
            .iter()
            .filter(|side| self.flow.reachable[side.make])
            .flat_map(|side| &side.made_from);
        let cursors = cursors
            .iter()
            .filter(|(id, _)| self.carried.contains(id))
            .flat_map(|(_, sources)| sources);
        let may_be_guard = |id: &VarId| {
            names.vars[*id].origin == Origin::Pattern && names.vars[*id].value != Value::Number
        };
        seeds.chain(arguments).chain(sides).chain(cursors).copied().filter(may_be_guard).collect()
    }

    /// The parked variables that might borrow, which are really kept only if they are guards.
    fn parked_by_type(&self) -> VarSet {
        let parked = self.lifetimes.parked.iter().flatten().copied();
        parked.filter(|id| self.program.names.vars[*id].value != Value::Standalone).collect()
    }

    /// The user's saved variables that might hold a `&str`.
    fn saved_by_user(&self) -> VarSet {
        let seeds =
            self.points.iter().filter(|_| self.program.save).flat_map(|id| self.held(*id).0);
        let may_be_text = |id: &VarId| {
            let var = &self.program.names.vars[*id];
            var.origin == Origin::Pattern && var.value != Value::Number
        };
        seeds.filter(may_be_text).collect()
    }

    /// Follows a variable's declaration, to tell the probes its type without borrowing it.
    pub(super) fn show_type(&self, id: VarId) -> Option<TokenStream> {
        let witness = numbered("probe", id);
        let name = self.program.names.ident(id);
        self.probed
            .contains(&id)
            .then(|| quote!(if false { ::core::unreachable!(); #witness.is(&#name); }))
    }

    /// The declarations that come before `code`, and the probes that come after it.
    pub(super) fn probes(&self, code: &[TokenStream]) -> (TokenStream, TokenStream) {
        let types = self.typed.iter().map(|id| numbered("type", *id));
        let types = types.chain(self.probed.iter().map(|id| numbered("probe", *id)));
        let mut before = quote!(#(let #types = ::animas::__private::TypeOf::unknown();)*);
        let mut after = TokenStream::new();
        for id in self.saved_by_user() {
            let witness = numbered("probe", id);
            let span = self.program.names.vars[id].name.span();
            after.extend(quote_spanned!(span=> #witness.unless_number().refuse_borrowed_text();));
        }
        for id in self.cloned() {
            if self.program.captured.contains(&id) {
                let (witness, argument) = (numbered("probe", id), numbered("argument", id));
                after.extend(quote!(#witness.is(&#argument);));
            }
            let witness = numbered("probe", id);
            let is_guard = quote!(#witness.unless_copy().unless_holder().has_drop());
            after.extend(
                quote_spanned!(self.program.names.vars[id].name.span()=> #is_guard.is_cloned();),
            );
        }
        for id in &self.lifetimes.ended_early {
            let is_guard = self.is_guard(*id);
            after.extend(
                quote_spanned!(self.program.names.vars[*id].name.span()=> #is_guard.ends_early();),
            );
        }
        for id in self.parked_by_type() {
            let parking = numbered("parking", id);
            let witness = numbered("probe", id);
            let is_guard = self.is_guard(id);
            before.extend(quote!(let #parking = ::animas::__private::TypeOf::unknown();));
            after.extend(quote!(#parking.is(&#is_guard.then(#witness).is_send());));
        }
        for number in 0..self.program.compounds.len() {
            let order = numbered("order", number);
            if code.iter().any(|code| find_ident(code, |name| *name == order).is_some()) {
                before.extend(quote!(let #order = ::animas::__private::Order::unknown();));
                after.extend(quote!(#order.decide(#order.operands().are_numbers());));
            }
        }
        (before, after)
    }

    /// An expression whose type says whether it matters when the variable is dropped.
    fn is_guard(&self, id: VarId) -> TokenStream {
        let witness = numbered("probe", id);
        match self.program.names.vars[id].guard_like {
            true => quote!(#witness.unless_copy().is_something()),
            false => quote! {
                #witness.unless_copy().inside().unless_copy().inside().unless_copy().unless_holder().has_drop()
            },
        }
    }
}
