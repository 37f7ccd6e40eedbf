//! Minimum spanning trees, against `pathfinding`'s Kruskal and against quitefastmst.

use std::fmt::Write;
use std::sync::LazyLock;

use riddlekit::Budget;
use riddlekit::network::{self, Network, SolveOptions};
use rustc_hash::FxHashMap;

use crate::{Job, Peer};

pub const JOBS: &[Job] = &[
    Job {
        name: "routes",
        peer_name: "pathfinding 4.17.0",
        ours: || total(&read(&ROUTES)),
        peer: Peer::WarmCrate(peer),
        rounds: 3,
        by_default: false,
    },
    Job {
        name: "points",
        peer_name: "quitefastmst",
        ours: || total(&POINTS),
        peer: Peer::Python("quitefastmst_peer.py"),
        rounds: 7,
        by_default: false,
    },
];

/// A Lehmer generator, which the script for points repeats.
fn draws() -> impl FnMut() -> u64 {
    let mut state = 1;
    move || {
        state = state * 48_271 % 2_147_483_647;
        state
    }
}

/// Ten million routes between a million places.
static ROUTES: LazyLock<String> = LazyLock::new(|| {
    let (mut draw, mut text) = (draws(), String::new());
    for _ in 0..10_000_000 {
        let [from, to, cost] = [(); 3].map(|()| draw() % 1_000_000);
        writeln!(text, "p{from} p{to} {cost}").expect("a string takes any text");
    }
    text
});

static POINTS: LazyLock<Network> = LazyLock::new(|| {
    let mut draw = draws();
    read(&(0..100_000).fold("x,y\n".to_owned(), |text, _| {
        text + &format!("{},{}\n", draw() % 1_000_000, draw() % 1_000_000)
    }))
});

fn read(text: &str) -> Network {
    text.parse().expect("the text is well formed")
}

fn total(network: &Network) -> u64 {
    let report = network::solve(network, &SolveOptions::default(), &Budget::default());
    report.ok().and_then(|report| report.tree).expect("there is no limit").total().to_f64() as u64
}

fn peer() -> u64 {
    let (mut numbers, mut words, mut routes) =
        (FxHashMap::default(), ROUTES.split_ascii_whitespace(), Vec::new());
    while let (Some(from), Some(to), Some(cost)) = (words.next(), words.next(), words.next()) {
        let mut number = |name| {
            let count = numbers.len();
            *numbers.entry(name).or_insert(count)
        };
        routes.push((number(from), number(to), cost.parse::<u64>().expect("a cost is a number")));
    }
    pathfinding::prelude::kruskal_indices(numbers.len(), &routes).map(|route| route.2).sum()
}
