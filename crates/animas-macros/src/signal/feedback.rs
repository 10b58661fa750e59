//! `#[rec]`: reads a signal function's output on its line, and feeds it its input at the end.

use std::ops::Range;

use proc_macro2::TokenStream;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Error, Expr, Ident, Local, Result, Stmt, parse_quote};

use crate::names::{Names, VarId, VarSet};
use crate::syntax::PEEK;
use crate::tokens::find_ident;

/// Stands for `.on` where the input is fed; these come in the same order.
pub const FEED: &str = "__animas_feed";

/// Splits each `#[rec] let x = sf.on(input)` into a peek on its line and a feed before the output.
/// Gives the position of the first such line.
pub fn defer_inputs(body: &mut Block) -> Result<Option<usize>> {
    let output = body.stmts.pop_if(|last| {
        matches!(last, Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }))
    });
    let mut feeds = Vec::new();
    let mut first = None;
    for (number, statement) in body.stmts.iter_mut().enumerate() {
        if let Stmt::Local(local) = statement
            && let Some(position) = local.attrs.iter().position(|attr| attr.path().is_ident("rec"))
        {
            local.attrs.remove(position);
            let span = local.span();
            let call = match local.init.as_mut().map(|init| &mut *init.expr) {
                Some(Expr::MethodCall(call)) if call.method == "on" => call,
                _ => {
                    return Err(Error::new(
                        span,
                        "`#[rec]` needs a line of the form `let x = sf.on(input);`",
                    ));
                }
            };
            let feed = Ident::new(FEED, call.method.span());
            let inputs = std::mem::take(&mut call.args);
            let conditions = local.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
            feeds.push(parse_quote!(#(#conditions)* ().#feed(#inputs);));
            first.get_or_insert(number);
            call.method = Ident::new(PEEK, call.method.span());
        }
        let mut exits = Exits(None);
        exits.visit_stmt(statement);
        if let Some(exit) = exits.0.filter(|_| !feeds.is_empty()) {
            return Err(Error::new(
                exit,
                "this exit would skip the input of a `#[rec]` line; make it part of the last expression",
            ));
        }
    }
    body.stmts.extend(feeds.into_iter().chain(output));
    Ok(first)
}

/// Makes it a type error for a macro to `return` between the first `#[rec]` line and the feeds.
pub fn refuse_hidden_exits(body: &mut Block, first_rec: usize, names: &Names, output: &syn::Type) {
    let mut rest = body.stmts.split_off(first_rec);
    let mut exits = Exits(None);
    rest.iter().for_each(|statement| exits.visit_stmt(statement));
    let lines = &rest[..rest.len() - 1];
    if exits.0.is_none() && !names.calls_in(quote::quote!(#(#lines)*)).is_empty() {
        let run = parse_quote!(::animas::__private::feeding(|| ::animas::__private::AfterEveryRecLine::<#output>({ #(#rest)* })));
        rest = vec![Stmt::Expr(run, None)];
    }
    body.stmts.extend(rest);
}

/// Finds the first `return` or `?`.
struct Exits(Option<proc_macro2::Span>);

impl Visit<'_> for Exits {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Closure(_) => {}
            Expr::Return(exit) => self.0 = self.0.or(Some(exit.return_token.span)),
            Expr::Try(exit) => self.0 = self.0.or(Some(exit.question_token.span)),
            _ => visit::visit_expr(self, expr),
        }
    }
}

/// Refuses a name that is read above its `let`, and a fed-back name that could mean two `let`s.
/// `outer` holds the names that are defined outside the closure.
pub fn check_order(
    body: &Block,
    names: &Names,
    parameters: Range<VarId>,
    free: &[Ident],
    outer: TokenStream,
) -> Result<()> {
    let lets = body.stmts.iter().filter_map(|statement| match statement {
        Stmt::Local(local) => Some(names.mentioned(&local.pat)),
        _ => None,
    });
    let defined: Vec<&Ident> = lets.flatten().map(|id| &names.vars[id].name).collect();
    let is_early = |name: &&Ident| {
        defined.contains(name) && find_ident(&outer, |other| other == *name).is_none()
    };
    if let Some(name) = free.iter().find(is_early) {
        let message = format!(
            "`{name}` is read before it is defined; move this line down, or mark it `#[rec]` and feed it back through a delay or an integral"
        );
        return Err(Error::new(name.span(), message));
    }
    refuse_two_meanings(body, names, parameters)
}

/// A `#[rec]` line reads its input at the end, where a name may mean a later `let` than on its line.
fn refuse_two_meanings(body: &Block, names: &Names, parameters: Range<VarId>) -> Result<()> {
    let lets = Vec::from_iter(body.stmts.iter().filter_map(|statement| match statement {
        Stmt::Local(local) => Some(local),
        _ => None,
    }));
    let declared_by = |lets: &[&Local]| {
        VarSet::from_iter(lets.iter().flat_map(|local| names.mentioned(&local.pat)))
    };
    let mut all = declared_by(&lets);
    all.extend(parameters);
    let is_rec = |line: &usize| find_ident(lets[*line], |word| word == PEEK).is_some();
    let is_feed = |statement: &&Stmt| matches!(statement, Stmt::Expr(Expr::MethodCall(call), _) if call.method == FEED);
    for (line, feed) in (0..lets.len()).filter(is_rec).zip(body.stmts.iter().filter(is_feed)) {
        for id in names.mentioned(feed).intersection(&declared_by(&lets[line..])) {
            let name = &names.vars[*id].name;
            if all.iter().any(|other| other != id && names.vars[*other].name == *name) {
                let message =
                    format!("`{name}` is fed back but defined twice; give each its own name");
                return Err(Error::new(name.span(), message));
            }
        }
    }
    Ok(())
}
