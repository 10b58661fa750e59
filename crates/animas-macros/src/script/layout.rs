//! The branches, loops and statements round a script's awaits, by which a load tells that a line has
//! changed branch or that something has crossed it. Changing how they are hashed breaks users' saves.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{BinOp, Expr, ExprMatch, Lit, Pat, UnOp};

use crate::digest::{digest, form, former_digests, skeleton};
use crate::one_line::one_line;

/// How much of a statement a report quotes.
const MAX_QUOTED: usize = 80;

/// A question, and the answer that leads into a branch.
#[derive(Clone)]
pub struct Test {
    question: TokenStream,
    answer: bool,
}

impl Test {
    /// Spells a condition in one way, so that a negated one asks the same question.
    pub fn of(condition: &Expr) -> Self {
        let asks = |question: TokenStream, answer: bool| Self { question, answer };
        match condition {
            Expr::Paren(inner) => Self::of(&inner.expr),
            Expr::Group(inner) => Self::of(&inner.expr),
            Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => Self::of(&not.expr).opposite(),
            Expr::Let(test) => Self::of_pattern(&test.expr, &test.pat),
            Expr::Binary(syn::ExprBinary { left, op, right, .. }) => match op {
                BinOp::Ne(_) => asks(quote!(#left == #right), false),
                BinOp::Ge(_) => asks(quote!(#left < #right), false),
                BinOp::Le(_) => asks(quote!(#left > #right), false),
                _ => asks(condition.to_token_stream(), true),
            },
            _ => asks(condition.to_token_stream(), true),
        }
    }

    pub fn of_pattern(value: &Expr, pattern: &Pat) -> Self {
        match pattern {
            Pat::Lit(syn::ExprLit { lit: Lit::Bool(flag), .. }) if flag.value => Self::of(value),
            Pat::Lit(syn::ExprLit { lit: Lit::Bool(_), .. }) => Self::of(value).opposite(),
            _ => Self { question: quote!(#value == #pattern), answer: true },
        }
    }

    /// What leads into each arm. One that takes anything is reached when all the others fail.
    pub fn of_arms(choice: &ExprMatch) -> Vec<Vec<Self>> {
        let takes_anything = |pattern: &Pat| match pattern {
            Pat::Ident(name) => {
                name.subpat.is_none() && !name.ident.to_string().starts_with(char::is_uppercase)
            }
            other => matches!(other, Pat::Wild(_)),
        };
        let own = |arm: &syn::Arm| Self::of_pattern(&choice.expr, &arm.pat);
        let tests = |(number, arm): (usize, &syn::Arm)| match takes_anything(&arm.pat) {
            true => choice.arms[..number].iter().map(|other| own(other).opposite()).collect(),
            false => vec![own(arm)],
        };
        choice.arms.iter().enumerate().map(tests).collect()
    }

    pub fn opposite(self) -> Self {
        Self { answer: !self.answer, ..self }
    }
}

/// Where something stands.
#[derive(Clone, Copy, Default)]
pub struct Position {
    order: u32,
    pub block: usize,
}

impl ToTokens for Position {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { order, block } = self;
        tokens.extend(quote!(::animas::__private::Position { order: #order, block: #block }));
    }
}

/// An assignment or a call that does not wait.
struct Statement {
    tokens: TokenStream,
    span: Span,
    position: Position,
}

impl Statement {
    fn describe(&self, renamed: &[(String, &[String])]) -> TokenStream {
        let Self { tokens, span, position } = self;
        let (digest, form) = (digest(tokens), form(tokens));
        let formerly = former_digests(tokens, renamed);
        let mut text = one_line(tokens.clone());
        if text.len() > MAX_QUOTED {
            text = format!("{}..", &text[..text.floor_char_boundary(MAX_QUOTED)]);
        }
        let line = quote_spanned!(*span=> ::core::line!());
        quote! {
            ::animas::__private::Statement {
                text: #text, line: #line, digest: #digest, form: #form, position: #position,
                formerly: &[#(#formerly),*],
            }
        }
    }
}

/// What has been met so far, on a walk through the body.
#[derive(Default)]
pub struct Layout {
    blocks: Vec<TokenStream>,
    statements: Vec<Statement>,
    /// The latest position, in the block that the walk is in.
    pub position: Position,
    owners: u32,
}

impl Layout {
    /// A number for an `if`, a `match` or a loop.
    pub fn new_owner(&mut self) -> u32 {
        self.owners += 1;
        self.owners
    }

    fn open(&mut self, kind: &str, tokens: &TokenStream, owner: u32, arm: u32) {
        let kind = format_ident!("{kind}");
        let (test, skeleton) = (digest(tokens), skeleton(tokens));
        let parent = self.position.block;
        self.blocks.push(quote! {
            (#parent, ::animas::__private::Block {
                kind: ::animas::__private::BlockKind::#kind,
                test: #test, skeleton: #skeleton, owner: #owner, arm: #arm,
            })
        });
        self.position.block = self.blocks.len();
    }

    pub fn open_branch(&mut self, tests: &[Test], owner: u32, arm: u32) {
        for Test { question, answer } in tests {
            self.open(if *answer { "IfTrue" } else { "IfFalse" }, question, owner, arm);
        }
    }

    pub fn open_loop(&mut self, condition: &TokenStream) {
        let owner = self.new_owner();
        self.open("Loop", condition, owner, 0);
    }

    pub fn open_for(&mut self, items: &TokenStream) {
        let owner = self.new_owner();
        self.open("For", items, owner, 0);
    }

    /// The position of what runs next.
    pub fn advance(&mut self) -> Position {
        self.position.order += 1;
        self.position
    }

    pub fn add_statement(&mut self, tokens: TokenStream, span: Span) {
        let position = self.advance();
        self.statements.push(Statement { tokens, span, position });
    }

    /// An `animas::__private::Layout`, for a script whose variables have these `names`. Those that
    /// are `renamed` come with their earlier names.
    pub fn describe(
        &self,
        names: impl Iterator<Item = String>,
        renamed: &[(String, &[String])],
    ) -> TokenStream {
        let blocks = &self.blocks;
        let statements = self.statements.iter().map(|statement| statement.describe(renamed));
        quote! {
            ::animas::__private::Layout {
                blocks: &[#(#blocks),*], statements: &[#(#statements),*], names: &[#(#names),*],
            }
        }
    }
}
