//! Refuses an `.await` where a script cannot stop, and describes and numbers the others.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, ExprAwait, Result, Stmt, parse_quote, parse_quote_spanned};

use super::layout::{Layout, Position, Test};
use super::notes::{AwaitNotes, Notes};
use crate::digest::{digest, skeleton};
use crate::one_line::one_line;
use crate::syntax::{
    Awaits, is_input, statement_attributes, statement_waits, take_attributes, waits,
};
use crate::tokens::{find_ident, leaves, visit_macro_arguments};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Await,
    /// A `#[background]` statement. From here on it is written as an `.await`.
    Background,
    /// A `#[defer]` statement, likewise.
    Defer,
}

/// An `.await` as the user wrote it.
#[derive(Clone)]
pub struct Written {
    pub kind: Kind,
    pub text: String,
    /// Where the `await` keyword is.
    pub span: Span,
    pub tokens: TokenStream,
    pub skeleton: u64,
    /// A digest of the patterns and conditions that it stands under, to tell like lines apart.
    pub context: u64,
    /// A digest of what the `for` loops round it go through.
    pub loops: u64,
    pub notes: AwaitNotes,
    pub position: Position,
    /// The description of the group of tasks that it spells out.
    pub parts: TokenStream,
    /// The description of where it is written.
    pub extent: TokenStream,
}

impl Written {
    pub fn start(span: Span) -> Self {
        let notes = AwaitNotes::default();
        Self {
            kind: Kind::Await,
            text: "start".into(),
            span,
            tokens: TokenStream::new(),
            skeleton: 0,
            context: 0,
            loops: 0,
            notes,
            position: Position::default(),
            parts: quote!(&[]),
            extent: crate::extent::at(span),
        }
    }
}

/// Turns each `#[background]` and `#[defer]` statement into one that seems to wait.
pub fn mark_backgrounds(body: &mut Block) -> Result<()> {
    struct Marker(Option<Error>);
    impl VisitMut for Marker {
        fn visit_item_mut(&mut self, _: &mut syn::Item) {}

        fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
            visit_mut::visit_stmt_mut(self, statement);
            for name in ["background", "defer"] {
                let marks = statement_attributes(statement).map(|all| take_attributes(all, name));
                if let Some(mark) = marks.into_iter().flatten().next()
                    && let Err(error) = mark_background(statement, &mark)
                {
                    self.0.get_or_insert(error);
                }
            }
        }
    }
    let mut marker = Marker(None);
    marker.visit_block_mut(body);
    marker.0.map_or(Ok(()), Err)
}

fn mark_background(statement: &mut Stmt, mark: &syn::Attribute) -> Result<()> {
    let is_defer = mark.path().is_ident("defer");
    let task = match statement {
        Stmt::Expr(task, Some(_)) => Some(task),
        Stmt::Local(syn::Local { pat: syn::Pat::Ident(_), init: Some(init), .. }) if !is_defer => {
            init.diverge.is_none().then_some(&mut *init.expr)
        }
        _ => None,
    };
    let Some(task) = task.filter(|task| !matches!(task, Expr::Await(_))) else {
        let message = match is_defer {
            true => "write `#[defer] emit(event);`, with no `.await`",
            false => {
                "write `#[background] task;` or `#[background] let name = task;`, with no `.await`"
            }
        };
        return Err(Error::new(mark.meta.span(), message));
    };
    let mut attrs = crate::syntax::attributes_of(task).map(std::mem::take).unwrap_or_default();
    attrs.push(mark.clone());
    let mut wait: ExprAwait = parse_quote_spanned!(task.span()=> ().await);
    wait.attrs = attrs;
    *wait.base = task.clone();
    *task = Expr::Await(wait);
    Ok(())
}

pub fn check(body: &mut Block) -> Result<(Vec<Written>, Layout)> {
    let mut checker = Checker::default();
    checker.visit_block_mut(body);
    checker.error.map_or(Ok((checker.written, checker.layout)), Err)
}

/// The number that [`check`] gave an `.await`.
pub fn number_of(wait: &ExprAwait) -> usize {
    let number = wait.attrs.last().and_then(|last| last.parse_args::<syn::LitInt>().ok());
    number.and_then(|number| number.base10_parse().ok()).expect("each await has been numbered")
}

#[derive(Default)]
struct Checker {
    written: Vec<Written>,
    /// Why an `.await` cannot stand at this point.
    forbidden: Option<&'static str>,
    in_closure: bool,
    context: Vec<TokenStream>,
    loops: Vec<TokenStream>,
    /// What the statement being visited says about its `.await`.
    notes: Option<AwaitNotes>,
    layout: Layout,
    error: Option<Error>,
}

impl Checker {
    fn fail(&mut self, span: Span, message: &str) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    fn forbidding(&mut self, why: &'static str, visit: impl FnOnce(&mut Self)) {
        let outer = self.forbidden.replace(why);
        visit(self);
        self.forbidden = outer;
    }

    fn under(&mut self, context: TokenStream, visit: impl FnOnce(&mut Self)) {
        self.context.push(context);
        visit(self);
        self.context.pop();
    }

    fn in_block(&mut self, open: impl FnOnce(&mut Layout), visit: impl FnOnce(&mut Self)) {
        let outer = self.layout.position.block;
        open(&mut self.layout);
        visit(self);
        self.layout.position.block = outer;
    }

    /// Notes an assignment or a call, which would run twice or never if it crossed a saved line.
    fn note_statement(&mut self, expr: &Expr) {
        if self.forbidden.is_none() && !waits(expr) {
            let mut bare = expr.clone();
            if let Some(attributes) = crate::syntax::attributes_of(&mut bare) {
                attributes.clear();
            }
            self.layout.add_statement(bare.into_token_stream(), expr.span());
        }
    }

    /// Keeps what `attributes` say for the next `.await`, which must be the one that they mean.
    fn read_notes(&mut self, attributes: &[syn::Attribute], means_next_await: bool) {
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("save")) {
            if let Err(error) = self.read_note(attribute, means_next_await) {
                self.error.get_or_insert(error);
            }
        }
    }

    fn read_note(&mut self, attribute: &syn::Attribute, means_next_await: bool) -> Result<()> {
        let Some(notes) = Notes::parse(attribute)?.wait else { return Ok(()) };
        if !means_next_await {
            let message = "this must stand on a statement or an arm that starts with one `.await`, or \
                           on the await itself, as in `(#[save(..)] task.await)`";
            return Err(Error::new(attribute.meta.span(), message));
        }
        for earlier in self.written.iter().map(|written| &written.notes) {
            let is_taken = |label: &&syn::LitStr| {
                earlier.labels.iter().any(|other| other.value() == label.value())
            };
            if let Some(label) = notes.labels.last().filter(is_taken) {
                return Err(Error::new(label.span(), "this script has that label already"));
            } else if notes.fallback && earlier.fallback {
                let message = "this script has a fallback already";
                return Err(Error::new(attribute.meta.span(), message));
            }
        }
        self.notes.get_or_insert_default().add(notes);
        Ok(())
    }
}

/// Whether a note on `statement` can only mean its first `.await`: that is the only one, or the only
/// one in its head, as in `match ask().await { .. }`.
fn has_one_await_in_front(statement: &Stmt) -> bool {
    struct Head<'a>(Vec<&'a ExprAwait>);
    impl<'a> Visit<'a> for Head<'a> {
        fn visit_block(&mut self, _: &Block) {}

        fn visit_arm(&mut self, _: &syn::Arm) {}

        fn visit_expr_await(&mut self, wait: &'a ExprAwait) {
            self.0.push(wait);
        }
    }
    let mut all = Vec::new();
    Awaits(|wait| all.push(wait)).visit_stmt(statement);
    let mut head = Head(Vec::new());
    head.visit_stmt(statement);
    all.len() == 1
        || matches!(head.0[..], [only] if all.first().is_some_and(|first| std::ptr::eq(*first, only)))
}

impl VisitMut for Checker {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Async(_) => {}
            Expr::Closure(_) => {
                let why = "a script cannot wait inside a closure; use a `for` loop, or make the \
                           closure a `#[script]` of its own";
                let outer = std::mem::replace(&mut self.in_closure, true);
                self.forbidding(why, |this| visit_mut::visit_expr_mut(this, expr));
                self.in_closure = outer;
            }
            Expr::Unsafe(_) | Expr::Const(_) => {
                let why =
                    "a script cannot wait inside this kind of block; move the `.await` out of it";
                self.forbidding(why, |this| visit_mut::visit_expr_mut(this, expr));
            }
            Expr::Assign(syn::ExprAssign { left, .. }) => {
                self.under(quote!(#left =), |this| visit_mut::visit_expr_mut(this, expr));
                self.note_statement(expr);
            }
            Expr::Binary(syn::ExprBinary { left, op, .. })
                if crate::names::Usage::is_compound_assignment(*op) =>
            {
                self.under(quote!(#left #op), |this| visit_mut::visit_expr_mut(this, expr));
                self.note_statement(expr);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let attributes = statement_attributes(statement).cloned().unwrap_or_default();
        if !attributes.is_empty() {
            self.read_notes(&attributes, self.notes.is_none() && has_one_await_in_front(statement));
        }
        visit_mut::visit_stmt_mut(self, statement);
        match &*statement {
            Stmt::Expr(call @ (Expr::Call(_) | Expr::MethodCall(_)), Some(_)) => {
                self.note_statement(call)
            }
            Stmt::Macro(call) if call.semi_token.is_some() && !statement_waits(statement) => {
                self.note_statement(&Expr::Verbatim(call.mac.to_token_stream()));
            }
            _ => {}
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        self.under(local.pat.to_token_stream(), |this| {
            this.visit_pat_mut(&mut local.pat);
            let Some(init) = &mut local.init else { return };
            let fails =
                init.diverge.is_some().then(|| Test::of_pattern(&init.expr, &local.pat).opposite());
            this.visit_expr_mut(&mut init.expr);
            if let (Some((_, otherwise)), Some(fails)) = (&mut init.diverge, fails) {
                let owner = this.layout.new_owner();
                this.in_block(
                    |layout| layout.open_branch(&[fails], owner, 0),
                    |this| this.visit_expr_mut(otherwise),
                );
            }
        });
    }

    fn visit_expr_match_mut(&mut self, choice: &mut syn::ExprMatch) {
        let tests = Test::of_arms(choice);
        self.visit_expr_mut(&mut choice.expr);
        let owner = self.layout.new_owner();
        for ((number, arm), tests) in (0..).zip(&mut choice.arms).zip(tests) {
            if !arm.attrs.is_empty() {
                let body = Stmt::Expr((*arm.body).clone(), None);
                self.read_notes(&arm.attrs, self.notes.is_none() && has_one_await_in_front(&body));
            }
            self.under(arm.pat.to_token_stream(), |this| {
                this.in_block(
                    |layout| layout.open_branch(&tests, owner, number),
                    |this| visit_mut::visit_arm_mut(this, arm),
                );
            });
        }
    }

    fn visit_expr_if_mut(&mut self, branch: &mut syn::ExprIf) {
        let condition = branch.cond.to_token_stream();
        let holds = [Test::of(&branch.cond)];
        let fails = holds.clone().map(Test::opposite);
        self.visit_expr_mut(&mut branch.cond);
        let owner = self.layout.new_owner();
        self.under(quote!(if #condition), |this| {
            this.in_block(
                |layout| layout.open_branch(&holds, owner, 0),
                |this| this.visit_block_mut(&mut branch.then_branch),
            );
        });
        if let Some((_, otherwise)) = &mut branch.else_branch {
            self.under(quote!(else #condition), |this| {
                this.in_block(
                    |layout| layout.open_branch(&fails, owner, 1),
                    |this| this.visit_expr_mut(otherwise),
                );
            });
        }
    }

    fn visit_expr_while_mut(&mut self, repeat: &mut syn::ExprWhile) {
        let condition = repeat.cond.to_token_stream();
        self.in_block(
            |layout| layout.open_loop(&condition),
            |this| visit_mut::visit_expr_while_mut(this, repeat),
        );
    }

    fn visit_expr_for_loop_mut(&mut self, each: &mut syn::ExprForLoop) {
        let items = each.expr.to_token_stream();
        self.visit_pat_mut(&mut each.pat);
        self.visit_expr_mut(&mut each.expr);
        self.loops.push(quote!(in #items));
        self.in_block(
            |layout| layout.open_for(&items),
            |this| this.visit_block_mut(&mut each.body),
        );
        self.loops.pop();
    }

    fn visit_pat_guard_mut(&mut self, guard: &mut syn::PatGuard) {
        let why = "a script cannot wait inside a match guard; await before the `match`, or inside the arm";
        self.forbidding(why, |this| visit_mut::visit_pat_guard_mut(this, guard));
    }

    fn visit_expr_await_mut(&mut self, wait: &mut ExprAwait) {
        if let Some(why) = self.forbidden {
            self.fail(wait.await_token.span, why);
        }
        let marked = |name: &str| wait.attrs.iter().any(|mark| mark.path().is_ident(name));
        let kind = match (marked("background"), marked("defer")) {
            (true, _) => Kind::Background,
            (_, true) => Kind::Defer,
            _ => Kind::Await,
        };
        if self.notes.is_none() {
            self.read_notes(&wait.attrs, true);
        }
        let number = self.written.len();
        self.written.push(Written {
            kind,
            text: one_line(wait.base.to_token_stream()),
            span: wait.await_token.span,
            tokens: wait.base.to_token_stream(),
            skeleton: skeleton(&wait.base),
            context: digest(TokenStream::from_iter(self.context.iter().cloned())),
            loops: digest(TokenStream::from_iter(self.loops.iter().cloned())),
            notes: self.notes.take().unwrap_or_default(),
            position: Position::default(),
            parts: crate::parts::describe(&wait.base),
            extent: crate::extent::of_await(wait, kind == Kind::Await),
        });
        self.visit_expr_mut(&mut wait.base);
        self.written[number].position = self.layout.advance();
        wait.attrs.push(parse_quote!(#[number(#number)]));
    }

    fn visit_expr_loop_mut(&mut self, forever: &mut syn::ExprLoop) {
        let may_stop = |token: &proc_macro2::TokenTree| {
            matches!(&*token.to_string(), "await" | "break" | "continue" | "return" | "?" | "!")
        };
        if self.forbidden.is_none() && !leaves(&forever.body).iter().any(may_stop) {
            let message = "this loop never waits and never ends; `.await` a task inside it";
            self.fail(forever.loop_token.span, message);
        }
        self.in_block(
            |layout| layout.open_loop(&TokenStream::new()),
            |this| visit_mut::visit_expr_loop_mut(this, forever),
        );
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if let Some(keyword) = find_ident(&call.tokens, |ident| ident == "await") {
            let why =
                "a script cannot wait inside a macro call; await into a `let` first, and pass that";
            self.fail(keyword.span(), why);
        } else if self.in_closure && is_input(call) {
            let why = "`input!()` works only directly in a `#[script]`; for a closure, read it into a `let` first";
            self.fail(call.span(), why);
        } else {
            visit_macro_arguments(&mut call.clone(), |argument| self.visit_expr_mut(argument));
        }
    }
}
