//! Gives every local variable a name of its own, so that later stages can move code freely.
//!
//! `x` becomes `x__v3`. [`Names::restore`] undoes that in the finished expansion wherever it can, so
//! that the compiler's messages use the names that the user wrote.

use std::collections::BTreeSet;

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Pat};

use crate::tokens::{leaves, map_leaves, visit_macro_arguments};

const MARK: &str = "__v";

/// A variable's number, in order of declaration.
pub type VarId = usize;
pub type VarSet = BTreeSet<VarId>;

pub struct Var {
    /// The declaration's token.
    pub name: Ident,
    pub mutable: bool,
    /// Declared as `let x;`.
    pub deferred: bool,
    /// Initialised with a reference to another variable.
    pub borrows: bool,
    /// The variables of the same name, in enclosing scopes, that this one hides.
    hides: Vec<VarId>,
    /// Made by the macro, or hidden by a function, so it keeps its unique name.
    generated: bool,
}

#[derive(Default)]
pub struct Names {
    pub vars: Vec<Var>,
}

impl Names {
    /// A new variable that the user's code cannot name.
    pub fn generate(&mut self, name: &Ident, mutable: bool) -> VarId {
        let name = name.clone();
        let var =
            Var { name, mutable, deferred: false, borrows: false, hides: vec![], generated: true };
        self.vars.push(var);
        self.vars.len() - 1
    }

    /// The variable's unique name, at its declaration.
    pub fn ident(&self, id: VarId) -> Ident {
        let name = &self.vars[id].name;
        Ident::new(&format!("{}{MARK}{id}", name.unraw()), name.span())
    }

    /// The variable that a unique name stands for.
    pub fn lookup(&self, name: &str) -> Option<VarId> {
        name.rsplit_once(MARK)?.1.parse().ok().filter(|id| *id < self.vars.len())
    }

    /// The variable that `expr` is, if it is just a variable.
    pub fn as_var(&self, expr: &Expr) -> Option<VarId> {
        match expr {
            Expr::Path(path) => self.lookup(&path.path.get_ident()?.to_string()),
            Expr::Group(group) => self.as_var(&group.expr),
            _ => None,
        }
    }

    /// Every variable named in `tokens`, format strings included.
    pub fn mentioned(&self, tokens: impl ToTokens) -> VarSet {
        let mut found = VarSet::new();
        for token in leaves(tokens) {
            rename_token(token, &mut |name| {
                found.extend(self.lookup(name));
                None
            });
        }
        found
    }

    /// Every variable that a pattern inside `expr` binds.
    pub fn declared_in(&self, expr: &Expr) -> VarSet {
        struct Bindings<'a>(&'a Names, VarSet);
        impl Visit<'_> for Bindings<'_> {
            fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
                self.1.extend(self.0.lookup(&pattern.ident.to_string()));
                visit::visit_pat_ident(self, pattern);
            }
        }
        let mut bindings = Bindings(self, VarSet::new());
        bindings.visit_expr(expr);
        bindings.1
    }

    /// Replaces variables for which `new_name` gives a name.
    pub fn rename(
        &self,
        tokens: TokenStream,
        new_name: impl Fn(VarId) -> Option<Ident>,
    ) -> TokenStream {
        map_leaves(tokens, &mut |token| {
            rename_token(token, &mut |name| new_name(self.lookup(name)?))
        })
    }

    /// Gives the user's names back, except to a variable that would hide one of `carried`.
    pub fn restore(&self, tokens: TokenStream, carried: &VarSet) -> TokenStream {
        self.rename(tokens, |id| {
            let var = &self.vars[id];
            let clashes = var.generated || var.hides.iter().any(|hidden| carried.contains(hidden));
            (!clashes).then(|| var.name.clone())
        })
    }
}

/// Renames an identifier, or the `{name}` and `name$` in a format string, keeping its span.
fn rename_token(token: TokenTree, new_name: &mut impl FnMut(&str) -> Option<Ident>) -> TokenTree {
    let span = token.span();
    let renamed = match &token {
        TokenTree::Ident(ident) => new_name(&ident.unraw().to_string()).map(TokenTree::from),
        TokenTree::Literal(literal) => rename_in_format(literal, new_name).map(TokenTree::from),
        _ => None,
    };
    renamed.map_or(token, |mut renamed| {
        renamed.set_span(span);
        renamed
    })
}

fn rename_in_format(
    literal: &Literal,
    new_name: &mut impl FnMut(&str) -> Option<Ident>,
) -> Option<Literal> {
    let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) else { return None };
    let text = text.value();
    let (mut renamed, mut rest, mut in_braces) = (String::new(), &text[..], false);
    while let Some(next) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (piece, after) = rest.split_at(word.max(next.len_utf8()));
        let is_name = in_braces && word > 0 && (renamed.ends_with('{') || after.starts_with('$'));
        match is_name.then(|| new_name(piece)).flatten() {
            Some(name) => renamed += &name.unraw().to_string(),
            None => renamed += piece,
        }
        in_braces = if next == '{' { !in_braces } else { in_braces && next != '}' };
        rest = after;
    }
    (renamed != text).then(|| Literal::string(&renamed))
}

/// Walks a function body in scope order, renaming as it goes.
pub struct Resolver<'a> {
    names: &'a mut Names,
    /// Each scope's bindings. `None` is one inside a closure or macro, which keeps its name.
    scopes: Vec<Vec<(String, Option<VarId>)>>,
    /// How many closures and macro calls enclose this point.
    opaque: usize,
    /// The first variable of the pattern being visited, whose alternatives share their bindings.
    pattern_start: VarId,
    /// Names that were read but are no local variable at that point.
    pub free: Vec<Ident>,
}

impl<'a> Resolver<'a> {
    pub fn new(names: &'a mut Names) -> Self {
        Self { names, scopes: vec![Vec::new()], opaque: 0, pattern_start: 0, free: Vec::new() }
    }

    /// Declares the bindings of `pattern` in the current scope, and gives their range.
    pub fn declare(&mut self, pattern: &mut Pat) -> std::ops::Range<VarId> {
        self.pattern_start = self.names.vars.len();
        let start = self.pattern_start;
        self.visit_pat_mut(pattern);
        start..self.names.vars.len()
    }

    fn find(&self, name: &str) -> Option<Option<VarId>> {
        self.scopes.iter().flatten().rev().find(|(bound, _)| bound == name).map(|(_, id)| *id)
    }

    fn unique(&self, name: &str) -> Option<Ident> {
        Some(self.names.ident(self.find(name)??))
    }

    fn scoped(&mut self, opaque: bool, visit: impl FnOnce(&mut Self)) {
        self.scopes.push(Vec::new());
        self.opaque += usize::from(opaque);
        visit(self);
        self.opaque -= usize::from(opaque);
        self.scopes.pop();
    }

    fn bind(&mut self, name: &Ident, mutable: bool) -> Option<VarId> {
        let text = name.unraw().to_string();
        let id = (self.opaque == 0).then(|| match self.find(&text) {
            Some(Some(id)) if id >= self.pattern_start => id,
            _ => {
                let enclosing = self.scopes.iter().rev().skip(1).flatten();
                let hides = enclosing
                    .filter(|(bound, _)| *bound == text)
                    .filter_map(|(_, id)| *id)
                    .collect();
                let id = self.names.generate(name, mutable);
                (self.names.vars[id].hides, self.names.vars[id].generated) = (hides, false);
                id
            }
        });
        self.scopes.last_mut().expect("there is always a scope").push((text, id));
        id
    }

    /// Lets the function `name` hide a variable, which then has to keep its unique name.
    fn hide(&mut self, name: &Ident) {
        let text = name.unraw().to_string();
        if let Some(Some(id)) = self.find(&text) {
            self.names.vars[id].generated = true;
            self.scopes.last_mut().expect("there is always a scope").push((text, None));
        }
    }

    /// Renames in a macro call that is not a list of expressions, by the look of each token.
    fn rename_loosely(&self, tokens: TokenStream) -> TokenStream {
        let mut dots = 0;
        map_leaves(tokens, &mut |token| {
            let is_member = dots == 1;
            dots = if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '.') {
                dots + 1
            } else {
                0
            };
            if is_member { token } else { rename_token(token, &mut |name| self.unique(name)) }
        })
    }
}

/// The expression that a place such as `a.b[i]` is part of.
pub fn place_root(expr: &Expr) -> &Expr {
    match expr {
        Expr::Field(field) => place_root(&field.base),
        Expr::Index(index) => place_root(&index.expr),
        Expr::Paren(paren) => place_root(&paren.expr),
        Expr::Group(group) => place_root(&group.expr),
        _ => expr,
    }
}

fn with_span(mut ident: Ident, span: Span) -> Ident {
    ident.set_span(span);
    ident
}

impl VisitMut for Resolver<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.scoped(false, |this| {
            for statement in &block.stmts {
                if let syn::Stmt::Item(syn::Item::Fn(function)) = statement {
                    this.hide(&function.sig.ident);
                }
            }
            visit_mut::visit_block_mut(this, block);
        });
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            self.visit_local_init_mut(init);
        }
        let borrows = matches!(local.init.as_ref().map(|init| &*init.expr), Some(Expr::Reference(to))
            if self.names.as_var(&to.expr).is_some());
        for id in self.declare(&mut local.pat) {
            (self.names.vars[id].deferred, self.names.vars[id].borrows) =
                (local.init.is_none(), borrows);
        }
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        // By convention, a capital starts a constant or a variant rather than a binding.
        if !pattern.ident.to_string().starts_with(char::is_uppercase)
            && let Some(id) =
                self.bind(&pattern.ident, pattern.mutability.is_some() && pattern.by_ref.is_none())
        {
            pattern.ident = with_span(self.names.ident(id), pattern.ident.span());
        }
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        field.colon_token.get_or_insert_default();
        self.visit_pat_mut(&mut field.pat);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        self.visit_expr_mut(&mut field.expr);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(false, |this| {
            this.declare(&mut arm.pat);
            this.visit_expr_mut(&mut arm.body);
        });
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => {
                let ident = &mut path.path.segments[0].ident;
                match self.find(&ident.unraw().to_string()) {
                    Some(Some(id)) => *ident = with_span(self.names.ident(id), ident.span()),
                    Some(None) => {}
                    None => self.free.push(ident.clone()),
                }
            }
            Expr::Call(call) => {
                let read = self.free.len();
                self.visit_expr_mut(&mut call.func);
                self.free.truncate(read);
                call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            }
            // A signal function is built before the closure runs, so its names are never read early.
            Expr::MethodCall(call) if call.method == "on" || call.method == crate::signal::PEEK => {
                let read = self.free.len();
                self.visit_expr_mut(&mut call.receiver);
                self.free.truncate(read);
                call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            }
            Expr::Let(test) => {
                self.visit_expr_mut(&mut test.expr);
                self.declare(&mut test.pat);
            }
            Expr::If(branch) => {
                self.scoped(false, |this| {
                    this.visit_expr_mut(&mut branch.cond);
                    this.visit_block_mut(&mut branch.then_branch);
                });
                branch
                    .else_branch
                    .iter_mut()
                    .for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.scoped(false, |this| {
                    this.declare(&mut each.pat);
                    this.visit_block_mut(&mut each.body);
                });
            }
            Expr::While(_) => self.scoped(false, |this| visit_mut::visit_expr_mut(this, expr)),
            Expr::Closure(_) | Expr::Async(_) => {
                self.scoped(true, |this| visit_mut::visit_expr_mut(this, expr))
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let (read, formats) = (self.free.len(), !call.path.is_ident("vec"));
        self.scoped(true, |this| {
            let parsed = visit_macro_arguments(call, |argument| match argument {
                Expr::Lit(_) if formats => {
                    *argument = Expr::Verbatim(this.rename_loosely(argument.to_token_stream()))
                }
                _ => this.visit_expr_mut(argument),
            });
            if !parsed {
                call.tokens = this.rename_loosely(call.tokens.clone());
            }
        });
        self.free.truncate(read);
    }
}
