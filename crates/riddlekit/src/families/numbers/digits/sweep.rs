//! All the integers of a span at once, working forwards. The whole hand keeps only those, and its
//! largest operands only the values that could lead to one.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::estimate::Estimate;
use super::forward::Wanted;
use super::grammar::{PhraseId, Source};
use super::rational::Rational;
use super::search::{Purpose, Search};
use crate::numbers::Expression;
use crate::numbers::expression::Tree;
use crate::{Limit, Number};

/// About what one integer takes with its expression, here and in a host's objects.
const RESULT_BYTES: usize = 400;

/// With more steps to try on each value of an operand, it is quicker to keep them all.
const MOST_TRIED_STEPS: usize = 16;

/// The integers from one end to the other. With no upper end, all from the lower one on.
pub type Span = (i64, Option<i64>);

pub type Found<'a> = &'a mut dyn FnMut(Number, Option<Expression>);

impl<V: Rational> Search<'_, V> {
    pub fn sweep(mut self, (low, high): Span, found: Found) -> Result<(), Limit> {
        let is_wanted = |value: &V| match value.to_i64() {
            Some(integer) => integer >= low && high.is_none_or(|high| integer <= high),
            None => value.is_integer() && value.sign().is_gt() && high.is_none(),
        };
        let uses_threads = rayon::current_num_threads() > 1;
        if let [start] = self.grammar.starts[..] {
            self.narrow_largest_operands(start, uses_threads)?;
        }
        let mut best = IndexMap::<V, Option<(u64, Tree)>, FxBuildHasher>::default();
        for &start in &self.grammar.starts {
            self.build_operands(start, uses_threads)?;
            let table = self.build(start, &Wanted::Integers(&is_wanted), uses_threads)?;
            for (place, value) in
                table.values.iter().enumerate().filter(|(_, value)| is_wanted(value))
            {
                if !best.contains_key(value) {
                    self.meter.claim(RESULT_BYTES)?;
                }
                let way = best.entry(value.clone()).or_default();
                if self.purpose == Purpose::Simplest
                    && way.as_ref().is_none_or(|(least, _)| table.cost(place).total < *least)
                {
                    *way = Some((table.cost(place).total, self.tree_at(start, &table, place)));
                }
                self.meter.check()?;
            }
            self.discard(table);
        }
        best.into_iter().try_for_each(|(value, way)| {
            found(value.to_number(), way.map(|(_, tree)| self.tidy_expression(tree)));
            self.meter.check()
        })
    }

    fn narrow_largest_operands(
        &mut self,
        start: PhraseId,
        uses_threads: bool,
    ) -> Result<(), Limit> {
        let mut uses = vec![0usize; self.grammar.phrases.len()];
        let sources = self.grammar.phrases.iter().flat_map(|phrase| &phrase.sources);
        sources.flat_map(Source::operands).for_each(|operand| uses[operand] += 1);
        for source in 0..self.phrase(start).sources.len() {
            let Source::Pair(pair) = &self.phrase(start).sources[source] else { continue };
            if uses[pair.large] > 1 {
                continue;
            }
            let smalls = &self.table_by(pair.small, uses_threads)?.values;
            if smalls.len() * pair.moves.len() > MOST_TRIED_STEPS {
                continue;
            }
            let steps = smalls
                .iter()
                .flat_map(|small| pair.moves.iter().map(|&step| (step, Estimate::of(small))));
            let (steps, large) = (steps.collect::<Vec<_>>(), pair.large);
            self.build_operands(large, uses_threads)?;
            let table = self.build(large, &Wanted::TowardsIntegers(&steps), uses_threads)?;
            self.adopt(large, table);
        }
        Ok(())
    }
}
