//! Every solution, with one tree for each class of those that count as one.
//!
//! Each meaning of "distinct" holds for an operand as it does for a whole solution, so the classes
//! of a goal are made from the classes of its operands. For a formula, a numeral, a power, a root
//! and a factorial are each one more variable, named by what it is made of.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::backward::{Goal, Way};
use super::cost::Cost;
use super::rational::Rational;
use super::search::Search;
use crate::numbers::expression::{Tree, applied, combined, leaning};
use crate::numbers::operation::{Binary, Unary};
use crate::numbers::rules::Op;
use crate::numbers::search::form::{Form as _, LongForm};
use crate::numbers::search::ideas;
use crate::numbers::search::value::{Value, Word, promoting};
use crate::numbers::{Distinct, Expression, Extra, Usage};
use crate::{Limit, Number};

type Form = LongForm<u32>;

/// Making a class takes about as long as this many steps of arithmetic, and grouping it into an
/// idea this many more.
const CLASS_WORK: u64 = 16;
const IDEA_WORK: u64 = 64;

/// What the members of a class have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Text(String),
    Formula(Form),
}

/// A variable of a formula.
#[derive(PartialEq, Eq, Hash)]
enum Variable {
    Numeral(String),
    Unary(Unary, Form),
    /// For an idea, an operand that makes no difference is left out, as in `1^x` and `x^0`.
    Power(Option<Form>, Option<Form>),
}

#[derive(Clone)]
struct Class {
    key: Key,
    cost: Cost,
    tree: Tree,
}

impl Class {
    fn form(&self) -> &Form {
        match &self.key {
            Key::Formula(form) => form,
            Key::Text(_) => unreachable!("all the keys of a listing are of one kind"),
        }
    }

    /// Of two trees with one cost, the one that comes first never depends on which was met first.
    fn rank(&self) -> (u64, &Tree) {
        (self.cost.total, &self.tree)
    }
}

/// The classes met so far, each with its simplest member.
#[derive(Default)]
struct Classes(FxHashMap<Key, (Cost, Tree)>);

impl Classes {
    fn add(&mut self, class: Class) {
        match self.0.entry(class.key) {
            Entry::Occupied(mut known)
                if (class.cost.total, &class.tree) < (known.get().0.total, &known.get().1) =>
            {
                known.insert((class.cost, class.tree));
            }
            Entry::Occupied(_) => {}
            Entry::Vacant(place) => _ = place.insert((class.cost, class.tree)),
        }
    }

    fn simplest_first(self) -> Vec<Class> {
        let mut classes: Vec<Class> =
            self.0.into_iter().map(|(key, (cost, tree))| Class { key, cost, tree }).collect();
        classes.sort_unstable_by(|a, b| a.rank().cmp(&b.rank()));
        classes
    }
}

/// The simplest tree of each class, the simplest first.
pub fn every<V: Rational>(
    search: &Search<V>,
    target: &V,
    distinct: Distinct,
) -> Result<Vec<Tree>, Limit> {
    let mut lister = Lister {
        search,
        distinct,
        variables: IndexMap::default(),
        listed: FxHashMap::default(),
        ideas: FxHashMap::default(),
    };
    let mut solutions = Classes::default();
    for &start in &search.grammar.starts {
        lister.add_classes(&Goal::new(start, target.clone()), &mut solutions)?;
    }
    let solutions = lister.first_of_each_idea(&solutions.simplest_first())?;
    Ok(solutions.into_iter().map(|class| class.tree).collect())
}

struct Lister<'a, V: Rational> {
    search: &'a Search<'a, V>,
    distinct: Distinct,
    /// Each variable with its value. A formula names it by its place here.
    variables: IndexMap<Variable, Number, FxBuildHasher>,
    listed: FxHashMap<Goal<V>, Rc<[Class]>>,
    ideas: FxHashMap<Goal<V>, Rc<[Class]>>,
}

impl<V: Rational> Lister<'_, V> {
    fn classes(&mut self, goal: &Goal<V>) -> Result<Rc<[Class]>, Limit> {
        if let Some(classes) = self.listed.get(goal) {
            return Ok(classes.clone());
        }
        let mut classes = Classes::default();
        self.add_classes(goal, &mut classes)?;
        let classes: Rc<[Class]> = classes.simplest_first().into();
        self.listed.insert(goal.clone(), classes.clone());
        Ok(classes)
    }

    /// The classes of an operand that becomes a part of a variable, where no neutral step could
    /// be taken out of it later.
    fn enclosed_classes(&mut self, goal: &Goal<V>) -> Result<Rc<[Class]>, Limit> {
        if self.distinct != Distinct::Idea {
            return self.classes(goal);
        }
        if !self.ideas.contains_key(goal) {
            let classes = self.classes(goal)?;
            self.ideas.insert(goal.clone(), self.first_of_each_idea(&classes)?.into());
        }
        Ok(self.ideas[goal].clone())
    }

    fn add_classes(&mut self, goal: &Goal<V>, classes: &mut Classes) -> Result<(), Limit> {
        let (search, result) = (self.search, &goal.value);
        let mut add = |class: Class| {
            let known = classes.0.len();
            classes.add(class);
            search.meter.claim((classes.0.len() - known) * 4 * size_of::<Class>())?;
            search.spend(CLASS_WORK)
        };
        for way in search.ways(goal)? {
            match way {
                Way::Numeral(tree) => add(self.numeral(tree, result))?,
                Way::Single(None, operand) => {
                    self.classes(&operand)?.iter().cloned().try_for_each(&mut add)?
                }
                Way::Single(Some(op), operand) => {
                    let operands = if op == Unary::Negate {
                        self.classes(&operand)?
                    } else {
                        self.enclosed_classes(&operand)?
                    };
                    operands.iter().try_for_each(|operand| add(self.unary(op, operand, result)))?;
                }
                Way::Pair(left, op, right) => {
                    let values = [&left.value, &right.value].map(V::to_i64);
                    let operands = if op == Binary::Power && !self.is_neutral_power(values) {
                        Self::enclosed_classes
                    } else {
                        Self::classes
                    };
                    let (lefts, rights) = (operands(self, &left)?, operands(self, &right)?);
                    for left in lefts.iter() {
                        rights.iter().try_for_each(|right| {
                            add(self.binary(left, op, right, values, result))
                        })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// For an idea, `^1` is a neutral step as `×1` is.
    fn is_neutral_power(&self, [_, exponent]: [Option<i64>; 2]) -> bool {
        self.distinct == Distinct::Idea && exponent == Some(1)
    }

    fn numeral(&mut self, tree: Tree, value: &V) -> Class {
        let text = self.text(&tree);
        self.class(Cost::of_numeral(&tree, self.search.purpose), tree, |lister| {
            lister.variable(Variable::Numeral(text), value)
        })
    }

    fn unary(&mut self, op: Unary, operand: &Class, result: &V) -> Class {
        let cost = Cost::of_unary(op, operand.cost, result);
        self.class(cost, applied(op, operand.tree.clone()), |lister| match op {
            Unary::Negate => operand.form().clone().negated_if(true),
            _ => lister.variable(Variable::Unary(op, operand.form().clone()), result),
        })
    }

    fn binary(
        &mut self,
        left: &Class,
        op: Binary,
        right: &Class,
        values: [Option<i64>; 2],
        result: &V,
    ) -> Class {
        let cost = Cost::of_binary(left.cost, op, right.cost, result);
        self.class(cost, combined(&left.tree, op, &right.tree), |lister| match op {
            Binary::Arithmetic(op) => Form::step(left.form(), op, right.form()),
            Binary::Power if lister.is_neutral_power(values) => {
                Form::step(left.form(), Op::Mul, right.form())
            }
            Binary::Power => {
                let (base, exponent) = (Some(left.form().clone()), Some(right.form().clone()));
                let variable = match (lister.distinct, values) {
                    (Distinct::Idea, [_, Some(0)]) => Variable::Power(None, exponent),
                    (Distinct::Idea, [Some(0 | 1), _]) => Variable::Power(base, None),
                    _ => Variable::Power(base, exponent),
                };
                lister.variable(variable, result)
            }
        })
    }

    fn class(&mut self, cost: Cost, tree: Tree, form: impl FnOnce(&mut Self) -> Form) -> Class {
        let key = match self.distinct {
            Distinct::Tree => Key::Text(self.text(&tree)),
            Distinct::Text => Key::Text(self.text(&leaning(&tree))),
            Distinct::Formula | Distinct::Idea => Key::Formula(form(self)),
        };
        Class { key, cost, tree }
    }

    fn text(&self, tree: &Tree) -> String {
        Expression { tree: tree.clone(), numbers: self.search.hand.numbers.clone() }.to_string()
    }

    fn variable(&mut self, variable: Variable, value: &V) -> Form {
        let entry = self.variables.entry(variable);
        let form = Form::leaf(entry.index());
        entry.or_insert_with(|| value.to_number());
        form
    }

    fn first_of_each_idea(&self, classes: &[Class]) -> Result<Vec<Class>, Limit> {
        if self.distinct != Distinct::Idea || classes.len() < 2 {
            return Ok(classes.to_vec());
        }
        self.search.spend(IDEA_WORK * classes.len() as u64)?;
        let forms: Vec<Form> = classes.iter().map(Class::form).cloned().collect();
        let rules = self.search.hand.rules;
        let (may_negate, meter) = (rules.allow.has(Extra::Negate), self.search.meter.fresh());
        // Joining and powers let one formula be what another shortens to, even with all the numbers.
        let may_be_short = |_| rules.usage == Usage::Any || !rules.allow.is_empty();
        let variables = &self.variables;
        let value = |index: usize| &variables[index];
        let is_first = promoting(
            || {
                ideas::first_of_each(
                    &forms,
                    may_be_short,
                    |index| Word::from_number(value(index)),
                    may_negate,
                    &meter,
                )
            },
            || {
                ideas::first_of_each(
                    &forms,
                    may_be_short,
                    |index| Ok(value(index).clone()),
                    may_negate,
                    &meter,
                )
            },
        )?;
        Ok(classes
            .iter()
            .zip(is_first)
            .filter(|(_, is_first)| *is_first)
            .map(|(class, _)| class.clone())
            .collect())
    }
}
