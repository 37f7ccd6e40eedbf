//! Telling the core of a solution, which makes the target, from the parts that only use up spare
//! numbers: `8 × 3 + 5 − 5` is `8 × 3`, and two 5s that cancel.

use crate::Number;
use crate::numbers::Expression;
use crate::numbers::expression::{Node, Root, Tree, applied, combined, joined, root};
use crate::numbers::operation::Binary;
use crate::numbers::rules::Op;

/// In a longer chain, only groups of one or two terms are tested for cancelling.
const LONGEST_SEARCHED_CHAIN: usize = 8;

/// A term of a sum or a factor of a product, with the operation that brings it in.
#[derive(Clone)]
pub struct Term {
    pub op: Op,
    pub part: Expression,
}

/// Terms that can be left out of a solution.
pub enum Spare {
    /// They come to 0 in a sum, or to 1 in a product.
    Neutral(Vec<Term>),
    /// They are factors of a product that has a 0.
    Absorbed(Vec<Term>),
    /// An exponent of 1.
    Exponent(Expression),
}

/// A solution in two parts.
pub struct Parted {
    pub core: Expression,
    pub spares: Vec<Spare>,
}

impl Parted {
    pub fn of(solution: &Expression) -> Self {
        let (mut core, mut spares) = (solution.clone(), Vec::new());
        // Taking a part out may bring together terms that cancel.
        loop {
            let known = spares.len();
            core = core.part(&stripped(&core, &mut spares));
            if spares.len() == known {
                return Self { core, spares };
            }
        }
    }

    /// The core, and after it each spare part. The rules may forbid this order.
    pub fn core_first(&self) -> Expression {
        let with_spare = |tree: Tree, spare: &Spare| match spare {
            Spare::Neutral(terms) | Spare::Absorbed(terms) => extended(tree, terms),
            Spare::Exponent(one) => combined(&tree, Binary::Power, &one.tree),
        };
        self.core.part(&self.spares.iter().fold(self.core.tree.clone(), with_spare))
    }
}

/// The terms of the sum or the product that an expression is, through any brackets.
pub fn chain(whole: &Expression) -> Vec<Term> {
    let Root::Binary(_, Binary::Arithmetic(last), _) = root(&whole.tree) else { return Vec::new() };
    let ops = if last.binds_tightly() { [Op::Mul, Op::Div] } else { [Op::Add, Op::Sub] };
    let (mut terms, mut open): (_, Vec<(&[Node], bool)>) = (Vec::new(), vec![(&whole.tree, false)]);
    while let Some((tree, is_inverse)) = open.pop() {
        match root(tree) {
            Root::Binary(left, Binary::Arithmetic(op), right) if ops.contains(&op) => {
                open.extend([(right, is_inverse == op.commutes()), (left, is_inverse)]);
            }
            _ => terms.push(Term { op: ops[usize::from(is_inverse)], part: whole.part(tree) }),
        }
    }
    terms
}

fn stripped(whole: &Expression, spares: &mut Vec<Spare>) -> Tree {
    let mut inner = |tree: &[Node]| stripped(&whole.part(tree), spares);
    match root(&whole.tree) {
        Root::Leaf(_) | Root::Numeral => whole.tree.clone(),
        Root::Unary(op, operand) => applied(op, inner(operand)),
        Root::Binary(base, Binary::Power, exponent) if whole.part(exponent).value() == 1.into() => {
            spares.push(Spare::Exponent(whole.part(exponent)));
            base.into()
        }
        Root::Binary(left, op, right) => match without_a_spare(chain(whole)) {
            Some((rest, spare)) => {
                spares.push(spare);
                rest
            }
            None => {
                let left = stripped(&whole.part(left), spares);
                combined(&left, op, &stripped(&whole.part(right), spares))
            }
        },
    }
}

/// What is left of a chain without its smallest spare group of terms, and that group.
fn without_a_spare(mut terms: Vec<Term>) -> Option<(Tree, Spare)> {
    let is_product = terms.first()?.op.binds_tightly();
    let values: Vec<Number> = terms.iter().map(|term| term.part.value()).collect();
    if is_product && let Some(zero) = values.iter().position(|value| *value == 0.into()) {
        return Some((terms.remove(zero).part.tree, Spare::Absorbed(terms)));
    }
    let neutral = Number::from(i64::from(is_product));
    groups(terms.len()).into_iter().find_map(|group| {
        let step = |total: Number, &index: &usize| terms[index].op.apply(&total, &values[index]);
        group.iter().try_fold(neutral.clone(), step).filter(|total| *total == neutral)?;
        let picked = |is_in: bool| -> Vec<Term> {
            let places = (0..terms.len()).filter(|index| group.contains(index) == is_in);
            places.map(|index| terms[index].clone()).collect()
        };
        let mut rest = picked(false);
        let first = rest.remove(rest.iter().position(|term| term.op.commutes())?);
        Some((extended(first.part.tree, &rest), Spare::Neutral(picked(true))))
    })
}

/// Groups of places in a chain: the smaller first, and of those the later.
fn groups(length: usize) -> Vec<Vec<usize>> {
    let most = if length > LONGEST_SEARCHED_CHAIN { 2 } else { length - 1 };
    let mut groups = vec![Vec::new()];
    for place in 0..length {
        let open = groups.iter().filter(|group| group.len() < most);
        let larger: Vec<_> = open.map(|group| [&group[..], &[place]].concat()).collect();
        groups.extend(larger);
    }
    groups.reverse();
    groups.pop();
    groups.sort_by_key(Vec::len);
    groups
}

/// Adding and multiplying come first, so that no step is negative or a fraction without need.
fn extended(tree: Tree, terms: &[Term]) -> Tree {
    let (rising, falling): (Vec<_>, Vec<_>) = terms.iter().partition(|term| term.op.commutes());
    rising
        .into_iter()
        .chain(falling)
        .fold(tree, |tree, term| joined(&tree, term.op, &term.part.tree))
}
