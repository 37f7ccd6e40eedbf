//! Every command: its help, and what it prints for people.

mod alphametic;
pub mod audit;
mod board;
mod label;
mod manual;
mod mark;
mod network;
mod numbers;
mod play;
mod shared;
mod sheet;
mod trace;

use clap::Command;
use riddlekit::midend::options::Options;

use crate::run::common::CommonOptions;
use crate::run::entry::{Entry, Help};
use crate::run::flags;
use crate::terminal::failure::EXITS;

const PROGRAM: Help = Help {
    name: "riddlekit",
    about: "An exact puzzle engine",
    examples: &[
        "3 3 8 8",
        "25 50 75 100 3 6 --rules countdown --target 952",
        "numbers check 1 5 7 9 --answer '7-1=6, 9-5=4, 6*4=24'",
        "SEND+MORE=MONEY",
        "alphametic explain SEND+MORE=MONEY --hint 3",
        "board solve --preset coins",
        "network solve routes.csv",
        "play",
        "sheet numbers --grade easy -o sheet.pdf",
        "mark sheet.json answers.xlsx -o marks.csv",
    ],
};

pub fn program() -> Entry {
    let mut entries = vec![
        numbers::entry(),
        alphametic::entry(),
        board::entry(),
        network::entry(),
        play::entry(),
        sheet::entry(),
        mark::entry(),
        audit::entry(),
    ];
    entries.extend(manual::entries(|| parser(&program(), &|_| true)));
    Entry::group(PROGRAM, entries)
}

/// The whole command line, with the options of the commands that are wanted.
pub fn parser(program: &Entry, is_wanted: &dyn Fn(&str) -> bool) -> Command {
    let common = CommonOptions::description();
    program
        .command(is_wanted)
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(format!("Exit status: {EXITS}"))
        .max_term_width(100)
        .args(
            flags::arguments(&common)
                .map(|option| option.global(true).help_heading("Every command")),
        )
}
