//! Refuses an `.await` where a script cannot stop, and labels the others.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, ExprAwait, Result, Stmt, parse_quote};

use crate::one_line::one_line;
use crate::tokens::{find_ident, has_cfg};

pub fn check(body: &mut Block) -> Result<()> {
    let mut checker = Checker { forbidden: None, error: None };
    checker.visit_block_mut(body);
    checker.error.map_or(Ok(()), Err)
}

/// The text that [`check`] labelled an `.await` with.
pub fn label_of(wait: &ExprAwait) -> String {
    let label = wait.attrs.last().and_then(|label| label.parse_args::<syn::LitStr>().ok());
    label.map(|label| label.value().replace("{{", "{")).unwrap_or_default()
}

struct Checker {
    /// Why an `.await` cannot stand at this point.
    forbidden: Option<&'static str>,
    error: Option<Error>,
}

impl Checker {
    fn fail(&mut self, span: proc_macro2::Span, message: &str) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    fn forbidding(&mut self, why: &'static str, visit: impl FnOnce(&mut Self)) {
        let outer = self.forbidden.replace(why);
        visit(self);
        self.forbidden = outer;
    }
}

impl VisitMut for Checker {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let why = match expr {
            Expr::Async(_) => return,
            Expr::Closure(_) => {
                "a script cannot wait inside a closure; use a `for` loop, or make the closure a `#[script]` of its own"
            }
            Expr::Unsafe(_) | Expr::Const(_) => {
                "a script cannot wait inside this kind of block; move the `.await` out of it"
            }
            _ => return visit_mut::visit_expr_mut(self, expr),
        };
        self.forbidding(why, |this| visit_mut::visit_expr_mut(this, expr));
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        use Expr::{Break, Continue, Return, Try};
        // Rewriting these statements would lose the attribute.
        let jumps = matches!(statement, Stmt::Expr(Break(_) | Continue(_) | Return(_) | Try(_), _));
        if (jumps || statement_waits(statement)) && has_cfg(statement) {
            let why = "a script cannot put `#[cfg(..)]` on a statement that waits or jumps; write `if cfg!(..) { .. }`";
            self.fail(statement.span(), why);
        }
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_pat_guard_mut(&mut self, guard: &mut syn::PatGuard) {
        let why = "a script cannot wait inside a match guard; await before the `match`, or inside the arm";
        self.forbidding(why, |this| visit_mut::visit_pat_guard_mut(this, guard));
    }

    fn visit_expr_await_mut(&mut self, wait: &mut ExprAwait) {
        if let Some(why) = self.forbidden {
            self.fail(wait.await_token.span, why);
        }
        // Braces are doubled so that nothing in the label reads as a format string's variable.
        let label = one_line(wait.base.to_token_stream()).replace('{', "{{");
        self.visit_expr_mut(&mut wait.base);
        wait.attrs.push(parse_quote!(#[label(#label)]));
    }

    fn visit_expr_loop_mut(&mut self, forever: &mut syn::ExprLoop) {
        let tokens = crate::tokens::leaves(&forever.body);
        let may_stop = |token: &proc_macro2::TokenTree| {
            matches!(&*token.to_string(), "await" | "break" | "continue" | "return" | "?" | "!")
        };
        if self.forbidden.is_none() && !tokens.iter().any(may_stop) {
            self.fail(
                forever.loop_token.span,
                "this loop never waits and never ends; `.await` a task inside it",
            );
        }
        visit_mut::visit_expr_loop_mut(self, forever);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if let Some(keyword) = find_ident(&call.tokens, |ident| ident == "await") {
            let why =
                "a script cannot wait inside a macro call; await into a `let` first, and pass that";
            self.fail(keyword.span(), why);
        }
    }
}

/// Calls `found` on each `.await` of the script itself.
pub struct Awaits<F>(pub F);

impl<'a, F: FnMut(&'a ExprAwait)> Visit<'a> for Awaits<F> {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_expr_async(&mut self, _: &syn::ExprAsync) {}

    fn visit_expr_await(&mut self, wait: &'a ExprAwait) {
        (self.0)(wait);
        visit::visit_expr_await(self, wait);
    }
}

pub fn waits(expr: &Expr) -> bool {
    let mut found = false;
    Awaits(|_| found = true).visit_expr(expr);
    found
}

pub fn statement_waits(statement: &Stmt) -> bool {
    let mut found = false;
    Awaits(|_| found = true).visit_stmt(statement);
    found
}
