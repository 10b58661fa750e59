//! Small questions about syntax trees.

use proc_macro2::TokenStream;
use syn::visit::{self, Visit};
use syn::{Attribute, BinOp, Expr, ExprAwait, Ident, Item, Macro, Stmt};

/// Stands for `.on` on a `#[rec]` line.
pub const PEEK: &str = "__animas_peek";

/// Whether a method of this name steps a signal function in a `#[signal]`.
pub fn is_site(method: &Ident) -> bool {
    method == "on" || method == PEEK
}

pub fn is_named(call: &Macro, name: &str) -> bool {
    call.path.segments.last().is_some_and(|last| last.ident == name)
}

pub fn is_input(call: &Macro) -> bool {
    call.tokens.is_empty() && is_named(call, "input")
}

/// The name and the rules, if this is a `macro_rules!`.
pub fn as_macro_rules(item: &Item) -> Option<(&Ident, &TokenStream)> {
    match item {
        Item::Macro(item) => Some((item.ident.as_ref()?, &item.mac.tokens)),
        _ => None,
    }
}

/// Whether each copy of `item` means the same. A copy of a struct or a static would be another one.
pub fn can_repeat(item: &Item) -> bool {
    match item {
        Item::Fn(function) => !declares_static(&function.block),
        Item::Const(_) | Item::Use(_) | Item::Type(_) => true,
        _ => as_macro_rules(item).is_some(),
    }
}

fn declares_static(body: &syn::Block) -> bool {
    let tokens = crate::tokens::leaves(body);
    let is_keyword = |pair: &[proc_macro2::TokenTree]| {
        pair[1].to_string() == "static" && !crate::tokens::is_punct(Some(&pair[0]), '\'')
    };
    tokens.first().is_some_and(|first| first.to_string() == "static")
        || tokens.windows(2).any(is_keyword)
}

/// The attributes that are written before an expression.
pub fn attributes_of(expr: &mut Expr) -> Option<&mut Vec<Attribute>> {
    macro_rules! own {
        ($($kind:ident)*) => {
            match expr {
                $(Expr::$kind(inner) => Some(&mut inner.attrs),)*
                Expr::Assign(syn::ExprAssign { attrs, left, .. })
                | Expr::Binary(syn::ExprBinary { attrs, left, .. })
                | Expr::Cast(syn::ExprCast { attrs, expr: left, .. }) => {
                    if attrs.is_empty() { attributes_of(left) } else { Some(attrs) }
                }
                _ => None,
            }
        };
    }
    own!(Array Async Await Block Break Call Closure Const Continue Field ForLoop Group If Index Let
        Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Try
        Tuple Unary Unsafe While)
}

/// The attributes that are written before a statement other than an item.
pub fn statement_attributes(statement: &mut Stmt) -> Option<&mut Vec<Attribute>> {
    match statement {
        Stmt::Local(local) => Some(&mut local.attrs),
        Stmt::Macro(call) => Some(&mut call.attrs),
        Stmt::Expr(expr, _) => attributes_of(expr),
        Stmt::Item(_) => None,
    }
}

/// Removes the attributes called `name`, and gives them.
pub fn take_attributes(attributes: &mut Vec<Attribute>, name: &str) -> Vec<Attribute> {
    attributes.extract_if(.., |attribute| attribute.path().is_ident(name)).collect()
}

/// Lists the operands of `a && b && ..`.
pub fn split_conjunction(condition: Expr, tests: &mut Vec<Expr>) {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            split_conjunction(*both.left, tests);
            tests.push(*both.right);
        }
        test => tests.push(test),
    }
}

/// Calls its function on each `.await` of the script itself.
pub struct Awaits<F>(pub F);

impl<'a, F: FnMut(&'a ExprAwait)> Visit<'a> for Awaits<F> {
    fn visit_item(&mut self, _: &Item) {}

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

/// The error for a `#[save(was = "old")]` while something else is called `old`.
pub fn name_in_use(old: &str) -> String {
    format!(
        "`{old}` is in use again, so a save that holds it could mean either; give the other a new name"
    )
}
