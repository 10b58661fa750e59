//! Blocks and their statements, with the items, macros and variables that they bring into scope.

use std::rc::Rc;

use proc_macro2::TokenTree;
use syn::spanned::Spanned;
use syn::{Block, Expr, Item, Stmt, StmtMacro, parse_quote, parse_quote_spanned};

use super::Lower;
use super::control::is_control_flow;
use super::jumps::Dest;
use crate::names::{Names, VarSet};
use crate::script::cfg::as_removed_let;
use crate::script::check::{Kind, number_of};
use crate::script::program::InScope;
use crate::syntax::{as_macro_rules, can_repeat, statement_waits, waits};
use crate::tokens::{hidden, leaves};

/// Takes a block's items out. A `macro_rules!` also stays where it is, since its place matters.
pub(super) fn take_items(block: &mut Block) -> Vec<Item> {
    let mut items = Vec::new();
    block.stmts.retain(|statement| {
        let Stmt::Item(item) = statement else { return true };
        items.push(item.clone());
        as_macro_rules(item).is_some()
    });
    if items.iter().all(|item| as_macro_rules(item).is_some()) { Vec::new() } else { items }
}

fn as_expr(block: Block) -> Expr {
    Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block })
}

impl Lower<'_> {
    /// Lowers a block, and ends the current one with its value sent to `dest`.
    pub(super) fn block(&mut self, mut block: Block, dest: &Dest) {
        let Some(last_waiting) = block.stmts.iter().rposition(statement_waits) else {
            return self.send(as_expr(block), dest);
        };
        let mut without_items = block.clone();
        let items = take_items(&mut without_items);
        if !items.is_empty() {
            return self.block_with_items(items, without_items, dest);
        }
        // What follows the last `.await` stays one block, so that it has the type that Rust gives it.
        let mut statements: Vec<Stmt> = block.stmts.drain(..=last_waiting).collect();
        let last = statements.pop_if(|last| block.stmts.is_empty() && self.gives_value(last, dest));
        self.scoped(|this| {
            for (position, statement) in statements.iter().enumerate() {
                if let Stmt::Macro(call) = statement {
                    let later = &statements[position + 1..];
                    let later =
                        this.program.names.mentioned(quote::quote!(#(#later)* #last #block));
                    this.refuse_rebinding(call, &later);
                }
                this.statement(statement.clone());
            }
            match last {
                Some(Stmt::Expr(value, _)) => this.tail(value, dest),
                _ => this.send(as_expr(block), dest),
            }
        });
    }

    /// Lowers `block`, each piece of which declares `items` again, so that they keep their scope.
    fn block_with_items(&mut self, items: Vec<Item>, block: Block, dest: &Dest) {
        if let Some(item) = items.iter().find(|item| !can_repeat(item)) {
            let message = "a script cannot declare this in an inner block that waits; move it to \
                           the top of the script, or out of it";
            self.fail(item.span(), message);
        }
        let items: Rc<[Item]> = items.into();
        let mut head = self.in_place(|this| {
            this.scope.push(InScope::Items(items.clone()));
            this.block(block, dest);
        });
        let items = items.iter();
        let wrapped: Block = parse_quote!({
            #head;
            #(#[allow(dead_code, unused_imports, unused_macros)] #items)*
        });
        head.stmts = wrapped.stmts;
        self.end_with(as_expr(head));
    }

    fn gives_value(&self, last: &Stmt, dest: &Dest) -> bool {
        match last {
            Stmt::Expr(_, None) => true,
            Stmt::Expr(Expr::Await(wait), _) => {
                matches!(dest, Dest::Return) && self.own_call(wait).is_some()
            }
            _ => false,
        }
    }

    /// The task, if `expr` stands for a `#[background]` or a `#[defer]`.
    fn as_background<'e>(&self, expr: &'e Expr) -> Option<&'e syn::ExprAwait> {
        match expr {
            Expr::Await(wait) if self.written[number_of(wait)].kind != Kind::Await => Some(wait),
            _ => None,
        }
    }

    fn statement(&mut self, statement: Stmt) {
        if let Some(local) = as_removed_let(&statement) {
            let removed = self.program.names.mentioned(&local.pat);
            self.scope.extend(removed.into_iter().map(InScope::Removed));
        }
        match statement {
            Stmt::Local(local) => self.local(local),
            Stmt::Expr(ref expr, _) if let Some(task) = self.as_background(expr) => {
                self.background(task.clone(), None)
            }
            Stmt::Expr(expr, _) if waits(&expr) => {
                let has_ended = is_control_flow(&expr);
                let is_bare = matches!(expr, Expr::Await(_));
                let value = self.value(expr);
                if is_bare {
                    self.push(parse_quote!(let _ = #value;));
                } else if !has_ended {
                    self.push(Stmt::Expr(value, Some(Default::default())));
                }
            }
            Stmt::Expr(expr, _) => self.push(Stmt::Expr(expr, Some(Default::default()))),
            Stmt::Macro(call) => {
                let binds = self.program.names.call(&call.mac).map(|call| call.binds.clone());
                self.scope.extend(binds.into_iter().flatten().map(InScope::Variable));
                let items = declared_items(&call, &self.program.names);
                self.scope.extend(items.into_iter().map(InScope::MacroItem));
                self.push(Stmt::Macro(call));
            }
            Stmt::Item(item) => {
                self.scope.push(InScope::Macro(Rc::new(item.clone())));
                self.push(parse_quote!(#[allow(unused_macros)] #item));
            }
        }
    }

    fn local(&mut self, mut local: syn::Local) {
        if let Some(init) = &mut local.init {
            if let Some(task) = self.as_background(&init.expr) {
                let handle = self.program.names.mentioned(&local.pat).pop_first();
                return self.background(task.clone(), handle);
            }
            *init.expr = self.value((*init.expr).clone());
            if let Some((_, otherwise)) =
                init.diverge.as_mut().filter(|(_, otherwise)| waits(otherwise))
            {
                let block = self.in_place(|this| this.tail((**otherwise).clone(), &Dest::Return));
                **otherwise = parse_quote!(#block);
            }
        }
        let bound = self.program.names.mentioned(&local.pat);
        self.scope.extend(bound.into_iter().map(InScope::Variable));
        self.push(Stmt::Local(local));
    }

    /// A variable that a macro declares anew takes the old one's place from block to block, which
    /// is right only within one scope. For any other that `later` code names, this adds a copy of the
    /// call that never runs, and that compiles only if the name still means the same variable.
    fn refuse_rebinding(&mut self, call: &StmtMacro, later: &VarSet) {
        let Some(record) = self.program.names.call(&call.mac) else { return };
        let cannot_follow = |id: &usize| record.outer.contains(id) || self.program.is_ambient(*id);
        let doubtful: VarSet =
            record.may_rebind.iter().map(|(id, _)| *id).filter(cannot_follow).collect();
        let doubtful = Vec::from_iter(doubtful.intersection(later).copied());
        if doubtful.is_empty() {
            return;
        }
        let names = &self.program.names;
        let may_be_moved =
            |id: &&usize| names.vars[**id].mutable && !record.may_rebind.contains(&(**id, true));
        let moved = Vec::from_iter(doubtful.iter().filter(may_be_moved).map(|id| names.ident(*id)));
        let doubtful = doubtful.iter().map(|id| names.ident(*id));
        let borrowed = hidden("a_script_cannot_follow_this_name_so_give_it_a_new_one");
        let mac = &call.mac;
        self.push(parse_quote_spanned! {mac.span()=>
            #[allow(warnings)]
            if false {
                let #borrowed;
                {
                    #mac;
                    #(#moved = ::animas::__private::TypeOf::unknown().placeholder();)*
                    #borrowed = (#(&#doubtful,)*);
                }
                ::animas::__private::end_with(#borrowed);
                ::core::unreachable!()
            };
        });
    }
}

/// The names that follow `const`, `static`, `fn` and so on at the top of a macro's tokens.
fn declared_items(call: &StmtMacro, names: &Names) -> Vec<syn::Ident> {
    let tokens = Vec::from_iter(call.mac.tokens.clone());
    let is_variable = |name: &syn::Ident| names.vars.iter().any(|var| var.name == *name);
    let declared = |pair: &[TokenTree]| match pair {
        [TokenTree::Ident(keyword), TokenTree::Ident(name)] => match &*keyword.to_string() {
            "const" | "static" | "fn" => Some(name.clone()),
            "struct" | "enum" | "type" | "mod" | "trait" if !is_variable(name) => {
                Some(name.clone())
            }
            _ => None,
        },
        _ => None,
    };
    let is_lifetime = |name: &syn::Ident| {
        let all = leaves(&call.mac.tokens);
        all.windows(3).any(|run| run[0].to_string() == "'" && *name == run[2].to_string())
    };
    tokens.windows(2).filter_map(declared).filter(|name| !is_lifetime(name)).collect()
}
