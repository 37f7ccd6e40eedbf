//! The `riddlekit` command: arguments, files and the terminal. The rules live in the library.
//!
//! `commands` use `run`, which uses `disk`, which uses `terminal`. No import goes the other way.

mod commands;
mod disk;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod run;
mod shortcuts;
mod terminal;

use std::ffi::OsString;

use riddlekit::midend::options::Options;

use crate::run::common::{Common, CommonOptions};
use crate::run::entry::Entry;
use crate::run::flags;
use crate::terminal::failure::{Exit, Failure};
use crate::terminal::interrupt;

/// Runs the command with these arguments, the program's name first, and gives its exit status. It
/// takes over the process's threads and Ctrl-C, so call it once.
pub fn command(arguments: Vec<OsString>) -> u8 {
    let program = commands::program();
    let is_command = |word: &str| program.entries().iter().any(|entry| entry.help.name == word);
    let words = shortcuts::expanded(disk::as_text(arguments), is_command);
    let wants_json = words.iter().any(|word| word == "--json");
    run(&program, &words).unwrap_or_else(|failure| failure.report(wants_json)) as u8
}

fn run(program: &Entry, words: &[String]) -> Result<Exit, Failure> {
    let parser = commands::parser(program, &|name| words.iter().any(|word| word == name));
    let matches = parser.try_get_matches_from(words).map_err(Failure::Usage)?;
    let common = Common::start(&flags::settings(&CommonOptions::description(), &matches))?;
    interrupt::install();
    disk::survive_size_limit();
    program.run(&matches, &common)
}
