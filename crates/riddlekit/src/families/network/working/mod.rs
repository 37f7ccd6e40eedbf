//! Kruskal's and Prim's algorithms as they are done by hand, one route at a time.

mod kruskal;
mod matrix;
mod prim;

use std::fmt;

pub use self::matrix::Matrix;
use super::forest::{Forest, Rooted};
use super::graph::Route;
use super::{Cost, Drawing, Puzzle, Tree, draw, solve};
use crate::base::budget::Meter;
use crate::base::named::named;
use crate::{Budget, InputError, Status};

/// What the list of routes, Prim's queue and the steps take.
const BYTES_A_ROUTE: usize = 120;

/// A longer list of all the routes would bury the working.
const MOST_SORTED: usize = 100;

const MOST_DRAWN_PLACES: usize = 100;
const MOST_DRAWN_STEPS: usize = 500;

/// An algorithm for a minimum spanning tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Go through all routes from the cheapest, and reject each that would close a cycle.
    Kruskal,
    /// Grow one tree from a start, always by the cheapest route to a new place.
    Prim,
}

named!(Method, "a method", Kruskal = "kruskal", Prim = "prim");

impl Method {
    /// Its name in a sentence, such as "Prim's algorithm".
    pub fn title(self) -> &'static str {
        match self {
            Self::Kruskal => "Kruskal's algorithm",
            Self::Prim => "Prim's algorithm",
        }
    }
}

/// What an algorithm does with one route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub route: Route,
    /// The end that is named first.
    pub from: u32,
    pub is_accepted: bool,
}

impl Turn {
    pub fn to(&self) -> u32 {
        self.route.other_end(self.from)
    }
}

/// A route that is taken or rejected. `Display` gives `AC (9)` or `reject EF (14)`, with a dash between
/// the places unless all are named by one letter.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    working: &'a Working,
    pub(super) turn: Turn,
}

impl<'a> Step<'a> {
    /// Its places. For Prim, the one that is in the tree already comes first.
    pub fn ends(&self) -> [&'a str; 2] {
        [self.turn.from, self.turn.to()].map(|place| self.working.name(place))
    }

    /// What it costs.
    pub fn cost(&self) -> Cost {
        self.working.puzzle.graph().scale.cost(self.turn.route.cost)
    }

    /// Whether it is taken.
    pub fn is_accepted(&self) -> bool {
        self.turn.is_accepted
    }

    /// For a rejection, the cycle that it would close, from one place round to the same.
    pub fn cycle(&self) -> Option<Vec<&'a str>> {
        Some(self.cycle_places()?.into_iter().map(|place| self.working.name(place)).collect())
    }

    pub(super) fn cycle_places(&self) -> Option<Vec<u32>> {
        // A path in the tree so far stays the only one between its ends as the tree grows.
        (!self.is_accepted()).then(|| self.working.rooted.cycle(&self.turn.route))?
    }

    /// The route without its cost, such as `AC` or `Hull–York`.
    pub fn name(&self) -> String {
        self.ends().join(if self.working.has_letters { "" } else { "–" })
    }

    /// What is done and why: `Reject BC (11): it would close the cycle B–A–C–B.`
    pub fn sentence(&self) -> String {
        let route = format!("{} ({})", self.name(), self.cost().rounded());
        match (self.cycle(), self.working.method) {
            (Some(cycle), _) => {
                format!("Reject {route}: it would close the cycle {}.", cycle.join("–"))
            }
            (None, Method::Kruskal) => format!("Take {route}: it closes no cycle."),
            (None, Method::Prim) => {
                format!("Take {route}: it adds {} to the tree.", self.ends()[1])
            }
        }
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decision = if self.is_accepted() { "" } else { "reject " };
        write!(f, "{decision}{} ({})", self.name(), self.cost().rounded())
    }
}

/// The steps of an algorithm, until the tree is whole. `Display` gives them as an exam's mark scheme
/// does: `AC (9), BE (11), reject EF (14), …`.
pub struct Working {
    /// How the work ended. Unless it is solved, there are no steps.
    pub status: Status,
    /// The algorithm.
    pub method: Method,
    pub(super) puzzle: Puzzle,
    pub(super) start: u32,
    turns: Vec<Turn>,
    tree: Tree,
    rooted: Rooted,
    /// Whether every place is named by one letter.
    has_letters: bool,
}

/// Follows the puzzle's [`method`](super::SolveOptions::method), or else Kruskal's algorithm. Of equal
/// routes, the one whose places' names sort first is taken, and Prim starts at the first place unless
/// it is given another. A required route is taken as soon as it can be.
///
/// ```
/// use riddlekit::Budget;
/// use riddlekit::network::{self, Puzzle};
///
/// let puzzle = Puzzle::from_id("network:AB1,AC3,BC2,CD4:method=kruskal")?;
/// let working = network::working(&puzzle, &Budget::default())?;
/// assert_eq!(working.to_string(), "AB (1), BC (2), reject AC (3), CD (4)");
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn working(puzzle: &Puzzle, budget: &Budget) -> Result<Working, InputError> {
    let mut options = puzzle.options().clone();
    let method = *options.method.get_or_insert(Method::Kruskal);
    let puzzle = puzzle.with_options(options)?;
    let (graph, terms, meter) = (puzzle.graph(), puzzle.terms(), Meter::new(budget));
    let (places, start) = (graph.names.len(), terms.start.unwrap_or(0));
    let follow = || {
        let routes = terms.choices(graph).expect("the terms of a method allow no more points");
        meter.claim(BYTES_A_ROUTE * routes.len())?;
        match method {
            Method::Kruskal => kruskal::turns(places, routes, terms, &meter),
            Method::Prim => prim::turns(places, &routes, terms, start, &meter),
        }
    };
    let (status, turns) = match solve(puzzle.network(), puzzle.options(), budget)?.status {
        Status::Solved => match follow() {
            Ok(turns) => (Status::Solved, turns),
            Err(limit) => (Status::Incomplete(limit), Vec::new()),
        },
        unsolved => (unsolved, Vec::new()),
    };
    let mut routes: Vec<_> =
        turns.iter().filter(|turn| turn.is_accepted).map(|turn| turn.route).collect();
    routes.sort_by_key(|route| terms.ranked(route));
    let is_letter = |name: &str| name.chars().count() == 1 && name.starts_with(char::is_alphabetic);
    let has_letters = graph.names.iter().all(is_letter);
    Ok(Working {
        status,
        method,
        start,
        turns,
        rooted: Forest::new(places, &routes).rooted(),
        tree: Tree { graph: puzzle.network().0.clone(), routes },
        has_letters,
        puzzle,
    })
}

impl Working {
    /// The routes in the order that they are dealt with. Only Kruskal's algorithm rejects any.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_>> {
        self.turns.iter().map(|&turn| Step { working: self, turn })
    }

    /// What the routes that are taken in the first `steps` steps cost together.
    pub fn total_after(&self, steps: usize) -> Cost {
        let taken = self.turns.iter().take(steps).filter(|turn| turn.is_accepted);
        self.puzzle.graph().scale.total(taken.map(|turn| turn.route.cost))
    }

    /// For Kruskal's algorithm, all the routes in the order that it goes through them, such as
    /// `AC (9)`. `None` for Prim's, and for more than 100 routes.
    pub fn sorted(&self) -> Option<Vec<String>> {
        let (graph, terms) = (self.puzzle.graph(), self.puzzle.terms());
        let is_short = self.puzzle.network().routes().len() <= 2 * MOST_SORTED;
        let mut routes =
            (self.method == Method::Kruskal && is_short).then(|| terms.choices(graph))??;
        routes.sort_by_key(|route| terms.priority(route));
        let named = |&route: &Route| {
            Step { working: self, turn: Turn { route, from: route.from, is_accepted: true } }
                .to_string()
        };
        (routes.len() <= MOST_SORTED).then(|| routes.iter().map(named).collect())
    }

    /// The place at which Prim's algorithm starts.
    pub fn start(&self) -> Option<&str> {
        (self.method == Method::Prim).then(|| self.name(self.start))
    }

    /// The routes that are taken.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The algorithm, with its start: "Prim's algorithm from A".
    pub fn title(&self) -> String {
        let start = self.start().map(|place| format!(" from {place}"));
        format!("{}{}", self.method.title(), start.unwrap_or_default())
    }

    /// What the algorithm does, in a sentence.
    pub fn rule(&self) -> String {
        let terms = self.puzzle.terms();
        let best = terms.superlatives().0;
        let rule = match self.method {
            Method::Kruskal => {
                format!(
                    "Take the routes in order from the {best}, and reject each that would close a cycle."
                )
            }
            Method::Prim => {
                format!("Each time, take the {best} route from the tree to a new place.")
            }
        };
        if terms.required.is_empty() { rule } else { rule + " Required routes come first." }
    }

    /// Whether a teacher would set it out on a matrix: it is Prim's, on a small network that came as one.
    pub fn suits_matrix(&self) -> bool {
        self.method == Method::Prim
            && self.puzzle.network().is_matrix()
            && self.puzzle.fits_matrix()
    }

    /// Prim's algorithm set out on the matrix of costs. The error is for Kruskal's, and for more than
    /// 26 places.
    pub fn matrix(&self) -> Result<Matrix<'_>, InputError> {
        Matrix::of(self)
    }

    /// An SVG picture with the network after each step. The error is for more than 100 places or
    /// 500 steps.
    pub fn svg(&self) -> Result<String, InputError> {
        draw::steps(self)
    }

    /// Refuses a working with too many places or steps to be drawn.
    #[doc(hidden)]
    pub fn check_drawn(places: usize, steps: usize) -> Result<(), InputError> {
        if places <= MOST_DRAWN_PLACES && steps <= MOST_DRAWN_STEPS {
            return Ok(());
        }
        let most = format!("{MOST_DRAWN_PLACES} places and {MOST_DRAWN_STEPS} steps");
        Err(InputError::new(format!("a working is drawn for at most {most}")).about("svg"))
    }

    /// A picture of the start and one after each step, which suit a box of this width and height. The
    /// error is that of [`Working::svg`].
    #[doc(hidden)]
    pub fn drawings(&self, room: [f64; 2]) -> Result<Vec<Drawing>, InputError> {
        draw::frames(self, room)
    }

    fn name(&self, place: u32) -> &str {
        self.puzzle.graph().names.get(place)
    }
}

impl fmt::Display for Working {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.steps().map(|step| step.to_string()).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Working {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.title())
    }
}
