//! Finds which blocks can be reached, and which variables are live as each one starts.
//!
//! A variable that is wrongly thought live may have been moved or never set, which would not compile.
//! So this follows the control flow inside the blocks too, and drops code that cannot be reached.

use proc_macro2::TokenTree;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Lifetime, Pat, Stmt};

use super::marker::Marker;
use super::{BlockId, Program};
use crate::names::{Names, VarId, VarSet};
use crate::tokens::{has_cfg, leaves};

pub(super) struct Flow {
    pub reachable: Vec<bool>,
    /// For each block, the variables that it is handed.
    pub live: Vec<VarSet>,
    /// For each block, the variables of other blocks that it assigns without being handed them.
    pub reassigned: Vec<VarSet>,
}

/// A point in the code. The first nodes are the starts of the blocks, in order of [`BlockId`].
type NodeId = usize;

#[derive(Clone, Default)]
struct Node {
    before: Vec<NodeId>,
    reads: Option<VarId>,
    writes: Option<VarId>,
}

pub(super) fn analyse(program: &mut Program) -> Flow {
    let count = program.blocks.len();
    let resumes = program.awaits.iter().map(|wait| wait.resume).collect();
    let mut graph = Graph {
        names: &program.names,
        resumes,
        nodes: vec![Node::default(); count],
        here: Vec::new(),
        loops: Vec::new(),
        declared: VarSet::new(),
        assigned: VarSet::new(),
    };
    let mut flow = Flow {
        reachable: vec![false; count],
        live: vec![VarSet::new(); count],
        reassigned: vec![VarSet::new(); count],
    };
    // Every block that can be reached at all is reached from one before it in source order.
    for &block in &program.order {
        flow.reachable[block] = block == program.order[0] || !graph.nodes[block].before.is_empty();
        if flow.reachable[block] {
            graph.here = vec![block];
            if let Some(wait) = program.awaits.iter().find(|wait| wait.resume == block) {
                graph.add(None, Some(wait.result));
            }
            graph.statements(&mut program.blocks[block]);
            let (assigned, declared) =
                (std::mem::take(&mut graph.assigned), std::mem::take(&mut graph.declared));
            flow.reassigned[block] = assigned
                .into_iter()
                .filter(|id| *id < program.first_local || !declared.contains(id))
                .collect();
        }
    }
    for id in (0..program.names.vars.len()).filter(|id| !program.captured.contains(id)) {
        for block in graph.blocks_needing(id, count) {
            flow.live[block].insert(id);
            flow.reassigned[block].remove(&id);
        }
    }
    flow
}

/// A loop or labelled block with no `.await` in it.
struct Loop {
    label: Option<Lifetime>,
    head: Option<NodeId>,
    breaks: Vec<NodeId>,
}

struct Graph<'a> {
    names: &'a Names,
    resumes: Vec<BlockId>,
    nodes: Vec<Node>,
    /// The nodes that lead to the code being visited. Empty if it cannot be reached.
    here: Vec<NodeId>,
    loops: Vec<Loop>,
    declared: VarSet,
    assigned: VarSet,
}

impl Graph<'_> {
    /// Walks back from each read of a variable to the writes that feed it.
    fn blocks_needing(&self, id: VarId, blocks: usize) -> Vec<BlockId> {
        let mut live = vec![false; self.nodes.len()];
        let mut pending: Vec<NodeId> =
            (0..self.nodes.len()).filter(|node| self.nodes[*node].reads == Some(id)).collect();
        while let Some(node) = pending.pop() {
            if self.nodes[node].writes != Some(id) && !std::mem::replace(&mut live[node], true) {
                pending.extend(&self.nodes[node].before);
            }
        }
        (0..blocks).filter(|block| live[*block]).collect()
    }

    fn add(&mut self, reads: Option<VarId>, writes: Option<VarId>) -> NodeId {
        let (node, before) = (self.nodes.len(), std::mem::take(&mut self.here));
        self.here.extend((!before.is_empty()).then_some(node));
        self.nodes.push(Node { before, reads, writes });
        node
    }

    fn jump(&mut self, to: NodeId) {
        self.nodes[to].before.append(&mut self.here);
    }

    fn read_all(&mut self, tokens: impl quote::ToTokens) {
        for id in self.names.mentioned(tokens) {
            self.add(Some(id), None);
        }
    }

    fn bind(&mut self, pattern: &mut Pat) {
        if let Pat::Guard(guarded) = pattern {
            self.bind(&mut guarded.pat);
            return self.visit_expr_mut(&mut guarded.guard);
        }
        for id in self.names.mentioned(pattern) {
            self.declared.insert(id);
            self.add(None, Some(id));
        }
    }

    /// The left side of `=`.
    fn assign(&mut self, target: &mut Expr) {
        match (self.names.as_var(target), target) {
            // Assigning to any other variable is the user's mistake; as a read, the compiler finds it.
            (Some(id), _) if self.names.vars[id].mutable || self.names.vars[id].deferred => {
                self.assigned.insert(id);
                self.add(None, Some(id));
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

    fn statements(&mut self, statements: &mut Vec<Stmt>) {
        statements.retain_mut(|statement| {
            let reached = !self.here.is_empty();
            if reached {
                let before = self.here.clone();
                self.visit_stmt_mut(statement);
                if self.here.is_empty() && has_cfg(statement) {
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
        let head = self.add(None, None);
        self.loops.push(Loop {
            label: label.map(|label| label.name.clone()),
            head: Some(head),
            breaks: Vec::new(),
        });
        self.here = {
            let ends = turn(self);
            self.jump(head);
            ends
        };
        self.end_loop();
    }

    fn end_loop(&mut self) {
        self.here.extend(self.loops.pop().into_iter().flat_map(|ended| ended.breaks));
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
            Marker::Goto(block) => self.jump(block),
            Marker::Await(id) => self.jump(self.resumes[id]),
            Marker::Return => self.here.clear(),
            Marker::AssignIfLive(_) => {}
        }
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

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.read_all(&call.tokens);
        let after = self.here.clone();
        for token in leaves(&call.tokens) {
            if let TokenTree::Ident(name) = token
                && let Some(marker) = Marker::named(&name)
            {
                self.marker(marker);
                self.here.clone_from(&after);
            }
        }
        let name = call.path.segments.last().map(|last| last.ident.to_string());
        if matches!(name.as_deref(), Some("panic" | "todo" | "unimplemented" | "unreachable")) {
            self.here.clear();
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(_) | Expr::Closure(_) | Expr::Async(_) | Expr::Verbatim(_) => {
                self.read_all(expr)
            }
            Expr::Call(call) if Marker::of(call).is_some() => {
                let marker = Marker::of(call).expect("the guard found it");
                if !matches!(marker, Marker::AssignIfLive(_)) {
                    call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
                }
                self.marker(marker);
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
                branch
                    .else_branch
                    .iter_mut()
                    .for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
                self.here.extend(ends);
            }
            Expr::Match(choice) => {
                self.visit_expr_mut(&mut choice.expr);
                let (start, mut ends) = (std::mem::take(&mut self.here), Vec::new());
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
                self.loops.push(Loop { label, head: None, breaks: Vec::new() });
                self.visit_block_mut(&mut inner.block);
                self.end_loop();
            }
            Expr::Break(exit) => {
                exit.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                let from = std::mem::take(&mut self.here);
                self.enclosing(exit.label.as_ref())
                    .into_iter()
                    .for_each(|inner| inner.breaks.extend(&from));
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
