//! Lifts each `.await` out of the expression round it, keeping Rust's order of evaluation.

use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, UnOp, parse_quote, parse_quote_spanned};

use super::Lower;
use super::control::is_control_flow;
use super::jumps::Dest;
use crate::digest::skeleton;
use crate::names::{Origin, Usage, VarId, place_root};
use crate::script::check::number_of;
use crate::syntax::waits;

/// How an operand is used.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Value,
    /// It may be borrowed or assigned to, so it must not be copied.
    Place,
    /// It is a method's receiver or a callee, so its type decides which.
    Receiver,
}

/// How the operands that are evaluated later, up to the last that waits, use variables.
pub(super) struct Later(pub Vec<(VarId, Usage)>);

impl Later {
    fn names(&self, id: VarId) -> bool {
        self.0.iter().any(|(named, _)| *named == id)
    }

    fn count(&self, id: VarId, usage: Usage) -> usize {
        self.0.iter().filter(|found| **found == (id, usage)).count()
    }

    pub(super) fn may_write(&self, id: VarId) -> bool {
        [Usage::Write, Usage::Unknown, Usage::Printed]
            .iter()
            .any(|usage| self.count(id, *usage) > 0)
    }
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
            Expr::Binary(both) if Usage::is_compound_assignment(both.op) => self.compound(both),
            _ if is_control_flow(&expr) => {
                let join = self.new_block();
                let result = self.operand_for(&expr, Origin::Operand);
                self.tail(expr, &Dest::Bind(self.program.names.ident(result), join));
                self.start(join);
                self.read(result)
            }
            mut expr => {
                self.refuse_waiting_destructuring(&expr);
                self.operands(operands(&mut expr));
                expr
            }
        }
    }

    /// A variable to hold the value of `expr`.
    pub(super) fn operand_for(&mut self, expr: &Expr, origin: Origin) -> VarId {
        let written = self.program.names.restore(expr.to_token_stream());
        let kind = if origin == Origin::Early { "early" } else { "operand" };
        self.temporary(written.span(), origin, format!("({kind} {:x})", skeleton(written)))
    }

    fn wait(&mut self, wait: syn::ExprAwait) -> Expr {
        if self.own_call(&wait).is_some() {
            let message = "a script can await itself only as its last act; use a loop, or box this call with `.boxed()`";
            self.fail(wait.base.span(), message);
        } else if self.call_of_own_name(&wait).is_some() {
            let message = "with other generic arguments this is another script, which would hold \
                           this one; box it with `.boxed()`, or pass the difference as an argument";
            self.fail(wait.base.span(), message);
        }
        let written = self.written[number_of(&wait)].clone();
        let mut task = self.value(*wait.base);
        let build = self.program.save.then(|| {
            let chains = self.prepare_for_reload(&mut task);
            let build = self.new_block();
            self.program.blocks[build].reloaded = true;
            self.continue_at(build);
            self.declare_chains(chains);
            build
        });
        self.mark_temporaries(&mut task);
        let result = self.stop_at(task, written, build);
        self.read(result)
    }

    /// Lowers a row of operands that are all used by value.
    pub(super) fn values(&mut self, operands: [&mut Expr; 2]) {
        self.operands(values(operands));
    }

    fn operands(&mut self, mut operands: Vec<(&mut Expr, Use)>) {
        let waiting =
            operands.iter().rposition(|(operand, _)| waits(operand)).map_or(0, |last| last + 1);
        operands.truncate(waiting);
        for position in 0..waiting {
            let ((operand, usage), later) =
                operands[position..].split_first_mut().expect("it is in range");
            **operand = self.value(operand.clone());
            if later.is_empty() {
                break;
            }
            let usages = later.iter().flat_map(|(later, _)| self.program.names.usages(later));
            let usages = Later(usages.collect());
            self.settle(operand, *usage, &usages);
            if *usage == Use::Receiver {
                self.protect_receiver(operand, &usages, later);
            }
        }
    }

    /// Evaluates now whatever part of `operand` could come out differently after the `later` ones.
    fn settle(&mut self, operand: &mut Expr, usage: Use, later: &Later) {
        let names = &self.program.names;
        let root = place_root(operand);
        let may_change =
            names.as_var(root).is_some_and(|id| names.vars[id].mutable && later.names(id));
        let stays_put = usage != Use::Value || (matches!(root, Expr::Path(_)) && !may_change);
        match operand {
            Expr::Lit(_) | Expr::Infer(_) => {}
            Expr::Closure(_) => self.settle_closure(operand, later),
            Expr::Reference(to) => self.settle(&mut to.expr, Use::Place, later),
            Expr::Path(_) if stays_put => {}
            Expr::Field(field) if stays_put => self.settle(&mut field.base, Use::Place, later),
            Expr::Paren(inner) if stays_put => self.settle(&mut inner.expr, usage, later),
            Expr::Group(inner) if stays_put => self.settle(&mut inner.expr, usage, later),
            Expr::Unary(inner) if stays_put && matches!(inner.op, UnOp::Deref(_)) => {
                self.settle(&mut inner.expr, usage, later);
            }
            Expr::Index(index) if stays_put => {
                self.settle(&mut index.expr, Use::Place, later);
                self.settle(&mut index.index, Use::Value, later);
            }
            _ => {
                let temporary = self.operand_for(operand, Origin::Operand);
                let name = self.program.names.ident(temporary);
                self.mark_temporaries(operand);
                self.push(parse_quote!(let #name = #operand;));
                *operand = self.read(temporary);
            }
        }
    }

    /// Takes a copy of a variable now, and gives the expression for it later.
    fn copy_now(&mut self, id: VarId) -> Expr {
        let variable = self.read(id);
        let copy = self.operand_for(&variable, Origin::Early);
        let copy = self.program.names.ident(copy);
        self.push(parse_quote!(let #copy = ::animas::__private::Early::copy_of(&#variable);));
        parse_quote!(#copy.or_copy_of(&#variable))
    }

    /// A `move` closure is made later, from the values that its variables have now.
    fn settle_closure(&mut self, closure: &mut Expr, later: &Later) {
        if !matches!(closure, Expr::Closure(made) if made.capture.is_some()) {
            return;
        }
        let names = &self.program.names;
        let changes = |id: &VarId| names.vars[*id].mutable && later.may_write(*id);
        let changed = Vec::from_iter(names.mentioned(&*closure).into_iter().filter(changes));
        if changed.is_empty() {
            return;
        }
        let copies = Vec::from_iter(changed.iter().map(|id| self.copy_now(*id)));
        let changed = changed.iter().map(|id| self.program.names.ident(*id));
        *closure = Expr::Verbatim(quote!(({ #(let mut #changed = #copies;)* #closure })));
    }

    /// A receiver that is taken by value is read before the arguments. One that the arguments change
    /// can only be such, since Rust would not let them change one that is borrowed.
    fn protect_receiver(
        &mut self,
        receiver: &mut Expr,
        usages: &Later,
        later: &mut [(&mut Expr, Use)],
    ) {
        let names = &self.program.names;
        let root = names.as_var(place_root(receiver));
        let Some(id) = root.filter(|id| names.vars[*id].mutable && usages.may_write(*id)) else {
            return;
        };
        let is_whole = names.as_var(receiver).is_some();
        let mut writes = Writes {
            names,
            id,
            receiver: names.restore(receiver.to_token_stream()).to_string(),
            found: false,
        };
        later.iter_mut().for_each(|(operand, _)| writes.visit_expr_mut(operand));
        if writes.found {
            let copy = self.copy_now(id);
            // Behind a shared reference, a method that would change the copy does not compile.
            *root_of(receiver) = parse_quote_spanned!(receiver.span()=> (*&#copy));
        } else if is_whole && usages.0.iter().filter(|(named, _)| *named == id).count() == 1 {
            let mut freezer = Freezer { names, id };
            later.iter_mut().for_each(|(operand, _)| freezer.visit_expr_mut(operand));
        }
    }
}

fn root_of(place: &mut Expr) -> &mut Expr {
    match place {
        Expr::Field(field) => root_of(&mut field.base),
        Expr::Index(index) => root_of(&mut index.expr),
        Expr::Paren(paren) => root_of(&mut paren.expr),
        Expr::Group(group) => root_of(&mut group.expr),
        root => root,
    }
}

/// Looks for an assignment to, or a `&mut` of, a place that overlaps the receiver.
struct Writes<'a> {
    names: &'a crate::names::Names,
    id: VarId,
    receiver: String,
    found: bool,
}

impl VisitMut for Writes<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let Expr::Path(root) = place_root(expr) else {
            return visit_mut::visit_expr_mut(self, expr);
        };
        let usage = root.path.get_ident().and_then(|name| self.names.usage_of(name));
        if usage == Some((self.id, Usage::Write)) {
            // Two places are apart only if their fields differ before either has an index.
            let written = self.names.restore(expr.to_token_stream()).to_string();
            let fields = |place: &str| {
                Vec::from_iter(
                    place
                        .split('[')
                        .take(1)
                        .flat_map(|path| path.split('.'))
                        .map(|field| field.trim().to_owned()),
                )
            };
            self.found |= fields(&written).iter().zip(&fields(&self.receiver)).all(|(a, b)| a == b);
        }
        let mut place = expr;
        loop {
            place = match place {
                Expr::Index(index) => {
                    self.visit_expr_mut(&mut index.index);
                    &mut index.expr
                }
                Expr::Field(field) => &mut field.base,
                Expr::Paren(paren) => &mut paren.expr,
                _ => break,
            };
        }
    }
}

/// Stops a method in the arguments from changing a receiver that may have been copied by then.
///
/// What it writes is only a marker, but its words are in the keys of save format 2.
struct Freezer<'a> {
    names: &'a crate::names::Names,
    id: VarId,
}

impl VisitMut for Freezer<'_> {
    fn visit_expr_closure_mut(&mut self, _: &mut syn::ExprClosure) {}

    fn visit_expr_method_call_mut(&mut self, call: &mut syn::ExprMethodCall) {
        visit_mut::visit_expr_method_call_mut(self, call);
        let root = root_of(&mut call.receiver);
        if self.names.as_var(root) == Some(self.id) {
            *root = parse_quote_spanned! {root.span()=>
                (*::animas::__private::Lend(&mut #root).unchanged_if_copy())
            };
        }
    }
}

fn values<'a>(all: impl IntoIterator<Item = &'a mut Expr>) -> Vec<(&'a mut Expr, Use)> {
    all.into_iter().map(|operand| (operand, Use::Value)).collect()
}

/// The operands of an expression, in the order that Rust evaluates them.
fn operands(expr: &mut Expr) -> Vec<(&mut Expr, Use)> {
    fn after<'a>(
        first: (&'a mut Expr, Use),
        rest: impl IntoIterator<Item = &'a mut Expr>,
    ) -> Vec<(&'a mut Expr, Use)> {
        [first].into_iter().chain(values(rest)).collect()
    }
    match expr {
        Expr::Array(array) => values(&mut array.elems),
        Expr::Tuple(tuple) => values(&mut tuple.elems),
        Expr::Call(call) => after((&mut call.func, Use::Receiver), &mut call.args),
        Expr::MethodCall(call) => after((&mut call.receiver, Use::Receiver), &mut call.args),
        Expr::Index(index) => after((&mut index.expr, Use::Place), [&mut *index.index]),
        Expr::Assign(assign) => values([&mut *assign.right, &mut *assign.left]),
        Expr::Binary(both) => values([&mut *both.left, &mut *both.right]),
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
        | Expr::RawAddr(syn::ExprRawAddr { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Repeat(syn::ExprRepeat { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => values([&mut **expr]),
        _ => Vec::new(),
    }
}
