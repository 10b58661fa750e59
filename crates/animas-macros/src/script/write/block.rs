//! One block: its code, inside a copy of the scope that it starts in.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, Ident, Item, Result};

use super::markers::Markers;
use super::{Writer, numbered};
use crate::names::{self, Origin, VarId, VarSet};
use crate::script::program::{BlockId, InScope};
use crate::tokens::{hidden, leaves, tuple};

/// The name that a variable has on its way out of a slot.
pub(super) fn handed(id: VarId) -> Ident {
    numbered("handed", id)
}

pub(super) fn prolonged(id: VarId) -> Ident {
    numbered("prolonged", id)
}

impl Writer<'_> {
    pub(super) fn block(&self, block: BlockId) -> Result<TokenStream> {
        let mut statements = self.program.blocks[block].statements.clone();
        let written = self.program.names.restore(quote!(#(#statements)*));
        let is_named =
            |item: &Ident| names::words(written.clone()).iter().any(|word| word.name == *item);
        let words = words_in(written.clone());
        Markers::new(self, block).statements(&mut statements);

        let in_scope: VarSet = self.program.variables_in_scope(block).collect();
        let own = self.flow.live[block].union(&self.flow.reassigned[block]);
        let own = own.filter(|id| !in_scope.contains(id)).map(|id| self.bind(block, *id));
        let no_input = self.program.blocks[block].reloaded.then(|| self.no_input());
        let mut code = quote!(#(#own)* #no_input #(#statements)*);
        for entry in self.program.blocks[block].scope.iter().rev() {
            let declaration = match entry {
                InScope::Variable(id) => self.declare(block, *id, &words),
                InScope::Macro(rules) => quote!(#[allow(unused_macros)] #rules),
                InScope::Items(items) => {
                    let items = items.iter();
                    code = quote!({ { #code }; #(#[allow(dead_code, unused_imports, unused_macros)] #items)* });
                    continue;
                }
                InScope::MacroItem(name) if is_named(name) => {
                    let message = format!(
                        "a macro seems to declare `{name}`, which a script cannot see past an `.await`; \
                         move that call out of the script"
                    );
                    return Err(Error::new(name.span(), message));
                }
                InScope::MacroItem(_) | InScope::Removed(_) | InScope::Background(_) => continue,
            };
            code = quote!(#declaration #code);
        }
        let unpack = self.unpack(block);
        Ok(quote!(#unpack #code))
    }

    /// Takes what the block is handed out of its slot.
    fn unpack(&self, block: BlockId) -> TokenStream {
        let slot = self.slot(block);
        let live = &self.flow.live[block];
        let names = |ids: &VarSet| {
            Vec::from_iter(ids.iter().map(|id| handed(*id)).map(|name| quote!(#name)))
        };
        let resumed = self.points.iter().find(|id| self.program.awaits[**id].resume == block);
        let Some(&id) = resumed else {
            let all = live.union(&self.lifetimes.prolonged[block]).copied().collect();
            let pattern = tuple(&names(&all));
            return quote!(let #pattern = ::animas::__private::take(&mut #slot););
        };
        let (stored, kept) = self.held(id);
        let from_stored: VarSet =
            stored.iter().filter(|id| live.contains(id) && !kept.contains(id)).copied().collect();
        let stored = self.stored_shape(id, |id| {
            let name = handed(id);
            if from_stored.contains(&id) { quote!(#name) } else { quote!(_) }
        });
        let changed = self.changed(id);
        let unwrapped = from_stored.iter().chain(&changed).map(|id| {
            let name = handed(*id);
            let value = self.program.unwrap(*id, &name);
            quote!(let #name = #value;)
        });
        let kept = self.kept_shape(id, |id, _| quote::ToTokens::into_token_stream(handed(id)));
        let result = self.program.names.ident(self.program.awaits[id].result);
        quote! {
            #[allow(unused_variables)]
            let (#stored, #kept, #result) = ::animas::__private::take(&mut #slot);
            #(#unwrapped)*
        }
    }

    /// Declares a variable that is in scope as the block starts.
    fn declare(&self, block: BlockId, id: VarId, words: &BTreeSet<String>) -> TokenStream {
        let name = self.program.names.ident(id);
        if self.flow.live[block].contains(&id) || self.flow.reassigned[block].contains(&id) {
            return self.bind(block, id);
        }
        if self.program.captured.contains(&id) && self.mentions(block, id) {
            let argument = numbered("argument", id);
            return match self.is_lent(block, id) {
                true => quote!(let #name = &#argument;),
                false => quote!(let #name = ::core::clone::Clone::clone(&#argument);),
            };
        }
        let background =
            self.program.backgrounds.iter().position(|background| background.handle == Some(id));
        if let Some(background) = background.filter(|_| self.mentions(block, id)) {
            let background = numbered("background", background);
            let tick = hidden("tick");
            return quote!(let #name = ::animas::__private::Background::handle(#background, #tick););
        }
        let prolong = self.lifetimes.prolonged[block].contains(&id).then(|| {
            let (from, to) = (handed(id), prolonged(id));
            // This gives it a type even if `cfg` removes every jump that prolongs it.
            let witness = numbered("asked", id);
            let typed = self.prolong(id, &quote!(#witness.placeholder()));
            quote! {
                #[allow(unused_variables)]
                let #to = if false { ::core::unreachable!(); #typed } else { #from };
            }
        });
        let unreadable = self.could_be_mistaken(block, id, words).then(|| self.make_unreadable(id));
        quote!(#prolong #unreadable)
    }

    /// Whether a line that names this variable unnoticed could reach something else by that name.
    fn could_be_mistaken(&self, block: BlockId, id: VarId, words: &BTreeSet<String>) -> bool {
        let vars = &self.program.names.vars;
        let name = &vars[id].name;
        let is_function =
            |item: &Item| matches!(item, Item::Fn(function) if function.sig.ident == *name);
        let is_hidden_argument =
            id < self.program.first_local && self.program.items.iter().any(is_function);
        let hides = self
            .program
            .variables_in_scope(block)
            .any(|other| other < id && vars[other].name == *name);
        vars[id].origin == Origin::Pattern
            && !is_hidden_argument
            && (hides || words.contains(&name.unraw().to_string()))
    }

    /// Declares a variable that the block is handed, or that it assigns to.
    fn bind(&self, block: BlockId, id: VarId) -> TokenStream {
        let name = self.program.names.ident(id);
        let alias = self.alias(id);
        if !self.flow.live[block].contains(&id) {
            let pin = self.pin(id, false);
            // An argument that is assigned before it is read has no other declaration.
            let shown = (id < self.program.first_local).then(|| self.show_type(id));
            let declared = self.has_only_its_type(id).then(|| numbered("declared", id));
            let declared = declared
                .map(|witness| quote!(if false { ::core::unreachable!(); #witness.is(&#name); }));
            return quote!(let mut #name; #pin #declared #shown #alias);
        }
        let may_be_rebound = self.program.names.is_rebound(id);
        let mutable = (self.program.names.vars[id].mutable || may_be_rebound).then(|| quote!(mut));
        let handed = handed(id);
        let pin = self.pin(id, true);
        let shown = (block == self.sequence[0]).then(|| self.show_type(id));
        quote!(#[allow(unused_variables)] let #mutable #name = #handed; #pin #shown #alias)
    }

    /// Defines `input!()` as `meaning`, for the calls that another macro hides from us.
    pub(super) fn define_input(&self, meaning: &TokenStream) -> Option<TokenStream> {
        let input = format_ident!("input");
        let is_free = !self.program.names.has_own_input_macro();
        is_free.then(|| quote!(#[allow(unused_macros)] macro_rules! #input { () => { #meaning } }))
    }

    /// Refuses an `input!()` that we could not see, where there may be no input.
    pub(super) fn no_input(&self) -> Option<TokenStream> {
        let message = "`input!()` cannot be read from inside this macro call or closure; read it into a `let` first";
        self.define_input(&quote!(::core::compile_error!(#message)))
    }

    fn needs_alias(&self, id: VarId) -> bool {
        self.program.names.vars[id].shadowed && self.carried.contains(&id)
    }

    /// Defines a macro that means this variable even where another has its name.
    pub(super) fn alias(&self, id: VarId) -> Option<TokenStream> {
        let alias = format_ident!("__animas_variable_{id}");
        let name = self.program.names.ident(id);
        self.needs_alias(id)
            .then(|| quote!(#[allow(unused_macros)] macro_rules! #alias { () => { #name } }))
    }

    /// The variable, from anywhere in its scope.
    pub(super) fn reach(&self, id: VarId) -> TokenStream {
        let alias = format_ident!("__animas_variable_{id}");
        let name = self.program.names.ident(id);
        if self.needs_alias(id) { quote!(#alias!()) } else { quote!(#name) }
    }

    /// Ties a variable's type in this block to its type in the others.
    pub(super) fn pin(&self, id: VarId, has_value: bool) -> Option<TokenStream> {
        let name = self.program.names.ident(id);
        let witness = numbered("type", id);
        self.typed.contains(&id).then(|| match has_value {
            true => quote!(#witness.is(&#name);),
            false => quote!(if false { #name = #witness.placeholder(); #witness.is(&#name); ::core::unreachable!() }),
        })
    }
}

fn words_in(tokens: TokenStream) -> BTreeSet<String> {
    let word = |token: TokenTree| match token {
        TokenTree::Ident(word) => Some(word.unraw().to_string()),
        _ => None,
    };
    leaves(tokens).into_iter().filter_map(word).collect()
}
