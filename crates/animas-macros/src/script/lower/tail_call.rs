//! A script that ends by calling itself, and the arguments that are state rather than program.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Block, Expr, ExprAwait, ExprCall, Item, Pat, PathArguments, Stmt, parse_quote};

use super::Lower;
use crate::script::check::{Kind, number_of};
use crate::script::marker::Marker;
use crate::script::program::InScope;
use crate::syntax::Awaits;
use crate::tokens::find_ident;

impl Lower<'_> {
    /// The call, if what is awaited is the script's own function, with any generic arguments.
    pub(super) fn call_of_own_name<'e>(&self, wait: &'e ExprAwait) -> Option<&'e ExprCall> {
        let Expr::Call(call) = &*wait.base else { return None };
        let Expr::Path(path) = &*call.func else { return None };
        let name = self.program.name();
        let is_own = match Vec::from_iter(&path.path.segments)[..] {
            [only] => {
                only.ident == *name && path.path.leading_colon.is_none() && !self.item_hides_name()
            }
            [owner, last] => owner.ident == "Self" && last.ident == *name,
            _ => false,
        };
        (is_own && self.written[number_of(wait)].kind == Kind::Await).then_some(call)
    }

    fn item_hides_name(&self) -> bool {
        let name = self.program.name();
        let inner = self.scope.iter().flat_map(|entry| match entry {
            InScope::Items(items) => &items[..],
            _ => &[],
        });
        self.program.items.iter().chain(inner).any(|item| match item {
            Item::Fn(function) => function.sig.ident == *name,
            Item::Use(import) => find_ident(&import.tree, |word| word == name).is_some(),
            _ => false,
        })
    }

    /// The call, if it is of this very script: one with other generic arguments is another.
    pub(super) fn own_call<'e>(&self, wait: &'e ExprAwait) -> Option<&'e ExprCall> {
        let call = self.call_of_own_name(wait)?;
        let Expr::Path(path) = &*call.func else { return None };
        let PathArguments::AngleBracketed(given) = &path.path.segments.last()?.arguments else {
            return Some(call);
        };
        let given =
            given.args.iter().filter(|given| !matches!(given, syn::GenericArgument::Lifetime(_)));
        let own = crate::signature::generic_names(&self.program.signature);
        let is_same = |(given, own): (&syn::GenericArgument, &syn::Ident)| {
            let words = crate::tokens::leaves(given.to_token_stream());
            matches!(&words[..], [word] if *own == word.to_string() || word.to_string() == "_")
        };
        given.zip(own).all(is_same).then_some(call)
    }

    /// Pairs each parameter with its new argument, leaving out those that are passed on as they are.
    fn changed_arguments(&self, wait: &ExprAwait) -> Vec<(Pat, Expr)> {
        let names = &self.program.names;
        let arguments = self.own_call(wait).into_iter().flat_map(|call| call.args.iter().cloned());
        let is_changed = |(parameter, argument): &(Pat, Expr)| match parameter {
            Pat::Ident(own) => names.as_var(argument).is_none_or(|id| names.ident(id) != own.ident),
            _ => true,
        };
        self.program.parameters.iter().cloned().zip(arguments).filter(is_changed).collect()
    }

    /// Makes state of the arguments that such a call changes, or that a macro seems to declare anew.
    pub(super) fn release_arguments(&mut self, body: &Block) {
        let mut released = crate::names::VarSet::new();
        let mut release = Awaits(|wait: &ExprAwait| {
            for (parameter, _) in self.changed_arguments(wait) {
                released.extend(self.program.names.mentioned(parameter));
            }
        });
        release.visit_block(body);
        // In a `Save` script a wrong guess would change what is saved.
        for statement in body.stmts.iter().filter(|_| !self.program.save) {
            if let Stmt::Macro(call) = statement
                && let Some(record) = self.program.names.call(&call.mac)
            {
                let bound = record.may_rebind.iter().filter(|(_, looks_bound)| *looks_bound);
                released.extend(bound.map(|(id, _)| *id));
            }
        }
        self.program.captured.retain(|id| !released.contains(id));
    }

    pub(super) fn tail_call(&mut self, wait: &ExprAwait) {
        let call = self.own_call(wait).expect("it is the script's own call");
        let wanted = self.program.parameters.len();
        if call.args.len() != wanted {
            self.fail(call.span(), &format!("this script takes {wanted} arguments"));
        }
        if self.scope.iter().any(|entry| matches!(entry, InScope::Background(_))) {
            let message =
                "a `#[defer]` or `#[background]` above would have to outlast this call; use a loop";
            self.fail(call.span(), message);
        }
        if matches!(&*call.func, Expr::Path(path) if path.path.segments.len() == 1) {
            self.program.own_call = Some(call.func.span());
        }
        let (parameters, arguments): (Vec<Pat>, Vec<Expr>) =
            self.changed_arguments(wait).into_iter().unzip();
        let arguments = self.value(parse_quote!((#(#arguments,)*)));
        self.push(parse_quote!(let (#(#parameters,)*) = #arguments;));
        self.end_with(Marker::goto(self.top));
    }
}
