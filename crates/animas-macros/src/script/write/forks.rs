//! The tree of eight-way forks that holds a script's points. Its shape is part of save format 1.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// How many branches a `Fork` has.
pub(super) const FORK: usize = 8;

/// The points below one node of the tree, by their positions. A single point is a leaf.
#[derive(Clone, PartialEq)]
pub(super) struct Node(pub Range<usize>);

impl Node {
    pub fn is_leaf(&self) -> bool {
        self.0.len() == 1
    }

    /// The branches that are in use.
    pub fn branches(&self) -> Vec<Self> {
        let Range { start, end } = self.0;
        let mut length = 1;
        while length * FORK < end - start {
            length *= FORK;
        }
        (start..end).step_by(length).map(|first| Self(first..end.min(first + length))).collect()
    }

    /// The forks below this one, each after those below it.
    pub fn forks_below(&self) -> Vec<Self> {
        let forks = self.branches().into_iter().filter(|branch| !branch.is_leaf());
        forks.flat_map(|fork| [fork.forks_below(), vec![fork]].concat()).collect()
    }

    /// The fork that `node` is a branch of, unless it is this one.
    pub fn parent_of(&self, node: &Self) -> Option<Self> {
        if self == node {
            return None;
        }
        let branch = self.branches().into_iter().find(|branch| branch.0.contains(&node.0.start))?;
        branch.parent_of(node).or_else(|| Some(self.clone()))
    }

    /// This fork's variant for the point at `position`, with the branches in use left to be inferred.
    pub fn variant(&self, position: usize) -> TokenStream {
        let branches = self.branches();
        let branch = branches.iter().take_while(|branch| branch.0.end <= position).count();
        let variant = format_ident!("B{branch}");
        let used = branches.iter().map(|_| quote!(_));
        let unused = (branches.len()..FORK).map(|_| quote!(::animas::Never));
        quote!(::animas::__private::Fork::<#(#used,)* #(#unused,)*>::#variant)
    }

    /// Wraps `inner` in the variants that lead to the first point.
    pub fn at_first_point(&self, inner: TokenStream) -> TokenStream {
        if self.is_leaf() {
            return inner;
        }
        let variant = self.variant(self.0.start);
        let inner = self.branches()[0].at_first_point(inner);
        quote!(#variant(#inner))
    }
}
