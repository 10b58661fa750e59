//! `#[save(..)]` in a script: what the author says about saves from before an edit.

use std::collections::BTreeMap;

use quote::{ToTokens, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Error, Expr, Ident, LitStr, Pat, Result, Stmt, Token, Type};

use crate::digest::digest_text;
use crate::names::{Names, VarId, VarSet};
use crate::syntax::{name_in_use, statement_attributes, take_attributes};

const USAGE: &str = "write `label = \"..\"`, `instead_of = \"..\"` or `fallback` for an `.await`, \
                     and `was = \"..\"`, `default = ..` or `from = |old: Type| ..` for a variable";

#[derive(Clone, Default)]
pub struct AwaitNotes {
    /// The last is the one that saves hold. The others only claim old lines.
    pub labels: Vec<LitStr>,
    pub instead_of: Vec<u64>,
    pub fallback: bool,
}

impl AwaitNotes {
    pub fn add(&mut self, more: Self) {
        self.labels.extend(more.labels);
        self.instead_of.extend(more.instead_of);
        self.fallback |= more.fallback;
    }
}

#[derive(Clone, Default)]
pub struct VariableNotes {
    /// Which of the statement's variables is meant.
    name: Option<Ident>,
    pub was: Vec<String>,
    pub default: Option<Expr>,
    /// Each type that it once had, and the closure that converts it.
    pub from: Vec<(Type, Expr)>,
}

impl VariableNotes {
    /// Whether a load may give it something other than a saved value of its type.
    pub fn migrates(&self) -> bool {
        self.default.is_some() || !self.from.is_empty()
    }
}

/// The type that `|old: Type| ..` takes.
fn old_type(conversion: &Expr) -> Result<Type> {
    if let Expr::Closure(closure) = conversion
        && let [Pat::Type(only)] = Vec::from_iter(&closure.inputs)[..]
    {
        return Ok((*only.ty).clone());
    }
    let message =
        "write a closure that names the old type, as in `from = |old: u32| old.to_string()`";
    Err(Error::new(conversion.span(), message))
}

#[derive(Default)]
pub struct Notes {
    pub wait: Option<AwaitNotes>,
    pub variable: Option<VariableNotes>,
}

impl Notes {
    pub fn parse(attribute: &Attribute) -> Result<Self> {
        let mut notes = Self::default();
        attribute.parse_nested_meta(|meta| notes.add(&meta))?;
        Ok(notes)
    }

    fn add(&mut self, meta: &ParseNestedMeta<'_>) -> Result<()> {
        let word = meta.path.require_ident()?;
        let has_value = meta.input.peek(Token![=]);
        let text = || meta.value()?.parse::<LitStr>();
        match (word.to_string().as_str(), has_value) {
            ("label", true) => self.wait.get_or_insert_default().labels.push(text()?),
            ("instead_of", true) => {
                self.wait.get_or_insert_default().instead_of.push(digest_text(&text()?.value()));
            }
            ("fallback", false) => self.wait.get_or_insert_default().fallback = true,
            ("was", true) => self.variable.get_or_insert_default().was.push(text()?.value()),
            ("default", true) => {
                self.variable.get_or_insert_default().default = Some(meta.value()?.parse()?);
            }
            ("from", true) => {
                let conversion = meta.value()?.parse()?;
                self.variable
                    .get_or_insert_default()
                    .from
                    .push((old_type(&conversion)?, conversion));
            }
            ("default", false) => {
                let value = quote_spanned!(word.span()=> ::core::default::Default::default());
                self.variable.get_or_insert_default().default = Some(Expr::Verbatim(value));
            }
            (_, false) if self.variable.is_none() && meta.input.peek(Token![,]) => {
                self.variable.get_or_insert_default().name = Some(word.clone());
            }
            _ => return Err(meta.error(USAGE)),
        }
        Ok(())
    }
}

/// Collects the notes on variables, and removes every `#[save(..)]`.
pub struct Collector<'a> {
    pub names: &'a Names,
    pub notes: BTreeMap<VarId, VariableNotes>,
    pub error: Option<Error>,
}

impl Collector<'_> {
    /// Files each note in `attributes` under the one of `declared` that it is about.
    pub fn collect(&mut self, attributes: &mut Vec<Attribute>, declared: &VarSet) {
        for attribute in take_attributes(attributes, "save") {
            if let Err(error) = self.file(&attribute, declared) {
                self.error.get_or_insert(error);
            }
        }
    }

    fn file(&mut self, attribute: &Attribute, declared: &VarSet) -> Result<()> {
        let Some(notes) = Notes::parse(attribute)?.variable else { return Ok(()) };
        let is_meant = |id: &&VarId| {
            notes.name.as_ref().is_none_or(|name| *name == self.names.vars[**id].name)
        };
        let [id] = Vec::from_iter(declared.iter().filter(is_meant))[..] else {
            let message = "this must stand on the line that declares one variable; if it declares \
                           several, name the one first, as in `#[save(gold, was = \"coins\")]`";
            return Err(Error::new(attribute.meta.span(), message));
        };
        let is_in_use = |old: &&String| self.names.vars.iter().any(|var| var.name == old);
        if let Some(old) = notes.was.iter().find(is_in_use) {
            return Err(Error::new(attribute.meta.span(), name_in_use(old)));
        }
        self.notes.insert(*id, notes);
        Ok(())
    }
}

impl VisitMut for Collector<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.collect(&mut arm.attrs, &self.names.mentioned(&arm.pat));
        visit_mut::visit_arm_mut(self, arm);
    }

    fn visit_expr_await_mut(&mut self, wait: &mut syn::ExprAwait) {
        self.collect(&mut wait.attrs, &VarSet::new());
        visit_mut::visit_expr_await_mut(self, wait);
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let is_note = |attribute: &Attribute| attribute.path().is_ident("save");
        if statement_attributes(statement).is_some_and(|all| all.iter().any(is_note)) {
            let declared = match &*statement {
                Stmt::Local(local) => self.names.mentioned(&local.pat),
                Stmt::Expr(Expr::ForLoop(each), _) => self.names.mentioned(&each.pat),
                other => {
                    let block =
                        Block { brace_token: Default::default(), stmts: vec![other.clone()] };
                    self.names
                        .declared_in(&syn::parse2(block.into_token_stream()).expect("a block"))
                }
            };
            self.collect(statement_attributes(statement).expect("it has some"), &declared);
        }
        visit_mut::visit_stmt_mut(self, statement);
    }
}
