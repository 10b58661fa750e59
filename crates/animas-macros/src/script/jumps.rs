//! Rewrites `return`, `?`, `input!()`, and each `break` or `continue` that leaves its block.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Lifetime, Stmt, parse_quote, parse_quote_spanned};

use super::BlockId;
use super::marker::Marker;
use crate::tokens::{hidden, visit_macro_arguments};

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
        let last = |marker: Marker, arguments: &[Expr]| Stmt::Expr(marker.call(arguments), None);
        match self {
            Self::Drop(block) => {
                vec![Stmt::Expr(value, Some(Default::default())), last(Marker::Goto(*block), &[])]
            }
            Self::Bind(name, block) => {
                vec![parse_quote!(let #name = #value;), last(Marker::Goto(*block), &[])]
            }
            Self::Return => vec![last(Marker::Return, &[value])],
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

pub struct Jumps<'a>(pub &'a mut Vec<Target>);

impl VisitMut for Jumps<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        visit_macro_arguments(call, |argument| self.visit_expr_mut(argument));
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
                self.0.push(Target { label, is_loop: true, lowered: None });
                self.visit_block_mut(&mut inner.body);
                self.0.pop();
                return;
            }
            Expr::Block(inner) => (inner.label.clone(), false),
            _ => (None, false),
        };
        self.0.push(Target { label: label.map(|label| label.name), is_loop, lowered: None });
        visit_mut::visit_expr_mut(self, expr);
        self.0.pop();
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
                let statements = target(self.0, exit.label.as_ref())?.0.send(value(&exit.expr));
                parse_quote!({ #(#statements)* })
            }
            Expr::Continue(next) => Marker::Goto(target(self.0, next.label.as_ref())?.1).call(&[]),
            Expr::Try(attempt) => {
                let (span, operand, value) =
                    (attempt.question_token.span, &attempt.expr, hidden("value"));
                let exit = Marker::Return.call(&[parse_quote_spanned! {span=>
                    ::animas::__private::FromResidual::from_residual(#value)
                }]);
                parse_quote_spanned! {span=>
                    (match ::animas::__private::Try::branch(#operand) {
                        ::core::ops::ControlFlow::Continue(#value) => #value,
                        ::core::ops::ControlFlow::Break(#value) => #exit,
                    })
                }
            }
            Expr::Macro(call) if is_input(&call.mac) => {
                let input = hidden("input");
                parse_quote_spanned!(call.span()=> ::animas::__private::current(&#input))
            }
            _ => return None,
        })
    }
}

fn is_input(call: &syn::Macro) -> bool {
    call.tokens.is_empty() && call.path.segments.last().is_some_and(|last| last.ident == "input")
}

/// The first `input!()` in `expr`.
pub fn find_input(expr: &Expr) -> Option<Span> {
    let tokens = crate::tokens::leaves(expr);
    let is_call = |pair: &&[proc_macro2::TokenTree]| {
        matches!(&pair[1], proc_macro2::TokenTree::Punct(bang) if bang.spacing() == proc_macro2::Spacing::Alone)
            && pair[0].to_string() == "input"
            && pair[1].to_string() == "!"
    };
    tokens.windows(2).find(is_call).map(|pair| pair[0].span())
}
