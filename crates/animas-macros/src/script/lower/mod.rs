//! Cuts control flow that holds an `.await` into blocks. Code without one stays as it was written.
//!
//! [`Lower`] is one recursive descent. This file builds blocks, and each other file lowers one kind
//! of syntax.
//!
//! The variables that this stage makes, and their order, are part of save format 1.

mod assignment;
mod control;
mod for_loop;
mod input;
mod jumps;
mod operands;
mod reload;
mod statements;
mod tail_call;
mod temporaries;

use proc_macro2::Span;
use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{Error, Expr, Ident, Result, Stmt, parse_quote, parse_quote_spanned};

use super::check::Written;
use super::marker::Marker;
use super::program::{Await, Block, BlockId, InScope, Program};
use crate::names::{Origin, VarId};
use crate::tokens::hidden;
use jumps::{Dest, Jumps, Target};

pub(super) fn lower(
    program: &mut Program,
    mut body: syn::Block,
    written: Vec<Written>,
) -> Result<()> {
    program.items = statements::take_items(&mut body);
    let span = program.name().span();
    let scope = (0..program.first_local).map(InScope::Variable).collect();
    let mut lower =
        Lower { program, written, current: 0, top: 0, scope, targets: Vec::new(), error: None };
    lower.release_arguments(&body);
    let start = lower.new_block();
    lower.start(start);
    lower.stop_at(parse_quote!(::animas::ready(())), Written::start(span), Some(start));
    lower.top = lower.new_block();
    lower.continue_at(lower.top);
    lower.count_turn(span);
    lower.block(body, &Dest::Return);
    lower.error.map_or(Ok(()), Err)
}

struct Lower<'a> {
    program: &'a mut Program,
    written: Vec<Written>,
    /// The block that statements are added to.
    current: BlockId,
    /// The first line of the body, where a script that calls itself goes.
    top: BlockId,
    scope: Vec<InScope>,
    targets: Vec<Target>,
    error: Option<Error>,
}

impl Lower<'_> {
    fn fail(&mut self, span: Span, message: &str) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    /// A block that starts in the present scope.
    fn new_block(&mut self) -> BlockId {
        let block = Block { statements: Vec::new(), scope: self.scope.clone(), reloaded: false };
        self.program.blocks.push(block);
        self.program.blocks.len() - 1
    }

    fn start(&mut self, block: BlockId) {
        self.program.sequence.push(block);
        self.current = block;
    }

    fn push(&mut self, mut statement: Stmt) {
        self.jumps().visit_stmt_mut(&mut statement);
        self.program.blocks[self.current].statements.push(statement);
    }

    fn jumps(&mut self) -> Jumps<'_> {
        Jumps { targets: &mut self.targets, tries: &mut self.program.tries }
    }

    fn end_with(&mut self, expr: Expr) {
        self.push(Stmt::Expr(expr, None));
    }

    fn continue_at(&mut self, block: BlockId) {
        self.end_with(Marker::goto(block));
        self.start(block);
    }

    fn send(&mut self, value: Expr, dest: &Dest) {
        for statement in dest.send(value) {
            self.push(statement);
        }
    }

    /// Brings the variables that `pattern` binds into scope.
    fn declare(&mut self, pattern: impl ToTokens) {
        let pattern = pattern.into_token_stream();
        let bound = self.program.names.declared_in(&parse_quote!(match () { #pattern => () }));
        self.scope.extend(bound.into_iter().map(InScope::Variable));
    }

    /// Lowers something whose declarations end with it.
    fn scoped(&mut self, lower: impl FnOnce(&mut Self)) {
        let outer = self.scope.len();
        lower(self);
        self.scope.truncate(outer);
    }

    /// Lowers a branch, and gives the part of it before its first `.await` to be written in place.
    /// Code there can still borrow from the code round it.
    fn in_place(&mut self, lower: impl FnOnce(&mut Self)) -> syn::Block {
        let outer = self.current;
        let head = self.new_block();
        self.current = head;
        self.scoped(lower);
        self.current = outer;
        let stmts = std::mem::take(&mut self.program.blocks[head].statements);
        syn::Block { brace_token: Default::default(), stmts }
    }

    /// A new variable, which a save calls `key`.
    fn temporary(&mut self, span: Span, origin: Origin, key: String) -> VarId {
        let mutable = origin == Origin::Iterator;
        let id = self.program.names.add(&Ident::new("__value", span), origin, mutable);
        self.program.keys.insert(id, key);
        id
    }

    fn read(&self, id: VarId) -> Expr {
        let name = self.program.names.ident(id);
        parse_quote!(#name)
    }

    /// Ends the block at an `.await` on `task`, and gives the variable that holds its result.
    fn stop_at(&mut self, task: Expr, written: Written, build: Option<BlockId>) -> VarId {
        let resume = self.new_block();
        let key = format!("(result {:x})", written.skeleton);
        let result = self.temporary(written.span, Origin::Operand, key);
        self.end_with(Marker::Await(self.program.awaits.len()).call(&[task]));
        self.program.awaits.push(Await { written, build, resume, result });
        self.start(resume);
        result
    }

    fn count_turn(&mut self, span: Span) {
        let [source, switches] = ["AnimasSource", "switches"].map(hidden);
        self.push(parse_quote_spanned! {span=>
            ::animas::__private::turn::<#source>(#switches, ::core::line!());
        });
    }
}
