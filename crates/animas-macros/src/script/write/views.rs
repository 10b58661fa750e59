//! The view through which a watched script shows its variables. `macro_runtime/views.rs` in `animas`
//! explains it.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Signature, TypeParamBound};

use super::forks::{FORK, Node};
use super::{Writer, numbered};
use crate::names::{Origin, VarId, VarSet};
use crate::script::program::AwaitId;
use crate::script::questions::answer_at_the_end;
use crate::tokens::hidden;

impl Writer<'_> {
    /// The user's variables and loops that some await holds, and the arguments, in order of declaration.
    pub(super) fn variables_to_show(&self) -> Vec<VarId> {
        // The script never waits at its first point.
        let held = self.points.iter().skip(1).map(|id| self.held(*id));
        let held = held.flat_map(|(stored, kept)| stored.into_iter().chain(kept));
        let is_users = |id: &VarId| {
            let origin = self.program.names.vars[*id].origin;
            matches!(origin, Origin::Pattern | Origin::Macro | Origin::Iterator)
        };
        Vec::from_iter(VarSet::from_iter(held.filter(is_users).chain(self.used_arguments())))
    }

    /// The items of the script's `Source` that are about its variables.
    pub(super) fn describe_variables(&self) -> TokenStream {
        let names = self.shown.iter().map(|id| match self.program.loop_patterns.get(id) {
            Some(pattern) => format!("for {pattern}"),
            None => self.program.names.vars[*id].name.unraw().to_string(),
        });
        let has_arguments = self.used_arguments().next().is_some();
        quote! {
            const VARIABLES: &'static [&'static ::core::primitive::str] = &[#(#names),*];
            const SHOWS_ARGUMENTS: ::core::primitive::bool = #has_arguments;
        }
    }

    /// The arm by which the closure, which alone holds the arguments, shows them.
    pub(super) fn arm_for_arguments(&self) -> Option<TokenStream> {
        let [source, input, tick, viewer] = ["AnimasSource", "input", "tick", "viewer"].map(hidden);
        let show = |id: VarId| {
            let (view, argument) = (self.new_value_view(id), numbered("argument", id));
            quote!(#viewer.show(#view, &#argument);)
        };
        let shows = Vec::from_iter(self.used_arguments().map(show));
        let stop = self.leave(quote!(::animas::__private::Stop::Built));
        (!shows.is_empty()).then(|| {
            quote!(::core::option::Option::None if #input.is_some() => {
                let #viewer = ::animas::__private::Viewer::of::<#source>(#tick);
                #(#shows)*
                #stop
            })
        })
    }

    /// The view of all the points.
    pub(super) fn view(&self) -> TokenStream {
        let has_value = |id: &VarId| !self.program.captured.contains(id) && !self.is_cursor(*id);
        let ids = self.shown.iter().copied().filter(has_value);
        let values = ids.map(|id| {
            let (name, view) = (numbered("view", id), self.new_value_view(id));
            quote!(let #name = #view;)
        });
        let tree = self.view_of(&self.tree()).unwrap_or_else(unseen);
        quote!({ #(#values)* #tree })
    }

    fn view_of(&self, node: &Node) -> Option<TokenStream> {
        if node.is_leaf() {
            return self.view_at(self.points[node.0.start]).filter(|_| node.0.start > 0);
        }
        let mut branches = Vec::from_iter(node.branches().iter().map(|node| self.view_of(node)));
        branches.resize(FORK, None);
        let is_seen = branches.iter().any(Option::is_some);
        let branches = branches.into_iter().map(|view| view.unwrap_or_else(unseen));
        is_seen.then(|| quote!((#(#branches,)*)))
    }

    fn view_at(&self, id: AwaitId) -> Option<TokenStream> {
        let (stored_ids, kept_ids) = self.held(id);
        // One that is both stored and kept has its present value in the second place.
        let stored = self.stored_shape(id, |var| match kept_ids.contains(&var) {
            true => unseen(),
            false => self.variable_view(var, true),
        });
        let kept = self.kept_shape(id, |var, is_changed| self.variable_view(var, is_changed));
        let is_seen = stored_ids.union(&kept_ids).any(|var| self.shown.contains(var));
        is_seen.then(|| quote!((#stored, #kept)))
    }

    fn variable_view(&self, id: VarId, is_saved: bool) -> TokenStream {
        let Ok(number) = self.shown.binary_search(&id) else { return unseen() };
        let view = numbered("view", id);
        if self.is_cursor(id) {
            quote!(::animas::__private::Turn::<#number>)
        } else if self.program.names.vars[id].origin == Origin::Iterator {
            quote!(::animas::__private::ToCome(#view))
        } else if is_saved && self.program.is_wrapped(id) {
            quote!(::animas::__private::Unwrapped(#view))
        } else {
            quote!(#view)
        }
    }

    fn is_cursor(&self, id: VarId) -> bool {
        self.program.cursors.contains_key(&id)
    }

    fn new_value_view(&self, id: VarId) -> TokenStream {
        let number = self.shown.partition_point(|earlier| *earlier < id);
        let question =
            if may_borrow(&self.program.signature) { quote!(IfSimple) } else { quote!(IfDebug) };
        let answer = answer_at_the_end(Span::call_site());
        quote!(::animas::__private::Value::<#number, ::animas::__private::#question, _>::new(#answer))
    }
}

fn unseen() -> TokenStream {
    quote!(::animas::__private::Unseen)
}

/// Whether the function's parameters show that it may be given a type that is not `'static`.
fn may_borrow(signature: &Signature) -> bool {
    let mut finder = BorrowFinder::default();
    finder.visit_generics(&signature.generics);
    for input in &signature.inputs {
        finder.visit_fn_arg(input);
    }
    finder.found
}

#[derive(Default)]
struct BorrowFinder {
    found: bool,
}

fn is_static(bound: &TypeParamBound) -> bool {
    matches!(bound, TypeParamBound::Lifetime(lifetime) if lifetime.ident == "static")
}

impl Visit<'_> for BorrowFinder {
    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        self.found |= lifetime.ident != "static";
    }

    fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
        self.found |= reference.lifetime.is_none();
        visit::visit_type_reference(self, reference);
    }

    fn visit_type_param(&mut self, parameter: &syn::TypeParam) {
        self.found |= !parameter.bounds.iter().any(is_static);
    }

    fn visit_type_impl_trait(&mut self, any: &syn::TypeImplTrait) {
        self.found |= !any.bounds.iter().any(is_static);
    }

    fn visit_ident(&mut self, name: &syn::Ident) {
        self.found |= name == "Self";
    }
}
