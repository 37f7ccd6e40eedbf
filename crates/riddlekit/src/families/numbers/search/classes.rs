//! From the graph to a list: the simplest tree of each class of like solutions.
//!
//! Likeness carries upwards: like operands give like results. So each goal keeps one tree for each
//! of its classes, and larger goals combine only those.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::backward::Way;
use super::cost::{self, Cost, IDLE_BRACKETS};
use super::form::Form;
use super::graph::Graph;
use super::shards::Shards;
use super::tables::Tables;
use super::value::{Halt, Value};
use crate::numbers::expression::{Node, Tree};

/// Which trees of a goal are kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Every,
    /// All but those with brackets that change nothing, as in `a + (b - c)`.
    Leaning,
    /// The simplest of each formula.
    Formulas,
    /// The simplest sum and the simplest product.
    Simplest,
}

/// A goal with this many candidates is shared out over the threads.
const HEAVY: usize = 20_000;

/// A tree, as a way and a class of each operand. The order of the fields is the order of merit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    cost: Cost,
    way: u32,
    left: u32,
    right: u32,
    swapped: bool,
    /// Whether its last step binds tightly; a single number has none.
    tight: Option<bool>,
}

type Class = (Form, Choice);

/// A goal and one of its classes.
#[derive(Clone, Copy)]
pub struct Pick(u32, u32);

pub struct Classes<'a, V> {
    tables: &'a Tables<'a, V>,
    graph: &'a Graph<V>,
    keep: Keep,
    /// For each goal, its classes from the simplest on.
    classes: Vec<Vec<Class>>,
}

impl<'a, V: Value> Classes<'a, V> {
    pub fn new(tables: &'a Tables<V>, graph: &'a Graph<V>, keep: Keep) -> Result<Self, Halt> {
        let mut all = Self { tables, graph, keep, classes: vec![Vec::new(); graph.goals.len()] };
        for level in &graph.levels {
            let heavy = tables.is_heavy() && level.len() > 16;
            let found =
                tables.meter.map("writing solutions", heavy, level, |&goal| all.of(goal))?;
            level.iter().zip(found).for_each(|(&goal, classes)| all.classes[goal] = classes);
        }
        Ok(all)
    }

    /// The solutions: those with the fewest numbers first, and then the simplest.
    pub fn solutions(&self) -> Vec<Pick> {
        let picks =
            |root: usize| (0..self.classes[root].len() as u32).map(move |n| Pick(root as u32, n));
        let mut picks: Vec<Pick> = (0..self.graph.roots).flat_map(picks).collect();
        if self.graph.roots > 1 {
            picks.sort_by_key(|&pick| (self.size(pick), self.class(pick).1.cost));
        }
        picks
    }

    /// How many numbers a tree uses.
    pub fn size(&self, Pick(goal, _): Pick) -> usize {
        self.tables.hand.size(self.graph.goals[goal as usize].part)
    }

    pub fn form(&self, pick: Pick) -> &Form {
        &self.class(pick).0
    }

    pub fn tree(&self, pick: Pick) -> Tree {
        let mut tree = Tree::new();
        self.write(pick, &mut tree);
        tree
    }

    fn class(&self, Pick(goal, class): Pick) -> &Class {
        &self.classes[goal as usize][class as usize]
    }

    fn write(&self, pick: Pick, tree: &mut Tree) {
        let (goal, choice) = (pick.0 as usize, self.class(pick).1);
        let Some(way) = self.graph.ways(goal).get(choice.way as usize) else {
            return tree.push(Node::leaf(self.tables.hand.leaf(self.graph.goals[goal].part)));
        };
        let (left, right) = (Pick(way.left, choice.left), Pick(way.right, choice.right));
        self.write(if choice.swapped { right } else { left }, tree);
        self.write(if choice.swapped { left } else { right }, tree);
        tree.push(Node::step(way.op));
    }

    fn of(&self, goal: usize) -> Result<Vec<Class>, Halt> {
        let (hand, part) = (self.tables.hand, self.graph.goals[goal].part);
        if hand.size(part) == 1 {
            return Ok(vec![(Form::leaf(hand.leaf(part)), Choice::default())]);
        }
        let count = |goal: u32| self.classes[goal as usize].len();
        let pairs = self
            .graph
            .ways(goal)
            .iter()
            .map(|way| count(way.left).saturating_mul(count(way.right)));
        let pairs = pairs.fold(0, usize::saturating_add);
        if pairs >= HEAVY && self.keep == Keep::Formulas {
            return self.formulas_in_parallel(goal);
        }
        let mut classes = Vec::new();
        if pairs > 1 && matches!(self.keep, Keep::Formulas | Keep::Simplest) {
            let mut best = IndexMap::with_capacity_and_hasher(pairs.min(64), FxBuildHasher);
            self.each_candidate(goal, |(form, choice)| _ = keep_best(&mut best, form, choice))?;
            self.claim(best.len())?;
            classes.extend(best);
        } else {
            self.claim(pairs.saturating_mul(2))?;
            self.each_candidate(goal, |class| classes.push(class))?;
        }
        if classes.len() >= HEAVY {
            classes.par_sort_unstable_by_key(|class| class.1);
        } else {
            classes.sort_unstable_by_key(|class| class.1);
        }
        Ok(classes)
    }

    fn claim(&self, classes: usize) -> Result<(), Halt> {
        Ok(self.tables.meter.claim(classes.saturating_mul(size_of::<Class>()))?)
    }

    fn each_candidate(&self, goal: usize, mut offer: impl FnMut(Class)) -> Result<(), Halt> {
        let cost = cost::of_value(&self.graph.goals[goal].value);
        for (index, way) in self.graph.ways(goal).iter().enumerate() {
            for left in 0..self.classes[way.left as usize].len() {
                if left % 64 == 0 {
                    self.tables.meter.check()?;
                }
                self.combine(cost, index, way, left, &mut offer);
            }
        }
        Ok(())
    }

    /// The best of a formula's trees is the same in whatever order the threads offer them.
    fn formulas_in_parallel(&self, goal: usize) -> Result<Vec<Class>, Halt> {
        const ROWS: usize = 256;
        let (meter, ways) = (self.tables.meter, self.graph.ways(goal));
        let cost = cost::of_value(&self.graph.goals[goal].value);
        let rows = |way: usize| self.classes[ways[way].left as usize].len();
        let blocks = |way| (0..rows(way)).step_by(ROWS).map(move |first| (way, first));
        let blocks: Vec<_> = (0..ways.len()).flat_map(blocks).collect();
        let best = Shards::new();
        meter.map("writing solutions", true, &blocks, |&(way, first)| {
            let mut new = 0;
            for left in first..rows(way).min(first + ROWS) {
                self.combine(cost, way, &ways[way], left, &mut |(form, choice)| {
                    new += usize::from(keep_best(&mut best.shard(&form), form, choice));
                });
            }
            meter.check()?;
            // The map takes about twice the room of the list that it becomes.
            self.claim(2 * new)
        })?;
        let mut classes: Vec<Class> = best.into_entries().collect();
        meter.release(classes.len() * size_of::<Class>());
        meter.check()?;
        classes.par_sort_unstable_by_key(|class| class.1);
        Ok(classes)
    }

    /// Offers the trees that join one class of a way's left operand to each class of its right.
    fn combine(
        &self,
        cost: Cost,
        index: usize,
        way: &Way<u32>,
        left: usize,
        offer: &mut impl FnMut(Class),
    ) {
        let (op, tight) = (way.op, Some(way.op.binds_tightly()));
        let (left_form, a) = &self.classes[way.left as usize][left];
        for (right, (right_form, b)) in self.classes[way.right as usize].iter().enumerate() {
            let choice = |swapped: bool| {
                let (first, second) = if swapped { (b, a) } else { (a, b) };
                let cost = cost + a.cost + b.cost + cost::of_step(first.tight, op, second.tight);
                let (way, left, right) = (index as u32, left as u32, right as u32);
                Choice { cost, way, left, right, swapped, tight }
            };
            let turns = op.commutes() && way.left != way.right;
            let choices = [Some(choice(false)), turns.then(|| choice(true))].into_iter().flatten();
            match self.keep {
                Keep::Every => choices.for_each(|choice| offer((Form::default(), choice))),
                Keep::Leaning => choices
                    .filter(|choice| choice.cost < IDLE_BRACKETS)
                    .for_each(|choice| offer((Form::default(), choice))),
                Keep::Formulas => {
                    let form = Form::step(left_form, op, right_form);
                    offer((form, choices.fold(choice(false), Ord::min)));
                }
                Keep::Simplest => {
                    let kind = Form::leaf(op.binds_tightly().into());
                    offer((kind, choices.fold(choice(false), Ord::min)));
                }
            }
        }
    }
}

/// Returns whether the form is new.
fn keep_best(best: &mut IndexMap<Form, Choice, FxBuildHasher>, form: Form, choice: Choice) -> bool {
    let known = best.len();
    best.entry(form).and_modify(|kept| *kept = choice.min(*kept)).or_insert(choice);
    best.len() > known
}
