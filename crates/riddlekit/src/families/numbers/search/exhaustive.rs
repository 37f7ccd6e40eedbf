//! The searches that finish, and so can prove that there is no solution.

use std::ops::ControlFlow::{Break, Continue};

use super::backward::{Goal, Search};
use super::classes::{Classes, Keep};
use super::domain::Domain;
use super::ease::{self, Ease};
use super::form::PackedForm;
use super::graph::Graph;
use super::hand::Hand;
use super::listing::Lister;
use super::nearest;
use super::tables::Tables;
use super::value::{Halt, Value, Word, promoting};
use super::ways::Order;
use crate::base::budget::Meter;
use crate::numbers::expression::Tree;
use crate::numbers::solve::slowness;
use crate::numbers::{Distinct, Expression, Puzzle, Rules};
use crate::{Budget, Count, Limit, Number};

/// How many checks of the budget may go into each stage of finding some solutions after a stop.
const GRACE: u64 = 50_000;

/// The most solutions that are sought after a stop.
const MOST_SALVAGED: usize = 1000;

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
    if count_only {
        return Listing { solutions: Vec::new(), count: job.count(puzzle.target(), distinct) };
    }
    exactly!(job.list(puzzle.target(), distinct))
        .unwrap_or_else(|limit| Listing { solutions: Vec::new(), count: Err(limit) })
}

/// The solution that [`every`] would list first.
pub fn simplest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    let job = Job::new(puzzle.numbers(), puzzle.rules(), budget)?;
    let (graph, meter) =
        job.metered_graph(job.narrowed(puzzle.target()), puzzle.target(), Order::AsWritten)?;
    let classes = Classes::<PackedForm>::new(&job.hand, &graph, Keep::Simplest, &meter)?;
    Ok(classes.solutions().first().map(|&pick| job.expression(classes.tree(pick))))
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
    let (graph, meter) =
        job.metered_graph(job.narrowed(puzzle.target()), puzzle.target(), Order::AsWritten)?;
    Ok(ease::of(&job.hand, &graph, &meter)?.map(with_easiest))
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

    fn graph<V: Value>(
        &self,
        domain: Domain,
        target: &Number,
        order: Order,
        meter: &Meter,
    ) -> Result<Graph, Halt> {
        let target = V::from_number(target)?;
        Graph::new(&mut Tables::new(&self.hand, domain, meter)?, &target, self.rules.usage, order)
    }

    /// The graph of all solutions, and a meter that holds only its memory.
    fn metered_graph(
        &self,
        domain: Domain,
        target: &Number,
        order: Order,
    ) -> Result<(Graph, Meter<'a>), Limit> {
        let graph = exactly!(self.graph(domain, target, order, &Meter::new(self.budget)))?;
        let meter = Meter::new(self.budget);
        meter.claim(graph.bytes())?;
        Ok((graph, meter))
    }

    /// Enough steps to reach a tree of each distinct solution.
    fn domain_for(&self, distinct: Distinct, target: &Number) -> Domain {
        match distinct {
            Distinct::Tree | Distinct::Text => Domain::full(self.rules),
            Distinct::Formula | Distinct::Idea => self.narrowed(target),
        }
    }

    fn count(&self, target: &Number, distinct: Distinct) -> Result<Count, Limit> {
        let (graph, meter) =
            self.metered_graph(self.domain_for(distinct, target), target, Order::AsFound)?;
        Lister::new(&self.hand, self.rules, distinct).count(graph, &meter)
    }

    fn list<V: Value>(&self, target: &Number, distinct: Distinct) -> Result<Listing, Halt> {
        let (meter, value) = (Meter::new(self.budget), V::from_number(target)?);
        let lister = Lister::new(&self.hand, self.rules, distinct);
        let mut tables = Tables::new(&self.hand, self.domain_for(distinct, target), &meter)?;
        let listed = Graph::new(&mut tables, &value, self.rules.usage, Order::AsWritten)
            .and_then(|graph| Ok(lister.list(&graph, &meter)?));
        match listed {
            Ok(solutions) => Ok(Listing { count: Ok((solutions.len() as u64).into()), solutions }),
            Err(Halt::Limit(limit)) if self.hand.is_heavy() => {
                let solutions = self.salvage(&Search::new(tables), &value, &lister);
                Ok(Listing { solutions, count: Err(limit) })
            }
            Err(halt) => Err(halt),
        }
    }

    /// The solutions that a little work finds from the tables of a stopped search, no two of them
    /// plainly alike.
    fn salvage<V: Value>(
        &self,
        search: &Search<V>,
        target: &V,
        lister: &Lister,
    ) -> Vec<Expression> {
        let grace = || self.budget.grace(GRACE / slowness(&self.hand.numbers));
        let (budget, mut found) = (grace(), Vec::new());
        let meter = Meter::new(&budget);
        let mut keep = |way| match search.tree_through(&way, &meter) {
            Ok(tree) if found.len() < MOST_SALVAGED => {
                found.push(self.expression(tree).tidied(self.rules));
                Continue(())
            }
            _ => Break(()),
        };
        if let Some(value) = search.tables.domain.admit(target.clone()) {
            let _ = self.hand.usable(self.rules.usage).try_for_each(|part| {
                let goal = Goal { part, value: value.clone() };
                let scan = |&few| search.scan(&goal, few, &meter, &mut keep).unwrap_or(Break(()));
                self.hand.splits(part).iter().try_for_each(scan)
            });
        }
        lister.thin(&mut found, &Meter::new(&grace()));
        found
    }
}
