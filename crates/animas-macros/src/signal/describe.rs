//! What a signal knows about its own source, for saves.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ItemFn;

use super::sites::Site;
use crate::digest::{digest, key, skeleton};
use crate::names::Names;
use crate::one_line::one_line;
use crate::outline::outline;
use crate::signature::Promise;
use crate::tokens::hidden;

pub fn describe(
    function: &ItemFn,
    promise: &Promise,
    sites: &[Site],
    names: &Names,
) -> TokenStream {
    let source = hidden("AnimasSource");
    let outline =
        format!("{} {}", function.sig.ident, promise.outline(|| outline(&function.block)));
    let common = promise.description(function, &outline);
    // A site that has a `let` to itself is known by that and its combinators, whatever its input.
    let label_of = |site: &Site| {
        let Site { context, sf, .. } = site;
        if context.is_empty() { 0 } else { skeleton(names.restore(quote!(#context = #sf))) }
    };
    let labels = Vec::from_iter(sites.iter().map(label_of));
    let lines = sites.iter().filter(|_| promise.save).map(|site| {
        let written = names.restore(site.written.clone());
        let text = one_line(written.clone());
        let line = quote_spanned!(site.span=> ::core::line!());
        let context = digest(names.restore(site.context.clone()));
        let label = label_of(site);
        let label =
            if labels.iter().filter(|other| **other == label).count() == 1 { label } else { 0 };
        let signal_function = names.restore(site.sf.to_token_stream());
        let key = key(&written, context, 0, label, digest(&signal_function));
        let parts =
            syn::parse2(signal_function).map_or(quote!(&[]), |sf| crate::parts::describe(&sf));
        quote! {
            ::animas::__private::Line {
                key: #key,
                parts: #parts,
                ..::animas::__private::Line::new(#text, #line, 0)
            }
        }
    });
    quote! {
        struct #source;
        impl ::animas::__private::Source for #source {
            const DESCRIPTION: &'static ::animas::__private::Description = &::animas::__private::Description {
                #common
                lines: &[#(#lines),*],
                backgrounds: &[],
                layout: ::animas::__private::Layout::NONE,
                source: ::core::option::Option::None,
            };
        }
    }
}
