//! Adding up the ease of every solution at once. A tree's ease is the product of its steps', so
//! the sum for a goal follows from the sums for its operands.

use std::cmp::Reverse;

use super::backward::Way;
use super::graph::Graph;
use super::tables::Tables;
use super::value::{Halt, Value};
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

pub fn of<V: Value>(tables: &Tables<V>, graph: &Graph<V>) -> Result<Option<Ease>, Halt> {
    let operand =
        |value: &V| Operand { size: value.approx().abs(), is_whole: value.as_integer().is_some() };
    let operands: Vec<Operand> = graph.goals.iter().map(|goal| operand(&goal.value)).collect();
    let Some(&target) = operands.first() else { return Ok(None) };
    let mut all =
        vec![Trees { ease: 0.0, best: (false, -1.0), way: None, size: 0 }; operands.len()];
    for &leaf in &graph.levels[1] {
        all[leaf] = Trees { ease: 1.0, best: (true, 1.0), way: None, size: 1 };
    }
    for &goal in graph.levels[2..].iter().flatten() {
        tables.meter.check()?;
        for (index, &Way { left, op, right }) in graph.ways(goal).iter().enumerate() {
            let (left, right, result) = (left as usize, right as usize, operands[goal]);
            let is_last = goal < graph.roots;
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
    let solved = (0..graph.roots).filter(|&root| all[root].best.1 >= 0.0);
    // Making 1 is an easy step, and yet no one pads a solution with it: fewer numbers come first.
    let merit = |root: usize| (all[root].best.0, Reverse(all[root].size), all[root].best.1);
    let Some(root) =
        solved.reduce(|best, root| if merit(root) > merit(best) { root } else { best })
    else {
        return Ok(None);
    };
    let last_steps = (0..graph.roots).flat_map(|root| graph.ways(root));
    let sizes =
        |way: &Way<u32>| (operands[way.left as usize].size, operands[way.right as usize].size);
    Ok(Some(Ease {
        total: all[..graph.roots].iter().map(|trees| trees.ease).sum(),
        easiest: tree(tables, graph, &all, root),
        last_products: last_steps.filter(|way| way.op == Op::Mul).map(sizes).collect(),
    }))
}

fn tree<V: Value>(tables: &Tables<V>, graph: &Graph<V>, all: &[Trees], goal: usize) -> Tree {
    let Some(way) = all[goal].way.map(|index| &graph.ways(goal)[index]) else {
        return Tree::from_slice(&[Node::leaf(tables.hand.leaf(graph.goals[goal].part))]);
    };
    let [left, right] =
        [way.left, way.right].map(|operand| tree(tables, graph, all, operand as usize));
    joined(&left, way.op, &right)
}
