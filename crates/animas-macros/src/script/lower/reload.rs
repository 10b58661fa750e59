//! Expressions that a load evaluates again, and background tasks, which are built that way
//! unless it would cost a needless copy.

use quote::quote;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprAwait, parse_quote};

use super::Lower;
use super::input::Chains;
use crate::names::{Names, Origin, Usage, Value, VarId, VarSet};
use crate::script::check::number_of;
use crate::script::marker::Marker;
use crate::script::program::{Background, InScope};

/// A script keeps a bit for each.
const MAX_BACKGROUNDS: usize = 64;

impl Lower<'_> {
    /// Makes `expr` depend on variables alone, by reading what it needs of `input!()` into them.
    pub(super) fn prepare_for_reload(&mut self, expr: &mut Expr) -> Chains {
        let chains = self.read_input(expr);
        let mentioned = self.program.names.mentioned(&*expr);
        let handles = self.program.backgrounds.iter().filter_map(|background| background.handle);
        if let Some(handle) = handles.into_iter().find(|handle| mentioned.contains(handle)) {
            let name = &self.program.names.vars[handle].name;
            let message = format!(
                "a load evaluates this expression again, when `{name}` has moved on; read \
                 `{name}.output()` into a `let` first"
            );
            self.fail(expr.span(), &message);
        }
        chains
    }

    /// The variables that `expr` takes from outside itself, and that are not part of the program.
    pub(super) fn sources_of(&mut self, expr: &Expr) -> Vec<VarId> {
        let names = &self.program.names;
        let own = names.declared_in(expr);
        let is_source = |id: &VarId| !own.contains(id) && !self.program.is_ambient(*id);
        let sources = Vec::from_iter(names.mentioned(expr).into_iter().filter(is_source));
        let mut unseen = names.calls_in(expr).into_iter().flat_map(|call| &call.reads_unseen);
        if let Some(id) = unseen.find(|id| is_source(id)) {
            let name = &names.vars[*id].name;
            let message = format!("a macro here reads `{name}` unseen; call it in a `let` first");
            self.fail(expr.span(), &message);
        }
        sources
    }

    /// Declares a copy of each of `sources` from the tuple `stored`, and gives `expr` over the copies.
    pub(super) fn with_copies(
        &mut self,
        expr: &Expr,
        sources: &[VarId],
        stored: &Expr,
        mutable: bool,
    ) -> (Expr, Vec<VarId>) {
        let names = &mut self.program.names;
        let mut copies = Vec::new();
        for source in sources {
            let original = &mut names.vars[*source];
            original.shadowed |= matches!(original.origin, Origin::Pattern | Origin::Macro);
            let (name, origin) = (original.name.clone(), original.origin);
            copies.push(names.add(&name, origin, mutable));
        }
        let wrapped = Vec::from_iter(
            (0..sources.len()).map(|at| crate::tokens::hidden(&format!("source_{at}"))),
        );
        self.push(parse_quote!(let (#(#wrapped,)*) = #stored;));
        for ((source, copy), wrapped) in sources.iter().zip(&copies).zip(&wrapped) {
            let name = self.program.names.ident(*copy);
            let value = self.program.unwrap(*source, wrapped);
            let mutable = mutable.then(|| quote!(mut));
            self.push(parse_quote!(#[allow(unused_variables)] let #mutable #name = #value;));
        }
        let copy_of = |id: VarId| sources.iter().position(|own| *own == id).map(|at| copies[at]);
        (self.program.names.substitute(expr, copy_of), copies)
    }

    /// Starts a `#[background]` task, or arms a `#[defer]`, for the rest of the scope.
    pub(super) fn background(&mut self, wait: ExprAwait, handle: Option<VarId>) {
        let written = self.written[number_of(&wait)].clone();
        let mut task = self.value(*wait.base);
        let chains = self.prepare_for_reload(&mut task);
        let mut made_from = self.sources_of(&task);
        let number = self.program.backgrounds.len();
        if number == MAX_BACKGROUNDS {
            let message = format!(
                "a script can have {MAX_BACKGROUNDS} of these; move some into a script of their own"
            );
            return self.fail(task.span(), &message);
        }
        let borrowed = self.only_borrowed(&task, &made_from);
        made_from.retain(|id| !borrowed.contains(id));
        if borrowed.is_empty() {
            let sources = Vec::from_iter(made_from.iter().map(|id| self.read(*id)));
            self.push_marker(Marker::Prepare(number), &sources);
        } else {
            self.build_in_place(number, &task, &made_from);
        }
        let make = self.new_block();
        self.program.blocks[make].reloaded = true;
        self.scope.push(InScope::Background(number));
        self.scope.extend(handle.map(InScope::Variable));
        let next = self.new_block();
        self.end_with(Marker::goto(next));

        self.start(make);
        self.declare_chains(chains);
        if borrowed.is_empty() {
            let background = crate::tokens::hidden(&format!("background_{number}"));
            let (task, _) =
                self.with_copies(&task, &made_from, &parse_quote!(#background.stored()), false);
            self.push_marker(Marker::Build(number), &[task]);
        }
        self.end_with(Marker::Start(number).call(&[]));
        self.start(next);
        self.program.backgrounds.push(Background { written, handle, made_from, make, next });
    }

    fn push_marker(&mut self, marker: Marker, arguments: &[Expr]) {
        self.push(syn::Stmt::Expr(marker.call(arguments), Some(Default::default())));
    }

    /// Those of `sources` that a background task's `task` need not copy: it surely only borrows them, and no
    /// load will build it again.
    fn only_borrowed(&self, task: &Expr, sources: &[VarId]) -> VarSet {
        let names = &self.program.names;
        // A variable that is itself a borrow cannot be handed to the block that builds in place.
        if self.program.save || sources.iter().any(|id| names.vars[*id].value == Value::Borrow) {
            return VarSet::new();
        }
        let mut receivers = Receivers { names, found: VarSet::new() };
        receivers.visit_expr(task);
        let usages = names.usages(task);
        let is_borrowed = |id: &VarId| {
            let mut own = usages.iter().filter(|(named, _)| named == id);
            names.vars[*id].origin == Origin::Pattern
                && !receivers.found.contains(id)
                && own.all(|(_, usage)| matches!(usage, Usage::Read | Usage::Printed))
        };
        sources.iter().copied().filter(is_borrowed).collect()
    }

    /// Builds a background task in a block of its own, from the variables themselves but for the `copied` ones.
    fn build_in_place(&mut self, number: usize, task: &Expr, copied: &[VarId]) {
        let block = self.new_block();
        self.continue_at(block);
        let build = self.in_place(|this| {
            let copy = |id: &VarId| this.program.stored_copy(*id, &this.program.names.ident(*id));
            let copies = Vec::from_iter(copied.iter().map(copy));
            let (task, _) = this.with_copies(task, copied, &parse_quote!((#(#copies,)*)), false);
            this.push_marker(Marker::Build(number), &[task]);
        });
        self.push(parse_quote!(#build;));
        self.push_marker(Marker::Prepare(number), &[]);
    }
}

/// Finds the variables on which a method is called that might take them by value, whatever its name.
struct Receivers<'a> {
    names: &'a Names,
    found: VarSet,
}

impl Visit<'_> for Receivers<'_> {
    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let mut receiver = &*call.receiver;
        while let Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::Paren(syn::ExprParen { expr: inner, .. }) = receiver
        {
            receiver = inner;
        }
        if !["clone", "is_empty", "len"].iter().any(|name| call.method == name) {
            self.found.extend(self.names.as_var(receiver));
        }
        visit::visit_expr_method_call(self, call);
    }
}
