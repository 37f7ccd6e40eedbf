//! Networks on a sheet, in a textbook's terms: vertices, edges and weights.

mod caption;
mod figure;
mod form;
mod map;
mod matrix;
mod plan;
mod read;
mod words;

use riddlekit::Budget;
use riddlekit::network::{self, GenerateOptions, Method, Puzzle, Working};

use self::caption::{Caption, Captioned};
use self::figure::Drawing;
pub use self::form::NetworkForm;
use self::map::Map;
use self::matrix::Table;
pub use self::read::read;
pub use self::words::title;
use crate::deal::Order;
use crate::entry::{self, Blocks, Entry, Figure};
use crate::layout::Paragraph;
use crate::{Error, Request};

/// Places move this much further apart, in turn, until every cost has a spot of its own.
const SPREADS: [f32; 5] = [1.0, 1.25, 1.5, 2.0, 2.5];

pub fn deal(
    options: &GenerateOptions,
    request: &Request,
    order: Order,
    budget: &Budget,
) -> Result<Vec<Entry>, Error> {
    let mut options = *options;
    options.grade = order.grade;
    options.selection.sample = Some(order.count as u64);
    options.selection.seed = order.seed;
    let mut exercises = network::generate(&options)?;
    let entries = (1..).zip(exercises.iter(budget)).map(|(found, exercise)| {
        let puzzle = exercise?.puzzle;
        (order.on_found)(found);
        if puzzle.network().routes().len() < puzzle.network().places().count() {
            let message = "with so few routes a network is a tree already, and leaves nothing to choose: ask for more";
            return Err(riddlekit::InputError::new(message).about("places").about("routes").into());
        }
        // The spots are wider than they are tall, and a panel is the other way round.
        let spots = puzzle.spots().unwrap_or_default();
        let map = |spread: f32| {
            let turned = spots.iter().map(|&[x, y]| [y as f32 * spread, x as f32 * spread]);
            Map::new(puzzle.network(), &turned.collect::<Vec<_>>())
        };
        let map = match request.network_form {
            Some(NetworkForm::Matrix) => None,
            _ => Some(SPREADS.into_iter().find_map(map).ok_or_else(too_crowded)?),
        };
        entry(&puzzle, map, request, budget)
    });
    entries.collect()
}

fn too_crowded() -> Error {
    let message = "the routes are too many to draw so that each cost can be read";
    riddlekit::InputError::new(message).give_as("form", "matrix").into()
}

/// A network with no map is set as a matrix.
fn entry(
    network: &Puzzle,
    map: Option<Map>,
    request: &Request,
    budget: &Budget,
) -> Result<Entry, Error> {
    let is_matrix = map.is_none();
    let puzzle = by_method(network, request.method, request.start.clone())?;
    // A key that may use either method uses the one that suits the form.
    let usual = if is_matrix { Method::Prim } else { Method::Kruskal };
    let shown = by_method(network, request.method.or(Some(usual)), request.start.clone())?;
    let working = network::working(&shown, budget)?;
    working.status.is_solved()?;
    let verdict = network::check(puzzle.network(), &as_json(&working), shown.options(), budget)?;
    Error::unless_accepted(verdict.status, &verdict.message)?;
    let best = network::best_trees(&puzzle, budget);
    best.report.status.is_solved()?;
    let grading = network::grade(&puzzle, budget);
    grading.status.is_solved()?;

    let steps = words::steps(&working, is_matrix)?;
    let [question, key]: [Box<dyn Figure>; 2] = match map {
        Some(mut map) => {
            map.mark(working.tree());
            [false, true].map(|is_key| Box::new(Drawing { map: map.clone(), is_key }) as _)
        }
        None => [Box::new(Table::blank(&puzzle)?), Box::new(Table::key(&puzzle, &working)?)],
    };
    Ok(Entry {
        id: puzzle.id(),
        reveals: vec![network.id()],
        grade: grading.grade,
        score: grading.score.unwrap_or_default(),
        rules: words::rules(request.method, is_matrix),
        worked_key: None,
        example: None,
        working: entry::Working::new(move |_| Ok(paragraphs(&steps))),
        question: Box::new(Captioned { figure: question, caption: Caption::blanks(&puzzle) }),
        key: Box::new(Captioned { figure: key, caption: Caption::key(&puzzle, &working, &best) }),
    })
}

/// On a sheet, Prim always has a start, so that the key has the pupils' order.
fn by_method(
    network: &Puzzle,
    method: Option<Method>,
    start: Option<String>,
) -> Result<Puzzle, Error> {
    let first = network.network().places().next().filter(|_| method == Some(Method::Prim));
    let mut options = network.options().clone();
    options.method = method;
    options.start = start.or(first.map(str::to_owned));
    Ok(network.with_options(options)?)
}

/// JSON keeps apart names that have dashes or commas of their own.
fn as_json(working: &Working) -> String {
    let escaped = |name: &str| name.replace('\\', r"\\").replace('"', r#"\""#);
    let steps = working.steps().map(|step| {
        let [from, to] = step.ends().map(escaped);
        format!(r#"{{"from":"{from}","to":"{to}","accepted":{}}}"#, step.is_accepted())
    });
    format!("[{}]", steps.collect::<Vec<_>>().join(","))
}

fn paragraphs(steps: &[String]) -> Blocks {
    let paragraph = |(number, text): (usize, &String)| match number {
        0 => Box::new(Paragraph::new(text)) as _,
        _ => Box::new(Paragraph::step(number, 0, text)) as _,
    };
    steps.iter().enumerate().map(paragraph).collect()
}
