//! Lifts each `.await` out of the expression round it, keeping Rust's order of evaluation.

use syn::spanned::Spanned;
use syn::{BinOp, Expr, UnOp, parse_quote};

use super::check::{label_of, waits};
use super::jumps::Dest;
use super::lower::Lower;
use crate::names::{VarId, VarSet, place_root};

pub(super) fn is_control_flow(expr: &Expr) -> bool {
    use Expr::{Block, Break, ForLoop, If, Loop, Match, Return, While};
    matches!(
        expr,
        Block(_) | If(_) | Match(_) | Loop(_) | While(_) | ForLoop(_) | Return(_) | Break(_)
    )
}

/// How an operand is used.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Value,
    /// It may be borrowed or assigned to, so it must not be copied.
    Place,
}

impl Lower<'_> {
    /// Lowers every `.await` in `expr`, and gives what is left of it.
    pub(super) fn value(&mut self, expr: Expr) -> Expr {
        match expr {
            _ if !waits(&expr) => expr,
            Expr::Await(wait) => self.wait(wait),
            Expr::Binary(syn::ExprBinary {
                left,
                op: op @ (BinOp::And(_) | BinOp::Or(_)),
                right,
                ..
            }) if waits(&right) => self.value(match op {
                BinOp::And(_) => parse_quote!(if (#left) { #right } else { false }),
                _ => parse_quote!(if (#left) { true } else { #right }),
            }),
            _ if is_control_flow(&expr) => {
                let (join, result) = (self.new_block(), self.temporary(expr.span(), false));
                self.tail(expr, &Dest::Bind(self.program.names.ident(result), join));
                self.start(join);
                self.read(result)
            }
            mut expr => {
                self.operands(operands(&mut expr));
                expr
            }
        }
    }

    fn read(&self, id: VarId) -> Expr {
        let name = self.program.names.ident(id);
        parse_quote!(#name)
    }

    fn wait(&mut self, wait: syn::ExprAwait) -> Expr {
        if self.own_call(&wait.base).is_some() {
            self.fail(wait.base.span(), "a script can await itself only as its last act; use a loop, or box this call with `.boxed()`");
        }
        let (text, task) = (label_of(&wait), self.value(*wait.base));
        let build = self.program.save.then(|| {
            self.forbid_input(&task);
            let build = self.new_block();
            self.continue_at(build);
            build
        });
        let result = self.stop_at(task, text, wait.await_token.span, build);
        self.read(result)
    }

    fn operands(&mut self, mut operands: Vec<(&mut Expr, Use)>) {
        let waiting =
            operands.iter().rposition(|(operand, _)| waits(operand)).map_or(0, |last| last + 1);
        operands.truncate(waiting);
        for place in 0..waiting {
            let ((operand, usage), later) =
                operands[place..].split_first_mut().expect("it is in range");
            **operand = self.value(operand.clone());
            if !later.is_empty() {
                let later = later
                    .iter()
                    .flat_map(|(later, _)| self.program.names.mentioned(later))
                    .collect();
                self.settle(operand, *usage, &later);
            }
        }
    }

    /// Evaluates now whatever part of `operand` could come out differently after an `.await` whose
    /// code names the variables `later`.
    fn settle(&mut self, operand: &mut Expr, usage: Use, later: &VarSet) {
        let names = &self.program.names;
        let root = place_root(operand);
        let may_change =
            names.as_var(root).is_some_and(|id| names.vars[id].mutable && later.contains(&id));
        let stays_put = usage == Use::Place || (matches!(root, Expr::Path(_)) && !may_change);
        match operand {
            Expr::Lit(_) | Expr::Closure(_) | Expr::Infer(_) => {}
            Expr::Reference(to) => self.settle(&mut to.expr, Use::Place, later),
            Expr::Path(_) if stays_put => {}
            Expr::Field(field) if stays_put => self.settle(&mut field.base, Use::Place, later),
            Expr::Paren(inner) if stays_put => self.settle(&mut inner.expr, usage, later),
            Expr::Group(inner) if stays_put => self.settle(&mut inner.expr, usage, later),
            Expr::Unary(inner) if stays_put && matches!(inner.op, UnOp::Deref(_)) => {
                self.settle(&mut inner.expr, usage, later)
            }
            Expr::Index(index) if stays_put => {
                self.settle(&mut index.expr, Use::Place, later);
                self.settle(&mut index.index, Use::Value, later);
            }
            _ => {
                let temporary = self.temporary(operand.span(), usage == Use::Place);
                let name = self.program.names.ident(temporary);
                self.push(parse_quote!(let mut #name = #operand;));
                *operand = self.read(temporary);
            }
        }
    }
}

/// The operands of an expression, in the order that Rust evaluates them.
fn operands(expr: &mut Expr) -> Vec<(&mut Expr, Use)> {
    fn values<'a>(all: impl IntoIterator<Item = &'a mut Expr>) -> Vec<(&'a mut Expr, Use)> {
        all.into_iter().map(|operand| (operand, Use::Value)).collect()
    }
    fn after<'a>(
        place: &'a mut Expr,
        rest: impl IntoIterator<Item = &'a mut Expr>,
    ) -> Vec<(&'a mut Expr, Use)> {
        [(place, Use::Place)].into_iter().chain(values(rest)).collect()
    }
    match expr {
        Expr::Array(array) => values(&mut array.elems),
        Expr::Tuple(tuple) => values(&mut tuple.elems),
        Expr::Call(call) => after(&mut call.func, &mut call.args),
        Expr::MethodCall(call) => after(&mut call.receiver, &mut call.args),
        Expr::Index(index) => after(&mut index.expr, [&mut *index.index]),
        Expr::Assign(assign) => values([&mut *assign.right, &mut *assign.left]),
        Expr::Binary(syn::ExprBinary { left, op, right, .. }) => values(if assigns(*op) {
            [&mut **right, &mut **left]
        } else {
            [&mut **left, &mut **right]
        }),
        Expr::Range(range) => {
            values(range.start.iter_mut().chain(&mut range.end).map(|end| &mut **end))
        }
        Expr::Struct(record) => values(
            record.fields.iter_mut().map(|field| &mut field.expr).chain(record.rest.as_deref_mut()),
        ),
        Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Let(syn::ExprLet { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Repeat(syn::ExprRepeat { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => values([&mut **expr]),
        _ => Vec::new(),
    }
}

/// Whether this is `+=` or one of its kin.
fn assigns(op: BinOp) -> bool {
    let text = quote::ToTokens::to_token_stream(&op).to_string();
    text.ends_with('=') && !matches!(op, BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Le(_) | BinOp::Ge(_))
}
