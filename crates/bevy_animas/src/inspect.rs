//! Showing inspectors which line a script is on.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use animas::Active;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;

use crate::Role;

/// Where the entity's [`Script<R>`](crate::Script) stood after its last step.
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
