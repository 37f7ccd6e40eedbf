//! The searches that finish, and so can prove that there is no solution.

use std::sync::PoisonError;

use rustc_hash::FxHashSet;

use super::backward::{Goal, Search};
use super::classes::{Classes, Keep};
use super::domain::Domain;
use super::ease::{self, Ease};
use super::form::Form;
use super::graph::{Graph, Sightings};
use super::hand::Hand;
use super::tables::Tables;
use super::value::{Halt, Value, Word, promoting};
use super::{count, ideas, nearest};
use crate::base::budget::Meter;
use crate::numbers::expression::{Tree, leaning};
use crate::numbers::solve::slowness;
use crate::numbers::{Distinct, Expression, Puzzle, Rules};
use crate::{Budget, Count, Limit, Number};

/// How many checks of the budget may go into writing out what a stopped search had seen.
const GRACE: u64 = 200_000;

/// A search that may stop at its first hit costs about this share of a whole one.
const EARLY_EXIT: f64 = 0.002;

/// Calls a generic method on machine words, and again on big numbers if those overflow.
macro_rules! exactly {
    ($job:ident . $method:ident ($($argument:expr),*)) => {
        promoting(|| $job.$method::<Word>($($argument),*), || $job.$method::<Number>($($argument),*))
    };
}

/// The solutions that a search found.
pub struct Listing {
    pub solutions: Vec<Expression>,
    /// How many there are in all, or the limit that stopped the search.
    pub count: Result<Count, Limit>,
}

/// Every distinct solution, simplest first; with `count_only`, just how many there are.
pub fn every(puzzle: &Puzzle, distinct: Distinct, count_only: bool, budget: &Budget) -> Listing {
    let job = match Job::new(puzzle.numbers(), puzzle.rules(), budget) {
        Ok(job) => job,
        Err(limit) => return Listing { solutions: Vec::new(), count: Err(limit) },
    };
    exactly!(job.every(puzzle.target(), distinct, count_only))
        .unwrap_or_else(|limit| Listing { solutions: Vec::new(), count: Err(limit) })
}

/// The solution that [`every`] would list first.
pub fn simplest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    let job = Job::new(puzzle.numbers(), puzzle.rules(), budget)?;
    exactly!(job.simplest(puzzle.target()))
}

/// The first solution met among those with the fewest numbers.
pub fn any(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    let job = Job::new(puzzle.numbers(), puzzle.rules(), budget)?;
    exactly!(job.any(puzzle.target()))
}

/// How readily the solutions come to mind, and the easiest of them.
pub fn ease(puzzle: &Puzzle, budget: &Budget) -> Result<Option<(Ease, Expression)>, Limit> {
    let job = Job::new(puzzle.numbers(), puzzle.rules(), budget)?;
    let with_easiest = |ease: Ease| {
        let easiest = job.expression(ease.easiest.clone()).tidied(job.rules);
        (ease, easiest)
    };
    Ok(exactly!(job.ease(puzzle.target()))?.map(with_easiest))
}

/// The value nearest to the target, and the lower one on a tie.
pub fn nearest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Number>, Limit> {
    let job = Job::new(puzzle.numbers(), puzzle.rules(), budget)?;
    exactly!(job.nearest(puzzle.target()))
}

/// For each of some targets, in rising order, whether a hand can make it.
pub fn reachable(
    numbers: &[Number],
    targets: &[Number],
    rules: Rules,
    budget: &Budget,
) -> Result<Vec<bool>, Limit> {
    let job = Job::new(numbers, rules, budget)?;
    exactly!(job.reachable(targets))
}

struct Job<'a> {
    hand: Hand,
    rules: Rules,
    budget: &'a Budget,
}

impl<'a> Job<'a> {
    fn new(numbers: &[Number], rules: Rules, budget: &'a Budget) -> Result<Self, Limit> {
        Ok(Self { hand: Hand::new(numbers)?, rules, budget })
    }

    fn narrowed(&self, target: &Number) -> Domain {
        Domain::narrowed(self.rules, &self.hand.numbers, target)
    }

    fn search<'s, V: Value>(
        &'s self,
        domain: Domain,
        searches: f64,
        meter: &'s Meter,
    ) -> Result<Search<'s, V>, Halt> {
        let mut tables = Tables::new(&self.hand, domain, meter)?;
        tables.deepen(searches)?;
        Ok(Search::new(tables))
    }

    fn expression(&self, tree: Tree) -> Expression {
        Expression { tree, numbers: self.hand.numbers.clone() }
    }

    fn any<V: Value>(&self, target: &Number) -> Result<Option<Expression>, Halt> {
        let (meter, value) = (Meter::new(self.budget), V::from_number(target)?);
        let search = self.search(self.narrowed(target), 1.0, &meter)?;
        for part in self.hand.usable(self.rules.usage) {
            if let Some(tree) = search.find(&Goal { part, value: value.clone() }, &meter)? {
                return Ok(Some(self.expression(tree).tidied(self.rules)));
            }
        }
        Ok(None)
    }

    fn reachable<V: Value>(&self, targets: &[Number]) -> Result<Vec<bool>, Halt> {
        let Some(least) = targets.first() else { return Ok(Vec::new()) };
        let meter = Meter::new(self.budget);
        let mut search =
            self.search(self.narrowed(least), EARLY_EXIT * targets.len() as f64, &meter)?;
        let (mut reached, mut misses) = (Vec::new(), 0usize);
        for target in targets {
            let (value, mut found) = (V::from_number(target)?, false);
            for part in self.hand.usable(self.rules.usage) {
                found = found || search.reaches(&Goal { part, value: value.clone() }, &meter)?;
            }
            reached.push(found);
            misses += usize::from(!found);
            // A miss is a whole search. The more there are, the more larger tables will save.
            if !found && misses.is_power_of_two() {
                search
                    .tables
                    .deepen(((targets.len() - reached.len()) * misses / reached.len()) as f64)?;
            }
        }
        Ok(reached)
    }

    fn nearest<V: Value>(&self, target: &Number) -> Result<Option<Number>, Halt> {
        let (meter, value) = (Meter::new(self.budget), V::from_number(target)?);
        // Searching a window is dearer than a look-up, so larger tables pay sooner.
        let search = self.search(self.narrowed(target), 2.0, &meter)?;
        Ok(nearest::nearest(&search.tables, &value, self.rules.usage)?.map(|v| v.to_number()))
    }

    fn simplest<V: Value>(&self, target: &Number) -> Result<Option<Expression>, Halt> {
        let (meter, value) = (Meter::new(self.budget), V::from_number(target)?);
        let search = self.search(self.narrowed(target), 1.0, &meter)?;
        let graph = Graph::new(&search, &value, self.rules.usage, None)?;
        let classes = Classes::new(&search.tables, &graph, Keep::Simplest)?;
        Ok(classes.solutions().first().map(|&pick| self.expression(classes.tree(pick))))
    }

    fn ease<V: Value>(&self, target: &Number) -> Result<Option<Ease>, Halt> {
        let (meter, value) = (Meter::new(self.budget), V::from_number(target)?);
        let search = self.search(self.narrowed(target), 1.0, &meter)?;
        ease::of(&search.tables, &Graph::new(&search, &value, self.rules.usage, None)?)
    }

    fn every<V: Value>(
        &self,
        target: &Number,
        distinct: Distinct,
        count_only: bool,
    ) -> Result<Listing, Halt> {
        let (meter, value) = (Meter::new(self.budget), V::from_number(target)?);
        let domain = match distinct {
            Distinct::Tree | Distinct::Text => Domain::full(self.rules),
            Distinct::Formula | Distinct::Idea => self.narrowed(target),
        };
        let search = self.search(domain, 1.0, &meter)?;
        let sightings = Sightings::default();
        let watch = (search.tables.is_heavy() && !count_only).then_some(&sightings);
        let listing = Graph::new(&search, &value, self.rules.usage, watch)
            .and_then(|graph| self.list(&search.tables, &graph, distinct, count_only));
        match listing {
            Err(Halt::Limit(limit)) => {
                let solutions = self.salvage(&search, sightings, distinct);
                Ok(Listing { solutions, count: Err(limit) })
            }
            listing => listing,
        }
    }

    fn list<V: Value>(
        &self,
        tables: &Tables<V>,
        graph: &Graph<V>,
        distinct: Distinct,
        count_only: bool,
    ) -> Result<Listing, Halt> {
        // A text is read from the left. That is a valid tree whenever another with the same text
        // is, unless a dealt number is itself outside the rules for steps.
        let leans = self.hand.numbers.iter().all(|number| self.rules.steps.allows(number));
        let keep = match distinct {
            Distinct::Text if leans => Keep::Leaning,
            Distinct::Tree | Distinct::Text => Keep::Every,
            Distinct::Formula | Distinct::Idea => Keep::Formulas,
        };
        let meter = tables.meter;
        if count_only && (distinct == Distinct::Tree || keep == Keep::Leaning) {
            let count = Count(count::trees(graph, keep == Keep::Leaning, meter)?);
            return Ok(Listing { solutions: Vec::new(), count: Ok(count) });
        }
        let classes = Classes::new(tables, graph, keep)?;
        let mut picks = classes.solutions();
        if distinct == Distinct::Idea {
            let forms: Vec<_> = picks.iter().map(|&pick| classes.form(pick)).collect();
            let is_short = |index: usize| classes.size(picks[index]) < self.hand.len();
            let leaf = |index: usize| Ok(tables.leaves[index].clone());
            let firsts = ideas::first_of_each(&forms, is_short, leaf, false, meter)?;
            retain_marked(&mut picks, firsts);
        } else if distinct == Distinct::Text && !leans {
            meter.claim(picks.len() * 2 * size_of::<Tree>())?;
            let mut texts = FxHashSet::default();
            picks.retain(|&pick| {
                meter.check().is_ok() && texts.insert(leaning(&classes.tree(pick)))
            });
            meter.check()?;
        }
        let count = Ok((picks.len() as u64).into());
        if count_only {
            return Ok(Listing { solutions: Vec::new(), count });
        }
        meter.claim(picks.len() * (size_of::<Expression>() + 4 * self.hand.len()))?;
        let trees = meter.map("writing solutions", picks.len() > 5000, &picks, |&pick| {
            meter.check().map(|()| classes.tree(pick))
        })?;
        Ok(Listing {
            solutions: trees.into_iter().map(|tree| self.expression(tree)).collect(),
            count,
        })
    }

    /// Solutions from the last steps that a stopped search had seen, no two of them plainly alike.
    fn salvage<V: Value>(
        &self,
        search: &Search<V>,
        sightings: Sightings<V>,
        distinct: Distinct,
    ) -> Vec<Expression> {
        let checks = GRACE / slowness(&search.tables.hand.numbers);
        let grace = self.budget.grace(checks);
        let ways = sightings.into_inner().unwrap_or_else(PoisonError::into_inner);
        let meter = Meter::new(&grace);
        let trees = ways.iter().map_while(|way| search.tree_through(way, &meter).ok());
        let mut found: Vec<_> =
            trees.map(|tree| self.expression(tree).tidied(self.rules)).collect();
        let mut seen = FxHashSet::default();
        found.retain(|solution| seen.insert(Form::<u8>::of_tree(&solution.tree)));
        found.sort_by_key(|solution| solution.tree.len());
        if distinct == Distinct::Idea {
            let forms: Vec<Form> =
                found.iter().map(|solution| Form::of_tree(&solution.tree)).collect();
            let (forms, grace): (Vec<_>, _) = (forms.iter().collect(), self.budget.grace(checks));
            let leaf = |index: usize| Ok(search.tables.leaves[index].clone());
            match ideas::first_of_each(&forms, |_| true, leaf, false, &Meter::new(&grace)) {
                Ok(firsts) => retain_marked(&mut found, firsts),
                Err(_) => found.truncate(1),
            }
        }
        found
    }
}

fn retain_marked<T>(items: &mut Vec<T>, marks: Vec<bool>) {
    let mut marks = marks.into_iter();
    items.retain(|_| marks.next() == Some(true));
}
