//! Works out which variable each name means, so that later stages can move code freely.
//!
//! While the macro works, `x` is spelled `x__v3`, and each macro call carries a number and the
//! variables that it seems to name. [`Names::restore`] gives the user's own tokens back, so the
//! compiler resolves every name for itself: a wrong guess here can only fail to compile.

mod calls;
mod resolve;
mod usage;

use std::collections::BTreeSet;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Expr, Ident};

use crate::tokens::{leaves, map_leaves};
pub use calls::{Call, edit_arguments, words};
pub use resolve::Resolver;
pub use usage::{Usage, place_root};

const MARK: &str = "__v";

/// A variable's number, in order of declaration.
pub type VarId = usize;
pub type VarSet = BTreeSet<VarId>;

/// What declared a variable.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A pattern in the user's code.
    Pattern,
    /// A macro call that looks as if it binds the name.
    Macro,
    /// Us, for part of an expression. It is read once.
    Operand,
    /// Us, for the iterator of a `for`.
    Iterator,
    /// Us, for a value that is taken before an `.await` to keep Rust's order. Format 1 has none.
    Early,
}

/// What a variable's `let` shows of its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Unknown,
    /// `let x;`
    Deferred,
    /// A number or a `bool`.
    Number,
    /// A reference to another variable.
    Borrow,
    /// `input!()`
    Input,
    /// `a..=b`
    InclusiveRange,
    /// Made from no variable and no reference, so it cannot borrow from the script.
    Standalone,
}

pub struct Var {
    /// The declaration's token.
    pub name: Ident,
    pub origin: Origin,
    pub value: Value,
    pub mutable: bool,
    /// Something else may have its name at some point of its scope.
    pub shadowed: bool,
    /// A function in an inner block has its name. No macro can see past that, so it keeps its
    /// unique name.
    renamed: bool,
    /// Another variable may borrow from it.
    pub borrowed: bool,
    /// It is read other than as the function of a call.
    pub is_data: bool,
    /// Declared as `let _name = ..`, with no `.await`, as guards are.
    pub guard_like: bool,
}

#[derive(Default)]
pub struct Names {
    pub vars: Vec<Var>,
    calls: Vec<Call>,
}

impl Names {
    pub fn add(&mut self, name: &Ident, origin: Origin, mutable: bool) -> VarId {
        self.vars.push(Var {
            name: name.clone(),
            origin,
            value: Value::Unknown,
            mutable,
            shadowed: false,
            renamed: false,
            borrowed: false,
            is_data: false,
            guard_like: false,
        });
        self.vars.len() - 1
    }

    /// The variable's unique name, at its declaration.
    pub fn ident(&self, id: VarId) -> Ident {
        self.mention(id, Usage::Unknown)
    }

    fn mention(&self, id: VarId, usage: Usage) -> Ident {
        let name = &self.vars[id].name;
        Ident::new(&format!("{}{MARK}{id}{}", name.unraw(), usage.suffix()), name.span())
    }

    /// The variable that a unique name stands for, and how it is used there.
    pub fn usage_of(&self, name: &Ident) -> Option<(VarId, Usage)> {
        let name = name.to_string();
        let (number, usage) = Usage::split(name.rsplit_once(MARK)?.1);
        number.parse().ok().filter(|id| *id < self.vars.len()).zip(Some(usage))
    }

    pub fn lookup(&self, name: &Ident) -> Option<VarId> {
        self.usage_of(name).map(|(id, _)| id)
    }

    /// The variable that `expr` is, if it is just a variable.
    pub fn as_var(&self, expr: &Expr) -> Option<VarId> {
        match expr {
            Expr::Path(path) => self.lookup(path.path.get_ident()?),
            Expr::Group(group) => self.as_var(&group.expr),
            _ => None,
        }
    }

    /// Every use of a variable in `tokens`.
    pub fn usages(&self, tokens: impl ToTokens) -> Vec<(VarId, Usage)> {
        let usage = |token: TokenTree| match token {
            TokenTree::Ident(name) => self.usage_of(&name),
            _ => None,
        };
        leaves(tokens).into_iter().filter_map(usage).collect()
    }

    /// Every variable named in `tokens`, or by a macro call in them.
    pub fn mentioned(&self, tokens: impl ToTokens) -> VarSet {
        self.usages(tokens).into_iter().map(|(id, _)| id).collect()
    }

    /// Every variable that a pattern inside `expr` binds.
    pub fn declared_in(&self, expr: &Expr) -> VarSet {
        struct Bindings<'a>(&'a Names, VarSet);
        impl Visit<'_> for Bindings<'_> {
            fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
                self.1.extend(self.0.lookup(&pattern.ident));
                visit::visit_pat_ident(self, pattern);
            }

            fn visit_macro(&mut self, call: &syn::Macro) {
                self.1.extend(self.0.call(call).iter().flat_map(|call| &call.binds));
            }
        }
        let mut bindings = Bindings(self, VarSet::new());
        bindings.visit_expr(expr);
        bindings.1
    }

    /// Makes each mention of a variable one of its `substitute`, if it has one.
    pub fn substitute(&self, expr: &Expr, substitute: impl Fn(VarId) -> Option<VarId>) -> Expr {
        let tokens = map_leaves(expr.to_token_stream(), &mut |token| {
            let TokenTree::Ident(name) = &token else { return token };
            let found = self.usage_of(name).and_then(|(id, usage)| Some((substitute(id)?, usage)));
            let Some((id, usage)) = found else { return token };
            let mut renamed = self.mention(id, usage);
            renamed.set_span(name.span());
            renamed.into()
        });
        syn::parse_quote!(#tokens)
    }

    /// Gives the user's names and macro calls back.
    pub fn restore(&self, tokens: TokenStream) -> TokenStream {
        let mut restored = TokenStream::new();
        let mut tokens = tokens.into_iter();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Group(group) => restored.extend([self.restore_group(&group)]),
                TokenTree::Ident(name) => match self.restore_call(&name, &mut tokens) {
                    Some(call) => restored.extend(call),
                    None => restored.extend([TokenTree::from(self.restore_name(name))]),
                },
                other => restored.extend([other]),
            }
        }
        restored
    }

    fn restore_group(&self, group: &Group) -> TokenTree {
        let mut restored = Group::new(group.delimiter(), self.restore(group.stream()));
        restored.set_span(group.span());
        restored.into()
    }

    fn restore_name(&self, name: Ident) -> Ident {
        let Some(id) = self.lookup(&name) else { return name };
        let var = &self.vars[id];
        let is_users = matches!(var.origin, Origin::Pattern | Origin::Macro);
        let mut restored = if is_users && !var.renamed { var.name.clone() } else { self.ident(id) };
        restored.set_span(name.span());
        restored
    }
}
