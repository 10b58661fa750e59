//! The `burr` command.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    burr::run()
}
