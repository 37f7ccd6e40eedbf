//! Settling targets as a class would: with + − × ÷ first, and then with each further class of
//! operations. Most targets fall on a low rung, where there are far fewer values to search.

use super::TableRow;
use super::cost::CLASSES;
use super::engine::{Engine, engine};
use super::search::Purpose;
use crate::base::budget::Meter;
use crate::numbers::search::shrink;
use crate::numbers::solve::{SMALL, quick_attempts};
use crate::numbers::{Expression, Extras, Puzzle, Rules};
use crate::{Budget, Limit, Number};

/// The steps that one rung may spend on its targets, one by one, before they go to the next rung.
/// They take about half a second.
const RUNG_WORK: u64 = 20_000_000;
const LEAST_TARGET_WORK: u64 = 300_000;

/// The steps that may go into settling all the targets at once: so many, and so many more for each.
const SWEEP_WORK: u64 = 40_000_000;
const SWEEP_WORK_A_TARGET: u64 = 100_000;

/// Fewer targets than this are quicker to settle one by one.
const LEAST_SWEPT: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Some solution will do.
    Any,
    Simplest,
    /// The simplest, but none if it is not found soon.
    Brief,
}

/// Finds an expression for each row that can have one. The targets rise, and are integers unless
/// there is only one. After a limit, the rows keep what was found.
pub fn settle(
    puzzle: &Puzzle,
    rows: &mut [TableRow],
    effort: Effort,
    budget: &Budget,
) -> Result<(), Limit> {
    let rungs = rungs(puzzle.rules());
    for (height, &rules) in rungs.iter().enumerate() {
        let mut open: Vec<&mut TableRow> =
            rows.iter_mut().filter(|row| row.expression.is_none()).collect();
        let rung = Rung {
            puzzle: puzzle.varied(puzzle.target().clone(), rules),
            is_top: height + 1 == rungs.len(),
            effort,
            budget,
        };
        if open.len() >= LEAST_SWEPT && attempted(rung.sweep(&mut open))?.is_some() {
            continue;
        }
        if height == 0 {
            rung.take_shortcuts(&mut open)?;
        }
        rung.search_each(open)?;
    }
    Ok(())
}

/// The rules with ever more of their operations. Each rung keeps the bound of the top one.
fn rungs(rules: Rules) -> Vec<Rules> {
    let mut rungs = vec![Rules { allow: Extras::default(), bound: rules.search_bound(), ..rules }];
    for class in CLASSES {
        let below = rungs[rungs.len() - 1];
        rungs.push(Rules { allow: below.allow.with(class.shared_with(rules.allow)), ..below });
    }
    rungs.dedup();
    rungs
}

/// The result of an attempt that may prove too large, or `None` if it did.
fn attempted<T>(result: Result<T, Limit>) -> Result<Option<T>, Limit> {
    match result {
        Err(Limit::Size | Limit::Memory) => Ok(None),
        result => result.map(Some),
    }
}

struct Rung<'a> {
    puzzle: Puzzle,
    is_top: bool,
    effort: Effort,
    budget: &'a Budget,
}

impl Rung<'_> {
    fn sweep(&self, open: &mut [&mut TableRow]) -> Result<(), Limit> {
        let end =
            |row: &TableRow| row.target.to_i64().expect("the targets of a table are integers");
        let span = (end(open[0]), Some(end(open[open.len() - 1])));
        let mut engine = engine(&self.puzzle, Purpose::Simplest, self.budget)?;
        engine.allow(Some(SWEEP_WORK + SWEEP_WORK_A_TARGET * open.len() as u64));
        engine.integers(span, &mut |value, expression| {
            if let Ok(place) = open.binary_search_by(|row| row.target.cmp(&value)) {
                open[place].expression = expression;
            }
        })
    }

    /// The classic games' shortcuts find a solution for a hand far too large to search.
    fn take_shortcuts(&self, open: &mut Vec<&mut TableRow>) -> Result<(), Limit> {
        let rules = self.puzzle.rules();
        if self.puzzle.numbers().len() <= SMALL || rules.in_order || rules.no_brackets {
            return Ok(());
        }
        for row in open.iter_mut() {
            let classic = self.puzzle.varied(row.target.clone(), rules.classic());
            let found =
                shrink::attempt(&classic, 0..quick_attempts(&classic), &self.budget.silent())?;
            row.expression = found.filter(|solution| solution.keeps_steps(rules));
        }
        open.retain(|row| row.expression.is_none());
        Ok(())
    }

    /// A lower rung gives up a target that takes too long. The top one comes back to it.
    fn search_each(&self, open: Vec<&mut TableRow>) -> Result<(), Limit> {
        if open.is_empty() {
            return Ok(());
        }
        let purpose = if self.effort == Effort::Any { Purpose::Values } else { Purpose::Simplest };
        let work = (RUNG_WORK / open.len() as u64).max(LEAST_TARGET_WORK);
        let (meter, mut unsettled) = (Meter::new(self.budget), Vec::new());
        let report = |done: usize, total: usize| {
            if total > 1 {
                meter.report("settling targets", done as u64, total as u64);
            }
        };
        if let Some(mut engine) = attempted(engine(&self.puzzle, purpose, self.budget))? {
            let total = open.len();
            for (done, row) in open.into_iter().enumerate() {
                report(done, total);
                match attempted(self.search_briefly(engine.as_mut(), &row.target, work))? {
                    Some(expression) => row.expression = expression,
                    None => unsettled.push(row),
                }
            }
        } else {
            unsettled = open;
        }
        if self.is_top && self.effort != Effort::Brief && !unsettled.is_empty() {
            let (engine, total) =
                (engine(&self.puzzle, Purpose::Values, self.budget)?, unsettled.len());
            for (done, row) in unsettled.into_iter().enumerate() {
                report(done, total);
                row.expression = engine.first(&row.target)?;
            }
        }
        Ok(())
    }

    fn search_briefly(
        &self,
        engine: &mut dyn Engine,
        target: &Number,
        work: u64,
    ) -> Result<Option<Expression>, Limit> {
        engine.allow(Some(work));
        let found = engine.first(target)?;
        if found.is_none() || self.effort == Effort::Any {
            return Ok(found);
        }
        engine.allow(Some(work));
        Ok(attempted(engine.simplest(target))?.unwrap_or(found))
    }
}
