//! The tree of eight-way forks that holds a script's points. Its shape is part of save format 1.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// How many branches a `Fork` has.
const FORK: usize = 8;

/// The length of the runs that `count` points are cut into, one for each branch of a fork.
fn run_length(count: usize) -> usize {
    std::iter::successors(Some(1), |length| Some(length * FORK))
        .find(|length| length * FORK >= count)
        .unwrap_or(1)
}

/// Wraps `inner` in the variants that lead to point `place` of `count`.
pub(super) fn at_point(place: usize, count: usize, inner: TokenStream) -> TokenStream {
    if count == 1 {
        return inner;
    }
    let length = run_length(count);
    let branch = format_ident!("B{}", place / length);
    let start = place / length * length;
    let inner = at_point(place - start, length.min(count - start), inner);
    quote!(::animas::__private::Fork::#branch(#inner))
}

/// The type of a tree of `count` points, with each point left to be inferred.
pub(super) fn tree_type(count: usize) -> TokenStream {
    let length = run_length(count);
    match count {
        0 => quote!(::animas::Never),
        1 => quote!(_),
        _ => {
            let branches = (0..FORK)
                .map(|branch| tree_type(count.saturating_sub(branch * length).min(length)));
            quote!(::animas::__private::Fork<#(#branches),*>)
        }
    }
}
