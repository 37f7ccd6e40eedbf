//! Counting trees without listing them.

use dashu_int::UBig;

use super::graph::Graph;
use crate::Limit;
use crate::base::budget::Meter;

/// A goal's trees: all of them, and those that end in a sum and in a product.
#[derive(Clone, Default)]
struct Tally {
    all: UBig,
    by_tightness: [UBig; 2],
}

/// The number of trees; with `leaning`, without those that have idle brackets, as `a + (b - c)`.
pub fn trees(graph: &Graph, leaning: bool, meter: &Meter) -> Result<UBig, Limit> {
    meter.claim(graph.goals.len() * size_of::<Tally>())?;
    let mut tallies = vec![Tally::default(); graph.goals.len()];
    for (size, level) in graph.levels.iter().enumerate() {
        for goal in level.clone() {
            meter.check()?;
            let mut tally = Tally { all: u8::from(size == 1).into(), ..Tally::default() };
            for way in graph.ways(goal) {
                let kind = usize::from(way.op.binds_tightly());
                let in_order = |first: u32, second: u32| {
                    let (first, second) = (&tallies[first as usize], &tallies[second as usize]);
                    if leaning && way.op.commutes() {
                        &first.all * (&second.all - &second.by_tightness[kind])
                    } else {
                        &first.all * &second.all
                    }
                };
                let mut trees = in_order(way.left, way.right);
                if way.op.commutes() && way.left != way.right {
                    trees += in_order(way.right, way.left);
                }
                tally.all += &trees;
                tally.by_tightness[kind] += trees;
            }
            tallies[goal] = tally;
        }
    }
    Ok(graph.roots.iter().map(|&root| &tallies[root].all).sum())
}
