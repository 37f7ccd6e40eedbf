//! The verbs of networks.

use std::num::NonZeroU64;
use std::sync::Arc;

use super::views::{Checked, Edges, Explained, Pair, Solution, Solved, Step, Summary, Worked};
use super::{MethodSpec, PuzzleSpec};
use crate::base::budget::Meter;
use crate::base::named::named;
use crate::base::words::counted;
use crate::midend::options::{Decoding, FileName, Json};
use crate::midend::verb::require_answer;
use crate::midend::views::Marking;
use crate::midend::{Context, Error, Verb};
use crate::network::{self, BestTrees, Cost, Puzzle, Reason, Report, Tree};
use crate::{InputError, Status, choices, options};

const USUAL_LIMIT: usize = 100;

/// The most routes that a list of trees may have in all.
const MOST_LISTED_ROUTES: u64 = 10_000_000;

/// Parsed as JSON, an answer takes about this many times its size.
const MEMORY_A_BYTE: usize = 16;

options! {
    pub struct Solve {
        /// How to write the tree: as routes, as each place's neighbours, for a spreadsheet, or for
        /// Graphviz [default: table]
        notation: Option<Notation>,
        /// List and count all the trees that are as good
        all: bool,
        /// Count the trees that are as good, and list none
        count: bool,
        /// List at most this many of them
        limit: Option<NonZeroU64>,
    }
    only one of ["all", "count", "notation"];
    only one of ["limit", "count", "notation"];

    pub struct Check {
        /// The routes of the tree, as pairs of places; with a method, in its order
        answer: Option<Json>,
        /// Read the answer from a file
        tree: Option<FileName>,
        ..method: MethodSpec,
        ..decoding: Decoding,
    }
    only one of ["answer", "tree"];

    pub struct Explain {
        /// Explain only this route
        route: Option<(String, String)>,
        /// Explain at most this many of the routes that are left out, the best first [default: 100]
        limit: Option<usize>,
        /// Set Prim's algorithm out on a matrix, as it is for a file that is one
        matrix: bool,
        ..method: MethodSpec,
    }
    only one of ["route", "method"];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Table,
    Neighbours,
    Csv,
    Dot,
}

named!(
    Notation,
    "a notation",
    Table = "table",
    Neighbours = "neighbours" | "neighbors",
    Csv = "csv",
    Dot = "dot"
);
choices!(Notation);

fn summarise(report: &Report, context: &mut Context) -> Summary {
    if let (Some(_), Some(message)) = (&report.tree, &report.message) {
        context.notes.warnings.push(format!("{message}; each has its own tree"));
    }
    report.into()
}

impl Verb for Solve {
    type Spec = PuzzleSpec;
    type Outcome = Solved;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Solved, Error> {
        if self.count || self.all || self.limit.is_some() {
            return self.run_on_ties(puzzle, context);
        }
        let report = network::solve(puzzle.network(), puzzle.options(), context.budget)?;
        let neighbours = |tree: &Tree| {
            let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect();
            tree.neighbours().map(|(place, others)| (place.to_owned(), owned(others))).collect()
        };
        Ok(Solved {
            summary: summarise(&report, context),
            neighbours: report
                .tree
                .as_ref()
                .filter(|_| self.notation == Some(Notation::Neighbours))
                .map(neighbours),
            edges: report.tree.map(Edges),
            count: None,
            solutions: None,
        })
    }
}

impl Solve {
    fn run_on_ties(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Solved, Error> {
        let mut best = network::best_trees(puzzle, context.budget);
        let mut solutions = Vec::new();
        if !self.count {
            let meter = Meter::new(context.budget);
            let listed = best.iter().take(self.trees_to_list(&best)?).try_for_each(|tree| {
                meter.check()?;
                meter.claim(size_of::<Solution>() + 16 * tree.nodes())?;
                solutions.push(Solution { edges: Edges(tree) });
                Ok(())
            });
            best.report.status = listed.map_or_else(Status::Incomplete, |()| best.report.status);
        }
        Ok(Solved {
            summary: summarise(&best.report, context),
            count: best.count,
            solutions: (!self.count).then_some(solutions),
            edges: best.report.tree.filter(|_| !self.count).map(Edges),
            neighbours: None,
        })
    }

    fn trees_to_list(&self, best: &BestTrees) -> Result<usize, InputError> {
        let (Some(count), Some(tree)) = (&best.count, &best.report.tree) else { return Ok(0) };
        let most = (MOST_LISTED_ROUTES / tree.nodes() as u64).max(1);
        let wanted = count.to_u64().into_iter().chain(self.limit.map(u64::from)).min();
        wanted.filter(|&wanted| wanted <= most).map(|wanted| wanted as usize).ok_or_else(|| {
            let most = counted(most, "tree");
            let message =
                format!("too many trees are as good, and a list holds {most} of this size");
            InputError::new(message).give_as("count", true).give("limit")
        })
    }
}

impl Verb for Check {
    type Spec = PuzzleSpec;
    type Outcome = Checked;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Checked, Error> {
        let puzzle = self.method.apply(puzzle)?;
        let most_bytes = context.memory() / MEMORY_A_BYTE;
        let answer = match &self.tree {
            Some(FileName(name)) => &context.read(name, &self.decoding.options(), most_bytes)?.text,
            None => &require_answer(&self.answer)?.0,
        };
        let verdict = network::check(puzzle.network(), answer, puzzle.options(), context.budget)?;
        let pair = |(from, to)| Pair { from, to };
        Ok(Checked {
            total: verdict.total.as_ref().map(Cost::to_string),
            step: verdict.step,
            slip: verdict.slip,
            remove: verdict.remove.map(pair),
            add: verdict.add.map(pair),
            marking: Marking::new(
                verdict.status,
                verdict.reason.map(Reason::name),
                verdict.message,
            ),
        })
    }
}

impl Verb for Explain {
    type Spec = PuzzleSpec;
    type Outcome = Explained;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Explained, Error> {
        let puzzle = self.method.apply(puzzle)?;
        let limit = self.limit.unwrap_or(USUAL_LIMIT);
        let worked = self.work(&puzzle, limit, context)?;
        let explanation = network::explain(puzzle.network(), puzzle.options(), context.budget)?;
        let (edges, rejected, unlisted) = match &self.route {
            Some((from, to)) => {
                let (chosen, rejected) = explanation.route(from, to)?;
                (
                    chosen.into_iter().map(Into::into).collect(),
                    rejected.into_iter().map(Into::into).collect(),
                    0,
                )
            }
            None => (
                explanation.chosen().map(Into::into).collect(),
                explanation.rejected().take(limit).map(Into::into).collect(),
                explanation.rejected().len().saturating_sub(limit),
            ),
        };
        let unique = explanation.is_unique();
        Ok(Explained {
            summary: summarise(&explanation.report, context),
            unique,
            edges: unique.map(|_| edges),
            rejected: unique.map(|_| rejected),
            unlisted: unique.map(|_| unlisted),
            worked,
        })
    }
}

impl Explain {
    /// The working, if one is asked for and there is a tree. Only the first `limit` rejections name
    /// their cycles, each of which may be as long as the tree.
    fn work(
        &self,
        puzzle: &Puzzle,
        limit: usize,
        context: &Context,
    ) -> Result<Option<Worked>, Error> {
        if puzzle.options().method.is_none() && !self.matrix || self.route.is_some() {
            return Ok(None);
        }
        let working = network::working(puzzle, context.budget)?;
        let matrix =
            (self.matrix || working.suits_matrix()).then(|| working.matrix()).transpose()?;
        if !working.status.is_solved()? {
            return Ok(None);
        }
        let mut rejections = 0;
        let step = |step: network::Step| {
            rejections += usize::from(!step.is_accepted());
            Step::new(&step, rejections <= limit)
        };
        Ok(Some(Worked {
            working: working.steps().map(step).collect(),
            text: working.to_string(),
            matrix: matrix.map(|matrix| matrix.to_string()),
            source: Arc::new(working),
        }))
    }
}
