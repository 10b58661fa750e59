//! Applies `#[cfg(..)]`, which the compiler would do only after this macro has run.
//!
//! To learn whether a condition holds, the macro writes its own call out twice, under the condition
//! and under its opposite, with the answer as a hidden argument. Only one of them is expanded.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Expr, FnArg, ItemFn, Stmt, parse_quote};

use crate::syntax::{attributes_of, statement_attributes, statement_waits, take_attributes, waits};

/// Applies the `answers` to the conditions in order, or gives the first condition that has none.
///
/// A statement that can stay where it is keeps a `#[cfg(true)]` or a `#[cfg(false)]`. The variables
/// that it names are then kept either way, so that builds with other features share their saves.
pub fn apply(function: &mut ItemFn, answers: &[bool]) -> Result<(), TokenStream> {
    let mut applier = Applier { answers, asked: Vec::new() };
    applier.retain(&mut function.sig.inputs, |input| match input {
        FnArg::Typed(typed) => Some(&mut typed.attrs),
        FnArg::Receiver(_) => None,
    });
    applier.visit_block_mut(&mut function.block);
    applier.asked.get(answers.len()).cloned().map_or(Ok(()), Err)
}

/// Whether `statement` has a `#[cfg(..)]` that came out as `holds`.
pub fn is_marked(statement: &mut Stmt, holds: bool) -> bool {
    let is_mark = |attribute: &Attribute| {
        attribute.path().is_ident("cfg")
            && attribute.parse_args::<syn::LitBool>().is_ok_and(|answer| answer.value == holds)
    };
    statement_attributes(statement).is_some_and(|attributes| attributes.iter().any(is_mark))
}

/// The `let` that this statement was, if its condition does not hold.
pub fn as_removed_let(statement: &Stmt) -> Option<&syn::Local> {
    let Stmt::Expr(Expr::Block(inner), Some(_)) = statement else { return None };
    let [Stmt::Local(local)] = &inner.block.stmts[..] else { return None };
    is_marked(&mut statement.clone(), false).then_some(local)
}

struct Applier<'a> {
    answers: &'a [bool],
    asked: Vec<TokenStream>,
}

impl Applier<'_> {
    /// Takes the conditions out of `attributes`, and tells whether they hold, if there are any.
    fn decide(&mut self, attributes: Option<&mut Vec<Attribute>>) -> Option<bool> {
        let attributes = attributes?;
        let mut conditions = Vec::new();
        for attribute in take_attributes(attributes, "cfg") {
            let condition = &attribute.meta.require_list().ok()?.tokens;
            conditions.push(quote!(all(#condition)));
        }
        attributes.retain(|attribute| {
            let implied = implied_condition(attribute);
            conditions.extend(implied.clone());
            implied.is_none()
        });
        if conditions.is_empty() {
            return None;
        }
        let condition = quote!(all(#(#conditions),*));
        let known = self.asked.iter().position(|asked| asked.to_string() == condition.to_string());
        let number = known.unwrap_or_else(|| {
            self.asked.push(condition);
            self.asked.len() - 1
        });
        Some(self.answers.get(number).copied().unwrap_or(true))
    }

    fn retain<T, P: Default>(
        &mut self,
        list: &mut Punctuated<T, P>,
        attributes: fn(&mut T) -> Option<&mut Vec<Attribute>>,
    ) {
        let pairs = std::mem::take(list).into_pairs().filter_map(|mut pair| {
            (self.decide(attributes(pair.value_mut())) != Some(false)).then_some(pair)
        });
        *list = pairs.collect();
    }

    /// What is left of a statement. `may_be_last` says that it could hide a block's value.
    fn statement(&mut self, mut statement: Stmt, may_be_last: bool) -> Option<Stmt> {
        use Expr::{Break, Continue, Return};
        let Some(holds) = self.decide(statement_attributes(&mut statement)) else {
            return Some(statement);
        };
        let cannot_stay = statement_waits(&statement)
            || matches!(statement, Stmt::Expr(Break(_) | Continue(_) | Return(_), _))
            || (may_be_last && matches!(statement, Stmt::Expr(_, None)));
        match statement {
            _ if cannot_stay => holds.then_some(statement),
            Stmt::Local(_) | Stmt::Macro(_) if !holds => {
                Some(parse_quote!(#[cfg(false)] { #statement };))
            }
            Stmt::Local(_) => Some(statement),
            _ => {
                statement_attributes(&mut statement)?.push(parse_quote!(#[cfg(#holds)]));
                Some(statement)
            }
        }
    }
}

/// The condition of a `#[cfg_attr(a, cfg(b))]`.
fn implied_condition(attribute: &Attribute) -> Option<TokenStream> {
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg_attr"))?;
    let parts =
        list.parse_args_with(Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated).ok()?;
    let when = parts.first()?;
    let inner = parts.iter().skip(1).filter_map(|meta| meta.require_list().ok());
    let inner =
        Vec::from_iter(inner.filter(|list| list.path.is_ident("cfg")).map(|list| &list.tokens));
    (!inner.is_empty()).then(|| quote!(any(not(#when), all(#(#inner),*))))
}

impl VisitMut for Applier<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_expr_closure_mut(&mut self, _: &mut syn::ExprClosure) {}

    fn visit_block_mut(&mut self, block: &mut Block) {
        let mut kept: Vec<Stmt> = Vec::new();
        for mut statement in std::mem::take(&mut block.stmts) {
            let may_be_last = matches!(kept.last(), Some(Stmt::Expr(value, None)) if waits(value));
            visit_mut::visit_stmt_mut(self, &mut statement);
            kept.extend(self.statement(statement, may_be_last));
        }
        block.stmts = kept;
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut syn::PatStruct) {
        self.retain(&mut pattern.fields, |field| Some(&mut field.attrs));
        visit_mut::visit_pat_struct_mut(self, pattern);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if waits(expr) {
            match expr {
                Expr::Array(syn::ExprArray { elems, .. })
                | Expr::Tuple(syn::ExprTuple { elems, .. })
                | Expr::Call(syn::ExprCall { args: elems, .. })
                | Expr::MethodCall(syn::ExprMethodCall { args: elems, .. }) => {
                    self.retain(elems, attributes_of);
                }
                Expr::Struct(record) => {
                    self.retain(&mut record.fields, |field| Some(&mut field.attrs))
                }
                Expr::Match(choice) => choice.arms.retain_mut(|arm| {
                    !waits(&arm.body) || self.decide(Some(&mut arm.attrs)) != Some(false)
                }),
                _ => {}
            }
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
