//! `for` loops that wait. In a `Save` script the iterator is a cursor, which a load makes again.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Expr, parse_quote, parse_quote_spanned};

use super::Lower;
use super::input::Chains;
use super::jumps::{Dest, unit};
use crate::names::{Origin, VarId};
use crate::one_line::one_line;
use crate::script::marker::Marker;
use crate::script::program::InScope;
use crate::script::questions::answer_at_the_end;
use crate::tokens::hidden;

impl Lower<'_> {
    pub(super) fn for_loop(&mut self, each: syn::ExprForLoop, dest: &Dest) {
        let span = each.expr.span();
        let mut items = self.value(*each.expr);
        if matches!(&items, Expr::Reference(to) if self.program.names.as_var(&to.expr).is_some()) {
            let message = "a loop that waits cannot borrow a variable; loop over a clone of it, or over its indices";
            self.fail(span, message);
        }
        let id = self.temporary(span, Origin::Iterator, "for".into());
        let iterator = self.program.names.ident(id);
        let written = self.program.names.restore(each.pat.to_token_stream());
        self.program.loop_patterns.insert(id, one_line(written));
        let chains = self.program.save.then(|| self.start_cursor(id, &mut items));
        // A jump in the iterator leaves an enclosing loop, so resolve it before this one is entered.
        self.jumps().visit_expr_mut(&mut items);
        self.mark_temporaries(&mut items);
        if !self.program.save {
            self.push(parse_quote_spanned! {span=>
                let mut #iterator = ::core::iter::IntoIterator::into_iter(#items);
            });
        }
        self.scope.push(InScope::Variable(id));
        self.repeat(each.label, dest, |this, again| {
            let (next, hint): (Expr, Expr) = if let Some(chains) = chains {
                this.make_cursor(id, &items, chains);
                (parse_quote!(#iterator.advance()), parse_quote!(#iterator.size_hint()))
            } else {
                let next =
                    parse_quote_spanned!(span=> ::core::iter::Iterator::next(&mut #iterator));
                (next, parse_quote!(::core::iter::Iterator::size_hint(&#iterator)))
            };
            // An iterator that is known to end may take any number of turns in one instant.
            let count = this.in_place(|this| this.count_turn(each.for_token.span));
            this.push(parse_quote!(if #hint.1.is_none() #count;));
            let pattern = each.pat;
            let body = this.in_place(|this| {
                this.declare(&pattern);
                this.block(each.body, again);
            });
            let done = this.in_place(|this| this.send(unit(span), dest));
            this.end_with(parse_quote! {
                match #next {
                    ::core::option::Option::Some(#pattern) => #body,
                    ::core::option::Option::None => #done,
                }
            });
        });
    }

    /// Declares the cursor, with a copy of each variable that `items` names.
    fn start_cursor(&mut self, id: VarId, items: &mut Expr) -> Chains {
        self.program.cursor_texts.insert(id, self.with_keys(items));
        let chains = self.prepare_for_reload(items);
        let made_from = self.sources_of(items);
        let copies = made_from.iter().map(|source| {
            let name = self.program.names.ident(*source);
            self.program.stored_copy(*source, &name)
        });
        let cursor = self.program.names.ident(id);
        self.push(
            parse_quote!(let mut #cursor = ::animas::__private::Cursor::new((#(#copies,)*));),
        );
        self.program.cursors.insert(id, made_from);
        chains
    }

    /// The text of `expr`, with each variable under the name that it is saved by.
    fn with_keys(&self, expr: &Expr) -> String {
        let key_or_word = |piece: &str| {
            let word = piece.trim_end_matches(ends_word);
            let variable =
                syn::parse_str(word).ok().and_then(|name| self.program.names.usage_of(&name));
            match variable {
                Some((id, _)) => self.program.key(id) + &piece[word.len()..],
                None => piece.into(),
            }
        };
        let text = one_line(self.program.names.restore(expr.to_token_stream()));
        text.split_inclusive(ends_word).map(key_or_word).collect()
    }

    /// Makes the iterator if there is none.
    fn make_cursor(&mut self, id: VarId, items: &Expr, chains: Chains) {
        let cursor = self.program.names.ident(id);
        let made_from = self.program.cursors[&id].clone();
        let make = self.new_block();
        let next = self.new_block();
        let (to_make, to_next) = (Marker::goto(make), Marker::goto(next));
        self.end_with(parse_quote!(if #cursor.is_made() { #to_next } else { #to_make }));
        self.start(make);
        self.program.blocks[make].reloaded = true;
        self.declare_chains(chains);
        let (items, copies) =
            self.with_copies(items, &made_from, &parse_quote!(#cursor.made_from()), true);
        // Making the iterator may change a variable, as `take(&mut list)` does.
        let changed =
            made_from.iter().zip(copies).filter(|(id, _)| self.program.names.vars[**id].mutable);
        let write_back = changed.map(|(original, copy)| {
            Marker::AssignIfLive(next).call(&[self.read(*original), self.read(copy)])
        });
        let write_back = Vec::from_iter(write_back);
        let [iterator, replay] = ["iterator", "replay"].map(hidden);
        self.push(parse_quote_spanned! {items.span()=>
            let #iterator = ::core::iter::IntoIterator::into_iter(#items);
        });
        let answer = answer_at_the_end(items.span());
        self.push(parse_quote! {
            let #replay = ::animas::__private::TypeOf::of(&#iterator).replay(#answer, #answer, #answer);
        });
        self.push(parse_quote!(if #cursor.make(#iterator, #replay) { #(#write_back;)* };));
        self.continue_at(next);
    }
}

fn ends_word(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}
