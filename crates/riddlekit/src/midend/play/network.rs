//! A network in play. A move names routes, such as `A-B`, to pick them or to take them out again.

use super::views::{self, Place, Route, Scene, Verdict};
use super::{Progress, Standing, refusal};
use crate::midend::Error;
use crate::midend::network::views::Edge as EdgeView;
use crate::network::{self, Edge, Puzzle, Reason};
use crate::{Budget, InputError, Limit};

const HOLDS: &str = "a puzzle's terms name its own places and routes";

type Pair = (String, String);

#[derive(Clone)]
pub struct Map {
    puzzle: Puzzle,
    /// Each with its places in the order of [`Puzzle::choices`].
    picked: Vec<Pair>,
}

/// Routes as JSON, in which no name can be misread.
fn written<Name: serde::Serialize>(routes: &[(Name, Name)]) -> String {
    serde_json::to_string(routes).expect("a list has no keys")
}

impl Map {
    pub fn new(puzzle: &Puzzle) -> Result<Self, InputError> {
        if puzzle.spots().is_none() || puzzle.choices().is_none() {
            let places = crate::words::grouped(puzzle.network().places().len());
            let message =
                format!("a network of {places} places is too large to play: 26 is the most");
            return Err(InputError::new(message));
        }
        // A game is won by the tree, in whatever order its routes were picked.
        Ok(Self { puzzle: puzzle.without_method(), picked: Vec::new() })
    }

    fn toggle(&mut self, route: Pair) {
        match self.picked.iter().position(|picked| *picked == route) {
            Some(index) => drop(self.picked.remove(index)),
            None => self.picked.push(route),
        }
    }

    fn check(&self, answer: &str, budget: &Budget) -> network::Verdict {
        network::check(self.puzzle.network(), answer, self.puzzle.options(), budget).expect(HOLDS)
    }

    fn best(&self, budget: &Budget) -> Result<Option<network::Tree>, Limit> {
        let report =
            network::solve(self.puzzle.network(), self.puzzle.options(), budget).expect(HOLDS);
        report.status.is_solved().map(|is_solved| report.tree.filter(|_| is_solved))
    }

    fn is_won(&self, budget: &Budget) -> Result<bool, Limit> {
        Ok(self.verdict(budget)?.is_some_and(|verdict| verdict.correct))
    }
}

impl Standing for Map {
    fn after(&self, line: &str, budget: &Budget) -> Result<Progress, Error> {
        let routes = match network::check::follow(&self.puzzle, line) {
            Ok(routes) => routes,
            Err(fault) => {
                // It may be "no solution".
                let whole = self.check(line, budget);
                let is_right = whole.status.is_solved()? && self.best(budget)?.is_none();
                return if is_right {
                    Ok(Progress::Answered(whole.message))
                } else {
                    Err(refusal(fault))
                };
            }
        };
        // A whole tree stands for itself, whatever was picked before.
        let afresh = Self { puzzle: self.puzzle.clone(), picked: routes.clone() };
        if routes.len() > 1 && afresh.is_won(budget)? {
            return Progress::to(afresh);
        }
        let mut next = self.clone();
        routes.into_iter().for_each(|route| next.toggle(route));
        Progress::to(next)
    }

    fn verdict(&self, budget: &Budget) -> Result<Option<Verdict>, Limit> {
        let (marked, options) = (self.check(&written(&self.picked), budget), self.puzzle.options());
        let is_correct = marked.status.is_solved()?;
        if marked.reason == Some(Reason::Cycle) {
            return Ok(Some(Verdict::wrong(marked.message)));
        }
        let Some(best) = self.best(budget)? else { return Ok(None) };
        if self.picked.len() < best.edges().len() {
            return Ok(None);
        }
        let better = if options.max { "more expensive" } else { "cheaper" };
        Ok(Some(match options.clusters {
            None if is_correct => Verdict::right(marked.message),
            Some(groups) if is_correct => {
                let total = best.total().rounded();
                Verdict::right(format!(
                    "no way to make {groups} groups is {better} than this, at {total}"
                ))
            }
            _ if self.picked.len() > best.edges().len() => {
                Verdict::wrong("it leaves too few groups")
            }
            _ if marked.reason == Some(Reason::MissingRoute) => Verdict::wrong(marked.message),
            // The checker's own words would name the swap, which is what the hints are for.
            _ => Verdict::wrong(format!("it has enough routes, but a {better} way exists")),
        }))
    }

    fn scene(&self) -> Scene {
        let spots = self.puzzle.spots().unwrap_or_default();
        let places = self.puzzle.network().places().zip(spots);
        let route = |edge: Edge| Route {
            picked: self
                .picked
                .iter()
                .any(|(from, to)| (from.as_str(), to.as_str()) == (edge.from, edge.to)),
            toggle: written(&[(edge.from, edge.to)]),
            edge: EdgeView { cost: edge.cost.rounded(), ..edge.into() },
        };
        let total = self.check(&written(&self.picked), &Budget::default()).total;
        Scene::Network(views::Map {
            places: places.map(|(name, &[x, y])| Place { name: name.to_owned(), x, y }).collect(),
            routes: self.puzzle.choices().unwrap_or_default().into_iter().map(route).collect(),
            total: total.map_or("0".to_owned(), |total| self.puzzle.network().amount(&total)),
        })
    }

    fn hints(&self, _: &Budget) -> Result<Vec<String>, Limit> {
        let advice = self.puzzle.advice(&self.picked);
        Ok(advice
            .map_or_else(|| vec!["No tree meets these terms.".to_owned()], |advice| advice.hints))
    }

    fn way(&self, budget: &Budget) -> Result<Option<Vec<String>>, Limit> {
        let (mut map, mut moves) = (self.clone(), Vec::new());
        while let Some(advice) = self.puzzle.advice(&map.picked) {
            moves.push(written(std::slice::from_ref(&advice.route)));
            map.toggle(advice.route);
        }
        Ok(map.is_won(budget)?.then_some(moves))
    }

    fn solution(&self, _: usize, budget: &Budget) -> Result<Option<String>, Limit> {
        Ok(self.best(budget)?.map(|tree| format!("{tree}\nTotal {}", tree.total().rounded())))
    }

    fn rules(&self) -> String {
        self.puzzle.describe()
    }
}
