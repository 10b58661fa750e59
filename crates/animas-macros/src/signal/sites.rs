//! Finds each `.on(..)`, and replaces it with a step of its own state.

use std::collections::VecDeque;

use proc_macro2::Span;
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Error, Expr, ExprMethodCall, Ident, Result};

use super::feedback::{FEED, PEEK};
use crate::names::Names;
use crate::tokens::{find_ident, hidden, visit_macro_arguments};

pub struct Site {
    pub sf: Expr,
    /// It may be skipped on the first sample, so it needs to know when it starts.
    pub conditional: bool,
    pub fed_back: bool,
}

pub fn name(site: usize) -> Ident {
    hidden(&format!("site_{site}"))
}

pub fn lift(body: &mut Block, names: &Names) -> Result<Vec<Site>> {
    let mut lifter = Lifter {
        names,
        sites: Vec::new(),
        unfed: VecDeque::new(),
        conditional: false,
        after_exit: false,
        forbidden: None,
        error: None,
    };
    lifter.visit_block_mut(body);
    lifter.error.map_or(Ok(lifter.sites), Err)
}

struct Lifter<'a> {
    names: &'a Names,
    sites: Vec<Site>,
    /// The sites that have been peeked at, and wait for their input.
    unfed: VecDeque<usize>,
    conditional: bool,
    /// Whether some `return`, `?` or `break` stands above this point.
    after_exit: bool,
    /// Why an `.on(..)` cannot stand at this point.
    forbidden: Option<&'static str>,
    error: Option<Error>,
}

impl Lifter<'_> {
    fn fail(&mut self, span: Span, message: &str) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    fn sometimes(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.conditional, true);
        visit(self);
        self.conditional = outer;
    }

    fn forbidding(&mut self, why: &'static str, visit: impl FnOnce(&mut Self)) {
        let outer = self.forbidden.replace(why);
        visit(self);
        self.forbidden = outer;
    }

    fn add_site(&mut self, call: &mut ExprMethodCall) -> usize {
        if let Some(why) = self.forbidden {
            self.fail(call.method.span(), why);
        }
        let why = "a signal function is built once, so it cannot depend on another's output; call `.on(..)` in a `let` and pass that as input";
        self.forbidding(why, |this| this.visit_expr_mut(&mut call.receiver));
        let variable = |ident: &Ident| self.names.lookup(&ident.to_string());
        if let Some(found) = find_ident(&call.receiver, |ident| variable(ident).is_some()) {
            let name = &self.names.vars[variable(&found).expect("it was just found")].name;
            let message = format!(
                "`{name}` changes on every step, but this signal function is built once; pass it through `.on(..)`, or define it above the closure"
            );
            self.fail(found.span(), &message);
        }
        let conditional = self.conditional || self.after_exit;
        self.sites.push(Site {
            sf: (*call.receiver).clone(),
            conditional,
            fed_back: call.method == PEEK,
        });
        self.sites.len() - 1
    }

    fn step(&mut self, call: &mut ExprMethodCall) -> Expr {
        call.args.iter_mut().for_each(|input| self.visit_expr_mut(input));
        let site = if call.method == FEED {
            self.unfed.pop_front().expect("each feed follows its peek")
        } else {
            self.add_site(call)
        };
        let (name, tick, inputs, span) =
            (name(site), hidden("tick"), &call.args, call.method.span());
        Expr::Verbatim(if call.method == PEEK {
            self.unfed.push_back(site);
            quote_spanned!(span=> #name.peek(#tick))
        } else if inputs.len() == 1 {
            quote_spanned!(span=> (&mut *#name).on(#tick, #inputs))
        } else {
            quote_spanned!(span=> (&mut *#name).on(#tick, (#inputs)))
        })
    }
}

impl VisitMut for Lifter<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_attribute_mut(&mut self, attribute: &mut syn::Attribute) {
        if attribute.path().is_ident("rec") {
            self.fail(attribute.span(), "`#[rec]` works only on a `let` directly in the signal's closure; move this line there");
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.sometimes(|this| {
            _ = visit_macro_arguments(call, |argument| this.visit_expr_mut(argument))
        });
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.sometimes(|this| visit_mut::visit_arm_mut(this, arm));
    }

    fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
        self.visit_expr_mut(&mut init.expr);
        self.sometimes(|this| {
            init.diverge.iter_mut().for_each(|(_, otherwise)| this.visit_expr_mut(otherwise))
        });
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::MethodCall(call)
                if call.method == "on" || call.method == PEEK || call.method == FEED =>
            {
                *expr = self.step(call)
            }
            Expr::If(branch) => {
                self.visit_expr_mut(&mut branch.cond);
                self.sometimes(|this| {
                    this.visit_block_mut(&mut branch.then_branch);
                    branch
                        .else_branch
                        .iter_mut()
                        .for_each(|(_, otherwise)| this.visit_expr_mut(otherwise));
                });
            }
            Expr::Binary(either) if matches!(either.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.visit_expr_mut(&mut either.left);
                self.sometimes(|this| this.visit_expr_mut(&mut either.right));
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.forbidding(IN_LOOP, |this| this.visit_block_mut(&mut each.body));
            }
            Expr::Loop(_) | Expr::While(_) => {
                self.forbidding(IN_LOOP, |this| visit_mut::visit_expr_mut(this, expr))
            }
            Expr::Closure(_) => {
                let why = "`.on(..)` cannot stand in a closure, which may run any number of times a step; call it in a `let` outside";
                self.forbidding(why, |this| visit_mut::visit_expr_mut(this, expr));
            }
            Expr::Await(wait) => self.fail(
                wait.await_token.span,
                "a signal cannot wait; make this function a `#[script]`",
            ),
            _ => {
                visit_mut::visit_expr_mut(self, expr);
                self.after_exit |= matches!(expr, Expr::Return(_) | Expr::Try(_) | Expr::Break(_));
            }
        }
    }
}

const IN_LOOP: &str = "`.on(..)` cannot stand in a loop, where one state would take several steps; use `replicated(..)` or a `Crowd`";
