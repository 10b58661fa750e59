//! Assignments that wait.
//!
//! Rust evaluates the right side of `+=` first if both sides are plain numbers, and the left side
//! first otherwise. A macro sees no types, so where it matters, the code is written for both.

use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprBinary, Ident, parse_quote, parse_quote_spanned};

use super::Lower;
use super::operands::Later;
use crate::names::{Call, Names, Origin, Usage, VarId, VarSet, place_root};
use crate::script::program::{Compound, Risk};
use crate::syntax::waits;
use crate::tokens::hidden;

impl Lower<'_> {
    /// The words of the expression that this gives are in the keys of save format 2.
    pub(super) fn compound(&mut self, mut both: ExprBinary) -> Expr {
        let span = both.op.span();
        let order = hidden(&format!("order_{}", self.program.compounds.len()));
        let names = &self.program.names;
        let left_uses = Later(names.usages(&both.left));
        let right_uses = Later(names.usages(&both.right));
        let mut indices = Vec::new();
        let risk = if waits(&both.left) {
            risk_of_moving(names, &both.right, &left_uses)
        } else {
            let risk = risk_of_reaching_late(names, &both.left, &right_uses);
            collect_indices(&mut both.left, &mut indices);
            indices.retain(|index| risk_of_moving(names, index, &right_uses) != Risk::None);
            risk
        };
        if indices.is_empty() && risk == Risk::None {
            self.values([&mut both.right, &mut both.left]);
            return Expr::Binary(both);
        }
        let indices =
            Vec::from_iter(indices.into_iter().map(|index| self.keep_index(&order, index)));
        self.program.compounds.push(Compound { operator: both.op, indices: indices.clone(), risk });
        self.values([&mut both.right, &mut both.left]);
        for index in indices {
            let early = self.program.names.ident(index);
            let witness = hidden(&format!("index_{index}"));
            self.push(parse_quote!(let #early = #order.kept_index(#early);));
            self.push(parse_quote!(if false { ::core::unreachable!(); #witness.is(&#early.0); };));
        }
        let ExprBinary { left, right, .. } = &both;
        let demand = (risk != Risk::None).then(|| quote_spanned!(span=> #order.needs_numbers();));
        parse_quote_spanned!(span=> ({
            if false { ::core::unreachable!(); #order.is_of(&#left, &(#right)); #demand }
            #both
        }))
    }

    /// Evaluates `index` now if the left side comes first, and gives the variable that holds it.
    fn keep_index(&mut self, order: &Ident, index: &mut Expr) -> VarId {
        let id = self.operand_for(index, Origin::Early);
        let early = self.program.names.ident(id);
        let witness = hidden(&format!("index_{id}"));
        let value = hidden("value");
        self.push(parse_quote! {
            let #early = {
                let #value = if #order.is_left_first() {
                    ::core::option::Option::Some(#index)
                } else {
                    ::core::option::Option::None
                };
                if false { ::core::unreachable!(); #witness.is(&#value); }
                #order.keep_index(#value)
            };
        });
        *index = parse_quote!(match #early.0 {
            ::core::option::Option::Some(#value) => #value,
            ::core::option::Option::None => #index,
        });
        id
    }

    /// `(a, b[..await]) = ..` would assign to `a` before it waits.
    pub(super) fn refuse_waiting_destructuring(&mut self, expr: &Expr) {
        let Expr::Assign(assign) = expr else { return };
        let names = &self.program.names;
        let mut places = Vec::new();
        collect_places(&assign.left, &mut places);
        let waiting = places.iter().rposition(|place| waits(place)).map_or(0, |last| last + 1);
        let mut assigned = VarSet::new();
        for place in &places[..waiting] {
            if !names.mentioned(place).is_disjoint(&assigned) {
                let message = "a script cannot wait while it assigns to these in turn; await into a `let` first";
                return self.fail(assign.left.span(), message);
            }
            assigned.extend(names.as_var(place_root(place)));
        }
    }
}

/// The places that the left side of `=` assigns to, in order.
fn collect_places<'e>(left: &'e Expr, places: &mut Vec<&'e Expr>) {
    match left {
        Expr::Array(syn::ExprArray { elems, .. })
        | Expr::Call(syn::ExprCall { args: elems, .. })
        | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            for part in elems {
                collect_places(part, places);
            }
        }
        Expr::Struct(record) => {
            for field in &record.fields {
                collect_places(&field.expr, places);
            }
        }
        place => places.push(place),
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

/// The risk in evaluating `expr` on the wrong side of the `other`, which waits.
fn risk_of_moving(names: &Names, expr: &Expr, other: &Later) -> Risk {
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
    let of_effects = if effects.0 { Risk::Possible } else { Risk::None };
    of_effects.max(risk_of_stale_reads(names, expr, other))
}

/// The risk that `expr` reads something else once the `other` side has run.
fn risk_of_stale_reads(names: &Names, expr: &Expr, other: &Later) -> Risk {
    let of_variable = |id: VarId| match () {
        _ if !names.vars[id].mutable || !other.may_write(id) => Risk::None,
        _ if other.0.contains(&(id, Usage::Write)) => Risk::Certain,
        _ => Risk::Possible,
    };
    let of_call = |call: &Call| if call.is_input() { Risk::Certain } else { Risk::Possible };
    let of_calls = names.calls_in(expr).into_iter().map(of_call);
    names.mentioned(expr).into_iter().map(of_variable).chain(of_calls).max().unwrap_or(Risk::None)
}

fn is_known_constructor(callee: &Expr) -> bool {
    let Expr::Path(path) = callee else { return false };
    let name = path.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    name == "secs" || name == "millis" || name.starts_with(char::is_uppercase)
}

/// The risk in reaching a place through a call, as in `*map.entry(key).or_default()`, only after the
/// `other` side has run. Such a borrow cannot be taken early.
fn risk_of_reaching_late(names: &Names, place: &Expr, other: &Later) -> Risk {
    let mut root = place_root(place);
    while let Expr::Unary(inner) = root {
        root = place_root(&inner.expr);
    }
    match root {
        Expr::Path(_) => Risk::None,
        _ => risk_of_stale_reads(names, root, other),
    }
}
