//! [animas] scripts as components, for Bevy 0.20.
//!
//! A [`Role`] says what one kind of script reads and writes, a [`ScriptPlugin`] steps that kind, and
//! a [`Script`] puts one on an entity. A simple role [`Plays`] one that is ready made:
//!
//! ```
//! use animas::{Save, Task, script, secs, wait};
//! use bevy_animas::{Drives, Plays, Script, ScriptPlugin};
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_reflect::TypePath, bevy_time::*};
//! # use serde::{Deserialize, Serialize};
//! # let mut app = App::new();
//! # app.add_plugins((TaskPoolPlugin::default(), TimePlugin));
//! # app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//!
//! #[derive(Component, Clone)]
//! struct Lit(bool);
//!
//! #[script]
//! fn blink() -> impl Task<In = Lit, Yield = Lit, Result = ()> + Save {
//!     loop {
//!         wait(secs(0.5)).showing(Lit(true)).await;
//!         wait(secs(0.5)).showing(Lit(false)).await;
//!     }
//! }
//!
//! #[derive(TypePath, Clone, Serialize, Deserialize)]
//! struct Lamp;
//!
//! impl Plays for Lamp {
//!     type Role = Drives<Lit>;
//!
//!     fn script(self) -> impl Task<In = Lit, Yield = Lit, Result = ()> + Save {
//!         blink()
//!     }
//! }
//!
//! app.add_plugins(ScriptPlugin::<Lamp>::default());
//! let lamp = app.world_mut().spawn((Lit(false), Script::from_seed(Lamp))).id();
//! # app.update();
//! app.update();
//! assert!(app.world().get::<Lit>(lamp).unwrap().0);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | hear what a script emits | [`ScriptPlugin::emits`], [`Emitted`] |
//! | get its result | [`Ended`] |
//! | answer its requests | [`ScriptPlugin::asks`], [`Asked`], [`Script::answer`] |
//! | have it wait for a message or an event | [`ScriptPlugin::reads`], [`ScriptPlugin::observes`], [`receive`], [`received`] |
//! | have it hold an entity | [`Link`] |
//! | order systems round it | [`ScriptSystems`], [`ScriptPlugin::in_set`] |
//! | run it while the game is paused | [`ScriptPlugin::real_time`] |
//! | see which line it is on | [`ActiveLines`] |
//! | save it | [`Seed`], [`ScriptPlugin::saved`], [`ScriptLost`], [`SpawnOrder`] |
//! | test it in its app | the crate `bevy_animas_test` |
//!
//! For whole games, see `examples/guards`, `examples/keep` and `docs/bevy.md` in the repository.

#![forbid(unsafe_code)]

mod clock;
mod events;
mod inspect;
mod link;
mod mail;
mod order;
mod outbox;
mod plays;
mod plugin;
mod program;
mod requests;
mod role;
mod save;
mod script;
mod step;
mod testing;
mod tray;

pub use events::{Emitted, Ended};
pub use inspect::{ActiveLine, ActiveLines};
pub use link::Link;
pub use mail::{DeliverMessages, Receivable, Received, receive, received};
pub use order::SpawnOrder;
pub use plays::{Drives, Plays};
pub use plugin::{ScriptPlugin, ScriptSystems};
pub use requests::Asked;
pub use role::Role;
pub use save::{ScriptLost, Seed};
pub use script::Script;

/// For `bevy_animas_test`. It is not public API.
#[doc(hidden)]
pub mod __testing {
    pub use crate::testing::{Diary, SavedRole, SavedRoles};
}
