//! Walks a function body in scope order, giving each variable its unique name.

use std::mem::{replace, take};
use std::ops::Range;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Ident, Item, Macro, Pat, Stmt};

use super::calls::{Call, Word, format_names, words};
use super::{Names, Origin, Usage, Value, VarId, VarSet, place_root};
use crate::syntax::{as_macro_rules, is_input};
use crate::tokens::{find_ident, is_punct, leaves, visit_macro_arguments};

/// Macros that borrow their arguments, and do not quote them.
const PRINTING_MACROS: &[&str] = &["eprint", "eprintln", "format", "panic", "print", "println"];
const VIEWING_METHODS: &[&str] = &[
    "chars",
    "chunks",
    "first_mut",
    "get_mut",
    "iter",
    "iter_mut",
    "keys",
    "last_mut",
    "lines",
    "split",
    "values",
    "values_mut",
    "windows",
];

#[derive(Default)]
struct Scope {
    /// `None` is a function, or a binding inside a closure or a macro call, which keeps its name.
    bindings: Vec<(String, Option<VarId>)>,
    macros: Vec<LocalMacro>,
}

/// A `macro_rules!` in the body. It reads the variables that were in scope where it was defined.
struct LocalMacro {
    name: Ident,
    reads: VarSet,
    calls: Vec<Ident>,
}

pub struct Resolver<'a> {
    names: &'a mut Names,
    scopes: Vec<Scope>,
    /// The variables of the parameters are numbered below this.
    parameters: VarId,
    /// How many closures and macro calls enclose this point.
    opaque: usize,
    /// Whether the outermost of those is a printing macro.
    printing: bool,
    /// The first variable of the pattern being visited, whose alternatives share their bindings.
    pattern_start: VarId,
    /// Whether that pattern must match, so that no name in it is a constant.
    irrefutable: bool,
    /// How the next expression to be visited is used, and how those after it are.
    usage: (Usage, Usage),
    /// Whether a variable may be bound to what is being visited.
    binding: bool,
    /// Whether that is the function of a call.
    in_callee: bool,
    /// Names that were read but are no local variable at that point.
    pub free: Vec<Ident>,
}

impl<'a> Resolver<'a> {
    pub fn new(names: &'a mut Names) -> Self {
        Self {
            names,
            scopes: vec![Scope::default()],
            parameters: 0,
            opaque: 0,
            printing: false,
            pattern_start: 0,
            irrefutable: false,
            usage: (Usage::Move, Usage::Move),
            binding: false,
            in_callee: false,
            free: Vec::new(),
        }
    }

    /// Declares the bindings of a parameter, and gives their range.
    pub fn declare_parameter(&mut self, pattern: &mut Pat) -> Range<VarId> {
        let declared = self.declare(pattern);
        self.parameters = declared.end;
        declared
    }

    /// The same for any other pattern that must match.
    fn declare(&mut self, pattern: &mut Pat) -> Range<VarId> {
        self.declare_if(true, pattern)
    }

    fn declare_if(&mut self, irrefutable: bool, pattern: &mut Pat) -> Range<VarId> {
        let start = self.names.vars.len();
        self.pattern_start = start;
        self.irrefutable = irrefutable;
        self.visit_pat_mut(pattern);
        start..self.names.vars.len()
    }

    /// Visits a block's statements in the current scope.
    pub fn statements(&mut self, block: &mut Block) {
        for statement in &block.stmts {
            if let Stmt::Item(Item::Fn(function)) = statement
                && let Some(id) = self.variable(&function.sig.ident)
            {
                self.names.vars[id].renamed |= id >= self.parameters;
                self.shadow(&function.sig.ident, None);
            }
        }
        for statement in &mut block.stmts {
            self.usage = (Usage::Move, Usage::Move);
            self.visit_stmt_mut(statement);
        }
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("there is always a scope")
    }

    fn find(&self, name: &Ident) -> Option<Option<VarId>> {
        let name = name.unraw().to_string();
        let bindings = self.scopes.iter().flat_map(|scope| &scope.bindings);
        bindings.rev().find(|(bound, _)| *bound == name).map(|(_, id)| *id)
    }

    fn variable(&self, name: &Ident) -> Option<VarId> {
        self.find(name).flatten()
    }

    fn scoped(&mut self, opaque: bool, visit: impl FnOnce(&mut Self)) {
        self.scopes.push(Scope::default());
        self.opaque += usize::from(opaque);
        visit(self);
        self.opaque -= usize::from(opaque);
        self.scopes.pop();
    }

    fn shadow(&mut self, name: &Ident, by: Option<VarId>) {
        if let Some(outer) = self.variable(name).filter(|outer| Some(*outer) != by) {
            self.names.vars[outer].shadowed = true;
        }
        self.scope().bindings.push((name.unraw().to_string(), by));
    }

    fn bind(&mut self, name: &Ident, mutable: bool) -> Option<VarId> {
        let id = (self.opaque == 0).then(|| match self.variable(name) {
            Some(id) if id >= self.pattern_start => id,
            _ => self.names.add(name, Origin::Pattern, mutable),
        });
        self.shadow(name, id);
        id
    }

    /// Visits the expression that a pattern is matched against.
    fn scrutinee(&mut self, expr: &mut Expr, usage: Usage) {
        let outer = replace(&mut self.binding, true);
        self.usage.0 = usage;
        self.visit_expr_mut(expr);
        self.binding = outer;
    }

    fn read(&mut self, name: &mut Ident, usage: Usage) {
        let Some(found) = self.find(name) else { return self.free.push(name.clone()) };
        let Some(id) = found else { return };
        let usage = match usage {
            Usage::Stays if !self.names.vars[id].mutable => Usage::Read,
            _ => usage,
        };
        let usage = match self.opaque {
            0 => usage,
            1 if self.printing && usage == Usage::Read => Usage::Printed,
            _ => Usage::Unknown,
        };
        self.names.vars[id].borrowed |= self.binding && usage != Usage::Move;
        self.names.vars[id].is_data |= !self.in_callee;
        let span = name.span();
        *name = self.names.mention(id, usage);
        name.set_span(span);
    }

    /// Visits code whose unknown names are not read on this line.
    fn without_free_names(&mut self, visit: impl FnOnce(&mut Self)) {
        let read = self.free.len();
        visit(self);
        self.free.truncate(read);
    }

    fn value_of(&self, init: &Expr) -> Value {
        let has_reference = leaves(init).iter().any(|token| is_punct(Some(token), '&'));
        match init {
            Expr::Reference(to) if self.names.as_var(&to.expr).is_some() => Value::Borrow,
            Expr::Range(range) if matches!(range.limits, syn::RangeLimits::Closed(_)) => {
                Value::InclusiveRange
            }
            Expr::Macro(call) if is_input(&call.mac) => Value::Input,
            Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Int(_) | syn::Lit::Float(_) | syn::Lit::Bool(_),
                ..
            }) => Value::Number,
            _ if has_reference || !self.names.calls_in(init).is_empty() => Value::Unknown,
            _ if self.names.mentioned(init).is_empty() => Value::Standalone,
            _ => Value::Unknown,
        }
    }
}

/// Macros.
impl Resolver<'_> {
    /// The variables that `tokens` name, by the look of each token.
    fn named_loosely(&self, tokens: &TokenStream) -> VarSet {
        let names = words(tokens.clone()).into_iter().map(|word| word.name);
        names.chain(format_names(tokens)).filter_map(|name| self.variable(&name)).collect()
    }

    fn local_macro(&self, name: &Ident) -> Option<&LocalMacro> {
        self.scopes.iter().flat_map(|scope| &scope.macros).rev().find(|own| own.name == *name)
    }

    /// The variables that are read by the local macros among `called`, and by those that they call.
    fn read_by(&self, mut called: Vec<Ident>) -> VarSet {
        let mut reads = VarSet::new();
        let mut seen = Vec::new();
        while let Some(name) = called.pop() {
            if let Some(own) = self.local_macro(&name).filter(|_| !seen.contains(&name)) {
                reads.extend(&own.reads);
                called.extend(own.calls.iter().cloned());
                seen.push(name);
            }
        }
        reads
    }

    fn resolve_call(&mut self, call: &mut Macro, is_statement: bool) {
        let mut record = Call::new(call);
        let words = words(call.tokens.clone());
        let own_name = call.path.get_ident().cloned();
        record.is_local = own_name.as_ref().is_some_and(|name| self.local_macro(name).is_some());
        record.reads_unseen = self.read_by(macros_among(&words).chain(own_name).collect());
        let mut named = record.reads_unseen.clone();
        let formats = !call.path.is_ident("vec");
        let prints =
            !record.is_local && PRINTING_MACROS.iter().any(|name| call.path.is_ident(name));
        let was_printing = replace(&mut self.printing, prints && self.opaque == 0);
        self.without_free_names(|this| {
            this.scoped(true, |this| {
                let parsed = visit_macro_arguments(call, |argument| match argument {
                    Expr::Lit(text) if formats => {
                        named.extend(this.named_loosely(&text.to_token_stream()));
                    }
                    _ => {
                        if prints {
                            this.usage.0 = Usage::Read;
                        }
                        this.visit_expr_mut(argument);
                    }
                });
                if !parsed {
                    named.extend(this.named_loosely(&call.tokens));
                }
            });
        });
        self.printing = was_printing;
        for id in &named {
            self.names.vars[*id].borrowed |= self.binding;
            self.names.vars[*id].is_data = true;
        }
        if is_statement && self.opaque == 0 {
            self.guess_bindings(&words, &mut record);
        }
        self.names.mark_call(call, record, &named);
    }

    /// A macro in a statement's place may declare any name that it is given.
    fn guess_bindings(&mut self, words: &[Word], record: &mut Call) {
        for word in words.iter().filter(|word| !word.is_macro) {
            let is_function = words.iter().any(|other| other.name == word.name && other.is_called);
            let is_name = syn::parse2::<Ident>(word.name.to_token_stream()).is_ok();
            match self.variable(&word.name) {
                Some(id) if record.binds.contains(&id) => {}
                Some(id) => {
                    record.may_rebind.push((id, word.looks_bound));
                    if !self.scope().bindings.iter().any(|(_, own)| *own == Some(id)) {
                        record.outer.insert(id);
                        self.names.vars[id].shadowed = true;
                    }
                }
                None if word.looks_bound && is_name && !is_function && !is_capital(&word.name) => {
                    let id = self.names.add(&word.name, Origin::Macro, true);
                    self.shadow(&word.name, Some(id));
                    record.binds.push(id);
                }
                None => {}
            }
        }
    }
}

fn macros_among(words: &[Word]) -> impl Iterator<Item = Ident> {
    words.iter().filter(|word| word.is_macro).map(|word| word.name.clone())
}

/// Whether `value` looks like a reference or a borrowing iterator, which cannot be handed on.
fn is_view(value: &Expr) -> bool {
    match value {
        Expr::Reference(to) => matches!(place_root(&to.expr), Expr::Path(_)),
        Expr::MethodCall(call) => {
            VIEWING_METHODS.iter().any(|name| call.method == name) || is_view(&call.receiver)
        }
        _ => false,
    }
}

/// By convention, a capital starts a constant or a variant rather than a binding.
fn is_capital(name: &Ident) -> bool {
    name.to_string().starts_with(char::is_uppercase)
}

impl VisitMut for Resolver<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Some((name, body)) = as_macro_rules(item) {
            let reads = self.named_loosely(body);
            let calls = macros_among(&words(body.clone())).collect();
            self.scope().macros.push(LocalMacro { name: name.clone(), reads, calls });
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(false, |this| this.statements(block));
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let bare = if let Pat::Type(typed) = &local.pat { &*typed.pat } else { &local.pat };
        let is_simple = matches!(bare, Pat::Ident(name) if name.by_ref.is_none());
        let mut value = Value::Deferred;
        let mut irrefutable = true;
        if let Some(init) = &mut local.init {
            self.scrutinee(&mut init.expr, if is_simple { Usage::Move } else { Usage::Unknown });
            value = self.value_of(&init.expr);
            if let Some((_, otherwise)) = &mut init.diverge {
                self.visit_expr_mut(otherwise);
                irrefutable = false;
            }
        }
        let waits = find_ident(&*local, |word| word == "await").is_some();
        let is_view = local.init.as_ref().is_some_and(|init| is_view(&init.expr));
        for id in self.declare_if(irrefutable, &mut local.pat) {
            let var = &mut self.names.vars[id];
            if is_simple || matches!(value, Value::Deferred | Value::Borrow) {
                var.value = value;
            }
            var.guard_like =
                is_simple && !waits && !is_view && var.name.to_string().starts_with('_');
        }
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        let binds = !is_capital(&pattern.ident)
            || self.irrefutable
            || pattern.mutability.is_some()
            || pattern.by_ref.is_some()
            || pattern.subpat.is_some()
            || self.variable(&pattern.ident).is_some();
        let mutable = pattern.mutability.is_some() && pattern.by_ref.is_none();
        if binds && let Some(id) = self.bind(&pattern.ident, mutable) {
            let span = pattern.ident.span();
            pattern.ident = self.names.ident(id);
            pattern.ident.set_span(span);
        }
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_pat_or_mut(&mut self, choice: &mut syn::PatOr) {
        let outer = take(&mut self.irrefutable);
        visit_mut::visit_pat_or_mut(self, choice);
        self.irrefutable = outer;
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
            this.declare_if(false, &mut arm.pat);
            this.visit_expr_mut(&mut arm.body);
        });
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let (usage, later) = self.usage;
        self.usage = (usage.of_first_operand(expr), usage.of_other_operands(expr));
        self.expression(expr, usage);
        self.usage = (later, later);
    }

    fn visit_stmt_macro_mut(&mut self, statement: &mut syn::StmtMacro) {
        self.resolve_call(&mut statement.mac, true);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.resolve_call(call, false);
    }
}

impl Resolver<'_> {
    fn expression(&mut self, expr: &mut Expr, usage: Usage) {
        match expr {
            Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => {
                self.read(&mut path.path.segments[0].ident, usage);
            }
            Expr::Call(call) => self.call(&mut call.func, &mut call.args),
            // A signal function is built before the closure runs, so its names are never read early.
            Expr::MethodCall(call) if crate::syntax::is_site(&call.method) => {
                self.call(&mut call.receiver, &mut call.args);
            }
            Expr::Let(test) => {
                self.scrutinee(&mut test.expr, Usage::Unknown);
                self.declare_if(false, &mut test.pat);
            }
            Expr::Match(choice) => {
                self.scrutinee(&mut choice.expr, Usage::Unknown);
                choice.arms.iter_mut().for_each(|arm| self.visit_arm_mut(arm));
            }
            Expr::If(branch) => {
                self.scoped(false, |this| {
                    this.visit_expr_mut(&mut branch.cond);
                    this.visit_block_mut(&mut branch.then_branch);
                });
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.visit_expr_mut(otherwise);
                }
            }
            Expr::ForLoop(each) => self.for_loop(each),
            Expr::While(_) => self.scoped(false, |this| visit_mut::visit_expr_mut(this, expr)),
            Expr::Closure(_) | Expr::Async(_) => {
                self.scoped(true, |this| visit_mut::visit_expr_mut(this, expr));
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn call<'e>(&mut self, callee: &mut Expr, arguments: impl IntoIterator<Item = &'e mut Expr>) {
        self.in_callee = matches!(callee, Expr::Path(_));
        self.without_free_names(|this| this.visit_expr_mut(callee));
        self.in_callee = false;
        for argument in arguments {
            self.visit_expr_mut(argument);
        }
    }

    fn for_loop(&mut self, each: &mut syn::ExprForLoop) {
        self.scrutinee(&mut each.expr, Usage::Move);
        self.scoped(false, |this| {
            for id in this.declare(&mut each.pat) {
                if matches!(*each.expr, Expr::Range(_)) {
                    this.names.vars[id].value = Value::Number;
                }
            }
            this.visit_block_mut(&mut each.body);
        });
    }
}
