//! The 24 game's own path: four small whole numbers, all used, with any rational steps.
//!
//! Such a hand has at most 1,875 trees with no negative step, and [`Domain::narrowed`] says why
//! those cover every formula. Working them all out in doubles, which vectorises, is quicker than
//! building any table. The doubles only filter: each tree that lands nearest to the target, give
//! or take the rounding error, is worked out again exactly.
//!
//! [`Domain::narrowed`]: super::domain::Domain::narrowed

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::cost::{self, Cost};
use super::form::{Form, PackedForm};
use super::ideas;
use super::value::{Halt, Value, Word};
use crate::base::bits;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;
use crate::numbers::expression::{Node, Tree};
use crate::numbers::rules::Op;
use crate::numbers::{Expression, Puzzle, Rules};
use crate::{Budget, Limit, Number};

/// Up to here no value overflows a [`Word`], and the filter lets few wrong trees through.
const HIGHEST_CARD: i64 = 1000;
const HIGHEST_TARGET: i64 = 1_000_000;

/// The five results of two values that are not negative, in this order.
#[derive(Clone, Copy)]
enum Move {
    Sum,
    Gap,
    Product,
    Quotient,
    InverseQuotient,
}

const MOVES: [Move; 5] =
    [Move::Sum, Move::Gap, Move::Product, Move::Quotient, Move::InverseQuotient];

/// The results of the moves. Division by zero gives NaN, which is near to nothing.
#[inline(always)]
fn results(a: f64, b: f64) -> [f64; 5] {
    let divisor = |value: f64| if value == 0.0 { f64::NAN } else { value };
    [a + b, (a - b).abs(), a * b, a / divisor(b), b / divisor(a)]
}

/// An order in which to combine the cards: `((a b) c) d`, or with `paired`, `(a b) (c d)`.
#[derive(Clone, Copy, PartialEq)]
struct Plan {
    cards: [u8; 4],
    paired: bool,
}

/// One number for each choice of a plan's first two moves, at `5 * first + second`. The spare ones
/// fill the last vector of four.
type Choices = [f64; 28];

/// For each choice, how near to the target its best last move lands.
#[inline(always)]
fn distances(plan: Plan, cards: &[f64], target: f64) -> Choices {
    let [a, b, c, d] = plan.cards.map(|card| cards[usize::from(card)]);
    let (mut left, mut right) = ([f64::NAN; 28], [d; 28]);
    let pair = results(c, d);
    for (first, value) in results(a, b).into_iter().enumerate() {
        if plan.paired {
            left[5 * first..][..5].fill(value);
            right[5 * first..][..5].copy_from_slice(&pair);
        } else {
            left[5 * first..][..5].copy_from_slice(&results(value, c));
        }
    }
    let mut distances = [f64::INFINITY; 28];
    for ((distance, &x), &y) in distances.iter_mut().zip(&left).zip(&right) {
        // A last division by zero gives infinity, which is far enough.
        for value in [x + y, (x - y).abs(), x * y, x / y, y / x] {
            *distance = lesser(*distance, (value - target).abs());
        }
    }
    distances
}

/// Never NaN, if `least` is not.
#[inline(always)]
fn lesser(least: f64, value: f64) -> f64 {
    if value < least { value } else { least }
}

#[inline(always)]
fn least(values: &[f64]) -> f64 {
    // Four running minimums make one vector.
    let mut lanes = [f64::INFINITY; 4];
    for four in values.as_chunks::<4>().0 {
        (0..4).for_each(|lane| lanes[lane] = lesser(lanes[lane], four[lane]));
    }
    lesser(lesser(lanes[0], lanes[2]), lesser(lanes[1], lanes[3]))
}

/// A tree that has been worked out exactly.
#[derive(Clone, Copy)]
struct Worked {
    value: Word,
    cost: Cost,
    /// Breaks ties in cost as a person would: subtract last, and go from large numbers to small.
    style: u32,
    /// The tree in postfix order, four bits to a node, with the root lowest.
    code: u32,
    cards: u8,
    tight: Option<bool>,
    /// Whether a step multiplies or divides by 1, or adds or subtracts 0.
    has_neutral_step: bool,
}

/// The code of an operation is its place in [`Op::ALL`], and those of the cards come after.
const FIRST_CARD: u32 = Op::ALL.len() as u32;

impl Worked {
    fn card(index: u8, value: Word) -> Self {
        let code = FIRST_CARD + u32::from(index);
        Self { value, cost: 0, style: 0, code, cards: 1, tight: None, has_neutral_step: false }
    }

    #[inline(always)]
    fn then(&self, step: Move, other: &Self) -> Option<Self> {
        let op = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Div][step as usize];
        let tight = op.binds_tightly();
        // Which move comes next cannot be predicted, so nothing here branches on it.
        let smaller = self.value < other.value;
        let lead = |it: &Self| u8::from(it.tight == Some(tight)) << 3 | it.cards;
        let follows = (lead(self) < lead(other)) | (lead(self) == lead(other)) & smaller;
        let swap = [follows, smaller, follows, false, true][step as usize];
        let (left, right) = select_unpredictable(swap, (other, self), (self, other));
        if (op == Op::Div) & right.value.sign().is_eq() {
            return None;
        }
        let value = Word::apply_small(op, &left.value, &right.value);
        let bulk = if right.cards == 1 { right.code } else { 8 + u32::from(right.cards) };
        let is_neutral = |it: &Self| it.has_neutral_step | (it.value == Word::small(tight.into()));
        Some(Self {
            value,
            cost: left.cost
                + right.cost
                + cost::of_value(&value)
                + cost::of_step(left.tight, op, right.tight),
            style: (u32::from(op.commutes()) << 4 | bulk) << 20
                | left.style >> 5
                | right.style >> 10,
            code: left.code << (8 * right.cards) | right.code << 4 | op as u32,
            cards: left.cards + right.cards,
            tight: Some(tight),
            has_neutral_step: is_neutral(left) | is_neutral(right),
        })
    }
}

/// What is kept of a whole tree, packed so that the simplest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hit(u128);

impl Hit {
    fn new(tree: &Worked) -> Self {
        let order = u128::from(tree.cost) << 32 | u128::from(tree.style);
        Self(order << 32 | u128::from(tree.code << 1 | u32::from(tree.has_neutral_step)))
    }

    fn code(self) -> u32 {
        self.0 as u32 >> 1
    }

    fn has_neutral_step(self) -> bool {
        self.0 & 1 == 1
    }
}

fn nodes(code: u32) -> [Node; 7] {
    std::array::from_fn(|index| match code >> (24 - 4 * index) & 15 {
        card @ FIRST_CARD.. => Node::leaf((card - FIRST_CARD) as usize),
        op => Node::step(Op::ALL[op as usize]),
    })
}

/// The forms of the trees that a thread has met. A form does not depend on the cards' values, and
/// there are only a few thousand trees.
#[derive(Default)]
struct Forms {
    forms: IndexSet<PackedForm, FxBuildHasher>,
    by_code: FxHashMap<u32, u32>,
}

impl Forms {
    fn index_of(&mut self, code: u32) -> u32 {
        let new = || self.forms.insert_full(PackedForm::of_tree(&nodes(code))).0 as u32;
        *self.by_code.entry(code).or_insert_with(new)
    }
}

/// The trees of a hand that come nearest to its target, simplest first.
pub struct Closest {
    numbers: Arc<[Number]>,
    leaves: SmallVec<[Word; 4]>,
    trees: Vec<Hit>,
    /// Whether they make the target itself.
    pub solved: bool,
}

impl Closest {
    /// `None` if the puzzle is not one for this path.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        (puzzle.rules() == Rules::default()).then(|| Self::ignoring_rules(puzzle))?
    }

    /// The same, under the 24 game's rules whatever the puzzle's are.
    pub fn ignoring_rules(puzzle: &Puzzle) -> Option<Self> {
        let dealt: &[Number; 4] = puzzle.numbers().try_into().ok()?;
        let target =
            puzzle.target().to_i64().filter(|target| (1..=HIGHEST_TARGET).contains(target))?;
        let mut cards = dealt.each_ref().map(|number| number.to_i64().unwrap_or(-1));
        cards.sort_unstable();
        if cards[0] < 0 || cards[3] > HIGHEST_CARD {
            return None;
        }
        let mut distinct = SmallVec::<[i64; 4]>::from(cards);
        distinct.dedup();
        let indices = cards.map(|card| distinct.partition_point(|&lower| lower < card) as u8);
        let leaves: SmallVec<_> = distinct.iter().map(|&card| Word::small(card)).collect();
        let (trees, solved) = vectorised(
            #[inline(always)]
            || closest_trees(plans(indices), &leaves, Word::small(target)),
        );
        Some(Self {
            numbers: distinct.into_iter().map(Number::from).collect(),
            leaves,
            trees,
            solved,
        })
    }

    /// The simplest of the trees.
    pub fn simplest(&self) -> Option<Expression> {
        self.trees.first().map(|tree| self.expression(tree.code()))
    }

    /// The simplest tree of each formula, or with `by_idea` of each idea.
    pub fn distinct(&self, by_idea: bool, budget: &Budget) -> Result<Vec<Expression>, Limit> {
        thread_local!(static FORMS: RefCell<Forms> = RefCell::default());
        FORMS.with_borrow_mut(|known| {
            // Each formula's form and simplest tree, and whether any of its trees has a neutral step.
            let mut formulas = SmallVec::<[(u32, u32, bool); 16]>::new();
            for tree in &self.trees {
                let form = known.index_of(tree.code());
                match formulas.iter_mut().find(|(met, ..)| *met == form) {
                    Some((.., neutral)) => *neutral |= tree.has_neutral_step(),
                    None => formulas.push((form, tree.code(), tree.has_neutral_step())),
                }
            }
            let neutral = formulas.iter().filter(|&&(.., neutral)| neutral && by_idea);
            let forms: SmallVec<[PackedForm; 16]> =
                neutral.map(|&(form, ..)| known.forms[form as usize]).collect();
            if forms.len() > 1 {
                let leaf = |index: usize| Ok(self.leaves[index]);
                let firsts =
                    ideas::first_of_each(&forms, |_| false, leaf, false, &Meter::new(budget));
                let mut firsts = firsts.map_err(Halt::into_limit)?.into_iter();
                formulas.retain(|&mut (.., neutral)| !neutral || firsts.next() == Some(true));
            }
            Ok(formulas.iter().map(|&(_, code, _)| self.expression(code)).collect())
        })
    }

    fn expression(&self, code: u32) -> Expression {
        Expression { tree: Tree::from_slice(&nodes(code)), numbers: self.numbers.clone() }
    }
}

/// The plans for some cards in rising order, without those that only swap equal cards.
fn plans(cards: [u8; 4]) -> &'static [Plan] {
    static PLANS: [OnceLock<Vec<Plan>>; 8] = [const { OnceLock::new() }; _];
    let rises = cards.windows(2).fold(0, |rises, pair| 2 * rises + pair[1] - pair[0]);
    PLANS[usize::from(rises)].get_or_init(|| distinct_plans(cards))
}

fn distinct_plans(cards: [u8; 4]) -> Vec<Plan> {
    let mut plans = Vec::new();
    for pair in [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]]
    {
        let [a, b, c, d] = pair.map(|place| cards[place]);
        let orders = [([a, b, c, d], false), ([a, b, d, c], false), ([a, b, c, d], true)];
        for (cards, paired) in orders {
            let plan = Plan { cards, paired };
            if (!paired || (a, b) <= (c, d)) && !plans.contains(&plan) {
                plans.push(plan);
            }
        }
    }
    plans
}

/// The trees at the least distance from the target, and whether that distance is 0.
#[inline(always)]
fn closest_trees(plans: &[Plan], leaves: &[Word], target: Word) -> (Vec<Hit>, bool) {
    let (cards, goal): (SmallVec<[f64; 4]>, _) =
        (leaves.iter().map(Word::approx).collect(), target.approx());
    let mut distances = SmallVec::<[Choices; 15]>::new();
    let mut nearest = [f64::INFINITY; 16];
    for (index, &plan) in plans.iter().enumerate() {
        distances.push(self::distances(plan, &cards, goal));
        nearest[index] = least(&distances[index]);
    }
    // With cards up to m, a difference that is not 0 is at least 1/m² of its operands, and one that
    // is 0 comes out as 0. So an operand of the last step is off by m² roundings at most, and one
    // of the two is no larger than m².
    let (distance, square) = (least(&nearest), (cards[cards.len() - 1] + 1.0).powi(2));
    let reach = distance + (goal + distance + 2.0 * square) * square * 32.0 * f64::EPSILON;

    let (mut trees, mut best) = (Vec::with_capacity(32), None::<Word>);
    for (index, &plan) in plans.iter().enumerate().filter(|&(index, _)| nearest[index] <= reach) {
        let [a, b, c, d] = plan.cards.map(|card| Worked::card(card, leaves[usize::from(card)]));
        let near = (0..28).fold(0u32, |near, choice| {
            near | u32::from(distances[index][choice] <= reach) << choice
        });
        for choice in bits::ones(near.into()).map(|choice| choice as usize) {
            let Some(pair) = a.then(MOVES[choice / 5], &b) else { continue };
            let operands = match plan.paired {
                true => c.then(MOVES[choice % 5], &d).map(|other| (pair, other)),
                false => pair.then(MOVES[choice % 5], &c).map(|three| (three, d)),
            };
            let Some((left, right)) = operands else { continue };
            let lands = MOVES.into_iter().zip(results(left.value.approx(), right.value.approx()));
            let near = lands.fold(0, |near, (last, value)| {
                near | u64::from((value - goal).abs() <= reach) << last as u8
            });
            for last in bits::ones(near) {
                let Some(tree) = left.then(MOVES[last as usize], &right) else { continue };
                let merit = |value: Word| (value.distance_to(&target), value);
                if best.is_none_or(|best| tree.value != best && merit(tree.value) < merit(best)) {
                    trees.clear();
                    best = Some(tree.value);
                }
                if best == Some(tree.value) {
                    trees.push(Hit::new(&tree));
                }
            }
        }
    }
    trees.sort_unstable();
    (trees, best == Some(target))
}
