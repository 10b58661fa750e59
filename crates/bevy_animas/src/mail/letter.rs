//! One event for a script, whatever its type.

use std::any::Any;
use std::sync::Arc;

use animas::{Save, SaveError};
use serde::{Deserialize, Serialize};

use super::Receivable;
use crate::link::{LinkTable, finding_links, translating_links};

/// An event that has arrived. Its clones share it.
#[derive(Clone)]
pub(crate) struct Letter(Arc<dyn Contents>);

trait Contents: Any + Send + Sync {
    fn packed(&self) -> Result<Packed, SaveError>;
}

/// An event as it came. The names here are part of the save format.
#[derive(Clone, Save)]
struct Unpacked<E> {
    event: Option<E>,
}

/// An event from a save. A load does not know its type, so it stays packed until it is received.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Packed {
    bytes: Vec<u8>,
    /// The links in those bytes, where a load can map them.
    links: LinkTable,
}

/// A script's letters of one type, as they are saved.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bundled {
    pub name: String,
    pub is_queue: bool,
    pub letters: Vec<Packed>,
}

impl<E: Receivable> Contents for Unpacked<E> {
    fn packed(&self) -> Result<Packed, SaveError> {
        let (bytes, links) = finding_links(|| self.save());
        Ok(Packed { bytes: bytes?, links })
    }
}

impl Contents for Packed {
    fn packed(&self) -> Result<Packed, SaveError> {
        Ok(self.clone())
    }
}

impl From<Packed> for Letter {
    fn from(packed: Packed) -> Self {
        Self(Arc::new(packed))
    }
}

impl Letter {
    pub(crate) fn new<E: Receivable>(event: E) -> Self {
        Self(Arc::new(Unpacked { event: Some(event) }))
    }

    pub(crate) fn packed(&self) -> Result<Packed, SaveError> {
        self.0.packed()
    }

    /// The event. This fails if a patch has changed its type too much since it was saved.
    pub(crate) fn open<E: Receivable>(&self) -> Result<E, SaveError> {
        let contents: &dyn Any = &*self.0;
        let mut unpacked = Unpacked { event: None };
        match contents.downcast_ref::<Unpacked<E>>() {
            Some(fresh) => unpacked.clone_from(fresh),
            None => {
                let Packed { bytes, links } = self.packed()?;
                translating_links(&links, || unpacked.load_patched(&bytes))?;
            }
        }
        unpacked.event.ok_or(SaveError::Damaged)
    }
}
