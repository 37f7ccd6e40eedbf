//! Writing out the steps that a hand offers. The checker then says which of them the rules allow.

use super::expression::{Node, Root, root, spelling};
use super::operation::{Binary, Binding, Unary, numeral, spelled};
use super::{Expression, Extra, Puzzle, Rules, Usage};
use crate::Number;

/// Powers and factorials stop short of this size. A bound on a search is below it.
const MOST_BITS: usize = 128;

/// Out of order, the numerals of more dealt numbers than this are too many to list.
const MOST_JOINED: usize = 4;

/// True equations of one operation each, such as `8 - 3 = 5`.
pub fn equations(hand: &Puzzle) -> Vec<String> {
    let (rules, numbers) = (hand.rules(), hand.numbers());
    let mut steps: Vec<(String, Number)> = Vec::new();
    let operations = rules.ops.iter().map(Binary::Arithmetic).chain([Binary::Power]);
    let operations: Vec<Binary> = operations.filter(|op| op.is_allowed(rules)).collect();
    for (left, right) in pairs(hand) {
        for &op in &operations {
            if !is_mirrored(left, op, right, rules)
                && let Ok(result) = op.apply(left, right, MOST_BITS)
            {
                steps.push((binary(left, op, right), result));
            }
        }
    }
    for op in Unary::ALL.into_iter().filter(|op| rules.allow.has(op.extra())) {
        for number in numbers {
            let result = op.apply(number, MOST_BITS).ok().filter(|result| result != number);
            steps.extend(result.map(|result| (unary(op, number), result)));
        }
    }
    let is_in_bounds = |result: &Number| {
        rules.search_bound().is_none_or(|bound| result.height() <= bound.get().into())
    };
    steps.retain(|(_, result)| is_in_bounds(result));
    let worked = steps.iter().map(|(working, result)| format!("{working} = {}", fraction(result)));
    // The checker would take the fraction in `.4 = 2/5` for the working.
    let written = numerals(hand).into_iter().map(|(numeral, value)| format!("{numeral} = {value}"));
    worked.chain(written).collect()
}

impl Expression {
    /// Its steps in the order of working, written as [`equations`] writes them.
    pub(crate) fn equations(&self, rules: Rules) -> Vec<String> {
        let mut lines = Vec::new();
        self.write_equations(&self.tree, rules, &mut lines);
        lines
    }

    fn write_equations(&self, tree: &[Node], rules: Rules, lines: &mut Vec<String>) {
        let mut value = |part: &[Node]| {
            self.write_equations(part, rules, lines);
            self.part(part).value()
        };
        let result = self.part(tree).value();
        let line = match root(tree) {
            Root::Leaf(_) => return,
            Root::Numeral => format!("{} = {result}", spelling(tree, &self.numbers)),
            Root::Unary(op, part) => format!("{} = {}", unary(op, &value(part)), fraction(&result)),
            Root::Binary(left, op, right) => {
                let (mut left, mut right) = (value(left), value(right));
                if is_mirrored(&left, op, &right, rules) {
                    std::mem::swap(&mut left, &mut right);
                }
                format!("{} = {}", binary(&left, op, &right), fraction(&result))
            }
        };
        lines.push(line);
    }
}

/// Whether the step is written with its operands the other way round.
fn is_mirrored(left: &Number, op: Binary, right: &Number, rules: Rules) -> bool {
    op.commutes() && left > right && !rules.are_for_digits()
}

fn binary(left: &Number, op: Binary, right: &Number) -> String {
    let sign = if let Binary::Arithmetic(op) = op { op.symbol() } else { '^' };
    format!("{} {sign} {}", operand(left), operand(right))
}

fn unary(op: Unary, number: &Number) -> String {
    match op {
        Unary::Negate => format!("-{}", operand(number)),
        Unary::Root => format!("sqrt({})", fraction(number)),
        Unary::Factorial => format!("{}!", operand(number)),
    }
}

/// Each different pair of operands.
fn pairs(hand: &Puzzle) -> Vec<(&Number, &Number)> {
    let (numbers, mut pairs) = (hand.numbers(), indexmap::IndexSet::new());
    for (first, left) in numbers.iter().enumerate() {
        let places =
            if hand.rules().in_order { first + 1..numbers.len() } else { 0..numbers.len() };
        pairs.extend(places.filter(|&second| second != first).map(|place| (left, &numbers[place])));
    }
    pairs.into_iter().collect()
}

/// Each way to join dealt numbers, or to give them a decimal point.
fn numerals(hand: &Puzzle) -> Vec<(String, Number)> {
    let rules = hand.rules();
    let pieces = hand.held().filter(|held| held.binding == Binding::Dealt && held.value.is_whole());
    let pieces: Vec<String> = pieces.map(|held| held.value.to_string()).collect();
    let longest = match rules.allow.has(Extra::Join) {
        true if rules.in_order => pieces.len(),
        true => MOST_JOINED,
        false => usize::from(rules.allow.has(Extra::Point)),
    };
    let mut numerals = indexmap::IndexMap::new();
    let mut runs: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..longest {
        let may_follow = |run: &[usize], next: usize| match (rules.in_order, run.last()) {
            (true, Some(&last)) if rules.usage == Usage::All => next == last + 1,
            (true, Some(&last)) => next == last + 1 || next > last && run.len() < MOST_JOINED,
            _ => !run.contains(&next),
        };
        let longer = |run: &Vec<usize>| {
            let next = (0..pieces.len()).filter(|&next| may_follow(run, next));
            next.map(|next| [run, &[next][..]].concat()).collect::<Vec<_>>()
        };
        runs = runs.iter().flat_map(longer).collect();
        for run in &runs {
            let digits: Vec<&str> = run.iter().map(|&piece| pieces[piece].as_str()).collect();
            let points = (0..run.len()).filter(|_| rules.allow.has(Extra::Point)).map(Some);
            for whole in points.chain((run.len() > 1).then_some(None)) {
                numerals
                    .extend(numeral(&digits, whole).map(|value| (spelled(&digits, whole), value)));
            }
        }
    }
    numerals.into_iter().collect()
}

fn fraction(number: &Number) -> String {
    let mut text = String::new();
    number.write_fraction(&mut text);
    text
}

fn operand(number: &Number) -> String {
    if number.is_whole() { fraction(number) } else { format!("({})", fraction(number)) }
}
