//! How each variable is wrapped while a `Save` script keeps it, which decides how it is saved.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;

use super::notes::VariableNotes;
use super::program::Program;
use super::questions::answer_at_the_end;
use crate::names::{Origin, Value, VarId};

impl Program {
    fn wrapper(&self, id: VarId) -> Option<&'static str> {
        let var = &self.names.vars[id];
        match var.origin {
            _ if !self.save => None,
            Origin::Iterator | Origin::Early => None,
            _ if self.chains.contains_key(&id) => None,
            _ if self.migration(id).is_some() => Some("Migrated"),
            _ if var.value == Value::InclusiveRange && var.mutable => Some("Inclusive"),
            _ => Some("Plain"),
        }
    }

    fn migration(&self, id: VarId) -> Option<&VariableNotes> {
        self.notes.get(&id).filter(|notes| notes.migrates())
    }

    pub fn is_wrapped(&self, id: VarId) -> bool {
        self.wrapper(id).is_some()
    }

    /// `value`, checked for what keeping the variable requires, with any error on its declaration.
    pub fn checked(&self, id: VarId, value: &impl ToTokens, saved: bool) -> TokenStream {
        let span = self.names.vars[id].name.span();
        let check = if saved && self.wrapper(id).is_some() { "keep_saved" } else { "keep" };
        let check = Ident::new(check, span);
        quote_spanned!(span=> ::animas::__private::#check(#value))
    }

    pub fn wrap(&self, id: VarId, value: &impl ToTokens) -> TokenStream {
        let Some(wrapper) = self.wrapper(id) else { return value.to_token_stream() };
        if let Some(notes) = self.migration(id) {
            return wrap_migrated(notes, value);
        }
        call(wrapper, "new", value)
    }

    pub fn unwrap(&self, id: VarId, wrapped: &Ident) -> TokenStream {
        match (self.wrapper(id), self.migration(id)) {
            (None, _) => quote!(#wrapped),
            (_, Some(notes)) => unwrap_migrated(notes, wrapped),
            (Some(wrapper), None) => call(wrapper, "into_inner", wrapped),
        }
    }

    /// A wrapped clone of the variable, which is in sight as `name`.
    pub fn stored_copy(&self, id: VarId, name: &Ident) -> TokenStream {
        let copy = quote!(::core::clone::Clone::clone(&#name));
        self.wrap(id, &self.checked(id, &copy, true))
    }
}

fn call(wrapper: &str, function: &str, value: &impl ToTokens) -> TokenStream {
    let steps = (wrapper == "Inclusive").then(|| answer_at_the_end(Span::call_site()));
    let [wrapper, function] = [wrapper, function].map(|name| Ident::new(name, Span::call_site()));
    quote!(::animas::__private::#wrapper::#function(#value, #steps))
}

fn wrap_migrated(notes: &VariableNotes, value: &impl ToTokens) -> TokenStream {
    let mut old_types = quote!(::animas::__private::NoOther);
    for (old, _) in notes.from.iter().rev() {
        old_types = quote!(::animas::__private::OneOf<#old, #old_types>);
    }
    let has_default = notes.default.is_some();
    quote!(::animas::__private::Migrated::<_, #old_types, #has_default>::new(#value))
}

fn unwrap_migrated(notes: &VariableNotes, wrapped: &Ident) -> TokenStream {
    let old = crate::tokens::hidden("old");
    let mut convert = quote!(::animas::__private::NoOther::convert);
    for (_, conversion) in notes.from.iter().rev() {
        convert = quote!(|#old| ::animas::__private::OneOf::convert(#old, #conversion, #convert));
    }
    let default = match &notes.default {
        Some(default) => default.to_token_stream(),
        None => quote!(::core::unreachable!()),
    };
    quote!(::animas::__private::Migrated::or_else(#wrapped, #convert, || #default))
}
