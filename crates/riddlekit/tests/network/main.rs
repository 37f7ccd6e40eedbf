//! Networks, through the public API.

mod answers;
mod best;
mod claims;
mod exporters;
mod exports;
mod formats;
mod generate;
mod given;
mod grade;
mod identity;
mod input;
mod long;
mod measures;
mod pictures;
mod properties;
mod readings;
mod working;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riddlekit::Budget;
use riddlekit::network::{self, Network, Puzzle, SolveOptions, Tree};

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

fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    move |bound| random.next_u32() as usize % bound
}

/// A route's places, counted from A, and its cost.
type Link = (usize, usize, i64);

fn letter(place: usize) -> char {
    char::from(b'A' + place as u8)
}

/// A small network with many ties, perhaps not connected, and random terms. Its links are those that
/// are allowed. Their costs are turned round for a maximum, and are far lower if they are required.
fn tied(seed: u64, most_places: usize, most_routes: usize) -> (Puzzle, usize, Vec<Link>) {
    let mut below = dice(seed);
    let (places, costs) = (2 + below(most_places - 1), 1 + below(4));
    let mut options = SolveOptions::default();
    options.max = below(4) == 0;
    let mut items: Vec<_> = (0..places).map(|place| format!("{}@", letter(place))).collect();
    let (mut links, mut pairs) = (Vec::new(), Vec::new());
    for _ in 0..3 * places {
        let (from, to, cost) = (below(places), below(places), below(costs) as i64);
        let (from, to) = (from.min(to), from.max(to));
        if from == to || pairs.contains(&(from, to)) || pairs.len() == most_routes {
            continue;
        }
        pairs.push((from, to));
        items.push(format!("{}{}{cost}", letter(from), letter(to)));
        let worse = if options.max { cost - 1 } else { cost + 1 };
        items.extend([cost, worse].map(|cost| format!("{}{}{cost}", letter(from), letter(to))));
        match below(20) {
            0 => options.forbid.push(pair(letter(from), letter(to))),
            1 if options.require.len() < 2 => {
                options.require.push(pair(letter(from), letter(to)));
                links.push((from, to, -100));
            }
            _ => links.push((from, to, if options.max { -cost } else { cost })),
        }
    }
    if below(4) == 0 {
        options.clusters = Some(1 + below(places - options.require.len()));
    }
    let puzzle = Puzzle::from_id(&format!("network:{}", items.join(","))).unwrap();
    (puzzle.with_options(options).unwrap(), places, links)
}

/// Each place's connected component under some links, as the least place in it.
fn components(places: usize, links: &[Link]) -> Vec<usize> {
    let mut least: Vec<usize> = (0..places).collect();
    for &(from, to, _) in links {
        let (kept, lost) = (least[from].min(least[to]), least[from].max(least[to]));
        least.iter_mut().filter(|own| **own == lost).for_each(|own| *own = kept);
    }
    least
}

fn component_count(places: usize, links: &[Link]) -> usize {
    components(places, links).iter().zip(0..).filter(|&(&least, place)| least == place).count()
}
