//! How each variable is wrapped while a `Save` script keeps it, which decides how it is saved.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;

use super::program::Program;
use super::questions::answer_at_the_end;
use crate::names::{Origin, Value, VarId};

impl Program {
    fn wrapper(&self, id: VarId) -> Option<&'static str> {
        let var = &self.names.vars[id];
        match var.origin {
            _ if !self.save => None,
            Origin::Iterator | Origin::Early => None,
            _ if self.notes.get(&id).is_some_and(|notes| notes.default.is_some()) => {
                Some("Defaulted")
            }
            _ if var.value == Value::InclusiveRange && var.mutable => Some("Inclusive"),
            _ => Some("Plain"),
        }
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
        call(wrapper, "new", value)
    }

    pub fn unwrap(&self, id: VarId, wrapped: &Ident) -> TokenStream {
        match (self.wrapper(id), self.notes.get(&id).and_then(|notes| notes.default.as_ref())) {
            (None, _) => quote!(#wrapped),
            (_, Some(default)) => {
                quote!(::animas::__private::Defaulted::or_else(#wrapped, || #default))
            }
            (Some(wrapper), None) => call(wrapper, "into_inner", wrapped),
        }
    }

    /// A wrapped clone of the variable, which is in sight as `name`.
    pub fn seed_copy(&self, id: VarId, name: &Ident) -> TokenStream {
        let copy = quote!(::core::clone::Clone::clone(&#name));
        self.wrap(id, &self.checked(id, &copy, true))
    }
}

fn call(wrapper: &str, function: &str, value: &impl ToTokens) -> TokenStream {
    let steps = (wrapper == "Inclusive").then(|| answer_at_the_end(Span::call_site()));
    let [wrapper, function] = [wrapper, function].map(|name| Ident::new(name, Span::call_site()));
    quote!(::animas::__private::#wrapper::#function(#value, #steps))
}
