//! Where a task is written, and the branches of its `priority`, so that a watcher can point at them.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprAwait};

use crate::one_line::one_line;
use crate::parts::{Part, parts_of};

/// The `animas::__private::Extent` of one line.
pub fn at(span: Span) -> TokenStream {
    extent(span, span, &[])
}

/// The extent of an await. That of a background task has no `.await` of the user's to end at.
pub fn of_await(wait: &ExprAwait, is_users: bool) -> TokenStream {
    let last = if is_users { wait.await_token.span } else { last_span(&wait.base) };
    extent(first_span(wait), last, &selectors(&wait.base))
}

fn extent(first: Span, last: Span, selectors: &[TokenStream]) -> TokenStream {
    let [first, last] = [first, last].map(|span| quote_spanned!(span=> ::core::line!()));
    quote! {
        ::animas::__private::Extent { first_line: #first, last_line: #last, selectors: &[#(#selectors),*] }
    }
}

/// The branches of each outermost `priority` that `task` spells out.
fn selectors(task: &Expr) -> Vec<TokenStream> {
    let parts = parts_of(task).unwrap_or_default();
    if parts.iter().all(|part| part.condition.is_none()) {
        return parts.iter().flat_map(|part| selectors(&part.task)).collect();
    }
    let branches = parts.iter().map(branch);
    vec![quote!(&[#(#branches),*])]
}

fn branch(Part { task, condition }: &Part) -> TokenStream {
    let first = first_span(condition.as_ref().unwrap_or(task));
    let extent = extent(first, last_span(task), &selectors(task));
    let condition = match condition.as_ref().map(|test| one_line(test.to_token_stream())) {
        Some(text) => quote!(::core::option::Option::Some(#text)),
        None => quote!(::core::option::Option::None),
    };
    let task = one_line(task.to_token_stream());
    quote!(::animas::__private::WrittenBranch { condition: #condition, task: #task, extent: #extent })
}

fn first_span(code: &impl ToTokens) -> Span {
    code.to_token_stream().into_iter().next().map_or_else(Span::call_site, |first| first.span())
}

fn last_span(code: &impl ToTokens) -> Span {
    match code.to_token_stream().into_iter().last() {
        Some(TokenTree::Group(group)) => group.span_close(),
        Some(last) => last.span(),
        None => Span::call_site(),
    }
}
