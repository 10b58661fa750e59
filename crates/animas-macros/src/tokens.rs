//! Walking and building raw tokens.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr, Macro, Token};

/// An identifier that the user's code cannot see.
pub fn hidden(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// A clone of `place`. The `let` keeps the type that is expected of it from being taken for its own,
/// so that it can still be coerced.
pub fn clone_of(place: &Expr, span: Span) -> TokenStream {
    let copy = hidden("copy");
    quote_spanned!(span=> ({ let #copy = ::core::clone::Clone::clone(&#place); #copy }))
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

pub fn is_punct(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

/// The first identifier that passes `test`.
pub fn find_ident(tokens: impl ToTokens, test: impl Fn(&Ident) -> bool) -> Option<Ident> {
    leaves(tokens).into_iter().find_map(|token| match token {
        TokenTree::Ident(ident) if test(&ident) => Some(ident),
        _ => None,
    })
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

/// `items` as a tuple of any length. The standard traits stop at twelve, so a long one nests.
pub fn tuple(items: &[TokenStream]) -> TokenStream {
    nested(items, &|items| quote!((#(#items,)*)))
}

/// Groups `items` by the dozen, and those groups likewise, until one is left.
pub fn nested(items: &[TokenStream], group: &dyn Fn(&[TokenStream]) -> TokenStream) -> TokenStream {
    const WIDTH: usize = 12;
    if items.len() <= WIDTH {
        return group(items);
    }
    nested(&Vec::from_iter(items.chunks(WIDTH).map(group)), group)
}

/// `items` as a balanced tree of pairs.
pub fn pairs(items: &[TokenStream]) -> TokenStream {
    match items {
        [] => quote!(()),
        [only] => only.clone(),
        _ => {
            let (left, right) = items.split_at(items.len() / 2);
            let (left, right) = (pairs(left), pairs(right));
            quote!((#left, #right))
        }
    }
}
