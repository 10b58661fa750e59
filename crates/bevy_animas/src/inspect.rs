//! Showing inspectors which line a script is on.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use animas::__intercept::{Intercepted, Interceptor};
use animas::__journal::{Journal, Note};
use animas::{Active, SignalFn, Tick};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;

use crate::{Role, Script};

/// Where the entity's [`Script<R>`](crate::Script) stood after its last step, or after the load
/// that made it.
///
/// Watching allocates on each step, so a script is watched only if its entity has this component.
/// To watch all of a role, call `app.register_required_components::<Script<R>, ActiveLines<R>>()`.
#[derive(Component, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_animas"]
pub struct ActiveLines<R: Role> {
    /// The scripts that are waiting, each before the scripts that it awaits.
    pub lines: Vec<ActiveLine>,
    #[reflect(ignore, clone)]
    role: PhantomData<fn() -> R>,
}

/// A script, and the `.await` that it is waiting at: [`Active`], for reflection.
#[derive(Reflect, Clone, Debug, PartialEq, Eq)]
#[type_path = "bevy_animas"]
// Saved worlds may hold these, so a new field needs `#[reflect(default)]`.
#[non_exhaustive]
pub struct ActiveLine {
    /// The name of the script's function.
    pub script: Cow<'static, str>,
    /// The awaited expression, on one line.
    pub awaiting: Cow<'static, str>,
    /// The script's source file.
    pub file: Cow<'static, str>,
    /// The line of the `.await`, from 1.
    pub line: u32,
    /// How many scripts enclose this one.
    pub depth: usize,
}

impl<R: Role> ActiveLines<R> {
    /// Shows `active`, and counts as a change only if a script has moved.
    pub(crate) fn show(shown: &mut Mut<'_, Self>, active: &[Active]) {
        let lines = active.iter().map(|active| ActiveLine {
            script: active.script.into(),
            awaiting: active.awaiting.into(),
            file: active.file.into(),
            line: active.line,
            depth: active.depth,
        });
        shown.reborrow().map_unchanged(|shown| &mut shown.lines).set_if_neq(lines.collect());
    }
}

/// Throws away what is emitted.
struct Unheard;

impl Interceptor for Unheard {
    fn take(&self, _: Intercepted<'_>) {}
}

/// Where `script` waits, found with no step: cancelling a copy of it passes through each line.
pub(crate) fn lines_of<R: Role>(script: &Script<R>) -> Vec<Active> {
    let Some(mut copy) = script.program.clone() else { return Vec::new() };
    let ((), _, journal) = Journal::of(Unheard.intercept(Tick::FIRST), |tick| copy.cancel(tick));
    let mut lines = Vec::new();
    let mut depth = 0;
    for note in journal.notes {
        match note {
            Note::Cancel(mut active) => {
                active.depth = depth;
                lines.push(active);
                depth += 1;
            }
            Note::Close => depth -= 1,
            _ => {}
        }
    }
    lines
}

/// Whether `script` has just been loaded, or has just come to be watched.
fn is_unshown<R: Role>(
    script: &Script<R>,
    shown: &(impl DetectChanges + Deref<Target = ActiveLines<R>>),
) -> bool {
    let is_newly_loaded = script.loaded.as_ref().is_some_and(|loaded| !loaded.is_shown);
    is_newly_loaded || (shown.is_added() && shown.lines.is_empty())
}

pub(crate) fn any_is_unshown<R: Role>(watched: Query<(&Script<R>, Ref<ActiveLines<R>>)>) -> bool {
    watched.iter().any(|(script, shown)| is_unshown(script, &shown))
}

/// Shows the lines of those scripts now, since their next step may be far off.
pub(crate) fn show_unstepped<R: Role>(mut watched: Query<(&mut Script<R>, &mut ActiveLines<R>)>) {
    for (mut script, mut shown) in &mut watched {
        if is_unshown(&script, &shown) {
            ActiveLines::show(&mut shown, &lines_of(&script));
            if let Some(loaded) = &mut script.bypass_change_detection().loaded {
                loaded.is_shown = true;
            }
        }
    }
}

impl<R: Role> Default for ActiveLines<R> {
    fn default() -> Self {
        Self { lines: Vec::new(), role: PhantomData }
    }
}

impl<R: Role> Clone for ActiveLines<R> {
    fn clone(&self) -> Self {
        Self { lines: self.lines.clone(), role: PhantomData }
    }
}

impl<R: Role> fmt::Debug for ActiveLines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ActiveLines").field("lines", &self.lines).finish()
    }
}
