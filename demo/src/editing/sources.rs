//! The source files whose saving starts a build.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// The folders of every script that the game runs, and of the types that they share.
const FOLDERS: [&str; 4] =
    ["demo/scripts/src", "demo/data/src", "demo/show/src", "crates/animas-platformer/src"];

/// How the sources stand. It differs once any is saved, added or removed.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    hash: u64,
    /// When the last was saved.
    pub saved: SystemTime,
}

impl Revision {
    /// That of the checkout at `root`.
    pub fn of(root: &Path) -> Self {
        let mut files = Vec::new();
        for folder in FOLDERS {
            list(&root.join(folder), &mut files);
        }
        files.sort();
        let mut hasher = DefaultHasher::new();
        files.hash(&mut hasher);
        let saved = files.iter().map(|(_, saved)| *saved).max();
        Self { hash: hasher.finish(), saved: saved.unwrap_or(SystemTime::UNIX_EPOCH) }
    }
}

/// Adds each Rust file under `folder`, with when it was saved. Editors' own files start with a dot.
fn list(folder: &Path, files: &mut Vec<(PathBuf, SystemTime)>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list(&path, files);
        } else if !is_hidden
            && path.extension().is_some_and(|extension| extension == "rs")
            && let Ok(saved) = path.metadata().and_then(|file| file.modified())
        {
            files.push((path, saved));
        }
    }
}
