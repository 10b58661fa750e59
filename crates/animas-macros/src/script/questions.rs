//! The ways to close a question about a type. `macro_runtime/questions.rs` in `animas` explains them.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::tokens::hidden;

/// An `&Answer<_>` that becomes `Yes` at the end, unless a bound on it has made it `No`. An error
/// in such a bound is shown at `span`.
pub fn answer_at_the_end(span: Span) -> TokenStream {
    // The cast itself is not given the user's span, where a lint could call it needless.
    let cast = quote!(&::animas::__private::Open as &::animas::__private::Answer<_>);
    quote_spanned!(span=> &*(#cast))
}

fn so_far(witness: impl ToTokens) -> TokenStream {
    let asked = hidden("asked");
    quote!((match #witness { #asked => #asked.so_far({ #asked.diverge(); }) }))
}

/// `witness` if its outermost type is known so far, and otherwise a `TypeOf<Nothing>`.
pub fn if_known(witness: impl ToTokens) -> TokenStream {
    let so_far = so_far(witness);
    quote!(#so_far.or_nothing())
}

/// `Yes` if the compiler has seen, so far, that the answer to `question` can only be `No`.
pub fn is_surely_no(question: TokenStream) -> TokenStream {
    let [answer, is_sure] = ["answer", "is_sure"].map(hidden);
    let so_far = so_far(&answer);
    quote!(({
        let #answer = #question;
        let #is_sure = #so_far.is_known();
        #answer.is(&::animas::__private::No);
        #is_sure
    }))
}
