//! An entity that a script holds.
//!
//! A script's variables have no names in Rust, and only serde reaches them all. So links are mapped by
//! saving the script and loading it again, while a scope on this thread watches them pass.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use animas::__private::REMAPPED;
use bevy_ecs::entity::{ContainsEntity, MapEntities};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An entity, as a script holds it: in its seed, a variable, an event or a reply.
///
/// When Bevy loads a world or clones entities, it maps the links in each [`Script`](crate::Script)
/// that has a [`Seed`](crate::Seed). It does not map a plain `Entity` there. A link does not keep its
/// entity alive, and a link to one that is gone still leads nowhere after a load.
///
/// It is not `Ord`, since a load would change the order. Sort by [`SpawnOrder`](crate::SpawnOrder).
///
/// ```
/// use bevy_animas::Link;
///
/// let door = bevy_ecs::world::World::new().spawn_empty().id();
/// assert_eq!(Link::from(door).entity(), door);
/// ```
#[derive(Reflect, Clone, Copy, PartialEq, Eq, Hash)]
#[reflect(opaque, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[type_path = "bevy_animas"]
pub struct Link(Entity);

impl Link {
    /// The entity that it leads to.
    pub fn entity(self) -> Entity {
        self.0
    }
}

impl From<Entity> for Link {
    fn from(entity: Entity) -> Self {
        Self(entity)
    }
}

impl From<Link> for Entity {
    fn from(link: Link) -> Self {
        link.0
    }
}

/// So that a link can be the target of an `EntityEvent`.
impl ContainsEntity for Link {
    fn entity(&self) -> Entity {
        self.0
    }
}

/// So that a link can be an `#[entities]` field of a component.
impl MapEntities for Link {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.0 = mapper.get_mapped(self.0);
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Link({})", self.0)
    }
}

/// It is written as an `Entity` is.
impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = SCOPE.with_borrow_mut(|scope| scope.writing(*self));
        match serializer.is_human_readable() {
            true => serializer.serialize_u64(written),
            false => serializer.serialize_newtype_struct(REMAPPED, &written),
        }
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = u64::deserialize(deserializer)?;
        let entity = Entity::try_from_bits(written)
            .ok_or_else(|| de::Error::custom(format!("{written} is not an entity")))?;
        Ok(SCOPE.with_borrow_mut(|scope| scope.reading(Self(entity))))
    }
}

/// What each number in some bytes stands for now.
pub(crate) type LinkTable = BTreeMap<u64, Link>;

/// What happens to the links that serde handles on this thread.
#[derive(Default)]
enum Scope {
    #[default]
    Plain,
    Finding(BTreeSet<Entity>),
    /// A load may write a value and read it again, so writing undoes what reading does.
    Translating {
        table: LinkTable,
        back: BTreeMap<Entity, u64>,
    },
}

thread_local! {
    static SCOPE: RefCell<Scope> = const { RefCell::new(Scope::Plain) };
}

impl Scope {
    fn writing(&mut self, link: Link) -> u64 {
        let bits = link.0.to_bits();
        match self {
            Self::Plain => bits,
            Self::Finding(found) => {
                found.insert(link.0);
                bits
            }
            Self::Translating { back, .. } => back.get(&link.0).copied().unwrap_or(bits),
        }
    }

    fn reading(&mut self, written: Link) -> Link {
        match self {
            Self::Plain => written,
            Self::Finding(found) => {
                found.insert(written.0);
                written
            }
            Self::Translating { table, .. } => {
                table.get(&written.0.to_bits()).copied().unwrap_or(written)
            }
        }
    }
}

/// Puts the outer scope back, even after a panic.
struct Outer(Scope);

impl Drop for Outer {
    fn drop(&mut self) {
        SCOPE.set(std::mem::take(&mut self.0));
    }
}

/// Calls `run`, and lists the links that it writes or reads.
pub(crate) fn finding_links<T>(run: impl FnOnce() -> T) -> (T, LinkTable) {
    let _outer = Outer(SCOPE.replace(Scope::Finding(BTreeSet::new())));
    let outcome = run();
    let Scope::Finding(found) = SCOPE.take() else { unreachable!("inner scopes have ended") };
    (outcome, found.into_iter().map(|entity| (entity.to_bits(), Link(entity))).collect())
}

/// Calls `load`, in which each link that is read is looked up in `table`.
pub(crate) fn translating_links<T>(table: &LinkTable, load: impl FnOnce() -> T) -> T {
    let back = table.iter().map(|(written, link)| (link.0, *written)).collect();
    let _outer = Outer(SCOPE.replace(Scope::Translating { table: table.clone(), back }));
    load()
}
