//! Carries a running program over into its own rebuilt executable. It knows nothing of Burr: the
//! `live` example uses it too, and you can copy it into your own game.
//!
//! It works on Unix: Windows does not let a build replace an executable that is running.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, io, thread};

/// Names the file in which the former build left its save.
const HANDOVER: &str = "LIVE_HANDOVER";
/// Is set when the former build only asks whether this one can load that.
const TRIAL: &str = "LIVE_TRIAL";
/// How long a new build may take to answer.
const LONGEST_TRIAL: Duration = Duration::from_secs(10);

/// Gives `load` what the former build handed over, if anything. Call it before the program opens
/// a window or writes a file, since in a trial it ends the process.
pub fn resume<T, E: Display>(load: impl FnOnce(&[u8]) -> Result<T, E>) -> io::Result<Option<T>> {
    let Some(file) = env::var_os(HANDOVER) else { return Ok(None) };
    let loaded = load(&fs::read(&file)?).map_err(|error| io::Error::other(format!("{error:#}")));
    if env::var_os(TRIAL).is_some() {
        if let Err(error) = &loaded {
            eprintln!("{error}");
        }
        process::exit(loaded.is_err().into());
    }
    fs::remove_file(file)?;
    loaded.map(Some)
}

/// This process's executable.
pub struct Build {
    path: PathBuf,
    /// When the newest build that has been seen there was made.
    made: SystemTime,
}

impl Build {
    /// The one that is running.
    pub fn running() -> io::Result<Self> {
        let path = env::current_exe()?;
        Ok(Self { made: fs::metadata(&path)?.modified()?, path })
    }

    /// Whether a new build has taken its place since the last call.
    pub fn is_replaced(&mut self) -> bool {
        let made = fs::metadata(&self.path).and_then(|file| file.modified());
        made.is_ok_and(|made| std::mem::replace(&mut self.made, made) != made)
    }

    /// Turns this process into the new build, if that can load `save`. If not, it returns the
    /// reason, and the old build can play on.
    pub fn hand_over(&self, save: &[u8]) -> io::Error {
        let file = self.path.with_extension(format!("{}.save", process::id()));
        let error = match fs::write(&file, save).and_then(|()| self.try_out(&file)) {
            Ok(()) => replace_process(self.command(&file)),
            Err(error) => error,
        };
        _ = fs::remove_file(file);
        error
    }

    fn command(&self, save: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.args(env::args_os().skip(1)).env(HANDOVER, save);
        command
    }

    /// Has the new build load the save in a process of its own, where it may also panic or hang.
    fn try_out(&self, save: &Path) -> io::Result<()> {
        let mut command = self.command(save);
        command.env(TRIAL, "1").env("RUST_BACKTRACE", "0");
        let mut trial = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let began = Instant::now();
        while trial.try_wait()?.is_none() {
            if began.elapsed() > LONGEST_TRIAL {
                trial.kill()?;
                trial.wait()?;
                return Err(io::Error::other("the new build hangs; look for a loop with no await"));
            }
            thread::sleep(Duration::from_millis(2));
        }
        let answer = trial.wait_with_output()?;
        if answer.status.success() {
            return Ok(());
        }
        Err(io::Error::other(String::from_utf8_lossy(&answer.stderr).trim()))
    }
}

#[cfg(unix)]
fn replace_process(mut command: Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(&mut command)
}

#[cfg(not(unix))]
fn replace_process(_: Command) -> io::Error {
    io::Error::other("live editing needs Unix")
}
