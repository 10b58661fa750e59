//! The code for a chain such as `input!().tuning().rest`. It is written twice, and its part's type
//! picks the copy that runs:
//!
//! | The part | Before the expression | In its place |
//! |---|---|---|
//! | can be saved | is cloned | the chain is evaluated |
//! | cannot | the chain is evaluated | its value is read |
//!
//! Released programs have only the first kind, so there the chain must mean just what it would alone.
//! `macro_runtime/input_chains.rs` in `animas` has the types.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, parse_quote};

use super::{Reader, Use, is_part, operands};
use crate::names::{Names, Origin, VarId};
use crate::script::marker::Marker;
use crate::script::program::Chain;
use crate::script::questions::answer_at_the_end;
use crate::tokens::{clone_of, hidden};

/// The expression that a link of a chain goes on from.
fn base_of(link: &mut Expr) -> Option<&mut Expr> {
    match link {
        Expr::MethodCall(call) => Some(&mut call.receiver),
        Expr::Index(index) => Some(&mut index.expr),
        Expr::Field(field) => Some(&mut field.base),
        _ => None,
    }
}

/// A chain ends at its first `.clone()`, since an iterator or a task often follows that.
pub(super) fn is_chain(expr: &mut Expr) -> bool {
    let is_clone = |link: &Expr| matches!(link, Expr::MethodCall(call) if call.method == "clone");
    !is_part(expr)
        && base_of(expr).is_some_and(|base| is_part(base) || (!is_clone(base) && is_chain(base)))
}

fn part_of(chain: &mut Expr) -> &mut Expr {
    if is_part(chain) {
        chain
    } else {
        part_of(base_of(chain).expect("a chain starts with a part"))
    }
}

/// The links after the part, without their arguments, which a patch may retune.
fn links_in_words(chain: &Expr) -> String {
    match chain {
        _ if is_part(chain) => String::new(),
        Expr::MethodCall(call) => {
            let arguments = if call.args.is_empty() { "" } else { ".." };
            format!("{}.{}({arguments})", links_in_words(&call.receiver), call.method)
        }
        Expr::Index(index) => format!("{}[..]", links_in_words(&index.expr)),
        Expr::Field(field) => {
            format!("{}.{}", links_in_words(&field.base), field.member.to_token_stream())
        }
        _ => String::new(),
    }
}

impl Reader<'_, '_> {
    /// Whether the chain gives the same if it is evaluated before the expression that it stands in.
    pub(super) fn can_be_read_early(&self, chain: &mut Expr, usage: Use) -> bool {
        let names = &self.lower.program.names;
        let is_steady =
            |id: &VarId| names.vars[*id].origin == Origin::Pattern && !self.changing.contains(id);
        let gives_a_value = matches!(chain, Expr::MethodCall(_));
        (gives_a_value || usage != Use::Unknown)
            && names.mentioned(&*chain).iter().all(is_steady)
            && has_plain_arguments(chain)
    }

    pub(super) fn replace_chain(&mut self, chain: &mut Expr, usage: Use) {
        let span = chain.span();
        let part = part_of(chain).clone();
        let id = self.variable_for(&part);
        let key = self.lower.program.key(id) + &links_in_words(chain);
        let key = self.unlike_the_others(key);
        self.lower.program.chains.insert(id, Chain { key, block: self.lower.current });
        self.chains.variables.push(id);

        let variable = self.lower.program.names.ident(id);
        let early = early_copy(chain.clone(), id, &self.lower.program.names);
        let early = Marker::Chain(id).call(&[early]);
        self.lower.push(parse_quote!(let #variable = #early;));

        let [types, opened, value] = ["types", "opened", "value"].map(hidden);
        let first = self.temporary(id);
        *part_of(chain) = parse_quote!(#first);
        self.visit_expr_mut(chain);
        let mut steps = vec![quote!(#first = #opened;)];
        self.name_temporaries(chain, id, &mut steps);
        let (evaluated, saved, star) = match usage {
            Use::Borrows if !matches!(chain, Expr::MethodCall(_)) => {
                let held = self.temporary(id);
                (
                    quote!(#types.place(&#chain)),
                    quote!(#held = #opened; #held.get(#types)),
                    quote!(*),
                )
            }
            _ => (quote!(#types.value(#chain)), quote!(#opened.into_value(#types)), quote!()),
        };
        let linked = linked_types(id);
        // The last `let` keeps the type that is expected here from being taken for the chain's own.
        let choice = quote! {
            #star {
                let #types = #linked;
                let #value = match #variable.open(#types) {
                    ::core::result::Result::Ok(#opened) => { #(#steps)* #evaluated }
                    ::core::result::Result::Err(#opened) => { #saved }
                };
                #value
            }
        };
        *chain = syn::parse_quote_spanned!(span=> (#choice));
    }

    /// `key`, with a number if an earlier chain of this expression has it.
    fn unlike_the_others(&self, key: String) -> String {
        let others = self.chains.variables.iter().map(|id| &self.lower.program.chains[id].key);
        match others.filter(|other| other.split('^').next() == Some(&key)).count() {
            0 => key,
            count => format!("{key}^{count}"),
        }
    }

    fn temporary(&mut self, id: VarId) -> Ident {
        let name = hidden(&format!("link_{id}_{}", self.chains.temporaries.len()));
        self.chains.temporaries.push(name.clone());
        name
    }

    /// Puts a variable in the place of each call that `link` goes on from, and assigns to it in `steps`.
    fn name_temporaries(&mut self, link: &mut Expr, id: VarId, steps: &mut Vec<TokenStream>) {
        let Some(base) = base_of(link) else { return };
        self.name_temporaries(base, id, steps);
        if matches!(base, Expr::MethodCall(_)) {
            let name = self.temporary(id);
            steps.push(quote!(#name = #base;));
            *base = parse_quote!(#name);
        }
    }
}

fn has_plain_arguments(chain: &mut Expr) -> bool {
    let own = match chain {
        Expr::MethodCall(call) => call.args.iter_mut().all(is_plain),
        Expr::Index(index) => is_plain(&mut index.index),
        _ => true,
    };
    own && base_of(chain).is_none_or(has_plain_arguments)
}

/// Whether two copies of `argument` have one type, and it borrows no temporary.
fn is_plain(argument: &mut Expr) -> bool {
    fn is_place(expr: &Expr) -> bool {
        match expr {
            Expr::Field(field) => is_place(&field.base),
            _ => matches!(expr, Expr::Path(_) | Expr::Lit(_)),
        }
    }
    if is_part(argument) || is_place(argument) {
        return true;
    }
    if let Expr::Reference(to) = argument {
        return to.mutability.is_none() && is_place(&to.expr);
    }
    let may_borrow_a_temporary = base_of(argument).is_some_and(|base| !is_place(base));
    // A clone cannot stand in the short form of a field, as in `Spawn { lane }`.
    if may_borrow_a_temporary || matches!(argument, Expr::Struct(_)) {
        return false;
    }
    let operands = operands(argument, Use::Moves);
    operands.is_some_and(|all| all.into_iter().all(|(operand, _)| is_plain(operand)))
}

/// A `ChainTypes` with the same types as every other of this chain, and lifetimes of its own.
fn linked_types(id: VarId) -> TokenStream {
    let [types, shared] = [hidden("types"), Chain::types(id)];
    quote!(({
        let #types = ::animas::__private::ChainTypes::unknown();
        if false { ::core::unreachable!(); #types.are(#shared); }
        #types
    }))
}

/// What the chain's variable is given: the part, or else the chain's value.
fn early_copy(mut chain: Expr, id: VarId, names: &Names) -> Expr {
    let span = chain.span();
    let [types, own, keeper] = ["types", "part", "keeper"].map(hidden);
    let part = std::mem::replace(part_of(&mut chain), parse_quote!(#own));
    Clones(names).visit_expr_mut(&mut chain);
    let linked = linked_types(id);
    let answer = answer_at_the_end(span);
    let clone = quote_spanned!(part.span()=> ::core::clone::Clone::clone(&#part));
    let borrowed = quote_spanned!(span=> #types.place(&#chain));
    let value = quote_spanned!(span=> #keeper.value(#borrowed, #answer));
    parse_quote!({
        let #types = #linked;
        #[allow(unused_mut)]
        let mut #own = #clone;
        let #keeper = #types.of_part(&#own).part_or_value();
        if #keeper.keeps_the_part() { #keeper.part(#own) } else { #value }
    })
}

/// Clones each variable and each part of the input, since the other copy of the chain needs them too.
struct Clones<'a>(&'a Names);

impl VisitMut for Clones<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if is_part(expr) || self.0.as_var(expr).is_some() {
            let clone = clone_of(expr, expr.span());
            *expr = parse_quote!(#clone);
        } else {
            visit_mut::visit_expr_mut(self, expr);
        }
    }
}
