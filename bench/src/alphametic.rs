//! Alphametics, against the faster of OR-Tools' two solvers for each puzzle.

use riddlekit::Budget;
use riddlekit::alphametic::{self, Asked, Puzzle, Rules, SolveOptions};

use crate::{Job, Peer};

const fn job(name: &'static str, ours: fn() -> u64) -> Job {
    Job {
        name,
        peer_name: "OR-Tools",
        ours,
        peer: Peer::Python("ortools_peer.py"),
        rounds: 5,
        by_default: false,
    }
}

pub const JOBS: &[Job] = &[
    job("products", || count("products")),
    job("systems", || count("systems")),
    job("systems-from-text", || count("systems")),
    job("base-16", || count("base-16")),
    job("conditions", || count("conditions")),
];

/// The solutions of every puzzle of a group, from its text.
fn count(group: &str) -> u64 {
    let mut options = SolveOptions::default();
    options.want = Some(riddlekit::Want::Count);
    let lines = include_str!("../alphametics.txt").lines();
    let puzzles = lines.filter_map(|line| line.strip_prefix(group)).map(read);
    puzzles.map(|puzzle| alphametic::solve(&puzzle, &options, &Budget::default()).found).sum()
}

/// Reads a base, a puzzle and its options.
fn read(line: &str) -> Puzzle {
    let mut fields = line.split_ascii_whitespace();
    let (mut rules, mut question) = (Rules::default(), None);
    rules.base = fields.next().and_then(|base| base.parse().ok()).expect("the base is a number");
    let text = fields.next().expect("a puzzle follows the base");
    for option in fields {
        match option.split_once('=').unwrap_or((option, "")) {
            ("--digits", digits) => rules.digits = Some(digits.parse().expect("these are digits")),
            ("--leading-zeros", _) => rules.leading_zeros = true,
            ("--repeats", _) => rules.repeats = true,
            ("--maximize", expression) => question = Some((Asked::Maximize, expression)),
            ("--minimize", expression) => question = Some((Asked::Minimize, expression)),
            _ => panic!("{option} is no option"),
        }
    }
    let puzzle = Puzzle::parse(text, &rules).expect("the puzzle is well formed");
    match question {
        Some((asked, expression)) => puzzle.asking(asked, expression).expect("it is well formed"),
        None => puzzle,
    }
}
