//! Builds the graph of which use of a variable can follow which, and drops what cannot be reached.

use proc_macro2::TokenTree;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Lifetime, Pat, Stmt, parse_quote_spanned};

use super::{Event, Exit, Node, NodeId};
use crate::names::{Names, Value, VarId, VarSet};
use crate::script::cfg::is_marked;
use crate::script::marker::{JumpId, Marker};
use crate::script::program::BlockId;
use crate::syntax::is_named;
use crate::tokens::leaves;

/// A loop or labelled block with no `.await` in it.
struct Loop {
    label: Option<Lifetime>,
    head: Option<NodeId>,
    breaks: Vec<NodeId>,
    /// The macro calls in it, any of which may hide a `break`.
    calls: Vec<NodeId>,
}

pub(super) struct Graph<'a> {
    names: &'a Names,
    resumes: Vec<BlockId>,
    pub nodes: Vec<Node>,
    pub exits: Vec<Exit>,
    pub block: BlockId,
    /// The nodes that lead to the code being visited. Empty if it cannot be reached.
    pub here: Vec<NodeId>,
    loops: Vec<Loop>,
    pub declared: VarSet,
    pub assigned: VarSet,
}

impl<'a> Graph<'a> {
    /// A graph with a node for the start of each of `blocks`.
    pub fn new(names: &'a Names, resumes: Vec<BlockId>, blocks: usize) -> Self {
        Self {
            names,
            resumes,
            nodes: vec![Node::default(); blocks],
            exits: Vec::new(),
            block: 0,
            here: Vec::new(),
            loops: Vec::new(),
            declared: VarSet::new(),
            assigned: VarSet::new(),
        }
    }

    pub fn add(&mut self, event: Option<(VarId, Event)>) -> NodeId {
        let node = self.nodes.len();
        let before = std::mem::take(&mut self.here);
        self.here.extend((!before.is_empty()).then_some(node));
        self.nodes.push(Node { before, event });
        node
    }

    fn jump(&mut self, to: NodeId) {
        self.nodes[to].before.append(&mut self.here);
    }

    fn read_all(&mut self, tokens: impl quote::ToTokens) {
        for (id, usage) in self.names.usages(tokens) {
            self.add(Some((id, Event::Used(usage))));
        }
    }

    fn declare(&mut self, id: VarId) {
        self.declared.insert(id);
        let has_value = self.names.vars[id].value != Value::Deferred;
        self.add(Some((id, Event::Set { has_value })));
    }

    fn bind(&mut self, pattern: &mut Pat) {
        if let Pat::Guard(guarded) = pattern {
            self.bind(&mut guarded.pat);
            self.test(&mut guarded.guard);
            return;
        }
        for id in self.names.mentioned(pattern) {
            self.declare(id);
        }
    }

    /// The left side of `=`.
    fn assign(&mut self, target: &mut Expr) {
        match (self.names.as_var(target), target) {
            // Assigning to any other variable is the user's mistake; as a read, the compiler finds it.
            (Some(id), _)
                if self.names.vars[id].mutable || self.names.vars[id].value == Value::Deferred =>
            {
                self.assigned.insert(id);
                self.add(Some((id, Event::Set { has_value: true })));
            }
            (_, Expr::Paren(inner)) => self.assign(&mut inner.expr),
            (
                _,
                Expr::Tuple(syn::ExprTuple { elems, .. })
                | Expr::Array(syn::ExprArray { elems, .. })
                | Expr::Call(syn::ExprCall { args: elems, .. }),
            ) => {
                elems.iter_mut().for_each(|part| self.assign(part));
            }
            (_, Expr::Struct(record)) => {
                record.fields.iter_mut().for_each(|field| self.assign(&mut field.expr))
            }
            (_, place) => self.visit_expr_mut(place),
        }
    }

    pub fn statements(&mut self, statements: &mut Vec<Stmt>) {
        statements.retain_mut(|statement| {
            let reached = !self.here.is_empty();
            if reached {
                let before = self.here.clone();
                self.visit_stmt_mut(statement);
                if is_marked(statement, false)
                    || (self.here.is_empty() && is_marked(statement, true))
                {
                    self.here = before;
                }
            }
            reached || matches!(statement, Stmt::Item(_))
        });
    }

    /// Visits a condition, and gives the nodes from which it fails.
    fn test(&mut self, condition: &mut Expr) -> Vec<NodeId> {
        match condition {
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                [self.test(&mut both.left), self.test(&mut both.right)].concat()
            }
            Expr::Let(test) => {
                self.visit_expr_mut(&mut test.expr);
                let fails = self.here.clone();
                self.bind(&mut test.pat);
                fails
            }
            _ => {
                self.visit_expr_mut(condition);
                self.here.clone()
            }
        }
    }

    /// Visits a loop. `turn` gives the nodes from which it ends other than by `break`.
    fn repeat(&mut self, label: Option<&syn::Label>, turn: impl FnOnce(&mut Self) -> Vec<NodeId>) {
        let head = self.add(None);
        self.loops.push(Loop {
            label: label.map(|label| label.name.clone()),
            head: Some(head),
            breaks: Vec::new(),
            calls: Vec::new(),
        });
        self.here = {
            let ends = turn(self);
            self.jump(head);
            ends
        };
        self.end_loop();
    }

    fn end_loop(&mut self) {
        let ended = self.loops.pop().expect("a loop was begun");
        self.here.extend(ended.breaks);
        if self.here.is_empty() {
            self.here = ended.calls;
        }
    }

    fn enclosing(&mut self, label: Option<&Lifetime>) -> Option<&mut Loop> {
        let named = |own: &Option<Lifetime>, label: &Lifetime| {
            own.as_ref().is_some_and(|own| own.ident == label.ident)
        };
        self.loops
            .iter_mut()
            .rev()
            .find(|inner| label.map_or(inner.head.is_some(), |label| named(&inner.label, label)))
    }

    fn marker(&mut self, marker: Marker) {
        match marker {
            Marker::Goto(block, jump) => self.exit(block, Some(jump)),
            Marker::Await(id) => self.exit(self.resumes[id], None),
            Marker::Return | Marker::Start(_) => self.here.clear(),
            Marker::AssignIfLive(_)
            | Marker::Temporary(_)
            | Marker::Chain(_)
            | Marker::Prepare(_)
            | Marker::Build(_) => {}
        }
    }

    fn exit(&mut self, to: BlockId, jump: Option<JumpId>) {
        if !self.here.is_empty() {
            let node = self.add(None);
            self.exits.push(Exit { from: self.block, to, node, jump });
            self.jump(to);
        }
    }

    fn marker_call(&mut self, call: &mut syn::ExprCall, mut marker: Marker) {
        if let Marker::Goto(block, _) = marker {
            marker = Marker::Goto(block, self.exits.len() + 1);
            let Expr::Call(numbered) = marker.call(&[]) else { unreachable!("a marker is a call") };
            *call = numbered;
        }
        if !matches!(marker, Marker::AssignIfLive(_)) {
            call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        }
        self.marker(marker);
    }

    /// If `call` is named like a macro that never returns, gives code that compiles only if so.
    fn diverging(&mut self, call: &syn::Macro) -> Option<Expr> {
        let is_users = self.names.call(call).is_some_and(|record| !record.is_local);
        let names = ["panic", "todo", "unimplemented", "unreachable"];
        (is_users && names.iter().any(|name| is_named(call, name))).then(|| {
            self.here.clear();
            parse_quote_spanned!(call.span()=> (match #call {}))
        })
    }
}

impl VisitMut for Graph<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.statements(&mut block.stmts);
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            self.visit_expr_mut(&mut init.expr);
            let matched = self.here.clone();
            init.diverge.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
            self.here = matched;
        }
        self.bind(&mut local.pat);
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        visit_mut::visit_stmt_mut(self, statement);
        if let Stmt::Macro(call) = statement
            && let Some(checked) = self.diverging(&call.mac)
        {
            let attrs = &call.attrs;
            *statement = Stmt::Expr(syn::parse_quote!(#(#attrs)* #checked), call.semi_token);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.read_all(&*call);
        let after = self.here.clone();
        for token in leaves(&call.tokens) {
            if let TokenTree::Ident(name) = token
                && let Some(marker) = Marker::named(&name)
            {
                self.marker(marker);
                self.here.clone_from(&after);
            }
        }
        let Some(record) = self.names.call(call) else { return };
        if let Some(inner) = self.enclosing(None) {
            inner.calls.extend(after);
        }
        record.binds.iter().for_each(|id| self.declare(*id));
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(_) | Expr::Closure(_) | Expr::Async(_) | Expr::Verbatim(_) => {
                self.read_all(expr)
            }
            Expr::Call(call) if let Some(marker) = Marker::of(call) => {
                self.marker_call(call, marker)
            }
            Expr::Macro(call) => {
                self.visit_macro_mut(&mut call.mac);
                if let Some(checked) = self.diverging(&call.mac) {
                    *expr = checked;
                }
            }
            Expr::Assign(assign) => {
                self.visit_expr_mut(&mut assign.right);
                self.assign(&mut assign.left);
            }
            Expr::Binary(either) if matches!(either.op, BinOp::And(_) | BinOp::Or(_)) => {
                let skips = self.test(&mut either.left);
                self.visit_expr_mut(&mut either.right);
                self.here.extend(skips);
            }
            Expr::If(branch) => {
                let fails = self.test(&mut branch.cond);
                self.visit_block_mut(&mut branch.then_branch);
                let ends = std::mem::replace(&mut self.here, fails);
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.visit_expr_mut(otherwise);
                }
                self.here.extend(ends);
            }
            Expr::Match(choice) => {
                self.visit_expr_mut(&mut choice.expr);
                let start = std::mem::take(&mut self.here);
                let mut ends = Vec::new();
                for arm in &mut choice.arms {
                    self.here.clone_from(&start);
                    self.bind(&mut arm.pat);
                    self.visit_expr_mut(&mut arm.body);
                    ends.append(&mut self.here);
                }
                self.here = ends;
            }
            Expr::Loop(each) => self.repeat(each.label.as_ref(), |this| {
                this.visit_block_mut(&mut each.body);
                Vec::new()
            }),
            Expr::While(each) => self.repeat(each.label.as_ref(), |this| {
                let ends = this.test(&mut each.cond);
                this.visit_block_mut(&mut each.body);
                ends
            }),
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.repeat(each.label.as_ref(), |this| {
                    let ends = this.here.clone();
                    this.bind(&mut each.pat);
                    this.visit_block_mut(&mut each.body);
                    ends
                });
            }
            Expr::Block(inner) => {
                let label = inner.label.as_ref().map(|label| label.name.clone());
                self.loops.push(Loop { label, head: None, breaks: Vec::new(), calls: Vec::new() });
                self.visit_block_mut(&mut inner.block);
                self.end_loop();
            }
            Expr::Break(exit) => {
                exit.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                let from = std::mem::take(&mut self.here);
                if let Some(inner) = self.enclosing(exit.label.as_ref()) {
                    inner.breaks.extend(from);
                }
            }
            Expr::Continue(next) => {
                match self.enclosing(next.label.as_ref()).and_then(|inner| inner.head) {
                    Some(head) => self.jump(head),
                    None => self.here.clear(),
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
