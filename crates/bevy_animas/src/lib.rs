//! [animas] scripts as components, for Bevy 0.20.
//!
//! A [`Role`] says what one kind of script reads and writes, a [`ScriptPlugin`] steps that kind, and
//! a [`Script`] puts one on an entity.
//!
//! ```
//! use animas::{Never, Status, Task, script, secs, wait};
//! use bevy_animas::{Role, Script, ScriptPlugin};
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_reflect::TypePath, bevy_time::*};
//! # let mut app = App::new();
//! # app.add_plugins((TaskPoolPlugin::default(), TimePlugin));
//! # app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//!
//! #[script]
//! fn blink() -> impl Task<In = (), Yield = bool, Result = Never> {
//!     loop {
//!         wait(secs(0.5)).showing(true).await;
//!         wait(secs(0.5)).showing(false).await;
//!     }
//! }
//!
//! #[derive(Component, TypePath)]
//! struct Lamp { lit: bool }
//!
//! impl Role for Lamp {
//!     type In = ();
//!     type Yield = bool;
//!     type Result = Never;
//!     type Components = &'static mut Lamp;
//!     type Resources = ();
//!
//!     fn read(_: &Mut<Lamp>, (): &()) {}
//!
//!     fn write(status: Status<bool, Never>, lamp: &mut Mut<Lamp>) {
//!         lamp.lit = status.output();
//!     }
//! }
//!
//! app.add_plugins(ScriptPlugin::<Lamp>::default());
//! let lamp = app.world_mut().spawn((Lamp { lit: false }, Script::<Lamp>::new(blink()))).id();
//! # app.update();
//! app.update();
//! assert!(app.world().get::<Lamp>(lamp).unwrap().lit);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | hear what a script emits | [`ScriptPlugin::emits`], [`Emitted`] |
//! | get its result | [`Ended`] |
//! | answer its requests | [`Script::answer`] |
//! | order systems round it | [`ScriptSystems`], [`ScriptPlugin::in_set`] |
//! | see which line it is on | [`ActiveLines`] |
//! | save it | [`Seed`] |
//!
//! For a small game, see `examples/guards` and `docs/bevy.md` in the repository.

#![forbid(unsafe_code)]

mod clock;
mod events;
mod inspect;
mod outbox;
mod plugin;
mod program;
mod role;
mod save;
mod script;
mod step;
mod tray;

pub use events::{Emitted, Ended};
pub use inspect::{ActiveLine, ActiveLines};
pub use plugin::{ScriptPlugin, ScriptSystems};
pub use role::Role;
pub use save::Seed;
pub use script::Script;
