//! The last pass over a block's code: replaces the markers, and follows each declaration with what
//! later code needs to know of it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Stmt, parse_quote};

use super::Writer;
use crate::names::{Origin, Usage, VarId, VarSet, edit_arguments, place_root};
use crate::script::marker::Marker;
use crate::script::program::BlockId;
use crate::script::questions::is_surely_no;
use crate::syntax::{is_input, split_conjunction};
use crate::tokens::{clone_of, hidden};

pub(super) struct Markers<'a> {
    writer: &'a Writer<'a>,
    block: BlockId,
    /// How many macro calls enclose this point.
    in_macro: usize,
}

fn verbatim(tokens: TokenStream) -> Option<Stmt> {
    (!tokens.is_empty()).then_some(Stmt::Expr(Expr::Verbatim(tokens), None))
}

impl<'a> Markers<'a> {
    pub(super) fn new(writer: &'a Writer<'a>, block: BlockId) -> Self {
        Self { writer, block, in_macro: 0 }
    }

    pub(super) fn statements(&mut self, statements: &mut Vec<Stmt>) {
        let names = &self.writer.program.names;
        for mut statement in std::mem::take(statements) {
            let sequel = match &statement {
                Stmt::Local(local) => {
                    self.sequel(names.mentioned(&local.pat), local.init.is_some())
                }
                Stmt::Macro(call) if call.semi_token.is_some() => self.after_macro(&call.mac),
                _ => TokenStream::new(),
            };
            self.visit_stmt_mut(&mut statement);
            statements.push(statement);
            statements.extend(verbatim(sequel));
        }
    }

    /// What follows the declaration of these variables.
    fn sequel(&self, declared: VarSet, has_value: bool) -> TokenStream {
        let each = |id: VarId| {
            let pin = self.writer.pin(id, has_value);
            let shown = self.writer.show_type(id);
            let alias = self.writer.alias(id);
            quote!(#pin #shown #alias)
        };
        declared.into_iter().map(each).collect()
    }

    fn after_macro(&self, call: &syn::Macro) -> TokenStream {
        let program = self.writer.program;
        let Some(record) = program.names.call(call) else { return TokenStream::new() };
        let rebound =
            record.may_rebind.iter().map(|(id, _)| id).filter(|id| !record.outer.contains(id));
        let aliases = rebound.flat_map(|id| self.writer.alias(*id));
        let bound = record
            .binds
            .iter()
            .copied()
            .filter(|id| self.writer.carried.contains(id) || self.writer.typed.contains(id));
        // An import cannot name a variable, so this compiles only if the macro has declared none.
        let functions = record.binds.iter().filter(|id| self.writer.flow.functions.contains(id));
        let checks = functions.map(|id| {
            let name = &program.names.vars[*id].name;
            quote!({ #[allow(unused_imports)] use #name as _; })
        });
        aliases.chain(checks).chain([self.sequel(bound.collect(), true)]).collect()
    }

    /// The sequel of an arm's or an `if let`'s pattern. A later test may have moved a variable, so
    /// this does not read them.
    fn after_pattern(&self, pattern: &Pat) -> TokenStream {
        let names = &self.writer.program.names;
        self.sequel(names.declared_in(&parse_quote!(match () { #pattern => () })), false)
    }

    fn marker(&mut self, marker: Marker, call: &mut syn::ExprCall) -> TokenStream {
        if !matches!(marker, Marker::AssignIfLive(_) | Marker::Prepare(_)) {
            call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        }
        let writer = self.writer;
        let arguments = Vec::from_iter(&call.args);
        let is_reached = |block: BlockId| writer.flow.reachable[block];
        match marker {
            Marker::Goto(block, jump) if is_reached(block) => writer.goto(self.block, block, jump),
            Marker::Await(id) if writer.points.contains(&id) => writer.stop(id, arguments[0]),
            Marker::Prepare(background)
                if is_reached(writer.program.backgrounds[background].make) =>
            {
                writer.prepare(background, &arguments)
            }
            Marker::Build(background)
                if is_reached(writer.program.backgrounds[background].make) =>
            {
                writer.build_background(background, arguments[0])
            }
            Marker::Goto(..) | Marker::Await(_) | Marker::Prepare(_) | Marker::Build(_) => {
                quote!({ #(#arguments;)* ::core::unreachable!() })
            }
            Marker::Temporary(number) => writer.show_temporary(number, arguments[0]),
            Marker::Chain(id) if is_reached(writer.program.chains[&id].block) => {
                quote!(#(#arguments)*)
            }
            Marker::Chain(_) => quote!(()),
            Marker::Start(background) => writer.start_background(background),
            Marker::Return => writer.hand_to(writer.end_block(), &quote!(#(#arguments)*)),
            Marker::AssignIfLive(block) => {
                let target = writer.program.names.as_var(arguments[0]);
                let target = target.filter(|id| writer.flow.live[block].contains(id));
                let value = arguments[1];
                target
                    .map(|id| writer.reach(id))
                    .map_or(quote!({}), |target| quote!(#target = #value))
            }
        }
    }

    /// The variable that a place is part of, with how it is used.
    fn root_of(&self, place: &Expr) -> Option<(VarId, Usage)> {
        let Expr::Path(root) = place_root(place) else { return None };
        self.writer.program.names.usage_of(root.path.get_ident()?)
    }

    fn is_lent(&self, id: VarId) -> bool {
        self.writer.is_lent(self.block, id)
    }

    /// Whether the variable goes on to be stored, uncopied.
    fn stays_whole(&self, id: VarId) -> bool {
        let is_build = self.writer.program.awaits.iter().any(|wait| wait.build == Some(self.block));
        is_build
            && self.writer.flow.live[self.block].contains(&id)
            && self.writer.only_reads(self.block, id)
    }

    /// Replaces the marker `Lend(&mut variable).unchanged_if_copy()`.
    fn receiver(&mut self, marker: &mut syn::ExprMethodCall) -> Option<TokenStream> {
        let Expr::Call(lend) = &mut *marker.receiver else { return None };
        let variable = lend.args.first_mut()?;
        self.visit_expr_mut(variable);
        let [borrow, not_copy] = ["borrow", "not_copy"].map(hidden);
        let answer = is_surely_no(quote!(::animas::__private::TypeOf::of(&*#borrow).is_copy()));
        Some(quote_spanned!(marker.method.span()=> ({
            let #borrow = #variable;
            let #not_copy = ::animas::__private::TypeOf::unknown();
            if false { ::core::unreachable!(); #not_copy.is(&#answer); }
            ::animas::__private::Receiver(#borrow, #not_copy).borrowed()
        })))
    }

    /// The operator of the compound assignment whose `order_N` this is.
    fn operator_of(&self, order: &Expr) -> Option<syn::BinOp> {
        let Expr::Path(path) = order else { return None };
        let number: usize =
            path.path.get_ident()?.to_string().strip_prefix("order_")?.parse().ok()?;
        Some(self.writer.program.compounds.get(number)?.operator)
    }

    /// Replaces the markers `order.is_of(&left, &(right))` and `order.needs_numbers()`.
    fn compound(
        &mut self,
        call: &mut syn::ExprMethodCall,
        operator: syn::BinOp,
    ) -> Option<TokenStream> {
        if call.method == "needs_numbers" {
            return Some(quote!(()));
        } else if call.method != "is_of" {
            return None;
        }
        visit_mut::visit_expr_method_call_mut(self, call);
        let [Expr::Reference(left), Expr::Reference(right)] = Vec::from_iter(&call.args)[..] else {
            return None;
        };
        let (left, right) = (&left.expr, &right.expr);
        let order = &call.receiver;
        let value = hidden("value");
        // Only the assignment may settle the type of the right side, as it does for `x.into()`.
        Some(
            quote!({ let #value = #right; #order.is_of(&#left, &#value); #left #operator #value; }),
        )
    }

    fn rewrite(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        let names = &self.writer.program.names;
        match expr {
            Expr::Call(call) if let Some(marker) = Marker::of(call) => {
                Some(self.marker(marker, call))
            }
            Expr::MethodCall(call) if call.method == "unchanged_if_copy" => self.receiver(call),
            Expr::MethodCall(call) if let Some(operator) = self.operator_of(&call.receiver) => {
                self.compound(call, operator)
            }
            Expr::Macro(call) if is_input(&call.mac) => {
                let record = names.call(&call.mac).filter(|record| !record.is_local)?;
                let input = hidden("input");
                (self.in_macro == 0 || record.is_qualified())
                    .then(|| quote_spanned!(call.mac.bang_token.span=> ::animas::__private::current(&#input)))
            }
            Expr::Path(_) => {
                let (id, usage) = self.root_of(expr)?;
                match names.vars[id].origin {
                    // As a temporary it ends with its statement, as the expression's value would have.
                    Origin::Operand => Some(quote_spanned!(expr.span()=> ({ #expr }))),
                    _ if !self.is_lent(id) => None,
                    _ if usage == Usage::Move => Some(clone_of(&parse_quote!(*#expr), expr.span())),
                    _ => Some(quote_spanned!(expr.span()=> (*#expr))),
                }
            }
            Expr::Field(_) => {
                let (id, _) = self.root_of(expr).filter(|(_, usage)| *usage == Usage::Field)?;
                let place =
                    if self.is_lent(id) || self.stays_whole(id) { &*expr } else { return None };
                Some(clone_of(place, place.span()))
            }
            _ => None,
        }
    }
}

impl VisitMut for Markers<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.statements(&mut block.stmts);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        let sequel = self.after_pattern(&arm.pat);
        visit_mut::visit_arm_mut(self, arm);
        if !sequel.is_empty() {
            let body = &arm.body;
            *arm.body = Expr::Verbatim(quote!({ #sequel #body }));
        }
    }

    fn visit_expr_if_mut(&mut self, branch: &mut syn::ExprIf) {
        let mut tests = Vec::new();
        split_conjunction((*branch.cond).clone(), &mut tests);
        visit_mut::visit_expr_if_mut(self, branch);
        for test in tests {
            if let Expr::Let(test) = test
                && let Some(sequel) = verbatim(self.after_pattern(&test.pat))
            {
                branch.then_branch.stmts.insert(0, sequel);
            }
        }
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        let body = &closure.body;
        if self.in_macro == 0 && !self.writer.program.names.calls_in(body).is_empty() {
            let no_input = self.writer.no_input();
            *closure.body = parse_quote!({ #no_input #body });
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.in_macro += 1;
        edit_arguments(call, |argument| self.visit_expr_mut(argument));
        self.in_macro -= 1;
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match self.rewrite(expr) {
            Some(rewritten) => *expr = Expr::Verbatim(rewritten),
            None => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
