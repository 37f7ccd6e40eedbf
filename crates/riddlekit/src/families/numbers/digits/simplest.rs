//! The simplest tree for a goal, from the simplest trees for the operands of each way to it.

use rustc_hash::FxHashMap;

use super::backward::{Goal, Way};
use super::cost::Cost;
use super::rational::Rational;
use super::search::Search;
use crate::Limit;
use crate::numbers::expression::Tree;

pub fn simplest<V: Rational>(search: &Search<V>, target: &V) -> Result<Option<Tree>, Limit> {
    let mut chooser = Chooser { search, chosen: FxHashMap::default() };
    let mut best: Option<(Cost, Goal<V>)> = None;
    for &start in &search.grammar.starts {
        let goal = Goal::new(start, target.clone());
        if let Some(cost) = chooser.cost(&goal)?
            && best.as_ref().is_none_or(|(least, _)| cost.total < least.total)
        {
            best = Some((cost, goal));
        }
    }
    best.map(|(_, goal)| chooser.tree(&goal)).transpose()
}

struct Chooser<'a, V: Rational> {
    search: &'a Search<'a, V>,
    /// The best way to each goal that no table answered for.
    chosen: FxHashMap<Goal<V>, (Cost, Way<V>)>,
}

impl<V: Rational> Chooser<'_, V> {
    fn cost(&mut self, goal: &Goal<V>) -> Result<Option<Cost>, Limit> {
        if let Some((cost, _)) = self.chosen.get(goal) {
            return Ok(Some(*cost));
        }
        if let Some(table) = self.search.table_for(goal)? {
            return Ok(table.values.get_index_of(&goal.value).map(|place| table.cost(place)));
        }
        let mut best: Option<(Cost, Way<V>)> = None;
        for way in self.search.ways(goal)? {
            let mut of =
                |operand| Ok::<_, Limit>(self.cost(operand)?.expect("an operand can be reached"));
            let cost = match &way {
                Way::Numeral(tree) => Cost::of_numeral(tree, self.search.purpose),
                Way::Single(None, operand) => of(operand)?,
                Way::Single(Some(op), operand) => Cost::of_unary(*op, of(operand)?, &goal.value),
                Way::Pair(left, op, right) => {
                    Cost::of_binary(of(left)?, *op, of(right)?, &goal.value)
                }
            };
            if best.as_ref().is_none_or(|(least, _)| cost.total < least.total) {
                best = Some((cost, way));
            }
        }
        let cost = best.as_ref().map(|(cost, _)| *cost);
        self.chosen.extend(best.map(|best| (goal.clone(), best)));
        Ok(cost)
    }

    fn tree(&self, goal: &Goal<V>) -> Result<Tree, Limit> {
        if let Some((_, way)) = self.chosen.get(goal) {
            return way.tree(|operand| self.tree(operand));
        }
        let table = self.search.table(goal.phrase)?;
        let place = table.values.get_index_of(&goal.value).expect("the table gave its cost");
        Ok(self.search.tree_at(goal.phrase, table, place))
    }
}
