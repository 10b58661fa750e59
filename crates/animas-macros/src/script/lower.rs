//! Cuts control flow that holds an `.await` into blocks. Code without one stays as it was written.

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{
    BinOp, Block, Error, Expr, Ident, Item, Pat, Result, Stmt, parse_quote, parse_quote_spanned,
};

use super::check::{Awaits, statement_waits, waits};
use super::jumps::{Dest, Jumps, Target, find_input, target, unit};
use super::marker::Marker;
use super::{Await, BlockId, Program};
use crate::names::VarId;
use crate::tokens::hidden;

pub(super) fn lower(program: &mut Program, mut body: Block) -> Result<()> {
    program.items = take_items(&mut body);
    let mut lower = Lower { program, current: 0, top: 0, targets: Vec::new(), error: None };
    Awaits(|wait: &syn::ExprAwait| lower.release_changed_arguments(&wait.base)).visit_block(&body);
    let (start, span) = (lower.new_block(), lower.program.name.span());
    lower.start(start);
    lower.stop_at(parse_quote!(::animas::ready(())), "start".into(), span, Some(start));
    lower.top = lower.new_block();
    lower.continue_at(lower.top);
    lower.count_turn(span);
    lower.block(body, &Dest::Return);
    lower.error.map_or(Ok(()), Err)
}

pub(super) struct Lower<'a> {
    pub(super) program: &'a mut Program,
    /// The block that statements are added to.
    current: BlockId,
    /// The first line of the body, where a script that calls itself goes.
    top: BlockId,
    targets: Vec<Target>,
    error: Option<Error>,
}

/// Building blocks.
impl Lower<'_> {
    pub(super) fn fail(&mut self, span: Span, message: &str) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    pub(super) fn new_block(&mut self) -> BlockId {
        self.program.blocks.push(Vec::new());
        self.program.blocks.len() - 1
    }

    pub(super) fn start(&mut self, block: BlockId) {
        self.program.order.push(block);
        self.current = block;
    }

    pub(super) fn push(&mut self, mut statement: Stmt) {
        Jumps(&mut self.targets).visit_stmt_mut(&mut statement);
        self.program.blocks[self.current].push(statement);
    }

    fn end_with(&mut self, expr: Expr) {
        self.push(Stmt::Expr(expr, None));
    }

    pub(super) fn continue_at(&mut self, block: BlockId) {
        self.end_with(Marker::Goto(block).call(&[]));
        self.start(block);
    }

    /// Lowers a branch, and gives the part of it before its first `.await` to be written in place.
    /// Code there can still borrow from the code round it.
    fn in_place(&mut self, lower: impl FnOnce(&mut Self)) -> Block {
        let (outer, head) = (self.current, self.new_block());
        self.current = head;
        lower(self);
        self.current = outer;
        Block {
            brace_token: Default::default(),
            stmts: std::mem::take(&mut self.program.blocks[head]),
        }
    }

    pub(super) fn temporary(&mut self, span: Span, mutable: bool) -> VarId {
        self.program.names.generate(&Ident::new("__value", span), mutable)
    }

    /// Ends the block at an `.await` on `task`, and gives the variable that holds its result.
    pub(super) fn stop_at(
        &mut self,
        task: Expr,
        text: String,
        span: Span,
        build: Option<BlockId>,
    ) -> VarId {
        let (resume, result) = (self.new_block(), self.temporary(span, false));
        self.end_with(Marker::Await(self.program.awaits.len()).call(&[task]));
        self.program.awaits.push(Await { text, span, build, resume, result });
        self.start(resume);
        result
    }

    /// Refuses `input!()` in an expression that a load evaluates again.
    pub(super) fn forbid_input(&mut self, expr: &Expr) {
        if let Some(span) = find_input(expr) {
            self.fail(span, "a load evaluates this expression again, and has no input then; read `input!()` into a `let` first");
        }
    }

    fn count_turn(&mut self, span: Span) {
        let (source, spin) = (hidden("AnimasSource"), hidden("spin"));
        self.push(parse_quote_spanned!(span=> ::animas::__private::turn::<#source>(#spin, ::core::line!());));
    }
}

/// Control flow. Each method ends the current block, with its value sent to `dest`.
impl Lower<'_> {
    pub(super) fn tail(&mut self, expr: Expr, dest: &Dest) {
        match expr {
            _ if !waits(&expr) => self.send(expr, dest),
            Expr::Paren(inner) => self.tail(*inner.expr, dest),
            Expr::Group(inner) => self.tail(*inner.expr, dest),
            Expr::Block(inner) => {
                let label = inner.label.map(|label| label.name);
                self.targets.push(Target {
                    label,
                    is_loop: false,
                    lowered: Some((dest.clone(), 0)),
                });
                self.block(inner.block, dest);
                self.targets.pop();
            }
            Expr::If(branch) => {
                let span = branch.if_token.span;
                let otherwise =
                    branch.else_branch.map_or_else(|| unit(span), |(_, otherwise)| *otherwise);
                self.branch(
                    *branch.cond,
                    |this| this.block(branch.then_branch, dest),
                    |this| this.tail(otherwise, dest),
                );
            }
            Expr::Match(mut choice) => {
                *choice.expr = self.value(*choice.expr);
                for arm in &mut choice.arms {
                    let body = self.in_place(|this| this.tail((*arm.body).clone(), dest));
                    *arm.body = parse_quote!(#body);
                }
                self.end_with(Expr::Match(choice));
            }
            Expr::Loop(each) => self.repeat(each.label, dest, |this, again| {
                this.count_turn(each.loop_token.span);
                this.block(each.body, again)
            }),
            Expr::While(each) => {
                let span = each.while_token.span;
                self.repeat(each.label, dest, |this, again| {
                    this.count_turn(span);
                    this.branch(
                        *each.cond,
                        |this| this.block(each.body, again),
                        |this| this.send(unit(span), dest),
                    );
                });
            }
            Expr::ForLoop(each) => self.for_loop(each, dest),
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                self.tail(*value, &Dest::Return)
            }
            Expr::Break(syn::ExprBreak { expr: Some(value), label, break_token, .. }) => {
                match target(&self.targets, label.as_ref()) {
                    Some((outer, _)) => self.tail(*value, &outer),
                    None => {
                        self.fail(break_token.span, "this `break` has no loop or label to leave")
                    }
                }
            }
            Expr::Await(wait)
                if matches!(dest, Dest::Return) && self.own_call(&wait.base).is_some() =>
            {
                self.tail_call(&wait.base)
            }
            _ => {
                let value = self.value(expr);
                self.send(value, dest);
            }
        }
    }

    fn send(&mut self, value: Expr, dest: &Dest) {
        dest.send(value).into_iter().for_each(|statement| self.push(statement));
    }

    fn block(&mut self, mut block: Block, dest: &Dest) {
        if block.stmts.iter().any(statement_waits) {
            let items = take_items(&mut block);
            if let Some(item) = items.iter().find(|item| !can_repeat(item)) {
                self.fail(item.span(), "a script cannot declare this in an inner block that waits; move it to the top of the script, or out of it");
            }
            if !items.is_empty() {
                return self.block_with_items(&items, block, dest);
            }
        }
        // What follows the last `.await` stays one block, so that it has the type that Rust gives it.
        let waiting = block.stmts.iter().rposition(statement_waits).map_or(0, |last| last + 1);
        let mut statements: Vec<Stmt> = block.stmts.drain(..waiting).collect();
        let last = statements.pop_if(|last| block.stmts.is_empty() && self.gives_value(last, dest));
        statements.into_iter().for_each(|statement| self.statement(statement));
        match last {
            Some(Stmt::Expr(value, _)) => self.tail(value, dest),
            _ => self
                .send(Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block }), dest),
        }
    }

    /// Lowers `block`, and declares `items` again round each piece of it, so they keep their scope.
    fn block_with_items(&mut self, items: &[Item], block: Block, dest: &Dest) {
        let first = self.program.order.len();
        let head = self.in_place(|this| this.block(block, dest));
        let with_items = |statements: Vec<Stmt>| {
            let mut block: Block =
                parse_quote!({ #(#[allow(dead_code, unused_imports, unused_macros)] #items)* });
            block.stmts.extend(statements);
            Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block })
        };
        for &piece in &self.program.order[first..] {
            let statements = std::mem::take(&mut self.program.blocks[piece]);
            self.program.blocks[piece].push(Stmt::Expr(with_items(statements), None));
        }
        self.end_with(with_items(head.stmts));
    }

    fn gives_value(&self, last: &Stmt, dest: &Dest) -> bool {
        match last {
            Stmt::Expr(_, None) => true,
            Stmt::Expr(Expr::Await(wait), _) => {
                matches!(dest, Dest::Return) && self.own_call(&wait.base).is_some()
            }
            _ => false,
        }
    }

    fn statement(&mut self, statement: Stmt) {
        match statement {
            Stmt::Local(mut local) => {
                if let Some(init) = &mut local.init {
                    *init.expr = self.value((*init.expr).clone());
                    if let Some((_, otherwise)) =
                        init.diverge.as_mut().filter(|(_, otherwise)| waits(otherwise))
                    {
                        let block =
                            self.in_place(|this| this.tail((**otherwise).clone(), &Dest::Return));
                        **otherwise = parse_quote!(#block);
                    }
                }
                self.push(Stmt::Local(local));
            }
            Stmt::Expr(expr, _) if waits(&expr) => {
                let is_bare =
                    matches!(expr, Expr::Await(_)) || super::hoist::is_control_flow(&expr);
                let value = self.value(expr);
                if !is_bare {
                    self.push(Stmt::Expr(value, Some(Default::default())));
                }
            }
            Stmt::Expr(expr, _) => self.push(Stmt::Expr(expr, Some(Default::default()))),
            other => self.push(other),
        }
    }

    /// `if condition { yes } else { no }`, where the condition may be a chain of `let`s.
    fn branch(&mut self, condition: Expr, yes: impl FnOnce(&mut Self), no: impl FnOnce(&mut Self)) {
        let mut tests = Vec::new();
        split_conjunction(condition, &mut tests);
        if tests[1..].iter().any(waits) {
            let otherwise = self.new_block();
            self.chain(tests, Box::new(yes), otherwise);
            self.start(otherwise);
            return no(self);
        }
        tests[0] = self.value(tests[0].clone());
        let (yes, no) = (self.in_place(yes), self.in_place(no));
        self.end_with(if_else(tests, yes, no));
    }

    /// Nests one `if` for each test that waits.
    fn chain(
        &mut self,
        mut tests: Vec<Expr>,
        yes: Box<dyn FnOnce(&mut Self) + '_>,
        otherwise: BlockId,
    ) {
        let rest =
            tests.split_off(tests[1..].iter().position(waits).map_or(tests.len(), |next| next + 1));
        tests[0] = self.value(tests[0].clone());
        let yes = self.in_place(|this| {
            if rest.is_empty() { yes(this) } else { this.chain(rest, yes, otherwise) }
        });
        let no = Marker::Goto(otherwise).call(&[]);
        self.end_with(if_else(tests, yes, parse_quote!({ #no })));
    }

    /// A loop, whose `turn` is told where to go for the next one.
    fn repeat(
        &mut self,
        label: Option<syn::Label>,
        dest: &Dest,
        turn: impl FnOnce(&mut Self, &Dest),
    ) {
        let head = self.new_block();
        self.continue_at(head);
        let label = label.map(|label| label.name);
        self.targets.push(Target { label, is_loop: true, lowered: Some((dest.clone(), head)) });
        turn(self, &Dest::Drop(head));
        self.targets.pop();
    }

    fn for_loop(&mut self, each: syn::ExprForLoop, dest: &Dest) {
        let (span, mut items) = (each.expr.span(), self.value(*each.expr));
        if matches!(&items, Expr::Reference(to) if self.program.names.as_var(&to.expr).is_some()) {
            self.fail(span, "a loop that waits cannot borrow a variable; loop over a clone of it, or over its indices");
        }
        let iterator = self.temporary(span, true);
        let iterator = self.program.names.ident(iterator);
        let made_from = self.program.save.then(|| self.start_cursor(&iterator, &items));
        // A jump in the iterator leaves an enclosing loop, so resolve it before this one is entered.
        Jumps(&mut self.targets).visit_expr_mut(&mut items);
        if made_from.is_none() {
            self.push(parse_quote_spanned!(span=> let mut #iterator = ::core::iter::IntoIterator::into_iter(#items);));
        }
        self.repeat(each.label, dest, |this, again| {
            let next: Expr = match made_from {
                Some(made_from) => this.advance_cursor(&iterator, &made_from, &items),
                None => parse_quote_spanned!(span=> ::core::iter::Iterator::next(&mut #iterator)),
            };
            // An iterator that is known to end may take any number of turns in one instant.
            let hint: Expr = match this.program.save {
                true => parse_quote!(#iterator.size_hint()),
                false => parse_quote!(::core::iter::Iterator::size_hint(&#iterator)),
            };
            let count = this.in_place(|this| this.count_turn(each.for_token.span));
            this.push(parse_quote!(if #hint.1.is_none() #count;));
            let (pattern, body) = (each.pat, this.in_place(|this| this.block(each.body, again)));
            let done = this.in_place(|this| this.send(unit(span), dest));
            this.end_with(parse_quote! {
                match #next { ::core::option::Option::Some(#pattern) => #body, ::core::option::Option::None => #done }
            });
        });
    }
}

/// The `for` loops of a `Save` script, whose iterator a load makes again.
impl Lower<'_> {
    /// Declares the cursor, with a copy of each variable that `items` names, and gives those.
    fn start_cursor(&mut self, cursor: &Ident, items: &Expr) -> Vec<VarId> {
        self.forbid_input(items);
        let names = &self.program.names;
        let (own, captured) = (names.declared_in(items), &self.program.captured);
        let is_outer = |id: &VarId| !own.contains(id) && !captured.contains(id);
        let made_from: Vec<VarId> = names.mentioned(items).into_iter().filter(is_outer).collect();
        let copies = made_from.iter().map(|id| names.ident(*id));
        self.push(parse_quote! {
            let mut #cursor = ::animas::__private::Cursor::new((#(::core::clone::Clone::clone(&#copies),)*));
        });
        made_from
    }

    /// Makes the iterator if there is none, and gives the expression for its next item.
    fn advance_cursor(&mut self, cursor: &Ident, made_from: &[VarId], items: &Expr) -> Expr {
        let (make, next, names) = (self.new_block(), self.new_block(), &mut self.program.names);
        let copy = |id: &VarId| names.generate(&names.vars[*id].name.clone(), true);
        let copies: Vec<VarId> = made_from.iter().map(copy).collect();
        let copies: Vec<Ident> = copies.into_iter().map(|id| names.ident(id)).collect();
        let copy_of =
            |id| made_from.iter().position(|own| *own == id).map(|place| copies[place].clone());
        let items = names.rename(items.to_token_stream(), copy_of);
        // Making the iterator may change a variable, as `take(&mut list)` does.
        let changed = made_from.iter().zip(&copies).filter(|(id, _)| names.vars[**id].mutable);
        let assign = |(id, copy): (&VarId, &Ident)| {
            let original = names.ident(*id);
            Marker::AssignIfLive(next).call(&[parse_quote!(#original), parse_quote!(#copy)])
        };
        let write_back: Vec<Expr> = changed.map(assign).collect();
        let (to_make, to_next) = (Marker::Goto(make).call(&[]), Marker::Goto(next).call(&[]));
        self.end_with(parse_quote!(if #cursor.is_made() { #to_next } else { #to_make }));
        self.start(make);
        self.push(parse_quote!(let (#(mut #copies,)*) = #cursor.made_from();));
        self.push(parse_quote_spanned! {items.span()=>
            if #cursor.make(::core::iter::IntoIterator::into_iter(#items)) { #(#write_back;)* };
        });
        self.continue_at(next);
        parse_quote!(#cursor.advance())
    }
}

/// A script that ends by calling itself.
impl Lower<'_> {
    /// The arguments, if `task` is a call of the script itself.
    pub(super) fn own_call(&self, task: &Expr) -> Option<Vec<Expr>> {
        let Expr::Call(call) = task else { return None };
        let Expr::Path(path) = &*call.func else { return None };
        let segments = &path.path.segments;
        (segments.len() == 1 && segments[0].ident == self.program.name)
            .then(|| call.args.iter().cloned().collect())
    }

    /// Pairs each parameter with its new argument, leaving out those that are passed on as they are.
    fn changed_arguments(&self, task: &Expr) -> Vec<(Pat, Expr)> {
        let Program { names, parameters, .. } = &*self.program;
        let pairs = parameters.iter().cloned().zip(self.own_call(task).unwrap_or_default());
        let unchanged = |(parameter, argument): &(Pat, Expr)| matches!(parameter, Pat::Ident(own) if names.as_var(argument).is_some_and(|id| names.ident(id) == own.ident));
        pairs.filter(|pair| !unchanged(pair)).collect()
    }

    /// Arguments that such a call changes are state, not part of the program.
    fn release_changed_arguments(&mut self, task: &Expr) {
        for (parameter, _) in self.changed_arguments(task) {
            let released = self.program.names.mentioned(parameter);
            self.program.captured.retain(|id| !released.contains(id));
        }
    }

    fn tail_call(&mut self, task: &Expr) {
        if self
            .own_call(task)
            .is_some_and(|arguments| arguments.len() != self.program.parameters.len())
        {
            self.fail(
                task.span(),
                &format!("this script takes {} arguments", self.program.parameters.len()),
            );
        }
        let (parameters, arguments): (Vec<Pat>, Vec<Expr>) =
            self.changed_arguments(task).into_iter().unzip();
        let arguments = self.value(parse_quote!((#(#arguments,)*)));
        self.push(parse_quote!(let (#(#parameters,)*) = #arguments;));
        self.end_with(Marker::Goto(self.top).call(&[]));
    }
}

/// Whether each copy of `item` means the same. A copy of a struct or a static would be another one.
fn can_repeat(item: &Item) -> bool {
    matches!(item, Item::Const(_) | Item::Fn(_) | Item::Use(_) | Item::Type(_))
        || matches!(item, Item::Macro(call) if call.mac.path.is_ident("macro_rules"))
}

fn take_items(block: &mut Block) -> Vec<Item> {
    let item = |statement| if let Stmt::Item(item) = statement { Some(item) } else { None };
    let items = block.stmts.extract_if(.., |statement| matches!(statement, Stmt::Item(_)));
    items.filter_map(item).collect()
}

/// Lists the operands of `a && b && ..`.
pub(super) fn split_conjunction(condition: Expr, tests: &mut Vec<Expr>) {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            split_conjunction(*both.left, tests);
            tests.push(*both.right);
        }
        test => tests.push(test),
    }
}

fn if_else(tests: Vec<Expr>, yes: Block, no: Block) -> Expr {
    let and = |left, right| {
        Expr::Binary(syn::ExprBinary {
            attrs: vec![],
            left: Box::new(left),
            op: BinOp::And(Default::default()),
            right: Box::new(right),
        })
    };
    let mut branch: syn::ExprIf = parse_quote!(if true {} else #no);
    (*branch.cond, branch.then_branch) =
        (tests.into_iter().reduce(and).expect("there is a test"), yes);
    Expr::If(branch)
}
