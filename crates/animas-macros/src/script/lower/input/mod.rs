//! `input!()` in an expression that a load evaluates again, when there is no input.
//!
//! A *part* is `input!()` with the fields that follow it. It is cloned into a variable first.
//!
//! A *chain* goes on from a part with method calls or indices, as `input!().tuning().rest` does.
//! Where the part cannot be saved, the variable holds the chain's value instead. Only the compiler
//! knows which it is, so [`chain`] writes code for both.

mod chain;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Ident, UnOp, parse_quote, parse_quote_spanned};

use super::Lower;
use crate::names::{Origin, Usage, VarId, VarSet, edit_arguments};
use crate::one_line::one_line;
use crate::syntax::{is_input, is_named};

/// What the chains of an expression need in the block that evaluates it.
#[derive(Default)]
pub(super) struct Chains {
    /// The variable of each.
    variables: Vec<VarId>,
    /// These stand in for the chains' temporaries, which so live as long as they would have.
    temporaries: Vec<Ident>,
}

/// What an expression does with an operand.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Moves,
    Borrows,
    Unknown,
}

impl Lower<'_> {
    /// Reads what `expr` needs of `input!()` into variables.
    pub(super) fn read_input(&mut self, expr: &mut Expr) -> Chains {
        let names = &self.program.names;
        let may_change = |(id, usage): &(VarId, Usage)| {
            names.vars[*id].mutable && matches!(usage, Usage::Write | Usage::Unknown)
        };
        let changing = names.usages(&*expr).into_iter().filter(may_change);
        let changing = changing.map(|(id, _)| id).collect();
        let mut reader = Reader { lower: self, changing, chains: Chains::default() };
        match reader.lower.program.save {
            true => reader.replace_chains(expr, Use::Moves),
            false => reader.visit_expr_mut(expr),
        }
        reader.chains
    }

    /// Makes the present block the one that evaluates these chains.
    pub(super) fn declare_chains(&mut self, chains: Chains) {
        for id in chains.variables {
            self.program.chains.entry(id).and_modify(|chain| chain.block = self.current);
        }
        for temporary in chains.temporaries {
            self.push(parse_quote!(#[allow(unused_mut)] let mut #temporary;));
        }
    }
}

/// As a visitor, this replaces parts alone.
struct Reader<'a, 'b> {
    lower: &'a mut Lower<'b>,
    /// The variables that the expression may change.
    changing: VarSet,
    chains: Chains,
}

impl Reader<'_, '_> {
    /// Replaces the chains that `expr` evaluates whatever happens, and the parts in all the rest.
    fn replace_chains(&mut self, expr: &mut Expr, usage: Use) {
        if chain::is_chain(expr) {
            return match self.can_be_read_early(expr, usage) {
                true => self.replace_chain(expr, usage),
                false => self.visit_expr_mut(expr),
            };
        }
        match expr {
            _ if is_part(expr) => self.visit_expr_mut(expr),
            Expr::Macro(call) if is_named(&call.mac, "format") => {
                edit_arguments(&mut call.mac, |item| self.replace_chains(item, Use::Borrows));
            }
            Expr::Macro(call) if is_named(&call.mac, "vec") => {
                edit_arguments(&mut call.mac, |item| self.replace_chains(item, Use::Moves));
            }
            _ => match operands(expr, usage) {
                Some(operands) => {
                    for (operand, usage) in operands {
                        self.replace_chains(operand, usage);
                    }
                }
                None => self.visit_expr_mut(expr),
            },
        }
    }

    /// A new variable, which is saved under the text of `part`.
    fn variable_for(&mut self, part: &Expr) -> VarId {
        let written = self.lower.program.names.restore(part.to_token_stream());
        self.lower.temporary(written.span(), Origin::Operand, one_line(written).replace(' ', ""))
    }
}

impl VisitMut for Reader<'_, '_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_expr_closure_mut(&mut self, _: &mut syn::ExprClosure) {}

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        // Any other macro might quote its arguments.
        if is_named(call, "format") || is_named(call, "vec") || is_named(call, "matches") {
            edit_arguments(call, |argument| self.visit_expr_mut(argument));
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if !is_part(expr) {
            return visit_mut::visit_expr_mut(self, expr);
        }
        let id = self.variable_for(expr);
        let name = self.lower.program.names.ident(id);
        let span = name.span();
        self.lower
            .push(parse_quote_spanned!(span=> let #name = ::core::clone::Clone::clone(&#expr);));
        *expr = self.lower.read(id);
    }
}

fn is_part(expr: &Expr) -> bool {
    match expr {
        Expr::Field(field) => is_part(&field.base),
        Expr::Macro(call) => is_input(&call.mac),
        _ => false,
    }
}

/// The operands of `expr`, in source order, if it always evaluates them all and assigns to none.
fn operands(expr: &mut Expr, usage: Use) -> Option<Vec<(&mut Expr, Use)>> {
    fn moved<'a>(all: impl IntoIterator<Item = &'a mut Expr>) -> Vec<(&'a mut Expr, Use)> {
        all.into_iter().map(|operand| (operand, Use::Moves)).collect()
    }
    fn after<'a>(
        first: &'a mut Expr,
        rest: impl IntoIterator<Item = &'a mut Expr>,
    ) -> Vec<(&'a mut Expr, Use)> {
        [(first, Use::Unknown)].into_iter().chain(moved(rest)).collect()
    }
    Some(match expr {
        Expr::Array(array) => moved(&mut array.elems),
        Expr::Tuple(tuple) => moved(&mut tuple.elems),
        Expr::Call(call) => after(&mut call.func, &mut call.args),
        Expr::MethodCall(call) => after(&mut call.receiver, &mut call.args),
        Expr::Index(index) => after(&mut index.expr, [&mut *index.index]),
        Expr::Field(field) => vec![(&mut *field.base, Use::Unknown)],
        Expr::Cast(cast) => moved([&mut *cast.expr]),
        Expr::Paren(inner) => vec![(&mut *inner.expr, usage)],
        Expr::Group(inner) => vec![(&mut *inner.expr, usage)],
        Expr::Reference(to) if to.mutability.is_none() => vec![(&mut *to.expr, Use::Borrows)],
        Expr::Unary(inner) if !matches!(inner.op, UnOp::Deref(_)) => moved([&mut *inner.expr]),
        Expr::Range(range) => {
            moved(range.start.iter_mut().chain(&mut range.end).map(|end| &mut **end))
        }
        Expr::Struct(record) if record.rest.is_none() => {
            moved(record.fields.iter_mut().map(|field| &mut field.expr))
        }
        Expr::Binary(both) => {
            let usage = match both.op {
                BinOp::And(_) | BinOp::Or(_) => return None,
                op if Usage::is_compound_assignment(op) => return None,
                op if Usage::is_comparison(op) => Use::Borrows,
                _ => Use::Moves,
            };
            vec![(&mut *both.left, usage), (&mut *both.right, usage)]
        }
        _ => return None,
    })
}
