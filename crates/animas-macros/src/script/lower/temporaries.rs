//! Marks the temporaries that an `.await` ends, though Rust keeps them to the end of their statement.
//! One whose type has a `Drop` gets a warning.

use proc_macro2::Span;
use syn::Expr;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};

use super::Lower;
use crate::script::marker::Marker;

/// Methods that are known to consume their receiver, which so leaves no temporary behind.
const CONSUMING_METHODS: &str = "and_then boxed boxed_saveable collect collecting count enumerate expect \
    fanout filter finally map map_output map_result or otherwise rev showing sum then unwrap zip";

/// What these are given is coerced to the type that is expected of them, which a mark would hide.
const COERCING_CALLS: &[&str] = &["Arc", "Box", "Err", "Ok", "Rc", "Some"];

impl Lower<'_> {
    /// Marks the temporaries in `expr`, which is evaluated before an `.await` of the same statement.
    pub(super) fn mark_temporaries(&mut self, expr: &mut Expr) {
        Temporaries(&mut self.program.temporaries).visit_expr_mut(expr);
    }
}

struct Temporaries<'a>(&'a mut Vec<Span>);

impl Temporaries<'_> {
    fn mark(&mut self, expr: &mut Expr, span: Span) {
        *expr = Marker::Temporary(self.0.len()).call(std::slice::from_ref(expr));
        self.0.push(span);
    }
}

impl VisitMut for Temporaries<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        use Expr::{Async, Block, Closure, Const, ForLoop, If, Loop, Match, Repeat, Unsafe, While};
        // The temporaries in these end with them.
        if matches!(
            expr,
            Async(_)
                | Block(_)
                | Closure(_)
                | Const(_)
                | ForLoop(_)
                | If(_)
                | Loop(_)
                | Match(_)
                | Repeat(_)
                | Unsafe(_)
                | While(_)
        ) {
            return;
        }
        if is_receiver_marker(expr) {
            return;
        }
        let span = expr.span();
        if matches!(expr, Expr::Reference(to) if makes_a_value(&to.expr) && !needs_its_context(&to.expr))
        {
            visit_mut::visit_expr_mut(self, expr);
            return self.mark(expr, span);
        }
        let has_temporary = borrowed_part(expr).is_some_and(|part| makes_a_value(part));
        visit_mut::visit_expr_mut(self, expr);
        if has_temporary && let Some(part) = borrowed_part(expr) {
            self.mark(part, span);
        }
    }
}

/// The operand that `expr` may only borrow, without a `&`.
fn borrowed_part(expr: &mut Expr) -> Option<&mut Expr> {
    match expr {
        Expr::Field(field) => Some(&mut field.base),
        Expr::Index(index) => Some(&mut index.expr),
        Expr::Unary(inner) if matches!(inner.op, syn::UnOp::Deref(_)) => Some(&mut inner.expr),
        Expr::MethodCall(call) if !consumes(&call.method) => Some(&mut call.receiver),
        _ => None,
    }
}

fn consumes(method: &syn::Ident) -> bool {
    let name = method.to_string();
    name.starts_with("into") || CONSUMING_METHODS.split_whitespace().any(|known| known == name)
}

/// Whether `expr` is `Lend(&mut variable).unchanged_if_copy()`, which a later stage replaces whole.
fn is_receiver_marker(expr: &Expr) -> bool {
    matches!(expr, Expr::MethodCall(call) if call.method == "unchanged_if_copy")
}

fn makes_a_value(expr: &Expr) -> bool {
    match expr {
        Expr::Call(call) => Marker::of(call).is_none(),
        Expr::MethodCall(_) => !is_receiver_marker(expr),
        Expr::Struct(_) => true,
        Expr::Paren(inner) => makes_a_value(&inner.expr),
        _ => false,
    }
}

/// Whether `expr` may compile only where the compiler knows what type is expected of it.
fn needs_its_context(expr: &Expr) -> bool {
    struct Search(bool);
    impl Visit<'_> for Search {
        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= matches!(
                expr,
                Expr::Array(_) | Expr::Closure(_) | Expr::Macro(_) | Expr::Reference(_)
            );
            syn::visit::visit_expr(self, expr);
        }

        fn visit_ident(&mut self, name: &syn::Ident) {
            self.0 |= COERCING_CALLS.iter().any(|known| name == known);
        }
    }
    let mut search = Search(false);
    search.visit_expr(expr);
    search.0
}
