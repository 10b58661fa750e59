//! The ways into and out of a block: jumps, stops at an `.await`, and entries from outside.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::block::{handed, prolonged};
use super::forks::Node;
use super::{Writer, numbered, run_label};
use crate::names::{Origin, Value, VarId, VarSet};
use crate::script::check::Kind;
use crate::script::marker::JumpId;
use crate::script::program::{AwaitId, BlockId, InScope};
use crate::signature::Promise;
use crate::tokens::{hidden, nested, tuple};

fn go_on_at(block: BlockId) -> TokenStream {
    let next = hidden("block");
    let run = run_label();
    quote!(#next = #block; continue #run;)
}

impl Writer<'_> {
    pub(super) fn hand_to(&self, block: BlockId, handed: &TokenStream) -> TokenStream {
        let slot = self.slot(block);
        let go_on = go_on_at(block);
        quote!({ #slot = ::core::option::Option::Some(#handed); #go_on })
    }

    pub(super) fn goto(&self, from: BlockId, to: BlockId, jump: JumpId) -> TokenStream {
        let passed = self.pass_from(Some(from), to, jump);
        // A load evaluates an awaited expression again, and must go no further if that now jumps.
        if self.program.awaits.iter().any(|wait| wait.build == Some(from)) {
            let input = hidden("input");
            let stop = self.leave(quote!(::animas::__private::Stop::Built));
            let go_on = self.hand_to(to, &passed);
            return quote!({ if #input.is_none() { #stop } #go_on });
        }
        let Some(background) =
            self.program.backgrounds.iter().find(|background| background.next == to)
        else {
            let ends = self.end_backgrounds(from, to);
            let hand_over = self.hand_to(to, &passed);
            return if ends.is_empty() { hand_over } else { quote!({ #ends #hand_over }) };
        };
        let slot = self.slot(to);
        let make = self.hand_to(background.make, &quote!(()));
        quote!({ #slot = ::core::option::Option::Some(#passed); #make })
    }

    /// Ends the background tasks and defers whose block this jump leaves, the latest first.
    fn end_backgrounds(&self, from: BlockId, to: BlockId) -> TokenStream {
        let tick = hidden("tick");
        let left = self.program.backgrounds_in_scope(from) & !self.program.backgrounds_in_scope(to);
        let numbers =
            (0..self.program.backgrounds.len()).rev().filter(|number| left >> number & 1 == 1);
        let backgrounds = numbers.map(|number| numbered("background", number));
        quote!(#(::animas::__private::Background::end(#backgrounds, #tick);)*)
    }

    pub(super) fn pass(&self, to: BlockId, jump: JumpId) -> TokenStream {
        self.pass_from(None, to, jump)
    }

    /// What the block `to` is handed, as a tuple.
    fn pass_from(&self, from: Option<BlockId>, to: BlockId, jump: JumpId) -> TokenStream {
        let is_stored = self.program.awaits.iter().any(|wait| wait.build == Some(to));
        let live = &self.flow.live[to];
        let value = |id: &VarId| {
            let name = self.program.names.ident(*id);
            let value = if from.is_some() { self.reach(*id) } else { quote!(#name) };
            let is_prolonged_here =
                self.lifetimes.prolonged_by.get(&jump).is_some_and(|ids| ids.contains(id));
            let was_prolonged =
                from.is_some_and(|from| self.lifetimes.prolonged[from].contains(id));
            match () {
                _ if is_stored => self.program.checked(*id, &value, true),
                _ if live.contains(id) => value,
                _ if is_prolonged_here => self.prolong(*id, &value),
                _ if was_prolonged => quote::ToTokens::into_token_stream(prolonged(*id)),
                _ => quote!(::core::option::Option::None),
            }
        };
        tuple(&Vec::from_iter(live.union(&self.lifetimes.prolonged[to]).map(value)))
    }

    /// What is handed on of a variable that is no longer used.
    pub(super) fn prolong(&self, id: VarId, value: &TokenStream) -> TokenStream {
        let ends_now = numbered("ends_now", id);
        match self.program.names.vars[id].value {
            Value::Standalone => quote!(::core::option::Option::Some(#value)),
            // Where it ends now, the borrow checker must not see a use of it.
            _ => quote!(if #ends_now.is_yes() {
                ::core::option::Option::None
            } else {
                #ends_now.diverge_if_yes();
                ::core::option::Option::Some(#ends_now.either((), #value))
            }),
        }
    }

    /// What an await holds: the variables that a save stores, and those that it keeps beside them.
    pub(super) fn held(&self, id: AwaitId) -> (VarSet, VarSet) {
        let wait = &self.program.awaits[id];
        let after = &self.flow.live[wait.resume];
        let Some(build) = wait.build else { return (VarSet::new(), after.clone()) };
        let stored = &self.flow.live[build];
        let may_differ = |id: &&VarId| {
            !stored.contains(id)
                || (self.program.names.vars[**id].mutable && !self.only_reads(build, **id))
        };
        (stored.clone(), after.iter().filter(may_differ).copied().collect())
    }

    /// The kept variables that the awaited expression may change, which a save holds as they are
    /// after it too. One that is never stored is left out, since its type need not be one that saves.
    pub(super) fn changed(&self, id: AwaitId) -> Vec<VarId> {
        let Some(build) = self.program.awaits[id].build else { return Vec::new() };
        let builds = self.points.iter().filter_map(|id| self.program.awaits[*id].build);
        let is_ever_stored =
            |var: &VarId| builds.clone().any(|build| self.flow.live[build].contains(var));
        let may_change =
            |var: &VarId| self.program.is_wrapped(*var) && self.may_change(build, *var);
        self.held(id).1.into_iter().filter(may_change).filter(is_ever_stored).collect()
    }

    /// The variables that [`Self::changed`] leaves out. A load gets them only by evaluating again.
    pub(super) fn assigned_but_unsaved(&self, id: AwaitId) -> Vec<VarId> {
        let Some(build) = self.program.awaits[id].build else { return Vec::new() };
        let saved = self.changed(id);
        let is_unsaved =
            |var: &VarId| self.flow.reassigned[build].contains(var) && !saved.contains(var);
        self.held(id).1.into_iter().filter(is_unsaved).collect()
    }

    /// What an await keeps beside its stored variables, as an expression or a pattern. `each` gives a variable,
    /// and is told whether it is a changed one.
    pub(super) fn kept_shape(
        &self,
        id: AwaitId,
        each: impl Fn(VarId, bool) -> TokenStream,
    ) -> TokenStream {
        let changed = self.changed(id);
        let mut rest =
            Vec::from_iter(self.held(id).1.into_iter().filter(|var| !changed.contains(var)));
        // A tuple drops its first item first, and Rust its temporaries and then its latest variable.
        let scope = Vec::from_iter(self.program.variables_in_scope(self.program.awaits[id].resume));
        rest.sort_by_key(|var| scope.iter().position(|own| own == var).unwrap_or(scope.len()));
        let rest = tuple(&Vec::from_iter(rest.into_iter().rev().map(|var| each(var, false))));
        if !self.program.save {
            return rest;
        }
        let changed = tuple(&Vec::from_iter(changed.iter().map(|var| each(*var, true))));
        quote!((#changed, #rest))
    }

    /// An await's stored variables in the order that they are saved: first those of format 1.
    pub(super) fn stored_variables(&self, id: AwaitId) -> (Vec<VarId>, Vec<VarId>) {
        let is_early = |id: &VarId| self.program.names.vars[*id].origin == Origin::Early;
        self.held(id).0.into_iter().partition(|id| !is_early(id))
    }

    /// An await's stored variables, as an expression or a pattern with `each` for each.
    pub(super) fn stored_shape(
        &self,
        id: AwaitId,
        each: impl Fn(VarId) -> TokenStream,
    ) -> TokenStream {
        let (first, later) = self.stored_variables(id);
        let first = Vec::from_iter(first.into_iter().map(&each));
        let first = nested(&first, &|variables| self.latest_first(variables));
        let later = tuple(&Vec::from_iter(later.into_iter().map(&each)));
        match self.is_reordered_since_format_1(id) {
            // One more pair of brackets makes format 1 refuse it, and changes nothing in format 2.
            true => quote!(((#first,), #later)),
            false => quote!((#first, #later)),
        }
    }

    /// Whether format 1 holds an await's variables in another order, and would load them swapped.
    fn is_reordered_since_format_1(&self, id: AwaitId) -> bool {
        let vars = &self.program.names.vars;
        let scope = &self.program.blocks[self.program.awaits[id].resume].scope;
        let position_then = |var: VarId| {
            let namesakes = scope.iter().filter_map(|entry| match entry {
                InScope::Removed(removed) if vars[*removed].name == vars[var].name => {
                    Some(*removed)
                }
                _ => None,
            });
            namesakes.fold(var, VarId::max)
        };
        !self.stored_variables(id).0.into_iter().map(position_then).is_sorted()
    }

    /// A tuple that drops `variables` in reverse order, as Rust does, and saves them in order.
    fn latest_first(&self, variables: &[TokenStream]) -> TokenStream {
        let reversed = variables.iter().rev();
        let reversed = quote!((#(#reversed,)*));
        match self.program.save && variables.len() > 1 {
            true => quote!(::animas::__private::Backwards(#reversed)),
            false => reversed,
        }
    }

    /// Makes the point of an await on `task`, and sends it on its way out.
    pub(super) fn stop(&self, id: AwaitId, task: &Expr) -> TokenStream {
        let wait = &self.program.awaits[id];
        let stored_ids = self.held(id).0;
        // The task may consume or change a variable, and a load needs it as it was before.
        let is_copied = |var: VarId| wait.build.is_some_and(|build| !self.only_reads(build, var));
        let copies = stored_ids.iter().filter(|var| is_copied(**var)).map(|var| {
            let (copy, value) = (numbered("copy", *var), self.reach(*var));
            quote!(let #copy = ::core::clone::Clone::clone(&#value);)
        });
        let stored = self.stored_shape(id, |var| {
            let copy = numbered("copy", var);
            self.program.wrap(var, &if is_copied(var) { quote!(#copy) } else { self.reach(var) })
        });
        let kept = self.kept_shape(id, |var, is_changed| {
            let value = self.program.checked(var, &self.reach(var), false);
            if is_changed { self.program.wrap(var, &value) } else { value }
        });
        let task = self.checked_task(task);
        let point = hidden("point");
        let slot = self.slot(wait.resume);
        let position =
            self.points.binary_search(&id).expect("code that is written out can be reached");
        let stop = self.hand_up(&Node(position..position + 1), &quote!(#point));
        quote!({
            #(#copies)*
            let #point = ::animas::__private::Point { task: #task, stored: #stored, kept: #kept };
            ::animas::__private::link(&#point, &#slot);
            #stop
        })
    }

    fn checked_task(&self, task: &Expr) -> TokenStream {
        let Promise { input, output, .. } = self.promise;
        let given = match has_closure_for_event(task) {
            true => {
                quote_spanned!(task.span()=> ::animas::__private::MaybeTask(#task).or_unknown())
            }
            false => quote!(#task),
        };
        let checked = quote_spanned! {task.span()=>
            ::animas::__private::yields::<#output, _, _>(::animas::__private::reads::<#input, _, _>(
                ::animas::__private::Awaited(::animas::__private::awaitable(#given)).for_one_run()
            ))
        };
        self.saveable(checked, task)
    }

    fn saveable(&self, checked: TokenStream, task: &Expr) -> TokenStream {
        match self.program.save {
            true => quote_spanned!(task.span()=> ::animas::__private::saveable(#checked)),
            false => checked,
        }
    }

    /// Gives a background task the `variables` that it is built from.
    pub(super) fn prepare(&self, number: usize, variables: &[&Expr]) -> TokenStream {
        let background = &self.program.backgrounds[number];
        let copies = background
            .made_from
            .iter()
            .zip(variables)
            .map(|(id, variable)| self.program.stored_copy(*id, &syn::parse_quote!(#variable)));
        let stored = Vec::from_iter(copies);
        let own = numbered("background", number);
        quote!(::animas::__private::Background::prepare(#own, (#(#stored,)*)))
    }

    /// Puts `task` in a background task's slot.
    pub(super) fn build_background(&self, number: usize, task: &Expr) -> TokenStream {
        let Promise { input, output, .. } = self.promise;
        let background = &self.program.backgrounds[number];
        let checked = match background.written.kind {
            Kind::Defer => {
                quote_spanned!(task.span()=> ::animas::__private::deferred::<#input, #output, _>(#task))
            }
            _ => quote_spanned! {task.span()=>
                ::animas::__private::reads::<#input, _, _>(::animas::__private::runnable(#task))
            },
        };
        let checked = self.saveable(checked, task);
        let own = numbered("background", number);
        quote!(::animas::__private::Background::build(#own, #checked))
    }

    /// Starts a background task and goes on, unless a load wanted it only to be built.
    pub(super) fn start_background(&self, number: usize) -> TokenStream {
        let own = numbered("background", number);
        let [tick, now] = ["tick", "input"].map(hidden);
        let built = self.leave(quote!(::animas::__private::Stop::Built));
        let go_on = go_on_at(self.program.backgrounds[number].next);
        quote!({
            match &#now {
                ::core::option::Option::Some(#now) => ::animas::__private::Background::start(#own, #tick, #now),
                ::core::option::Option::None => #built,
            }
            #go_on
        })
    }

    /// Returns `stop` from the closure.
    pub(super) fn leave(&self, stop: TokenStream) -> TokenStream {
        let result = &self.promise.result;
        match self.program.tries {
            true => quote!(return <#result as ::animas::__private::Try>::passing(#stop)),
            false => quote!(return #stop),
        }
    }

    /// Wraps the `value` of `node` in the fork above it. Returns that if it is the whole state, and
    /// otherwise hands it to the block that wraps it further.
    fn hand_up(&self, node: &Node, value: &TokenStream) -> TokenStream {
        let Some(parent) = self.tree().parent_of(node) else {
            return self.leave(quote!(::animas::__private::Stop::Await(#value)));
        };
        let variant = parent.variant(node.0.start);
        let wrapped = quote!(#variant(#value));
        match self.forks.iter().position(|fork| *fork == parent) {
            Some(number) => self.hand_to(self.fork_block(number), &wrapped),
            None => self.hand_up(&parent, &wrapped),
        }
    }

    /// The entry that makes the point at which the script starts.
    pub(super) fn start(&self) -> TokenStream {
        let stored = hidden("stored");
        let names =
            Vec::from_iter(self.held(0).0.iter().map(|id| handed(*id)).map(|name| quote!(#name)));
        let names = tuple(&names);
        let wrapped = self.stored_shape(0, |id| self.program.wrap(id, &handed(id)));
        self.tree().at_first_point(
            quote!(::animas::__private::Entry::Build({ let #names = #stored; #wrapped })),
        )
    }

    /// The match arms that are not the script's own: each inner fork, the end, and the way in.
    pub(super) fn last_arms(&self) -> TokenStream {
        let [entry, block] = ["entry", "block"].map(hidden);
        let forks = self.forks.iter().enumerate().map(|(number, fork)| {
            let block = self.fork_block(number);
            let slot = self.slot(block);
            let hand_up = self.hand_up(fork, &quote!(::animas::__private::take(&mut #slot)));
            quote!(#block => #hand_up,)
        });
        let end = self.end_block();
        let result = self.slot(end);
        let finish = self.leave(
            quote!(::animas::__private::Stop::Return(::animas::__private::take(&mut #result))),
        );
        let enter = end + 1;
        let entries = self.entries(&self.tree());
        let backgrounds = self
            .program
            .backgrounds
            .iter()
            .enumerate()
            .filter(|(_, background)| self.flow.reachable[background.make]);
        let backgrounds = backgrounds.map(|(number, background)| {
            let own = numbered("background", number);
            let (make, slot) = (background.make, self.slot(background.make));
            quote!(::core::option::Option::None if ::animas::__private::Background::is_prepared(#own) => {
                #slot = ::core::option::Option::Some(());
                #make
            })
        });
        let arguments = self.arm_for_arguments();
        quote! {
            #(#forks)*
            #end => #finish,
            #enter => #block = match ::core::option::Option::take(&mut #entry) {
                ::core::option::Option::Some(#entry) => #entries,
                #arguments
                #(#backgrounds)*
                _ => ::animas::__private::no_such_block(),
            },
        }
    }

    /// Turns an entry at `node` into a filled slot and a block number.
    fn entries(&self, node: &Node) -> TokenStream {
        let entry = hidden("entry");
        let branch_arm = |branch: &Node| {
            let variant = node.variant(branch.0.start);
            let entries = self.entries(branch);
            quote!(#variant(#entry) => #entries,)
        };
        let arms = match node.is_leaf() {
            true => self.entries_at(self.points[node.0.start]),
            false => node.branches().iter().map(branch_arm).collect(),
        };
        quote!(match #entry { #arms _ => ::animas::__private::no_such_block() })
    }

    /// The arms for the ways in at one await.
    fn entries_at(&self, id: AwaitId) -> TokenStream {
        let arm = |block: BlockId, pattern: TokenStream, handed: TokenStream| {
            let slot = self.slot(block);
            quote!(::animas::__private::Entry::#pattern => { #slot = ::core::option::Option::Some(#handed); #block })
        };
        let wait = &self.program.awaits[id];
        let build = wait.build.map(|build| {
            let stored = self.stored_shape(id, |id| quote::ToTokens::into_token_stream(handed(id)));
            let values =
                self.flow.live[build].iter().map(|id| self.program.unwrap(*id, &handed(*id)));
            arm(build, quote!(Build(#stored)), tuple(&Vec::from_iter(values)))
        });
        let [stored, kept, result] = ["stored", "kept", "result"].map(hidden);
        let resume = arm(
            wait.resume,
            quote!(Resume(#stored, #kept, #result)),
            quote!((#stored, #kept, #result)),
        );
        quote!(#build #resume)
    }
}

/// Whether `task` looks like `until(|..| .., ..)`, which has an error of its own if it is our `until`.
fn has_closure_for_event(task: &Expr) -> bool {
    let Expr::Call(call) = task else { return false };
    let is_ending = |name: &syn::Ident| name == "until" || name == "abort_when";
    matches!(call.args.first(), Some(Expr::Closure(_)))
        && matches!(&*call.func, Expr::Path(path) if path.path.get_ident().is_some_and(is_ending))
}
