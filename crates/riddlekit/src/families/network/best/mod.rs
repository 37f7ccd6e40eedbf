//! Counting and listing all the best trees.
//!
//! All best trees have the same costs, and after the routes of each cost they connect the same places.
//! So each cost is a choice of its own, a [`Tie`], and a best tree is one way to settle each.

mod determinant;
mod forests;
mod reduction;
mod ties;

use std::sync::Arc;

use dashu_int::UBig;

use self::determinant::Primes;
use self::forests::Forests;
use self::ties::Tie;
use super::graph::Route;
use super::{Puzzle, Report, Tree, solve};
use crate::base::budget::Meter;
use crate::{Budget, Count, Limit, Status};

/// All the best trees of a network.
pub struct BestTrees {
    /// What [`solve`](super::solve()) found. Its status is also that of the count.
    pub report: Report,
    /// How many there are, unless a limit was met.
    pub count: Option<Count>,
    puzzle: Puzzle,
    /// The routes that are in all of them.
    common: Vec<Route>,
    ties: Vec<Tie>,
}

/// Counts the best trees exactly, by the matrix-tree theorem. Parallel routes count as one. Distances
/// between points tie if they differ only by rounding, as they do for [`check`](super::check()).
///
/// ```
/// use riddlekit::Budget;
/// use riddlekit::network::{self, Puzzle};
///
/// let best = network::best_trees(&Puzzle::from_id("network:AB1,AC2,BC2")?, &Budget::default());
/// assert_eq!(best.count, Some(2.into()));
/// assert_eq!(best.iter().map(|tree| tree.to_string()).collect::<Vec<_>>(), ["A-B, A-C", "A-B, B-C"]);
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn best_trees(puzzle: &Puzzle, budget: &Budget) -> BestTrees {
    let report = solve(puzzle.network(), puzzle.options(), budget).expect("its terms were read");
    let count = (report.status == Status::Impossible).then(Count::default);
    let mut best =
        BestTrees { report, count, puzzle: puzzle.clone(), common: Vec::new(), ties: Vec::new() };
    if let Some(tree) = &best.report.tree {
        let meter = Meter::new(budget);
        let counted = ties::find(puzzle, tree, &meter)
            .and_then(|(common, ties)| Ok((ways(&ties, &meter)?, common, ties)));
        match counted {
            Ok((count, common, ties)) => {
                best = BestTrees { count: Some(Count(count)), common, ties, ..best }
            }
            Err(limit) => best.report.status = Status::Incomplete(limit),
        }
    }
    best
}

fn ways(ties: &[Tie], meter: &Meter) -> Result<UBig, Limit> {
    let mut primes = Primes::default();
    let mut factors = Vec::new();
    for tie in ties {
        meter.check()?;
        factors.push(if tie.wanted == tie.most {
            reduction::spanning_forests(tie.nodes, &tie.links, &mut primes, meter)?
        } else if tie.links.len() == tie.most {
            binomial(tie.most, tie.wanted)
        } else {
            Forests::new(tie).count(meter)?.into()
        });
    }
    Ok(product(&factors))
}

fn binomial(all: usize, chosen: usize) -> UBig {
    (0..chosen.min(all - chosen)).fold(UBig::ONE, |ways, done| ways * (all - done) / (done + 1))
}

/// Multiplies by halves, so that many small factors do not each pass over a long product.
fn product(factors: &[UBig]) -> UBig {
    match factors {
        [] => UBig::ONE,
        [factor] => factor.clone(),
        _ => {
            let (first, second) = factors.split_at(factors.len() / 2);
            product(first) * product(second)
        }
    }
}

impl BestTrees {
    /// The trees, one at a time. There are none unless they were counted.
    pub fn iter(&self) -> impl Iterator<Item = Tree> {
        let mut choices: Vec<Forests> = self.ties.iter().map(Forests::new).collect();
        let mut has_next = self.report.status == Status::Solved;
        std::iter::from_fn(move || {
            let tree = has_next.then(|| self.tree(&choices))?;
            // The ties turn as the wheels of a counter do.
            has_next = choices.iter_mut().rev().any(Forests::advance);
            Some(tree)
        })
    }

    fn tree(&self, choices: &[Forests]) -> Tree {
        let chosen = choices.iter().flat_map(Forests::routes);
        let mut routes: Vec<Route> = self.common.iter().copied().chain(chosen).collect();
        routes.sort_by_key(|route| self.puzzle.terms().ranked(route));
        Tree { graph: Arc::clone(&self.puzzle.network().0), routes }
    }
}
