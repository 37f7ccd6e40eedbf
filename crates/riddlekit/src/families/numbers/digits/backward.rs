//! Working backwards: for each value of a small operand, the one value that the other must have.

use std::sync::Mutex;

use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::forward::Table;
use super::grammar::{Move, Pair, PhraseId, Source};
use super::rational::Rational;
use super::search::{NUMERAL_WORK, Search};
use crate::Limit;
use crate::numbers::expression::{Tree, applied, combined};
use crate::numbers::operation::{Binary, Unary};
use crate::numbers::rules::Op;

/// Less work than this is not worth sharing between threads.
const LEAST_SHARED_WORK: u64 = 20_000;

/// A value that a phrase is asked for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Goal<V> {
    pub phrase: PhraseId,
    pub value: V,
    /// Whether it is about to be negated, and so must not end in a negation itself.
    is_under_minus: bool,
}

impl<V> Goal<V> {
    pub fn new(phrase: PhraseId, value: V) -> Self {
        Self { phrase, value, is_under_minus: false }
    }
}

/// The last step to a goal. Its operands can all be reached.
#[derive(Clone)]
pub enum Way<V> {
    Numeral(Tree),
    Single(Option<Unary>, Goal<V>),
    Pair(Goal<V>, Binary, Goal<V>),
}

/// It is shown ways, from any thread, and says whether to stop at one.
type Stop<'a, V> = &'a (dyn Fn(&Way<V>) -> Result<bool, Limit> + Sync);

type Found<V> = Result<Option<Way<V>>, Limit>;

/// What the other operand of a step must be.
enum Needed<V> {
    OneOf(SmallVec<[V; 2]>),
    /// Many values will do, as in `0 × x = 0` or `1^x = 1`, so each must be tried.
    Various,
}

impl<V: Rational> Search<'_, V> {
    #[inline]
    pub fn reaches(&self, goal: &Goal<V>) -> Result<bool, Limit> {
        match self.built(goal.phrase).filter(|_| !goal.is_under_minus) {
            Some(table) => Ok(table.values.contains(&goal.value)),
            None => self.reaches_by_search(goal),
        }
    }

    fn reaches_by_search(&self, goal: &Goal<V>) -> Result<bool, Limit> {
        match self.table_for(goal)? {
            Some(table) => Ok(table.values.contains(&goal.value)),
            None => Ok(self.find_way(goal, &|_| Ok(true))?.is_some()),
        }
    }

    /// The table that can answer for a goal, if there is one or it pays to build it.
    pub fn table_for(&self, goal: &Goal<V>) -> Result<Option<&Table<V>>, Limit> {
        match self.built(goal.phrase) {
            _ if goal.is_under_minus => Ok(None),
            None => self.table_if_it_pays(goal.phrase),
            built => Ok(built),
        }
    }

    /// The first tree for a goal. It does not depend on which tables there are, nor on the threads.
    pub fn first_tree(&self, goal: &Goal<V>) -> Result<Option<Tree>, Limit> {
        let tree = |operand| Ok(self.first_tree(operand)?.expect("an operand can be reached"));
        self.find_way(goal, &|_| Ok(true))?.as_ref().map(|way| way.tree(tree)).transpose()
    }

    /// Every way to a goal, some perhaps twice. Their order is fixed only on one thread.
    pub fn ways(&self, goal: &Goal<V>) -> Result<Vec<Way<V>>, Limit> {
        let (ways, meter) = (Mutex::new(Vec::new()), self.meter.fresh());
        self.find_way(goal, &|way| {
            ways.lock().expect("no thread panics with the lock").push(way.clone());
            self.spend(NUMERAL_WORK)?;
            meter.claim(4 * size_of::<Way<V>>()).map(|()| false)
        })?;
        Ok(ways.into_inner().expect("no thread panics with the lock"))
    }

    /// The first way at which `stop` stops.
    fn find_way(&self, goal: &Goal<V>, stop: Stop<V>) -> Found<V> {
        if !goal.value.is_within(self.ceiling(goal.phrase)) {
            return Ok(None);
        }
        let phrase = self.phrase(goal.phrase);
        let may_be_a_step = self.allows(goal.phrase, &goal.value);
        let from_sources = first(&phrase.sources, |source| match source {
            Source::Numerals => self.numeral_way(goal, stop),
            Source::Single(None, operand) => {
                self.single_way(None, Goal::new(*operand, goal.value.clone()), stop)
            }
            _ if !may_be_a_step => Ok(None),
            Source::Single(Some(op), operand) => self.unary_way(*op, *operand, &goal.value, stop),
            Source::Pair(pair) => self.pair_way(goal, pair, stop),
        })?;
        if from_sources.is_some() || !may_be_a_step {
            return Ok(from_sources);
        }
        let loops = phrase.loops.iter().filter(|&&op| op != Unary::Negate || !goal.is_under_minus);
        first(loops, |&op| self.unary_way(op, goal.phrase, &goal.value, stop))
    }

    fn numeral_way(&self, goal: &Goal<V>, stop: Stop<V>) -> Found<V> {
        self.spend_on(goal.phrase, NUMERAL_WORK)?;
        let mut found = None;
        self.hand.each_numeral_of(
            &self.phrase(goal.phrase).part,
            &goal.value.to_number(),
            &mut |tree| {
                found = stopped_at(Way::Numeral(tree), stop)?;
                Ok(found.is_some())
            },
        )?;
        Ok(found)
    }

    fn unary_way(&self, op: Unary, phrase: PhraseId, result: &V, stop: Stop<V>) -> Found<V> {
        let times = Binary::Arithmetic(Op::Mul);
        let value = match op {
            Unary::Negate => Some(result.negated()),
            _ if result.sign().is_le() => None,
            Unary::Root => V::binary(times, result, result, self.ceiling(phrase)),
            Unary::Factorial => factorial_of(result),
        };
        let Some(value) = value.filter(|value| value != result) else { return Ok(None) };
        self.single_way(Some(op), Goal { phrase, value, is_under_minus: op == Unary::Negate }, stop)
    }

    fn single_way(&self, op: Option<Unary>, operand: Goal<V>, stop: Stop<V>) -> Found<V> {
        if self.reaches(&operand)? { stopped_at(Way::Single(op, operand), stop) } else { Ok(None) }
    }

    fn pair_way(&self, goal: &Goal<V>, pair: &Pair, stop: Stop<V>) -> Found<V> {
        let known = &self.table(pair.small)?.values;
        let work = (known.len() * pair.moves.len()) as u64;
        self.spend_on(goal.phrase, work)?;
        let from =
            |small: &V| first(&pair.moves, |&step| self.step_way(goal, pair, small, step, stop));
        if !self.is_worth_sharing(pair, work) {
            return first(known, from);
        }
        // The blocks start small, so that little is done in vain past an early find.
        let places = (0..known.len()).into_par_iter().by_exponential_blocks();
        places.find_map_first(|place| from(&known[place]).transpose()).transpose()
    }

    /// Threads share only a search that is one or two steps from its tables. Further up, one thread
    /// could be lost in a long search when another has the answer.
    fn is_worth_sharing(&self, pair: &Pair, work: u64) -> bool {
        let work_below = |source: &Source| match source {
            Source::Pair(below) => {
                self.built(below.large)?;
                Some((self.built(below.small)?.len() * below.moves.len()) as u64)
            }
            _ => Some(1),
        };
        let each = || match self.built(pair.large) {
            Some(_) => Some(1),
            None => self.phrase(pair.large).sources.iter().map(work_below).sum::<Option<u64>>(),
        };
        self.may_use_threads()
            && each().is_some_and(|each| work.saturating_mul(each) >= LEAST_SHARED_WORK)
    }

    #[inline(always)]
    fn step_way(
        &self,
        goal: &Goal<V>,
        pair: &Pair,
        small: &V,
        step: Move,
        stop: Stop<V>,
    ) -> Found<V> {
        let way = |large: Goal<V>| {
            let (left, right) = step.in_order(Goal::new(pair.small, small.clone()), large);
            stopped_at(Way::Pair(left, step.op, right), stop)
        };
        let gives_goal = |large: &V| {
            let (left, right) = step.in_order(small, large);
            self.binary(goal.phrase, left, step.op, right).as_ref() == Some(&goal.value)
        };
        match needed(step, small, &goal.value, self.ceiling(pair.large)) {
            Needed::OneOf(values) => first(values, |value| {
                let large = Goal::new(pair.large, value);
                let fits = step.op != Binary::Power || gives_goal(&large.value);
                if fits && self.reaches(&large)? { way(large) } else { Ok(None) }
            }),
            Needed::Various => {
                let mut found = None;
                self.table_if_it_pays(pair.large)?;
                self.each_value(pair.large, &mut |value| {
                    if gives_goal(value) {
                        found = way(Goal::new(pair.large, value.clone()))?;
                    }
                    Ok(found.is_some())
                })?;
                Ok(found)
            }
        }
    }
}

impl<V> Way<V> {
    /// Its tree, given a tree for each operand.
    pub fn tree<'a>(
        &'a self,
        mut tree_of: impl FnMut(&'a Goal<V>) -> Result<Tree, Limit>,
    ) -> Result<Tree, Limit> {
        Ok(match self {
            Self::Numeral(tree) => tree.clone(),
            Self::Single(None, operand) => tree_of(operand)?,
            Self::Single(Some(op), operand) => applied(*op, tree_of(operand)?),
            Self::Pair(left, op, right) => combined(&tree_of(left)?, *op, &tree_of(right)?),
        })
    }
}

/// For + − × ÷ the values are exact. For a power they are candidates, which differ in sign.
#[inline(always)]
fn needed<V: Rational>(step: Move, known: &V, result: &V, ceiling: &V::Height) -> Needed<V> {
    let (is_known_zero, is_result_zero) = (known.sign().is_eq(), result.sign().is_eq());
    let Binary::Arithmetic(op) = step.op else {
        return if step.is_small_first {
            exponents(known, result)
        } else {
            bases(known, result, ceiling)
        };
    };
    let (left, inverse, right) = match (op, step.is_small_first) {
        (Op::Add, _) => (result, Op::Sub, known),
        (Op::Sub, true) => (known, Op::Sub, result),
        (Op::Sub, false) => (result, Op::Add, known),
        (Op::Mul, _) | (Op::Div, true) if is_known_zero && is_result_zero => {
            return Needed::Various;
        }
        _ if is_known_zero => return Needed::OneOf(SmallVec::new()),
        (Op::Mul, _) => (result, Op::Div, known),
        (Op::Div, true) => (known, Op::Div, result),
        (Op::Div, false) => (result, Op::Mul, known),
    };
    Needed::OneOf(
        V::binary(Binary::Arithmetic(inverse), left, right, ceiling)
            .map_or_else(SmallVec::new, |value| smallvec![value]),
    )
}

fn exponents<V: Rational>(base: &V, power: &V) -> Needed<V> {
    match (base.to_i64(), power.to_i64()) {
        (Some(0), Some(0)) | (Some(1), Some(1)) | (Some(-1), Some(-1 | 1)) => Needed::Various,
        (_, Some(1)) => Needed::OneOf(smallvec![V::integer(0)]),
        (Some(-1..=1), _) | (_, Some(-1..=1)) => Needed::OneOf(SmallVec::new()),
        _ => either_sign(V::logarithm_of_heights(base, power)),
    }
}

fn bases<V: Rational>(exponent: &V, power: &V, ceiling: &V::Height) -> Needed<V> {
    if exponent.sign().is_eq() && power.to_i64() == Some(1) {
        return Needed::Various;
    }
    let size = if power.sign().is_lt() { power.negated() } else { power.clone() };
    either_sign(
        exponent.reciprocal().and_then(|degree| V::binary(Binary::Power, &size, &degree, ceiling)),
    )
}

fn either_sign<V: Rational>(size: Option<V>) -> Needed<V> {
    Needed::OneOf(match size {
        None => SmallVec::new(),
        Some(zero) if zero.sign().is_eq() => smallvec![zero],
        Some(size) => smallvec![size.clone(), size.negated()],
    })
}

/// The whole number whose factorial a positive value is. For 1 that is 0.
fn factorial_of<V: Rational>(value: &V) -> Option<V> {
    let mut rest: u128 = match value.to_i64() {
        Some(integer) => integer as u128,
        None if value.is_integer() => value.to_number().height().try_into().ok()?,
        None => return None,
    };
    let mut last = 1;
    while rest > 1 {
        last += 1;
        rest = rest.is_multiple_of(last).then(|| rest / last)?;
    }
    Some(V::integer(if last == 1 { 0 } else { last as i64 }))
}

fn stopped_at<V>(way: Way<V>, stop: Stop<V>) -> Found<V> {
    Ok(stop(&way)?.then_some(way))
}

#[inline(always)]
fn first<T, V>(
    items: impl IntoIterator<Item = T>,
    mut find: impl FnMut(T) -> Found<V>,
) -> Found<V> {
    for item in items {
        if let Some(way) = find(item)? {
            return Ok(Some(way));
        }
    }
    Ok(None)
}
