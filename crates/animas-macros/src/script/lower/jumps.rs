//! Rewrites `return`, and each `break` or `continue` that leaves its block.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Lifetime, Stmt, parse_quote, parse_quote_spanned};

use crate::names::edit_arguments;
use crate::script::marker::Marker;
use crate::script::program::BlockId;
use crate::syntax::is_named;

/// Where the value of an expression goes.
#[derive(Clone)]
pub enum Dest {
    /// It is dropped, and the script goes on at a block.
    Drop(BlockId),
    /// It becomes a variable, and the script goes on at a block.
    Bind(Ident, BlockId),
    /// It is the script's result.
    Return,
}

impl Dest {
    /// The statements that send `value` here. They never fall through.
    pub fn send(&self, value: Expr) -> Vec<Stmt> {
        let last = |marker: Expr| Stmt::Expr(marker, None);
        match self {
            Self::Drop(block) => {
                vec![Stmt::Expr(value, Some(Default::default())), last(Marker::goto(*block))]
            }
            Self::Bind(name, block) => {
                vec![parse_quote!(let #name = #value;), last(Marker::goto(*block))]
            }
            Self::Return => vec![last(Marker::Return.call(&[value]))],
        }
    }
}

/// A loop or labelled block that encloses the code being lowered.
#[derive(Clone)]
pub struct Target {
    pub label: Option<Lifetime>,
    pub is_loop: bool,
    /// Where `break` and `continue` go. `None` if it has no `.await`, and stays as it was written.
    pub lowered: Option<(Dest, BlockId)>,
}

/// Where a `break` or `continue` with this label goes, if it leaves its block.
pub fn target(targets: &[Target], label: Option<&Lifetime>) -> Option<(Dest, BlockId)> {
    let matches = |target: &&Target| {
        label.map_or(target.is_loop, |label| {
            target.label.as_ref().is_some_and(|own| own.ident == label.ident)
        })
    };
    targets.iter().rev().find(matches)?.lowered.clone()
}

pub fn unit(span: Span) -> Expr {
    parse_quote_spanned!(span=> ())
}

pub struct Jumps<'a> {
    pub targets: &'a mut Vec<Target>,
    /// Set when there is a `?`, which needs no rewriting.
    pub tries: &'a mut bool,
}

impl VisitMut for Jumps<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let marker = call.path.segments[0].ident.clone();
        let own_message = is_named(call, "assert") || is_named(call, "debug_assert");
        let mut arguments = 0;
        edit_arguments(call, |argument| {
            arguments += 1;
            self.visit_expr_mut(argument);
        });
        // Its own message would quote the rewritten jump.
        if own_message && arguments == 1 && call.path.segments[0].ident != marker {
            let test: syn::punctuated::Punctuated<Expr, syn::Token![,]> = call
                .parse_body_with(syn::punctuated::Punctuated::parse_terminated)
                .expect("it was parsed");
            let test = &test[0];
            call.tokens = quote::quote!(#test, "assertion failed");
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let (label, is_loop) = match expr {
            Expr::Closure(_) | Expr::Async(_) => return,
            Expr::Loop(inner) => (inner.label.clone(), true),
            Expr::While(inner) => (inner.label.clone(), true),
            Expr::ForLoop(inner) => {
                // The iterator is made outside the loop, so a jump in it leaves an enclosing one.
                self.visit_expr_mut(&mut inner.expr);
                let label = inner.label.clone().map(|label| label.name);
                self.targets.push(Target { label, is_loop: true, lowered: None });
                self.visit_block_mut(&mut inner.body);
                self.targets.pop();
                return;
            }
            Expr::Block(inner) => (inner.label.clone(), false),
            _ => (None, false),
        };
        self.targets.push(Target { label: label.map(|label| label.name), is_loop, lowered: None });
        visit_mut::visit_expr_mut(self, expr);
        self.targets.pop();
        *self.tries |= matches!(expr, Expr::Try(_));
        if let Some(rewritten) = self.rewrite(expr) {
            *expr = rewritten;
        }
    }
}

impl Jumps<'_> {
    fn rewrite(&self, expr: &Expr) -> Option<Expr> {
        let value = |value: &Option<Box<Expr>>| {
            value.as_deref().cloned().unwrap_or_else(|| unit(expr.span()))
        };
        Some(match expr {
            Expr::Return(exit) => Marker::Return.call(&[value(&exit.expr)]),
            Expr::Break(exit) => {
                let statements =
                    target(self.targets, exit.label.as_ref())?.0.send(value(&exit.expr));
                parse_quote!({ #(#statements)* })
            }
            Expr::Continue(next) => Marker::goto(target(self.targets, next.label.as_ref())?.1),
            _ => return None,
        })
    }
}
