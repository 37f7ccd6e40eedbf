//! Adding up the ease of every solution at once. A tree's ease is the product of its steps', so
//! the sum for a goal follows from the sums for its operands.

use std::cmp::Reverse;

use super::backward::Way;
use super::graph::{Graph, Vertex};
use super::hand::Hand;
use crate::Limit;
use crate::base::budget::Meter;
use crate::numbers::expression::{Node, Tree, joined};
use crate::numbers::grade::model::{self, Operand};
use crate::numbers::rules::Op;

/// What is known of all the trees that meet a goal.
#[derive(Clone, Copy)]
struct Trees {
    ease: f64,
    /// Of the easiest tree, whether it is free of fractions, which comes first, and its ease.
    best: (bool, f64),
    way: Option<usize>,
    /// How many numbers each of them uses.
    size: usize,
}

/// The solutions, as far as a grade rests on them.
pub struct Ease {
    pub total: f64,
    pub easiest: Tree,
    /// The operands of each last step that multiplies.
    pub last_products: Vec<(f64, f64)>,
}

pub fn of(hand: &Hand, graph: &Graph, meter: &Meter) -> Result<Option<Ease>, Limit> {
    let operand =
        |goal: &Vertex| Operand { size: goal.value.size, is_whole: goal.value.is_integer };
    let operands: Vec<Operand> = graph.goals.iter().map(operand).collect();
    let Some(target) = graph.roots.first().map(|&root| operands[root]) else { return Ok(None) };
    let mut all =
        vec![Trees { ease: 0.0, best: (false, -1.0), way: None, size: 0 }; operands.len()];
    for leaf in graph.levels[1].clone() {
        all[leaf] = Trees { ease: 1.0, best: (true, 1.0), way: None, size: 1 };
    }
    for goal in graph.levels[1].end..graph.goals.len() {
        meter.check()?;
        let is_last = graph.roots.binary_search(&goal).is_ok();
        for (index, &Way { left, op, right }) in graph.ways(goal).iter().enumerate() {
            let (left, right, result) = (left as usize, right as usize, operands[goal]);
            let step =
                model::Step { left: operands[left], op, right: operands[right], result, is_last };
            let (ease, left, right) = (step.ease(target), all[left], all[right]);
            let best =
                (result.is_whole && left.best.0 && right.best.0, ease * left.best.1 * right.best.1);
            let trees = &mut all[goal];
            trees.ease += ease * left.ease * right.ease;
            trees.size = left.size + right.size;
            if best > trees.best {
                (trees.best, trees.way) = (best, Some(index));
            }
        }
    }
    let solved = graph.roots.iter().copied().filter(|&root| all[root].best.1 >= 0.0);
    // Making 1 is an easy step, and yet no one pads a solution with it: fewer numbers come first.
    let merit = |root: usize| (all[root].best.0, Reverse(all[root].size), all[root].best.1);
    let Some(root) =
        solved.reduce(|best, root| if merit(root) > merit(best) { root } else { best })
    else {
        return Ok(None);
    };
    let last_steps = graph.roots.iter().flat_map(|&root| graph.ways(root));
    let sizes =
        |way: &Way<u32>| (operands[way.left as usize].size, operands[way.right as usize].size);
    Ok(Some(Ease {
        total: graph.roots.iter().map(|&root| all[root].ease).sum(),
        easiest: tree(hand, graph, &all, root),
        last_products: last_steps.filter(|way| way.op == Op::Mul).map(sizes).collect(),
    }))
}

fn tree(hand: &Hand, graph: &Graph, all: &[Trees], goal: usize) -> Tree {
    let Some(way) = all[goal].way.map(|index| &graph.ways(goal)[index]) else {
        return Tree::from_slice(&[Node::leaf(hand.leaf(graph.goals[goal].part))]);
    };
    let [left, right] =
        [way.left, way.right].map(|operand| tree(hand, graph, all, operand as usize));
    joined(&left, way.op, &right)
}
