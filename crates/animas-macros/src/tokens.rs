//! Work on raw tokens: walking, hashing and printing them.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Macro, Stmt, Token};

/// An identifier that the user's code cannot see.
pub fn hidden(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// Replaces every token that is not a group with `f` of it.
pub fn map_leaves(tokens: TokenStream, f: &mut impl FnMut(TokenTree) -> TokenTree) -> TokenStream {
    let map = |token| match token {
        TokenTree::Group(group) => {
            let mut mapped = Group::new(group.delimiter(), map_leaves(group.stream(), f));
            mapped.set_span(group.span());
            mapped.into()
        }
        leaf => f(leaf),
    };
    tokens.into_iter().map(map).collect()
}

/// Every token that is not a group, in order.
pub fn leaves(tokens: impl ToTokens) -> Vec<TokenTree> {
    let flatten = |token| match token {
        TokenTree::Group(group) => leaves(group.stream()),
        leaf => vec![leaf],
    };
    tokens.into_token_stream().into_iter().flat_map(flatten).collect()
}

/// The first identifier that passes `test`.
pub fn find_ident(tokens: impl ToTokens, test: impl Fn(&Ident) -> bool) -> Option<Ident> {
    leaves(tokens).into_iter().find_map(|token| match token {
        TokenTree::Ident(ident) if test(&ident) => Some(ident),
        _ => None,
    })
}

/// Whether a statement has a `#[cfg(..)]`, which the compiler applies only after this macro has run.
pub fn has_cfg(statement: &Stmt) -> bool {
    let is_cfg = |input: ParseStream<'_>| {
        let attributes = input.call(syn::Attribute::parse_outer)?;
        input.parse::<TokenStream>()?;
        Ok(attributes.iter().any(|attribute| attribute.path().is_ident("cfg")))
    };
    is_cfg.parse2(statement.to_token_stream()).unwrap_or(false)
}

/// A call of `matches!` as a `match` with one arm.
fn as_match(call: &Macro) -> Option<Expr> {
    call.path.segments.last().filter(|last| last.ident == "matches")?;
    let parts = |input: ParseStream<'_>| {
        let (value, _) = (input.parse::<Expr>()?, input.parse::<Token![,]>()?);
        let mut pattern: Vec<TokenTree> = input.parse::<TokenStream>()?.into_iter().collect();
        pattern.pop_if(|last| last.to_string() == ",");
        let mut choice: syn::ExprMatch = syn::parse2(quote!(match () { #(#pattern)* => () }))?;
        *choice.expr = value;
        Ok(Expr::Match(choice))
    };
    parts.parse2(call.tokens.clone()).ok()
}

/// Applies `visit` to a macro's arguments, if they are `a, b, ..`, `a; b` or those of `matches!`,
/// and tells whether so.
pub fn visit_macro_arguments(call: &mut Macro, mut visit: impl FnMut(&mut Expr)) -> bool {
    let tokens = call.tokens.clone();
    if let Some(mut choice) = as_match(call) {
        visit(&mut choice);
        let Expr::Match(choice) = choice else { unreachable!("no visitor replaces a `match`") };
        let (value, pattern) = (&choice.expr, &choice.arms[0].pat);
        call.tokens = quote!(#value, #pattern);
    } else if let Ok(mut list) =
        Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone())
    {
        list.iter_mut().for_each(&mut visit);
        call.tokens = list.into_token_stream();
    } else if let Ok(mut list) = Punctuated::<Expr, Token![;]>::parse_terminated.parse2(tokens) {
        list.iter_mut().for_each(&mut visit);
        call.tokens = list.into_token_stream();
    } else {
        return false;
    }
    true
}

/// A hash of a function body's names, operators and nesting of control flow, for the fingerprint of a save.
///
/// It leaves out what rustfmt may change (brackets, separators, imports), attributes, and numbers,
/// so that tuning a figure keeps saves valid. Changing this function breaks users' saves.
pub fn outline(body: &Block) -> String {
    struct Strip;
    impl VisitMut for Strip {
        fn visit_block_mut(&mut self, block: &mut Block) {
            block.stmts.retain(|statement| !matches!(statement, Stmt::Item(_)));
            visit_mut::visit_block_mut(self, block);
        }

        fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
            visit_mut::visit_local_init_mut(self, init);
            init.diverge.iter_mut().for_each(|(_, otherwise)| mark_end(otherwise));
        }

        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            visit_mut::visit_expr_mut(self, expr);
            match expr {
                Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr: number, .. })
                    if matches!(**number, Expr::Lit(_)) =>
                {
                    *expr = (**number).clone();
                }
                Expr::If(_)
                | Expr::Match(_)
                | Expr::Loop(_)
                | Expr::While(_)
                | Expr::ForLoop(_)
                | Expr::Block(syn::ExprBlock { label: Some(_), .. }) => mark_end(expr),
                _ => {}
            }
        }

        fn visit_attributes_mut(&mut self, attributes: &mut Vec<syn::Attribute>) {
            attributes.clear();
        }
    }
    fn mark_end(expr: &mut Expr) {
        *expr = Expr::Verbatim(quote!(#expr @));
    }
    let mut body = body.clone();
    Strip.visit_block_mut(&mut body);
    let words = leaves(body).into_iter().map(|token| token.to_string()).filter(|word| {
        !matches!(word.as_str(), "," | ";" | "|") && !word.starts_with(|c: char| c.is_ascii_digit())
    });
    let hash = words
        .flat_map(|word| (word + " ").into_bytes())
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
    format!("{hash:016x}")
}

/// An expression on one line, spaced much as rustfmt would, and the same under every compiler.
pub fn one_line(tokens: TokenStream) -> String {
    let mut line = Line::default();
    line.write(tokens);
    line.text.trim().to_owned()
}

#[derive(Default)]
struct Line {
    text: String,
    /// Whether the last token can end an operand, so that an operator after it is binary.
    after_operand: bool,
    in_closure_parameters: bool,
}

impl Line {
    fn write(&mut self, tokens: TokenStream) {
        let mut operator = String::new();
        for token in tokens {
            match token {
                TokenTree::Punct(punct) => {
                    operator.push(punct.as_char());
                    if punct.spacing() == Spacing::Alone || punct.as_char() == '\'' {
                        self.operator(&std::mem::take(&mut operator));
                    }
                }
                TokenTree::Group(group) => self.group(&group),
                word => {
                    let word = word.to_string();
                    let keyword =
                        ["as", "else", "if", "in", "match", "move", "mut"].contains(&&*word);
                    self.push(self.after_operand, &word, keyword, !keyword);
                }
            }
        }
    }

    fn group(&mut self, group: &Group) {
        let (open, close, padded) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")", false),
            Delimiter::Bracket => ("[", "]", false),
            Delimiter::Brace => ("{", "}", true),
            Delimiter::None => return self.write(group.stream()),
        };
        self.push(padded, open, padded, false);
        self.write(group.stream());
        self.text.truncate(self.text.trim_end_matches([' ', ',']).len());
        self.push(padded, close, false, true);
    }

    fn operator(&mut self, operator: &str) {
        match operator {
            "|" if self.in_closure_parameters || !self.after_operand => {
                self.in_closure_parameters ^= true;
                self.push(false, "|", !self.in_closure_parameters, false);
            }
            "," | ";" | ":" | "||" if operator != "||" || !self.after_operand => {
                self.push(false, operator, true, false);
            }
            "." | "::" | ".." | "..=" | "!" | "'" => self.push(false, operator, false, false),
            "?" => self.push(false, operator, false, true),
            _ => self.push(self.after_operand, operator, self.after_operand, false),
        }
    }

    fn push(&mut self, space_before: bool, text: &str, space_after: bool, ends_operand: bool) {
        if space_before && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
        self.text += text;
        if space_after {
            self.text.push(' ');
        }
        self.after_operand = ends_operand;
    }
}

/// `items` as a tuple of any length. The standard traits stop at twelve, so a long one nests.
pub fn tuple(items: &[TokenStream]) -> TokenStream {
    const WIDTH: usize = 12;
    if items.len() <= WIDTH {
        return quote!((#(#items,)*));
    }
    tuple(&items.chunks(WIDTH).map(tuple).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use syn::parse_quote;

    #[test]
    fn one_line_spaces_as_rustfmt_does() {
        for source in [
            "until(jump(), ground_motion(x, s))",
            "wait(secs(-1.5) * 2).showing(Pose::Idle)",
            "run(&tuning, !done, 0..n, [1, 2], vec![a - b])",
            "task.map_output(move |(a, b)| Body { x: a / b })",
            "pick(|| if a >= b { a } else { b })",
        ] {
            let parsed: Expr = syn::parse_str(source).unwrap();
            assert_eq!(one_line(parsed.into_token_stream()), source);
        }
    }

    #[test]
    fn outline_sees_where_control_flow_ends() {
        let of = |source: String| outline(&syn::parse_str(&source).unwrap());
        for head in
            ["if a", "if a {} else", "loop", "while a", "for a in b", "'a:", "let A = a else"]
        {
            assert_ne!(
                of(format!("{{ {head} {{ f(); }}; g(); }}")),
                of(format!("{{ {head} {{ f(); g(); }}; }}")),
                "{head}"
            );
        }
    }

    #[test]
    fn outline_ignores_formatting_and_numbers_but_not_code() {
        let plain = outline(&parse_quote!({
            match f(1, |x| x) {
                A => g(),
                B => return,
            }
        }));
        let styled = parse_quote!({
            use a::b;
            #[allow(unused)]
            match f(-2, |x| x) {
                A => g(),
                B => {
                    return;
                }
            }
        });
        assert_eq!(outline(&styled), plain);
        assert_ne!(
            outline(&parse_quote!({
                match f(1, |x| -x) {
                    A => g(),
                    B => return,
                }
            })),
            plain
        );
    }
}
