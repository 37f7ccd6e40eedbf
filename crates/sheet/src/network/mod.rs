//! Networks on a sheet.

mod figure;
mod map;
mod plan;
mod read;

use riddlekit::Budget;
use riddlekit::network::{self, GenerateOptions, Generated, Network, Puzzle, SolveOptions, Tree};

use self::figure::Drawing;
use self::map::Map;
pub use self::read::read;
use crate::Error;
use crate::deal::Order;
use crate::entry::{Entry, Wording};
use crate::layout::Paragraph;

const RULES: &str = "Choose routes that connect every place at the least total cost, and mark \
                     them. The number on a route is its cost; its length does not matter.";

/// Places move this much further apart, in turn, until every cost has a spot of its own.
const SPREADS: [f32; 5] = [1.0, 1.25, 1.5, 2.0, 2.5];

pub fn deal(options: &GenerateOptions, order: Order, budget: &Budget) -> Result<Vec<Entry>, Error> {
    let mut options = *options;
    options.grade = order.grade;
    options.selection.sample = Some(order.count as u64);
    options.selection.seed = order.seed;
    let mut exercises = network::generate(&options)?;
    let entries = exercises.iter(budget).map(|exercise| {
        let Generated { puzzle, tree, .. } = exercise?;
        // The spots are wider than they are tall, and a panel is the other way round.
        let spots = puzzle.spots().unwrap_or_default();
        let map = |spread: f32| {
            let turned = spots.iter().map(|&[x, y]| [y as f32 * spread, x as f32 * spread]);
            Map::new(puzzle.network(), &turned.collect::<Vec<_>>())
        };
        let map = SPREADS.into_iter().find_map(map).ok_or_else(too_crowded)?;
        entry(puzzle.id(), puzzle.network(), map, &tree, budget)
    });
    entries.collect()
}

fn too_crowded() -> Error {
    Error::invalid("the routes are too many to draw so that each cost can be read")
}

fn entry(
    id: String,
    network: &Network,
    mut map: Map,
    tree: &Tree,
    budget: &Budget,
) -> Result<Entry, Error> {
    // JSON keeps apart names that have dashes or commas of their own.
    let escaped = |name: &str| name.replace('\\', r"\\").replace('"', r#"\""#);
    let pairs =
        tree.edges().map(|edge| format!(r#"["{}","{}"]"#, escaped(edge.from), escaped(edge.to)));
    let answer = format!("[{}]", pairs.collect::<Vec<_>>().join(","));
    let verdict = network::check(network, &answer, &SolveOptions::default(), budget)?;
    Error::unless_accepted(verdict.status, &verdict.message)?;
    map.mark(tree);

    let grading = network::grade(&Puzzle::new(network.clone(), SolveOptions::default())?, budget);
    grading.status.is_solved()?;
    let routes: Vec<String> = tree.edges().map(|edge| edge.to_string()).collect();
    let chosen = format!("Choose {}.", routes.join(", "));
    Ok(Entry {
        reveals: vec![id.clone()],
        id,
        grade: grading.grade,
        score: grading.score.unwrap_or_default(),
        rules: Wording::fixed(RULES),
        working: Box::new(move |_| Ok(vec![Box::new(Paragraph::new(&chosen))])),
        question: Box::new(Drawing { map: map.clone(), key: None }),
        key: Box::new(Drawing { map, key: Some((routes, tree.total().to_string())) }),
    })
}
