//! Networks, through the public API.

mod answers;
mod claims;
mod exporters;
mod exports;
mod formats;
mod generate;
mod given;
mod grade;
mod identity;
mod input;
mod properties;
mod readings;

use riddlekit::Budget;
use riddlekit::network::{self, Network, SolveOptions, Tree};

const AIRPORTS: &str = "ORD BWI 621\nORD BOS 867\nBOS SFO 2704\nORD SFO 1846\nBWI JFK 184\nMIA BWI 946\nJFK MIA 1090\n\
    BOS JFK 187\nORD DFW 802\nLAX MIA 2342\nPVD JFK 144\nMIA BOS 1258\nLAX SFO 337\nDFW JFK 1391\nDFW SFO 1464\n\
    ORD JFK 740\nDFW LAX 1235\nMIA DFW 1121\nPVD ORD 849\n";

#[track_caller]
fn read(text: &str) -> Network {
    text.parse().unwrap_or_else(|error| panic!("{error}: {text:?}"))
}

fn tree(network: &Network, options: &SolveOptions) -> Option<Tree> {
    network::solve(network, options, &Budget::default()).unwrap().tree
}

#[track_caller]
fn cheapest(text: &str) -> Tree {
    tree(&read(text), &SolveOptions::default()).unwrap()
}

fn edges(tree: &Tree) -> Vec<String> {
    tree.edges().map(|edge| edge.to_string()).collect()
}

fn pair(a: impl ToString, b: impl ToString) -> (String, String) {
    (a.to_string(), b.to_string())
}
