//! Assignments that wait.
//!
//! Rust evaluates the right side of `+=` first if both sides are plain numbers, and the left side
//! first otherwise. A macro sees no types, so where it matters, the code is written for both.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprBinary, parse_quote, parse_quote_spanned};

use super::Lower;
use super::operands::Later;
use crate::names::{Names, Origin, Usage, place_root};
use crate::syntax::waits;
use crate::tokens::hidden;

impl Lower<'_> {
    pub(super) fn compound(&mut self, mut both: ExprBinary) -> Expr {
        let span = both.op.span();
        let order = hidden(&format!("order_{}", self.program.compounds.len()));
        let names = &self.program.names;
        let left_uses = Later(names.usages(&both.left));
        let right_uses = Later(names.usages(&both.right));
        let mut needs_numbers = waits(&both.left) && is_unsteady(names, &both.right, &left_uses);
        let mut indices = Vec::new();
        if !waits(&both.left) {
            needs_numbers |= is_reached_unsteadily(names, &both.left, &right_uses);
            collect_indices(&mut both.left, &mut indices);
            indices.retain(|index| is_unsteady(names, index, &right_uses));
        }
        if indices.is_empty() && !needs_numbers {
            self.values([&mut both.right, &mut both.left]);
            return Expr::Binary(both);
        }
        self.program.compounds.push(span);
        for index in indices {
            let early = self.operand_for(index, Origin::Early);
            let early = self.program.names.ident(early);
            self.push(parse_quote! {
                let #early = ::animas::__private::Early(if #order.is_left_first() {
                    ::core::option::Option::Some(#index)
                } else {
                    ::core::option::Option::None
                });
            });
            let value = hidden("value");
            *index = parse_quote!(match #early.0 {
                ::core::option::Option::Some(#value) => #value,
                ::core::option::Option::None => #index,
            });
        }
        self.values([&mut both.right, &mut both.left]);
        let ExprBinary { left, right, .. } = &both;
        let demand = needs_numbers.then(|| quote::quote_spanned!(span=> #order.needs_numbers();));
        parse_quote_spanned!(span=> ({
            if false { ::core::unreachable!(); #order.is_of(&#left, &(#right)); #demand }
            #both
        }))
    }

    /// `(a, b[..await]) = ..` would assign to `a` before it waits.
    pub(super) fn refuse_waiting_destructuring(&mut self, expr: &Expr) {
        let Expr::Assign(assign) = expr else { return };
        use Expr::{Array, Call, Struct, Tuple};
        if !matches!(*assign.left, Array(_) | Call(_) | Struct(_) | Tuple(_))
            || !waits(&assign.left)
        {
            return;
        }
        let usages = self.program.names.usages(&assign.left);
        let is_used_twice = |(id, usage): &(usize, Usage)| {
            *usage == Usage::Write && usages.iter().filter(|(other, _)| other == id).count() > 1
        };
        if usages.iter().any(is_used_twice) {
            let message =
                "a script cannot wait while it assigns to these in turn; await into a `let` first";
            self.fail(assign.left.span(), message);
        }
    }
}

/// The index expressions of a place, in the order that they are evaluated.
fn collect_indices<'e>(place: &'e mut Expr, indices: &mut Vec<&'e mut Expr>) {
    match place {
        Expr::Index(index) => {
            collect_indices(&mut index.expr, indices);
            indices.push(&mut index.index);
        }
        Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::Paren(syn::ExprParen { expr: inner, .. })
        | Expr::Group(syn::ExprGroup { expr: inner, .. })
        | Expr::Unary(syn::ExprUnary { expr: inner, .. }) => collect_indices(inner, indices),
        _ => {}
    }
}

/// Whether `expr` may have an effect, or come out differently once the `other` side has run.
fn is_unsteady(names: &Names, expr: &Expr, other: &Later) -> bool {
    struct Effects(bool);
    impl Visit<'_> for Effects {
        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= match expr {
                Expr::Call(call) => !is_known_constructor(&call.func),
                Expr::MethodCall(_) | Expr::Macro(_) | Expr::Await(_) | Expr::Assign(_) => true,
                Expr::Binary(both) => Usage::is_compound_assignment(both.op),
                _ => false,
            };
            visit::visit_expr(self, expr);
        }
    }
    let mut effects = Effects(false);
    effects.visit_expr(expr);
    effects.0
        || names.mentioned(expr).iter().any(|id| names.vars[*id].mutable && other.may_write(*id))
}

fn is_known_constructor(callee: &Expr) -> bool {
    let Expr::Path(path) = callee else { return false };
    let name = path.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    name == "secs" || name == "millis" || name.starts_with(char::is_uppercase)
}

/// Whether a place is reached through a call, as `*map.entry(key).or_default()` is, that reads the
/// input or a variable which the `other` side may change. Such a borrow cannot be taken early.
fn is_reached_unsteadily(names: &Names, place: &Expr, other: &Later) -> bool {
    let mut root = place_root(place);
    while let Expr::Unary(inner) = root {
        root = place_root(&inner.expr);
    }
    let changes = |id: &usize| names.vars[*id].mutable && other.may_write(*id);
    !matches!(root, Expr::Path(_))
        && (!names.calls_in(root).is_empty() || names.mentioned(root).iter().any(changes))
}
