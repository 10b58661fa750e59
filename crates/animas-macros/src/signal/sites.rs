//! Finds each `.on(..)`, and replaces it with a step of its own state.

use std::collections::VecDeque;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Error, Expr, ExprMethodCall, Ident, Item, Result, Stmt};

use super::feedback::FEED;
use super::items::needed_by;
use crate::names::{Names, edit_arguments};
use crate::syntax::{PEEK, as_macro_rules, is_site};
use crate::tokens::{find_ident, hidden};

/// Whether a site can be skipped on the first sample, and so needs to know when it starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Always,
    /// Only if a macro above it hides a `return`.
    AfterMacro,
    Sometimes,
}

pub struct Site {
    pub sf: Expr,
    /// The items of the blocks round it that it names, outermost first.
    pub items: Vec<Vec<Item>>,
    pub reach: Reach,
    pub fed_back: bool,
    pub in_macro: bool,
    pub span: Span,
    /// The call as it was written, and the patterns that it stands under.
    pub written: TokenStream,
    pub context: TokenStream,
}

pub fn name(site: usize) -> Ident {
    hidden(&format!("site_{site}"))
}

/// A value that stepping the site uses up, so that a macro cannot repeat the step.
pub fn once(site: usize) -> Ident {
    hidden(&format!("this_macro_would_step_it_twice_so_call_it_in_a_let_{site}"))
}

pub fn lift(body: &mut Block, names: &Names) -> Result<Vec<Site>> {
    let mut lifter = Lifter {
        names,
        sites: Vec::new(),
        unfed: VecDeque::new(),
        conditional: false,
        after_exit: Reach::Always,
        in_macro: false,
        items: Vec::new(),
        context: Vec::new(),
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
    /// What the `return`s, `?`s, `break`s and macros above this point make of a site.
    after_exit: Reach,
    in_macro: bool,
    /// The items of each enclosing block.
    items: Vec<Vec<Item>>,
    context: Vec<TokenStream>,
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

    fn add_site(&mut self, call: &mut ExprMethodCall, written: TokenStream) -> usize {
        if let Some(why) = self.forbidden {
            self.fail(call.method.span(), why);
        }
        let reach = if self.conditional { Reach::Sometimes } else { self.after_exit };
        let why = "a signal function is built once, so it cannot depend on another's output; call `.on(..)` in a `let` and pass that as input";
        self.forbidding(why, |this| this.visit_expr_mut(&mut call.receiver));
        let variable = |ident: &Ident| self.names.lookup(ident);
        if let Some(found) = find_ident(&call.receiver, |ident| variable(ident).is_some()) {
            let name = &self.names.vars[variable(&found).expect("it was just found")].name;
            let message = format!(
                "`{name}` changes on every step, but this signal function is built once; pass it through `.on(..)`, or define it above the closure"
            );
            self.fail(found.span(), &message);
        }
        let items = needed_by(self.names.restore(call.receiver.to_token_stream()), &self.items);
        let items = items.map_err(|error| self.error.get_or_insert(error)).unwrap_or_default();
        self.sites.push(Site {
            sf: (*call.receiver).clone(),
            items,
            reach,
            fed_back: call.method == PEEK,
            in_macro: self.in_macro,
            span: call.method.span(),
            written,
            context: self.context.iter().cloned().collect(),
        });
        self.sites.len() - 1
    }

    fn step(&mut self, call: &mut ExprMethodCall) -> Expr {
        let ExprMethodCall { receiver, args, .. } = &*call;
        let written = quote!(#receiver.on(#args));
        call.args.iter_mut().for_each(|input| self.visit_expr_mut(input));
        let site = if call.method == FEED {
            self.unfed.pop_front().expect("each feed follows its peek")
        } else {
            self.add_site(call, written)
        };
        let name = name(site);
        let span = call.method.span();
        let mut tick = hidden("tick").into_token_stream();
        if self.in_macro {
            let mut once = once(site);
            once.set_span(once.span().located_at(span));
            tick = quote!(#once.spend(#tick));
        }
        let ExprMethodCall { attrs, args: inputs, .. } = &*call;
        Expr::Verbatim(if call.method == PEEK {
            self.unfed.push_back(site);
            quote_spanned!(span=> #name.peek(#tick))
        } else if inputs.len() == 1 {
            quote_spanned!(span=> #(#attrs)* (&mut *#name).on(#tick, #inputs))
        } else {
            quote_spanned!(span=> #(#attrs)* (&mut *#name).on(#tick, (#inputs)))
        })
    }

    fn under(&mut self, pattern: TokenStream, visit: impl FnOnce(&mut Self)) {
        self.context.push(pattern);
        visit(self);
        self.context.pop();
    }
}

impl VisitMut for Lifter<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_attribute_mut(&mut self, attribute: &mut syn::Attribute) {
        if attribute.path().is_ident("rec") {
            self.fail(attribute.span(), "`#[rec]` works only on a `let` directly in the signal's closure; move this line there");
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let item = |statement: &Stmt| match statement {
            Stmt::Item(item) if as_macro_rules(item).is_none() => Some(item.clone()),
            _ => None,
        };
        self.items.push(block.stmts.iter().filter_map(item).collect());
        for statement in &mut block.stmts {
            if let (Stmt::Item(item), Some(scope)) = (&*statement, self.items.last_mut())
                && as_macro_rules(item).is_some()
            {
                scope.push(item.clone());
            }
            self.visit_stmt_mut(statement);
        }
        self.items.pop();
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let outer = std::mem::replace(&mut self.in_macro, true);
        self.sometimes(|this| edit_arguments(call, |argument| this.visit_expr_mut(argument)));
        self.in_macro = outer;
        if self.after_exit == Reach::Always && self.forbidden.is_none_or(|why| why == IN_LOOP) {
            self.after_exit = Reach::AfterMacro;
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        self.under(local.pat.to_token_stream(), |this| visit_mut::visit_local_mut(this, local));
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        self.under(field.member.to_token_stream(), |this| {
            visit_mut::visit_field_value_mut(this, field)
        });
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.under(arm.pat.to_token_stream(), |this| {
            this.sometimes(|this| visit_mut::visit_arm_mut(this, arm));
        });
    }

    fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
        self.visit_expr_mut(&mut init.expr);
        self.sometimes(|this| {
            init.diverge.iter_mut().for_each(|(_, otherwise)| this.visit_expr_mut(otherwise))
        });
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::MethodCall(call) if is_site(&call.method) || call.method == FEED => {
                *expr = self.step(call)
            }
            Expr::If(branch) => {
                self.visit_expr_mut(&mut branch.cond);
                self.sometimes(|this| {
                    this.visit_block_mut(&mut branch.then_branch);
                    if let Some((_, otherwise)) = &mut branch.else_branch {
                        this.visit_expr_mut(otherwise);
                    }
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
                if matches!(expr, Expr::Return(_) | Expr::Try(_) | Expr::Break(_)) {
                    self.after_exit = Reach::Sometimes;
                }
            }
        }
    }
}

const IN_LOOP: &str = "`.on(..)` cannot stand in a loop, where one state would take several steps; use `replicated(..)` or a `Crowd`";
