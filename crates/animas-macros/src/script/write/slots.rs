//! The slots through which each block is handed its variables.
//!
//! A short script has a variable for each. A long one has them in groups, which are made when first
//! used and whose types are spelled out only then. So a switch does not set up every slot, and the
//! compiler does not look through all their undecided types at every line.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::{Writer, numbered};
use crate::script::program::BlockId;
use crate::tokens::leaves;

/// Above this, slots are grouped and pinned in memory: a switch costs a little more, but the time to
/// optimise the script no longer grows with the square of its length.
const MOST_IN_REGISTERS: usize = 12;
/// The longest tuple that is `Default`.
const GROUP: usize = 12;

impl Writer<'_> {
    fn is_long(&self) -> bool {
        self.sequence.len() + self.forks.len() > MOST_IN_REGISTERS
    }

    /// The slot of `block`, as a place.
    pub(super) fn slot(&self, block: BlockId) -> TokenStream {
        let position = self.sequence.iter().position(|own| *own == block);
        let Some(position) = position.filter(|_| self.is_long()) else {
            return numbered("slot", block).into_token_stream();
        };
        let group = numbered("slots", position / GROUP);
        let field = syn::Index::from(position % GROUP);
        quote!(::animas::__private::open(&mut #group).#field)
    }

    /// Declares every slot but the result's.
    pub(super) fn declare_slots(&self) -> TokenStream {
        let forks = (0..self.forks.len()).map(|number| numbered("slot", self.fork_block(number)));
        if !self.is_long() {
            let slots = self.sequence.iter().map(|block| numbered("slot", *block)).chain(forks);
            return quote!(#(let mut #slots = ::core::option::Option::None;)*);
        }
        let groups =
            (0..self.sequence.len().div_ceil(GROUP)).map(|number| numbered("slots", number));
        let names = Vec::from_iter(groups.chain(forks));
        let first = self.spell_out(0);
        quote! {
            #(let mut #names = ::core::option::Option::None;)*
            #(::animas::__private::pin_in_memory(&mut #names);)*
            #first
        }
    }

    /// Starts each block's `code` with the types of the groups that it is the first to use.
    pub(super) fn spell_out_groups(&self, code: &mut [TokenStream]) {
        let mut spelled = BTreeSet::from([0]);
        let group_named = |token: TokenTree| match token {
            TokenTree::Ident(name) => name.to_string().strip_prefix("slots_")?.parse().ok(),
            _ => None,
        };
        let exists = |group: &usize| *group < self.sequence.len().div_ceil(GROUP);
        for code in code.iter_mut().filter(|_| self.is_long()) {
            let used = leaves(&*code).into_iter().filter_map(group_named).filter(exists);
            let types = used.filter(|group| spelled.insert(*group)).map(|new| self.spell_out(new));
            *code = quote!(#(#types)* #code);
        }
    }

    fn spell_out(&self, group: usize) -> TokenStream {
        let name = numbered("slots", group);
        let blocks = self.sequence.iter().skip(group * GROUP).take(GROUP);
        let slots = blocks.map(|_| quote!(::core::option::Option<_>));
        quote!(let _: &::core::option::Option<(#(#slots,)*)> = &#name;)
    }
}
