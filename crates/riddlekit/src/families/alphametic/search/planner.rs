//! Making a [`Plan`].

use dashu_base::Gcd;
use dashu_int::IBig;
use smallvec::SmallVec;

use super::clause::{Target, Written};
use super::int::Int;
use super::model::{Form, LOW, Member, Model};
use super::plan::{Check, Column, Level, Pin, Plan, Screen};
use super::sets;
use crate::alphametic::condition::Test;
use crate::alphametic::equation::{Cell, Expr, Relation};

/// A test's residues are listed for moduli up to this.
const MOST_MODULUS: i64 = 256;

/// Takes the unknowns in the preferred order, except that one comes as soon as it can be worked
/// out. When the preferred ones run out, it works towards the rule that lets the fewest through.
pub fn plan<'a, T: Int>(model: &Model<'a, T>, preferred: &[usize]) -> Plan<'a, T> {
    let mut planner = Planner::new(model);
    (0..model.rules.len()).for_each(|rule| planner.schedule(rule, None));
    planner.plan.opening_checks = planner.plan.checks.len();
    for (unknown, span) in model.spans.iter().enumerate() {
        if span.least == span.most {
            planner.take(unknown, true);
        }
    }
    let mut preferred = preferred.iter().copied();
    while planner.plan.levels.len() < model.spans.len() {
        if let Some(pin) = planner.pin() {
            planner.fill(pin);
            continue;
        }
        let nearest = planner.nearest();
        if let Some((rule, ..=0.0)) = nearest {
            planner.take(planner.next_of(rule), true);
            continue;
        }
        let unknown = preferred
            .find(|&unknown| !planner.known[unknown])
            .or_else(|| nearest.map(|(rule, _)| planner.next_of(rule)))
            .or_else(|| planner.known.iter().position(|known| !known));
        planner.take(unknown.expect("an unknown is left"), false);
    }
    planner.grow_tries();
    planner.plan
}

/// How far a rule has come.
#[derive(Clone, Default)]
struct Progress {
    /// Its first open member, among the model's.
    next: usize,
    /// How many members are open: in all, in products, and in the column of the next.
    open: usize,
    open_factors: usize,
    blockers: usize,
    /// How many columns are tested.
    tested: u32,
    /// Whether it needs no more checks.
    is_done: bool,
}

struct Planner<'a, 'b, T> {
    model: &'b Model<'a, T>,
    plan: Plan<'a, T>,
    known: Vec<bool>,
    progress: Vec<Progress>,
    /// Lists of each unknown's members: the first of each unknown, then the next of each member.
    links: Vec<usize>,
    /// For each table, its members in the order taken.
    orders: Vec<Vec<usize>>,
}

impl<'a, 'b, T: Int> Planner<'a, 'b, T> {
    fn new(model: &'b Model<'a, T>) -> Self {
        let unknowns = model.spans.len();
        let mut links = vec![usize::MAX; unknowns + model.members.len()];
        for (index, member) in model.members.iter().enumerate().rev() {
            links[unknowns + index] = std::mem::replace(&mut links[member.unknown], index);
        }
        let mut plan = Plan {
            levels: Vec::with_capacity(unknowns),
            checks: Vec::with_capacity(model.members.len() + model.rules.len()),
            opening_checks: 0,
            screens: Vec::with_capacity(model.members.len()),
            cursors: Vec::new(),
            nodes: Vec::new(),
            start: Vec::new(),
            roots: Vec::new(),
        };
        let mut progress = Vec::with_capacity(model.rules.len());
        for (index, rule) in model.rules.iter().enumerate() {
            progress.push(Progress {
                next: rule.members.start,
                open: rule.members.len(),
                open_factors: model
                    .members(index)
                    .iter()
                    .filter(|member| member.in_product)
                    .count(),
                ..Progress::default()
            });
            if rule.table.is_some() {
                plan.roots.push((index, plan.start.len()));
                plan.start.resize(plan.start.len() + rule.members.len() + 1, 0);
            }
        }
        let orders = vec![Vec::new(); plan.roots.len()];
        Self { model, plan, known: vec![false; unknowns], progress, links, orders }
    }

    fn open(&self, rule: usize) -> impl Iterator<Item = &'b Member<T>> {
        let rest =
            &self.model.members[self.progress[rule].next..self.model.rules[rule].members.end];
        rest.iter().filter(|member| !self.known[member.unknown])
    }

    fn memberships(&self, unknown: usize) -> impl Iterator<Item = usize> {
        let link = |at: usize| Some(self.links[at]).filter(|&member| member != usize::MAX);
        std::iter::successors(link(unknown), move |member| link(self.known.len() + member))
    }

    /// The rule that multiplies the nodes least for each unknown that it takes to be tested, and
    /// the logarithm of that growth, in places.
    fn nearest(&self) -> Option<(usize, f32)> {
        let mut nearest: Option<(usize, f32)> = None;
        for (index, (rule, progress)) in self.model.rules.iter().zip(&self.progress).enumerate() {
            if progress.is_done {
                continue;
            }
            let growth = match &rule.form {
                Form::Polynomial(Target::Zero) => {
                    let is_squared = self.model.members[progress.next].is_squared;
                    // Columns of products rule out more than those of sums.
                    let lead = if progress.open_factors > 0 { 0.5 } else { 1.0 };
                    lead * (1.0 - 1.0 / progress.blockers as f32) + 0.01 * f32::from(is_squared)
                }
                _ if rule.table.is_some() => 1.0 - rule.gain / progress.open as f32,
                // Each digit must be tried, even where few pass.
                _ => (1.0 - rule.gain / progress.open as f32).max(0.01),
            };
            if nearest.is_none_or(|(_, least)| growth < least) {
                nearest = Some((index, growth));
            }
        }
        nearest
    }

    fn next_of(&self, index: usize) -> usize {
        let (rule, first) =
            (&self.model.rules[index], &self.model.members[self.progress[index].next]);
        let shared = |member: &&Member<T>| self.memberships(member.unknown).count();
        let next = match rule.target() {
            _ if rule.table.is_some() => self.open(index).max_by_key(shared),
            // The last of a column is worked out, and that is quickest outside the products.
            Some(Target::Zero) => self
                .open(index)
                .take(self.progress[index].blockers)
                .find(|member| member.in_product),
            None | Some(Target::Multiple(_) | Target::Passing(Test::Prime)) => None,
            Some(_) => self.open(index).max_by_key(|member| member.reach),
        };
        next.unwrap_or(first).unknown
    }

    fn pin(&self) -> Option<Pin<'a>> {
        let mut live = self.progress.iter().enumerate().filter(|(_, progress)| !progress.is_done);
        live.find_map(|(index, progress)| {
            let rule = &self.model.rules[index];
            match rule.form {
                Form::Polynomial(Target::Zero) if progress.open_factors == 0 => {
                    let is_next_place = |(low, high): (&Member<T>, &Member<T>)| {
                        high.column == low.column + 1
                            && low.weight.clone() * T::of(self.model.base()) == high.weight
                    };
                    // A short word is worked out as quickly by its columns.
                    (progress.open > 2
                        && self.open(index).zip(self.open(index).skip(1)).all(is_next_place))
                    .then_some(Pin::Digits { rule: index })
                }
                Form::Polynomial(Target::Zero) if progress.open == progress.open_factors => {
                    let slot = self.model.members[progress.next].home?;
                    let is_linear = rule.products.iter().all(|product| {
                        product.factors().filter(|&factor| factor == slot).count() <= 1
                    });
                    (is_linear && self.open(index).all(|member| member.home == Some(slot)))
                        .then_some(Pin::Solve { rule: index, slot })
                }
                Form::Opaque(Written::Equation(equation))
                    if equation.relation == Relation::Equal =>
                {
                    let (left, right) = (&equation.left, &equation.right);
                    self.side(left, right).or_else(|| self.side(right, left))
                }
                _ => None,
            }
        })
    }

    fn side(&self, side: &Expr, other: &'a Expr) -> Option<Pin<'a>> {
        let problem = self.model.problem;
        let word = problem.cells(side.as_word()?);
        let mut unknowns =
            other.words().flat_map(|word| problem.cells(word)).filter_map(|cell| cell.unknown());
        unknowns.all(|unknown| self.known[unknown]).then_some(Pin::Evaluate { word, other })
    }

    /// Adds a level for each open unknown of a pinned word.
    fn fill(&mut self, pin: Pin<'a>) {
        let of_word = |word: &[Cell]| word.iter().rev().filter_map(|cell| cell.unknown()).collect();
        let unknowns: SmallVec<[usize; 12]> = match pin {
            Pin::Solve { slot, .. } => of_word(self.model.word(slot)),
            Pin::Digits { rule } => self.open(rule).map(|member| member.unknown).collect(),
            Pin::Evaluate { word, .. } => of_word(word),
        };
        if let Pin::Solve { rule, .. } | Pin::Digits { rule } = pin {
            self.progress[rule].is_done = true;
        }
        let first = self.plan.levels.len();
        for unknown in unknowns {
            if !self.known[unknown] {
                self.take(unknown, true);
            }
        }
        self.plan.levels[first].pin = Some(pin);
        self.plan.levels[first..].iter_mut().for_each(|level| level.is_pinned = true);
    }

    /// Adds the level of an unknown.
    fn take(&mut self, unknown: usize, is_forced: bool) {
        let model = self.model;
        let (first_cursor, first_check) = (self.plan.cursors.len(), self.plan.checks.len());
        let first_screen = self.plan.screens.len();
        let (mut column, mut falls) = (None, false);
        self.known[unknown] = true;
        let mut index = self.links[unknown];
        while let Some(member) = model.members.get(index) {
            let (rule, progress) = (&model.rules[member.rule], &mut self.progress[member.rule]);
            let is_next = progress.next == index && progress.blockers == 1;
            if column.is_none()
                && rule.is_equation()
                && is_next
                && !progress.is_done
                && !member.is_squared
            {
                progress.tested = member.column + 1;
                column = Some(self.column(member));
            }
            if let Some(table) = self.plan.roots.iter().position(|root| root.0 == member.rule) {
                self.plan.cursors.push(self.plan.roots[table].1 + self.orders[table].len());
                self.orders[table].push(index - rule.members.start);
            }
            falls |= member.rises && self.is_objective(member.rule);
            let progress = &mut self.progress[member.rule];
            progress.open -= 1;
            progress.open_factors -= usize::from(member.in_product);
            self.schedule(member.rule, Some(member));
            index = self.links[self.known.len() + index];
        }
        self.plan.checks[first_check..].sort_by_key(Check::cost);
        self.plan.levels.push(Level {
            unknown,
            pin: None,
            is_pinned: false,
            is_forced,
            falls,
            column,
            cursors: first_cursor..self.plan.cursors.len(),
            screens: first_screen..self.plan.screens.len(),
            checks: first_check..self.plan.checks.len(),
        });
    }

    fn is_objective(&self, rule: usize) -> bool {
        self.model.objective.as_ref().is_some_and(|objective| objective.rule == rule)
    }

    fn column(&self, member: &Member<T>) -> Column<T> {
        let (base, span) = (self.model.base(), &self.model.spans[member.unknown]);
        let unit = T::power(base, member.column);
        Column {
            rule: member.rule,
            slope: (!member.in_product)
                .then(|| (member.weight.clone() / unit.clone()).pop_digit(base)),
            correction: (-member.weight.clone()).max(T::default()) * T::of(span.most - span.least),
            unit,
        }
    }

    /// Adds the checks of a rule that have become possible, now that a member has its digit.
    fn schedule(&mut self, index: usize, taken: Option<&Member<T>>) {
        if self.progress[index].is_done {
            return;
        }
        let (model, rule) = (self.model, &self.model.rules[index]);
        let progress = &mut self.progress[index];
        while progress.open > 0 && self.known[model.members[progress.next].unknown] {
            progress.next += 1;
        }
        progress.is_done = progress.open == 0;
        if rule.table.is_some() {
            return;
        }
        if progress.is_done {
            return match rule.target() {
                Some(_) => self.bound(index, taken),
                None => self.plan.checks.push(Check::Confirm(index)),
            };
        }
        let columns = model.members[progress.next].column;
        let tested = std::mem::replace(&mut progress.tested, columns);
        let open_factors = progress.open_factors;
        let (mut blockers, mut reach) = (0, 0);
        for member in self.open(index) {
            blockers += usize::from(member.column == columns);
            reach = reach.max(member.reach);
        }
        self.progress[index].blockers = blockers;
        let target = match &rule.form {
            Form::Polynomial(target) => target,
            Form::Opaque(Written::Equation(_)) => {
                return self.plan.checks.push(Check::Enclosure(index));
            }
            _ => return,
        };
        // The open unknowns of a divisor are in no column.
        if columns > tested && columns != u32::MAX {
            self.plan.checks.extend(residue(index, target, T::power(model.base(), columns)));
        }
        let moves_bounds = taken.is_none_or(|member| {
            member.reach >= reach.saturating_sub(1) || member.in_product && open_factors == 0
        });
        // Bounds tell little while they are wider than the gaps of the target.
        let is_narrow = match target {
            Target::Zero | Target::NotNegative => true,
            Target::NotZero | Target::Passing(Test::Prime) => false,
            _ => (reach as f32) < rule.gain,
        };
        let is_sum = rule.products.is_empty();
        if self.is_objective(index) {
            self.plan.checks.extend([Check::Bounds(index), Check::Ranked]);
        } else if *target == Target::NotNegative && is_sum && !model.slots[index][LOW].is_negative()
        {
            self.progress[index].is_done = true;
        } else if taken.is_none() || moves_bounds && is_narrow {
            self.bound(index, taken);
        }
    }

    fn bound(&mut self, rule: usize, taken: Option<&Member<T>>) {
        // The objective's bar may rise between one digit and the next.
        let member = taken.filter(|member| !member.in_product && !self.is_objective(rule));
        let mut uses = member.into_iter().flat_map(|member| self.model.uses(member.unknown));
        match uses.find(|used| used.slot == rule) {
            Some(used) => {
                let (weight, ends) = (used.weight.clone(), used.ends.clone());
                self.plan.screens.push(Screen { rule, weight, ends });
            }
            None => self.plan.checks.push(Check::Bounds(rule)),
        }
    }

    fn grow_tries(&mut self) {
        for (&(rule, cursor), order) in self.plan.roots.iter().zip(&self.orders) {
            self.plan.start[cursor] = self.plan.nodes.len();
            if let Some(table) = &self.model.rules[rule].table {
                table.grow(order, self.model.base(), &mut self.plan.nodes);
            }
        }
    }
}

/// What can be told from a polynomial's remainder by `unit`.
fn residue<T: Int>(rule: usize, target: &Target<T, usize>, unit: T) -> Option<Check<T>> {
    match target {
        Target::Zero => Some(Check::Multiple(rule, unit)),
        Target::Multiple(modulus) => {
            let common = IBig::from(unit.into().gcd(modulus.clone().into()));
            T::try_from(common)
                .ok()
                .filter(|common| *common > T::of(1))
                .map(|common| Check::Multiple(rule, common))
        }
        Target::Passing(test) => {
            let modulus = unit.try_into().ok().filter(|&unit: &i64| unit <= MOST_MODULUS)?;
            Some(Check::Residue(rule, sets::residues(*test, modulus as u32)))
        }
        _ => None,
    }
}
