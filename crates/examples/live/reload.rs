//! Carries a running program over into its own rebuilt executable. This is the file to copy.
//!
//! It is for Unix: Windows does not let a build replace an executable that is running.

use std::error::Error;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Command};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use animas::Save;

/// Names the file in which the former build left its save.
const HANDOVER: &str = "LIVE_HANDOVER";

/// This process's executable, and when it was built.
pub struct Build(PathBuf, SystemTime);

impl Build {
    /// Loads what the former build handed over, if anything. If an edit has lost that save, it says
    /// what to annotate, and keeps the save for the next build.
    pub fn resume(program: &mut impl Save) -> Result<Self, Box<dyn Error>> {
        let path = env::current_exe()?;
        let build = Self(path.clone(), fs::metadata(path)?.modified()?);
        let Some(handover) = env::var_os(HANDOVER) else { return Ok(build) };
        let save = fs::read(&handover)?;
        fs::remove_file(handover)?;
        match program.load_patched(&save) {
            Ok(report) => eprint!("reloaded\n{report}"),
            Err(lost) => {
                eprintln!("{lost}\nwaiting for the next build");
                while !build.is_replaced() {
                    thread::sleep(Duration::from_millis(100));
                }
                build.hand_over(&save)?;
            }
        }
        Ok(build)
    }

    /// Whether a new build stands in this one's place.
    pub fn is_replaced(&self) -> bool {
        fs::metadata(&self.0).and_then(|file| file.modified()).is_ok_and(|time| time != self.1)
    }

    /// Turns this process into the new build. It returns only if that fails.
    pub fn hand_over(&self, save: &[u8]) -> Result<(), Box<dyn Error>> {
        let handover = self.0.with_extension(format!("{}.save", process::id()));
        fs::write(&handover, save)?;
        Err(Command::new(&self.0)
            .args(env::args_os().skip(1))
            .env(HANDOVER, handover)
            .exec()
            .into())
    }
}
