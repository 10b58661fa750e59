//! Macro calls, which expand after us: what their tokens suggest, and how they come back untouched.
//!
//! A resolved call reads `__animas_call_7::x__v1::name!(..)`: its number, the variables that it
//! names other than as plain expressions, and its arguments with their names resolved.

use proc_macro2::{Group, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, Ident, Macro};

use super::{Names, VarId, VarSet};
use crate::syntax::is_input;
use crate::tokens::{is_punct, visit_macro_arguments};

const UNTOUCHED: &str = "__animas_call_";
const EDITED: &str = "__animas_edited_";

/// A macro call, as the user wrote it.
pub struct Call {
    original: Macro,
    /// It is one of the function's own `macro_rules!`.
    pub is_local: bool,
    /// The variables that the bodies of such macros name.
    pub reads_unseen: VarSet,
    /// The new variables that it seems to declare.
    pub binds: Vec<VarId>,
    /// The variables that it could declare anew, each with whether it looks as if it does.
    pub may_rebind: Vec<(VarId, bool)>,
    /// Those of them that belong to an enclosing scope.
    pub outer: VarSet,
}

impl Call {
    /// Whether its name has a path, as in `animas::input!()`.
    pub fn is_qualified(&self) -> bool {
        self.original.path.get_ident().is_none()
    }

    pub fn is_input(&self) -> bool {
        !self.is_local && is_input(&self.original)
    }

    pub(super) fn new(original: &Macro) -> Self {
        Self {
            original: original.clone(),
            is_local: false,
            reads_unseen: VarSet::new(),
            binds: Vec::new(),
            may_rebind: Vec::new(),
            outer: VarSet::new(),
        }
    }
}

fn number_of(marker: &Ident) -> Option<(usize, bool)> {
    let marker = marker.to_string();
    match marker.strip_prefix(UNTOUCHED) {
        Some(number) => Some((number.parse().ok()?, false)),
        None => Some((marker.strip_prefix(EDITED)?.parse().ok()?, true)),
    }
}

impl Names {
    /// Files `record`, and puts its number and the variables `named` in the path of `call`.
    pub(super) fn mark_call(&mut self, call: &mut Macro, record: Call, named: &VarSet) {
        let name = &call.path.segments.last().expect("a path has a segment").ident;
        let marker = Ident::new(&format!("{UNTOUCHED}{}", self.calls.len()), name.span());
        let named = named.iter().map(|id| self.ident(*id));
        call.path = syn::parse_quote!(#marker #(::#named)* ::#name);
        self.calls.push(record);
    }

    pub fn call(&self, call: &Macro) -> Option<&Call> {
        self.calls.get(number_of(&call.path.segments.first()?.ident)?.0)
    }

    /// Whether some macro call looks as if it declares this variable anew.
    pub fn is_rebound(&self, id: VarId) -> bool {
        self.calls.iter().any(|call| call.may_rebind.contains(&(id, true)))
    }

    /// Whether the body calls an `input!` with arguments, which is not ours.
    pub fn has_own_input_macro(&self) -> bool {
        let is_own = |call: &Macro| call.path.is_ident("input") && !call.tokens.is_empty();
        self.calls.iter().any(|call| is_own(&call.original))
    }

    /// The records of all the calls in `tokens`.
    pub fn calls_in(&self, tokens: impl ToTokens) -> Vec<&Call> {
        let record = |token: TokenTree| match token {
            TokenTree::Ident(marker) => self.calls.get(number_of(&marker)?.0),
            _ => None,
        };
        crate::tokens::leaves(tokens).into_iter().filter_map(record).collect()
    }

    /// If `marker` starts a call, takes the rest of it from `tokens` and gives the user's version.
    pub(super) fn restore_call(
        &self,
        marker: &Ident,
        tokens: &mut impl Iterator<Item = TokenTree>,
    ) -> Option<TokenStream> {
        let (number, edited) = number_of(marker)?;
        let arguments = tokens.find_map(|token| match token {
            TokenTree::Group(group) => Some(group),
            _ => None,
        })?;
        let original = &self.calls[number].original;
        let is_renamed = |id: &VarId| self.vars[*id].renamed;
        if !edited && !self.mentioned(arguments.stream()).iter().any(is_renamed) {
            return Some(original.to_token_stream());
        }
        let (path, bang) = (&original.path, original.bang_token);
        let arguments = self.restore_group(&arguments);
        Some(quote!(#path #bang #arguments))
    }
}

/// Lets `edit` rewrite a call's arguments. If it changes nothing, the call keeps its own tokens.
pub fn edit_arguments(call: &mut Macro, edit: impl FnMut(&mut Expr)) {
    let mut unedited = call.clone();
    let name = &call.path.segments.last().expect("a path has a segment").ident;
    if name == "stringify" || !visit_macro_arguments(&mut unedited, |_| {}) {
        return;
    }
    visit_macro_arguments(call, edit);
    let marker = &mut call.path.segments[0].ident;
    if call.tokens.to_string() != unedited.tokens.to_string()
        && let Some((number, _)) = number_of(marker)
    {
        *marker = format_ident!("{EDITED}{number}", span = marker.span());
    }
}

/// A name among a macro's tokens that could be a variable.
pub struct Word {
    pub name: Ident,
    /// It stands where a declaration would, as in `x = ..`, `(x, y) = ..`, `x: u8` or `mut x`.
    pub looks_bound: bool,
    /// It is followed by `(`.
    pub is_called: bool,
    /// It is followed by `!`.
    pub is_macro: bool,
}

/// The names in `tokens`, apart from fields, methods and `$` parameters.
pub fn words(tokens: TokenStream) -> Vec<Word> {
    let mut found = Vec::new();
    add_words(tokens, Nesting::Top, &mut found);
    found
}

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Top,
    InPattern,
    Deeper,
}

fn add_words(tokens: TokenStream, nesting: Nesting, found: &mut Vec<Word>) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let before = |back: usize| at.checked_sub(back).map(|earlier| &tokens[earlier]);
        let next = tokens.get(at + 1);
        let is_target = nesting == Nesting::Top
            && matches!(next, Some(TokenTree::Punct(mark))
                if mark.spacing() == Spacing::Alone && "=:".contains(mark.as_char()));
        let is_target = is_target || nesting == Nesting::InPattern;
        let is_member = is_punct(before(1), '.') && !is_punct(before(2), '.');
        match token {
            TokenTree::Group(group) => {
                let inside = if is_target { Nesting::InPattern } else { Nesting::Deeper };
                add_words(group.stream(), inside, found);
            }
            TokenTree::Ident(name) if !is_member && !is_punct(before(1), '$') => {
                let follows_keyword = nesting == Nesting::Top
                    && matches!(before(1), Some(TokenTree::Ident(word)) if word == "let" || word == "mut")
                    && !is_punct(before(2), '&');
                found.push(Word {
                    name: name.clone(),
                    looks_bound: is_target || follows_keyword,
                    is_called: matches!(next, Some(TokenTree::Group(group)) if is_parenthesised(group)),
                    is_macro: is_punct(next, '!'),
                });
            }
            _ => {}
        }
    }
}

fn is_parenthesised(group: &Group) -> bool {
    group.delimiter() == proc_macro2::Delimiter::Parenthesis
}

/// The `{name}` and `name$` in each string among `tokens`.
pub(super) fn format_names(tokens: impl ToTokens) -> Vec<Ident> {
    let text = |token: TokenTree| match token {
        TokenTree::Literal(literal) => match syn::Lit::new(literal) {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        },
        _ => None,
    };
    let texts = crate::tokens::leaves(tokens).into_iter().filter_map(text);
    texts.flat_map(|text| names_in_format(&text)).collect()
}

fn names_in_format(text: &str) -> Vec<Ident> {
    let mut names = Vec::new();
    let mut rest = text;
    let mut in_braces = false;
    let mut just_opened = false;
    while let Some(next) = rest.chars().next() {
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (piece, after) = rest.split_at(length.max(next.len_utf8()));
        let is_name = length > 0 && !next.is_numeric();
        if in_braces && is_name && (just_opened || after.starts_with('$')) {
            let parsed =
                syn::parse::Parser::parse_str(<Ident as syn::ext::IdentExt>::parse_any, piece);
            names.extend(parsed.map(|name| Ident::new(&name.to_string(), Span::call_site())));
        }
        in_braces = if next == '{' { !in_braces } else { in_braces && next != '}' };
        just_opened = next == '{';
        rest = after;
    }
    names
}
