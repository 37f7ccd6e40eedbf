//! From the graph to the distinct solutions, or to their number.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::classes::{Classes, Keep};
use super::form::{Form, LongForm, PackedForm};
use super::graph::Graph;
use super::hand::Hand;
use super::value::{Halt, Value, Word, promoting};
use super::{count, ideas};
use crate::base::budget::Meter;
use crate::numbers::expression::{Tree, leaning};
use crate::numbers::{Distinct, Expression, Rules};
use crate::{Count, Limit, Number};

/// This many solutions are worth writing on several threads.
const HEAVY: usize = 1000;

/// Solutions that are written between checks of the budget.
const BATCH: usize = 1 << 16;

pub struct Lister<'a> {
    hand: &'a Hand,
    distinct: Distinct,
    keep: Keep,
}

impl<'a> Lister<'a> {
    pub fn new(hand: &'a Hand, rules: Rules, distinct: Distinct) -> Self {
        // A text is read from the left. That is a valid tree whenever another with the same text
        // is, unless a dealt number is itself outside the rules for steps.
        let leans = || hand.numbers.iter().all(|number| rules.steps.allows(number));
        let keep = match distinct {
            Distinct::Text if leans() => Keep::Leaning,
            Distinct::Tree | Distinct::Text => Keep::Every,
            Distinct::Formula | Distinct::Idea => Keep::Formulas,
        };
        Self { hand, distinct, keep }
    }

    /// The solutions, simplest first.
    pub fn list(&self, graph: &Graph, meter: &Meter) -> Result<Vec<Expression>, Limit> {
        match self.can_pack() {
            true => self.list_as::<PackedForm>(graph, meter),
            false => self.list_as::<LongForm>(graph, meter),
        }
    }

    /// How many solutions there are. The graph is all that the meter holds, and is freed early.
    pub fn count(&self, graph: Graph, meter: &Meter) -> Result<Count, Limit> {
        let count = match (self.distinct, self.keep) {
            (Distinct::Text, Keep::Every) => self.list(&graph, meter)?.len(),
            (_, Keep::Formulas) if self.can_pack() => self.count_as::<PackedForm>(graph, meter)?,
            (_, Keep::Formulas) => self.count_as::<LongForm>(graph, meter)?,
            (_, keep) => return count::trees(&graph, keep == Keep::Leaning, meter).map(Count),
        };
        Ok((count as u64).into())
    }

    /// Drops the solutions that are plainly like an earlier one.
    pub fn thin(&self, solutions: &mut Vec<Expression>, meter: &Meter) {
        let mut seen = FxHashSet::default();
        solutions.retain(|solution| seen.insert(LongForm::<u8>::of_tree(&solution.tree)));
        if self.distinct == Distinct::Idea {
            let forms: Vec<LongForm> =
                solutions.iter().map(|solution| Form::of_tree(&solution.tree)).collect();
            match self.first_of_each_idea(&forms, forms.len(), meter) {
                Ok(firsts) => retain_marked(solutions, firsts),
                Err(_) => solutions.truncate(1),
            }
        }
    }

    fn can_pack(&self) -> bool {
        self.keep != Keep::Formulas || self.hand.len() <= PackedForm::MOST_NUMBERS
    }

    fn list_as<F: Form>(&self, graph: &Graph, meter: &Meter) -> Result<Vec<Expression>, Limit> {
        let classes = Classes::<F>::new(self.hand, graph, self.keep, meter)?;
        let mut picks = classes.solutions();
        if self.distinct == Distinct::Idea {
            meter.claim(picks.len() * size_of::<F>())?;
            let forms = map_all(&picks, |&pick| classes.form(pick).clone());
            let short = picks.partition_point(|&pick| classes.size(pick) < self.hand.len());
            retain_marked(&mut picks, self.first_of_each_idea(&forms, short, meter)?);
        } else if self.distinct == Distinct::Text && self.keep == Keep::Every {
            meter.claim(picks.len() * 2 * size_of::<Tree>())?;
            let mut texts = FxHashSet::default();
            picks.retain(|&pick| {
                meter.check().is_ok() && texts.insert(leaning(&classes.tree(pick)))
            });
        }
        meter.claim(picks.len() * (size_of::<Expression>() + 4 * self.hand.len()))?;
        let mut solutions = Vec::with_capacity(picks.len());
        for picks in picks.chunks(BATCH) {
            meter.check()?;
            let trees = map_all(picks, |&pick| classes.tree(pick));
            let numbers = &self.hand.numbers;
            solutions.extend(
                trees.into_iter().map(|tree| Expression { tree, numbers: numbers.clone() }),
            );
        }
        meter.check().map(|()| solutions)
    }

    fn count_as<F: Form>(&self, graph: Graph, meter: &Meter) -> Result<usize, Limit> {
        let classes = Classes::<F, ()>::new(self.hand, &graph, self.keep, meter)?;
        let is_short = |root: usize| graph.goals[root].part != self.hand.whole();
        let counts = || graph.roots.iter().map(|&root| (root, classes.count(root)));
        if self.distinct == Distinct::Formula {
            return Ok(counts().map(|(_, count)| count).sum());
        }
        let short = counts().filter(|&(root, _)| is_short(root)).map(|(_, count)| count).sum();
        let forms = classes.into_formulas();
        drop(graph);
        let meter = meter.fresh();
        meter.claim(size_of_val(&forms[..]))?;
        let firsts = self.first_of_each_idea(&forms, short, &meter)?;
        Ok(firsts.into_iter().filter(|&is_first| is_first).count())
    }

    /// Marks the first formula of each idea. Only the first `short` of them leave a number out.
    fn first_of_each_idea<F: Form>(
        &self,
        forms: &[F],
        short: usize,
        meter: &Meter,
    ) -> Result<Vec<bool>, Limit> {
        promoting(
            || self.first_of_each_idea_in::<Word, F>(forms, short, meter),
            || self.first_of_each_idea_in::<Number, F>(forms, short, meter),
        )
    }

    fn first_of_each_idea_in<V: Value, F: Form>(
        &self,
        forms: &[F],
        short: usize,
        meter: &Meter,
    ) -> Result<Vec<bool>, Halt> {
        let leaves: Vec<V> =
            self.hand.numbers.iter().map(V::from_number).collect::<Result<_, _>>()?;
        let leaf = |index: usize| Ok(leaves[index].clone());
        ideas::first_of_each(forms, |index| index < short, leaf, false, meter)
    }
}

/// Maps items in order, on all threads if they are many.
fn map_all<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
    match items.len() {
        ..HEAVY => items.iter().map(work).collect(),
        _ => items.par_iter().with_max_len(128).map(work).collect(),
    }
}

fn retain_marked<T>(items: &mut Vec<T>, marks: Vec<bool>) {
    let mut marks = marks.into_iter();
    items.retain(|_| marks.next() == Some(true));
}
