//! What a script knows about its own source, for inspection and for saves.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ItemFn;
use syn::ext::IdentExt;

use super::Writer;
use crate::digest::{callee, digest_text, former_digests, key};
use crate::names::{VarId, VarSet};
use crate::outline::outline;
use crate::script::check::{Kind, Written};
use crate::script::program::{BlockId, Chain};
use crate::tokens::hidden;

impl Writer<'_> {
    pub(super) fn description(&self, original: &ItemFn) -> TokenStream {
        let source = hidden("AnimasSource");
        let awaits = self.points.iter().map(|id| {
            let wait = &self.program.awaits[*id];
            let (first, later) = self.stored_variables(*id);
            self.line(&wait.written, wait.resume, &[first, later].concat(), &self.changed(*id))
        });
        let backgrounds = self.program.backgrounds.iter().map(|background| {
            self.line(&background.written, background.make, &background.made_from, &[])
        });
        let endless = self.flow.endless_awaits(self.program);
        let endless = (0..self.points.len()).filter(|index| endless.contains(&self.points[*index]));
        let common = self.promise.description(original, &self.outline(original));
        let layout = self.layout();
        let variables = self.describe_variables();
        let body = original.block.brace_token.span;
        let text = body.join().source_text().unwrap_or_default();
        let first_line = quote_spanned!(body.open()=> ::core::line!());
        quote! {
            struct #source;
            impl ::animas::__private::Source for #source {
                const DESCRIPTION: &'static ::animas::__private::Description = &::animas::__private::Description {
                    #common
                    lines: &[#(#awaits),*],
                    backgrounds: &[#(#backgrounds),*],
                    layout: #layout,
                    source: ::animas::__source_text!(#text, #first_line),
                };
                const IN_ENDLESS_LOOP: &'static [::core::primitive::usize] = &[#(#endless),*];
                #variables
            }
        }
    }

    fn layout(&self) -> TokenStream {
        if !self.program.save {
            return quote!(::animas::__private::Layout::NONE);
        }
        let names = self.program.names.vars.iter().map(|var| var.name.unraw().to_string());
        self.program.layout.describe(BTreeSet::from_iter(names).into_iter(), &self.renamed())
    }

    /// The key of each variable that has notes, with its earlier names.
    fn renamed(&self) -> Vec<(String, &[String])> {
        let notes = self.program.notes.iter();
        notes.map(|(id, notes)| (self.program.key(*id), &notes.was[..])).collect()
    }

    fn outline(&self, original: &ItemFn) -> String {
        // Format 1 stores arguments in order of declaration, which the body does not show.
        let saved = (0..self.program.first_local).filter(|id| !self.program.captured.contains(id));
        let with_name =
            |outline: String, id: VarId| format!("{outline} {}", self.program.names.vars[id].name);
        self.promise.outline(|| saved.fold(outline(&original.block), with_name))
    }

    /// Describes an await or a background task, which is in the scope of `block` and saves `variables`
    /// as they are before it, and `changed` as they are after.
    fn line(
        &self,
        written: &Written,
        block: BlockId,
        variables: &[VarId],
        changed: &[VarId],
    ) -> TokenStream {
        let Written { text, tokens, context, loops, notes, position, parts, extent, .. } = written;
        let line = quote_spanned!(written.span=> ::core::line!());
        let backgrounds = self.program.backgrounds_in_scope(block);
        if !self.program.save {
            let plain = quote!(::animas::__private::Line::new(#text, #line, #backgrounds));
            return quote!(::animas::__private::Line { extent: #extent, ..#plain });
        }
        let mut labels =
            Vec::from_iter(notes.labels.iter().map(|label| digest_text(&label.value())));
        let key = key(tokens, *context, *loops, labels.pop().unwrap_or(0), callee(tokens));
        let is_defer = written.kind == Kind::Defer;
        let formerly = former_digests(tokens, &self.renamed());
        let (instead_of, fallback) = (&notes.instead_of, notes.fallback);
        let rivals: VarSet =
            self.program.variables_in_scope(block).chain(variables.iter().copied()).collect();
        let hidden = rivals.iter().filter_map(|id| {
            let key = self.key_among(*id, &rivals);
            (key != self.program.key(*id)).then(|| quote!((#id, #key)))
        });
        let variables = variables.iter().map(|id| self.variable(*id, &rivals, ""));
        let changed = changed.iter().map(|id| self.variable(*id, &rivals, "'"));
        quote! {
            ::animas::__private::Line {
                text: #text,
                line: #line,
                extent: #extent,
                backgrounds: #backgrounds,
                key: #key,
                formerly: &[#(#formerly),*],
                position: #position,
                is_defer: #is_defer,
                parts: #parts,
                labels: &[#(#labels),*],
                hidden: &[#(#hidden),*],
                instead_of: &[#(#instead_of),*],
                fallback: #fallback,
                variables: &[#(#variables),*],
                changed: &[#(#changed),*],
            }
        }
    }

    /// The key of a variable. One that later `rivals` of its name hide is `name^1`, and so on.
    fn key_among(&self, id: VarId, rivals: &VarSet) -> String {
        let name = self.program.key(id);
        let hiders =
            rivals.range(id + 1..).filter(|rival| self.program.key(**rival) == name).count();
        if hiders == 0 { name } else { format!("{name}^{hiders}") }
    }

    /// Describes a saved variable. Each of its names ends with `mark`.
    fn variable(&self, id: VarId, rivals: &VarSet, mark: &str) -> TokenStream {
        let var = &self.program.names.vars[id];
        let key = self.key_among(id, rivals) + mark;
        let was = self.program.notes.get(&id).map_or(&[][..], |notes| &notes.was);
        let was = was.iter().map(|old| format!("{old}{mark}"));
        let sources = self.program.cursors.get(&id).into_iter().flatten();
        let mut parts =
            Vec::from_iter(sources.map(|source| self.variable(*source, &VarSet::new(), "")));
        let line = quote_spanned!(var.name.span()=> ::core::line!());
        if let Some(Chain { key, .. }) = self.program.chains.get(&id) {
            parts.push(quote! {
                ::animas::__private::Variable {
                    id: #id, key: #key, line: #line, mutable: false, was: &[], parts: &[], expression: "",
                }
            });
        }
        let mutable = var.mutable;
        let expression = self.program.cursor_texts.get(&id).map_or("", String::as_str);
        quote! {
            ::animas::__private::Variable {
                id: #id, key: #key, line: #line, mutable: #mutable, was: &[#(#was),*], parts: &[#(#parts),*],
                expression: #expression,
            }
        }
    }
}
