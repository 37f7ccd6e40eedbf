//! Backwards from the target: given one operand of the last step, the other one is forced. So the
//! large parts of a hand are only ever asked for a value, and their tables are never built.

use std::ops::ControlFlow::{self, Break, Continue};

use rayon::prelude::*;

use super::domain::{Need, Role, for_each_role};
use super::hand::Part;
use super::shards::Shards;
use super::tables::Tables;
use super::value::{Halt, Overflow, Value};
use crate::base::budget::Meter;
use crate::numbers::expression::{Node, Tree, joined};
use crate::numbers::rules::Op;

/// A value to make with all of a part.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Goal<V> {
    pub part: Part,
    pub value: V,
}

/// A last step that meets a goal. Both of its operands can be made. A step that commutes comes up
/// in one order only.
#[derive(Clone, Copy)]
pub struct Way<T> {
    pub left: T,
    pub op: Op,
    pub right: T,
}

/// Smaller parts are searched again sooner than they are looked up.
const LEAST_REMEMBERED: usize = 5;

pub struct Search<'a, V> {
    pub tables: Tables<'a, V>,
    reached: Option<Shards<Goal<V>, bool>>,
}

impl<'a, V: Value> Search<'a, V> {
    pub fn new(tables: Tables<'a, V>) -> Self {
        Self { reached: tables.hand.is_heavy().then(|| Shards::new(usize::MAX)), tables }
    }

    /// Whether a goal can be met.
    pub fn reaches(&self, goal: &Goal<V>, meter: &Meter) -> Result<bool, Halt> {
        if let Some(table) = self.tables.get(goal.part) {
            return Ok(table.find(&goal.value).is_some());
        }
        let Some(value) = self.tables.domain.admit(goal.value.clone()) else { return Ok(false) };
        let goal = Goal { part: goal.part, value };
        let memory = self.reached.as_ref();
        let memory = memory.filter(|_| self.tables.hand.size(goal.part) >= LEAST_REMEMBERED);
        if let Some(known) = memory.and_then(|memory| memory.shard(&goal).get(&goal).copied()) {
            return Ok(known);
        }
        let reached = self.first_way(&goal, meter)?.is_some();
        if let Some(memory) = memory {
            meter.claim(goal.value.bytes() + 56)?;
            memory.shard(&goal).insert(goal, reached);
        }
        Ok(reached)
    }

    /// A tree that meets a goal, if there is one. The splits of a large goal are tried in parallel.
    pub fn find(&self, goal: &Goal<V>, meter: &Meter) -> Result<Option<Tree>, Halt> {
        let known = self.tables.get(goal.part).is_some() || !self.tables.hand.is_heavy();
        if known || self.tables.domain.admit(goal.value.clone()).is_none() {
            return self.reaches(goal, meter)?.then(|| self.tree(goal, meter)).transpose();
        }
        let splits = self.tables.hand.splits(goal.part);
        let tally = meter.tally("searching", splits.len());
        let attempt = |&few: &Part| tally.count(1, self.way_at(goal, few, meter).transpose());
        let way = splits.par_iter().with_max_len(1).find_map_first(attempt).transpose()?;
        way.map(|way| self.tree_through(&way, meter)).transpose()
    }

    /// A tree that ends with a given step.
    pub fn tree_through(&self, way: &Way<Goal<V>>, meter: &Meter) -> Result<Tree, Halt> {
        let (left, right) = (self.tree(&way.left, meter)?, self.tree(&way.right, meter)?);
        let swap = way.op.commutes() && left.len() < right.len();
        Ok(if swap { joined(&right, way.op, &left) } else { joined(&left, way.op, &right) })
    }

    /// A tree for a goal that is known to be reachable.
    fn tree(&self, goal: &Goal<V>, meter: &Meter) -> Result<Tree, Halt> {
        match self.first_way(goal, meter)? {
            Some(way) => self.tree_through(&way, meter),
            None => {
                assert_eq!(self.tables.hand.size(goal.part), 1, "a reachable goal has a way");
                Ok(Tree::from_slice(&[Node::leaf(self.tables.hand.leaf(goal.part))]))
            }
        }
    }

    fn first_way(&self, goal: &Goal<V>, meter: &Meter) -> Result<Option<Way<Goal<V>>>, Halt> {
        meter.check()?;
        for &few in self.tables.hand.splits(goal.part).iter() {
            if let Some(way) = self.way_at(goal, few, meter)? {
                return Ok(Some(way));
            }
        }
        Ok(None)
    }

    fn way_at(
        &self,
        goal: &Goal<V>,
        few: Part,
        meter: &Meter,
    ) -> Result<Option<Way<Goal<V>>>, Halt> {
        Ok(self.scan(goal, few, meter, &mut Break)?.break_value())
    }

    /// Shows `visit` the ways to meet a goal in which one operand is made from `few`. Where any
    /// other operand would do, it may show just one.
    pub fn scan<B>(
        &self,
        goal: &Goal<V>,
        few: Part,
        meter: &Meter,
        visit: &mut impl FnMut(Way<Goal<V>>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Halt> {
        let many = goal.part - few;
        let table = self.tables.get(many);
        let mut hit = |role: Role, known: &V, other: V| {
            // Between equal halves, each step turns up once from either side.
            if few == many && (!role.known_first || role.op.commutes() && *known < other) {
                return Continue(());
            }
            let known = Goal { part: few, value: known.clone() };
            let (left, right) = role.arrange(known, Goal { part: many, value: other });
            visit(Way { left, op: role.op, right })
        };
        for (index, known) in self.tables.of(few)?.iter().enumerate() {
            if index % 256 == 255 {
                meter.check()?;
            }
            for_each_role!(role, self.tables.domain.ops, {
                let flow = match (role.need(known, &goal.value), table) {
                    (Ok(Need::Exactly(value)), Some(table)) => match table.find(&value) {
                        Some(value) => hit(role, known, value.clone()),
                        None => Continue(()),
                    },
                    (Ok(Need::Exactly(value)), None) if self.tables.rules_out(many, &value) => {
                        Continue(())
                    }
                    (Ok(Need::Exactly(value)), None) => {
                        let rest = Goal { part: many, value };
                        let reached = self.reaches(&rest, meter)?;
                        if reached { hit(role, known, rest.value) } else { Continue(()) }
                    }
                    (Ok(Need::Anything), _) => {
                        let others = self.any_operands(many, role, few != many)?;
                        others.into_iter().try_for_each(|other| hit(role, known, other))
                    }
                    // Every value in a table fits, so one that does not fit is not there.
                    (Ok(Need::Nothing), _) | (Err(Overflow), Some(_)) => Continue(()),
                    (Err(Overflow), None) => return Err(Halt::Overflow),
                };
                if flow.is_break() {
                    return Ok(flow);
                }
            });
        }
        Ok(Continue(()))
    }

    #[cold]
    fn any_operands(&self, part: Part, role: Role, just_one: bool) -> Result<Vec<V>, Halt> {
        let divisor = role.op == Op::Div;
        if just_one {
            return Ok(self.tables.any_value(part, divisor)?.into_iter().collect());
        }
        let values = self.tables.of(part)?.iter();
        Ok(values.filter(|value| !divisor || value.sign().is_ne()).cloned().collect())
    }
}
