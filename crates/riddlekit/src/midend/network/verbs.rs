//! The verbs of networks.

use super::PuzzleSpec;
use super::views::{Checked, Edges, Explained, Pair, Solved, Summary};
use crate::base::named::named;
use crate::midend::options::{Decoding, FileName, Json};
use crate::midend::verb::require_answer;
use crate::midend::views::Marking;
use crate::midend::{Context, Error, Verb};
use crate::network::{self, Cost, Puzzle, Reason, Report, Tree};
use crate::{choices, options};

const USUAL_LIMIT: usize = 100;

/// Parsed as JSON, an answer takes about this many times its size.
const MEMORY_A_BYTE: usize = 16;

options! {
    pub struct Solve {
        /// How to write the tree: as routes, as each place's neighbours, for a spreadsheet, or for
        /// Graphviz [default: table]
        notation: Option<Notation>,
    }

    pub struct Check {
        /// The routes of the tree, as pairs of places
        answer: Option<Json>,
        /// Read the answer from a file
        tree: Option<FileName>,
        ..decoding: Decoding,
    }
    only one of ["answer", "tree"];

    pub struct Explain {
        /// Explain only this route
        route: Option<(String, String)>,
        /// Explain at most this many of the routes that are left out, the best first [default: 100]
        limit: Option<usize>,
    }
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
        })
    }
}

impl Verb for Check {
    type Spec = PuzzleSpec;
    type Outcome = Checked;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Checked, Error> {
        let most_bytes = context.memory() / MEMORY_A_BYTE;
        let answer = match &self.tree {
            Some(FileName(name)) => &context.read(name, &self.decoding.options(), most_bytes)?.text,
            None => &require_answer(&self.answer)?.0,
        };
        let verdict = network::check(puzzle.network(), answer, puzzle.options(), context.budget)?;
        let pair = |(from, to)| Pair { from, to };
        Ok(Checked {
            total: verdict.total.as_ref().map(Cost::to_string),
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
        let explanation = network::explain(puzzle.network(), puzzle.options(), context.budget)?;
        let limit = self.limit.unwrap_or(USUAL_LIMIT);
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
        })
    }
}
