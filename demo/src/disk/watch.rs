//! Notices when any of a level's files is saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When a file was last written and how long it is, if it exists.
type Revision = Option<(SystemTime, u64)>;

fn revision(path: &Path) -> Revision {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct Watcher(Vec<(PathBuf, Revision)>);

impl Watcher {
    pub fn new(sources: &[PathBuf]) -> Self {
        Self(sources.iter().map(|path| (path.clone(), revision(path))).collect())
    }

    /// Whether any file has changed since the last call.
    pub fn has_changed(&mut self) -> bool {
        let mut has_changed = false;
        for (path, seen) in &mut self.0 {
            let now = revision(path);
            has_changed |= now != *seen;
            *seen = now;
        }
        has_changed
    }
}
