//! Planning the general search. Which unknowns have digits at a depth is the same on every path,
//! so what can be deduced or tested there is settled before the search starts.

use smallvec::SmallVec;

use super::int::Int;
use super::model::{Model, Rule, Term};
use crate::alphametic::equation::Relation;

/// A word whose value follows from the others of a rule.
#[derive(Clone, Copy)]
pub enum Pin {
    /// The rule's polynomial is linear in the word.
    Solve { rule: usize, word: usize },
    /// The word is one side of the equation.
    Evaluate { rule: usize, word: usize, is_left: bool },
}

/// A rule's lowest unsettled column, in which one unknown is left and is linear.
pub struct Column<T> {
    pub rule: usize,
    /// The value of that column's place.
    pub unit: T,
}

pub enum Check<T> {
    /// The columns below some place are complete, so the polynomial is a multiple of that place.
    Multiple(usize, T),
    /// The polynomial's bounds take in 0. When every word is complete, that is to say it is 0.
    Bounds(usize),
    /// The bounds of the equation's sides meet.
    Enclosure(usize),
    /// The equation holds.
    Confirm(usize),
}

pub struct Level<T> {
    pub unknown: usize,
    /// What to work out first, for this level and the next ones.
    pub pin: Option<Pin>,
    pub is_pinned: bool,
    pub column: Option<Column<T>>,
    /// What to test once the unknown has its digit.
    pub checks: SmallVec<[Check<T>; 2]>,
}

pub struct Plan<T> {
    /// What can be tested before any digit is chosen.
    pub checks: SmallVec<[Check<T>; 2]>,
    pub levels: Vec<Level<T>>,
}

impl<T: Int> Plan<T> {
    /// Takes the unknowns in the preferred order, except that a word is filled in as soon as it can
    /// be worked out. When the preferred ones run out, it works through the columns from the units.
    pub fn new(model: &Model<T>, preferred: &[usize]) -> Self {
        let mut planner = Planner::new(model);
        let mut plan =
            Self { checks: SmallVec::new(), levels: Vec::with_capacity(model.uses.len()) };
        (0..model.rules.len()).for_each(|rule| planner.schedule(rule, true, &mut plan.checks));
        let mut preferred = preferred.iter().copied();
        while plan.levels.len() < model.uses.len() {
            match planner.pin() {
                Some(pin) => planner.fill(pin, &mut plan.levels),
                None => {
                    let unknown = preferred.find(|&unknown| !planner.known[unknown]);
                    plan.levels
                        .push(planner.branch(unknown.unwrap_or_else(|| planner.by_columns())));
                }
            }
        }
        plan
    }

    /// The unknowns that are chosen, and not worked out.
    pub fn choices(&self) -> Vec<usize> {
        self.levels.iter().filter(|level| !level.is_pinned).map(|level| level.unknown).collect()
    }
}

struct Planner<'a, T> {
    model: &'a Model<'a, T>,
    known: Vec<bool>,
    /// For each word, its lowest and highest places with no digit yet.
    open: Vec<Option<(usize, usize)>>,
    /// For each rule, how many columns are tested so far, or `None` once all of it is.
    tested: Vec<Option<usize>>,
}

impl<'a, T: Int> Planner<'a, T> {
    fn new(model: &'a Model<'a, T>) -> Self {
        let open = model.words.iter().map(|cells| Some((0, cells.len() - 1))).collect();
        let mut planner = Self {
            model,
            known: vec![false; model.uses.len()],
            open,
            tested: vec![Some(0); model.rules.len()],
        };
        (0..model.words.len()).for_each(|word| planner.narrow(word));
        planner
    }

    fn narrow(&mut self, word: usize) {
        let is_open =
            |place: &usize| self.model.unknown_at(word, *place).is_some_and(|it| !self.known[it]);
        self.open[word] = self.open[word].and_then(|(low, high)| {
            Some(((low..=high).find(is_open)?, (low..=high).rfind(is_open)?))
        });
    }

    fn live_rules(&self) -> impl Iterator<Item = (usize, &'a Rule<T>)> {
        self.model.rules.iter().enumerate().filter(|(index, _)| self.tested[*index].is_some())
    }

    /// Each word of a term with its lowest open place, and the column that this falls in.
    fn gaps(&self, term: &'a Term<T>) -> impl Iterator<Item = (usize, usize, usize)> {
        term.factors
            .iter()
            .filter_map(|&word| self.open[word].map(|(low, _)| (word, low, term.shift + low)))
    }

    /// How many of a rule's columns, from the units, have all their digits.
    fn complete_columns(&self, rule: &'a Rule<T>) -> usize {
        let columns =
            rule.terms().iter().flat_map(|term| self.gaps(term)).map(|(.., column)| column);
        columns.min().unwrap_or(rule.places)
    }

    /// The unknowns that a rule's next column waits for, or all of them if it has no columns.
    fn blockers(&self, rule: &'a Rule<T>) -> SmallVec<[usize; 8]> {
        let next = self.complete_columns(rule);
        let gaps = rule
            .terms()
            .iter()
            .flat_map(|term| self.gaps(term))
            .filter(|&(.., column)| column == next);
        let mut blockers: SmallVec<_> =
            gaps.filter_map(|(word, low, _)| self.model.unknown_at(word, low)).collect();
        if blockers.is_empty() {
            // Bounds gain most from high places, and a word that can be worked out should wait.
            let mut words: SmallVec<[_; 8]> =
                rule.words.iter().filter_map(|&word| Some((word, self.open[word]?.1))).collect();
            words.sort_by_key(|&(word, _)| self.model.words[word].len());
            blockers
                .extend(words.iter().filter_map(|&(word, high)| self.model.unknown_at(word, high)));
            return blockers;
        }
        blockers.sort_unstable();
        blockers.dedup();
        blockers
    }

    /// The unknown that brings some column nearest to a test. Products go first, because they rule
    /// out more than sums do.
    fn by_columns(&self) -> usize {
        let blockers = self.live_rules().map(|(_, rule)| (rule.is_linear(), self.blockers(rule)));
        let nearest = blockers.min_by_key(|(is_linear, blockers)| (*is_linear, blockers.len()));
        let any = || self.known.iter().position(|known| !known).expect("an unknown is left");
        nearest.and_then(|(_, blockers)| blockers.first().copied()).unwrap_or_else(any)
    }

    fn pin(&self) -> Option<Pin> {
        self.live_rules().find_map(|(index, rule)| {
            let mut open = rule.words.iter().copied().filter(|&word| self.open[word].is_some());
            let word = open.next().filter(|_| open.next().is_none())?;
            let Some(terms) = &rule.terms else { return self.side(index, word) };
            let degree =
                |term: &Term<T>| term.factors.iter().filter(|&&factor| factor == word).count();
            (terms.iter().map(degree).max() == Some(1)).then_some(Pin::Solve { rule: index, word })
        })
    }

    fn side(&self, rule: usize, word: usize) -> Option<Pin> {
        let (problem, equation) = (self.model.problem, &self.model.problem.equations[rule]);
        let is_it = |other| problem.cells(other) == self.model.words[word];
        let sides =
            [(true, &equation.left, &equation.right), (false, &equation.right, &equation.left)];
        let alone = sides.into_iter().find(|(_, side, other)| {
            side.as_word().is_some_and(is_it) && !other.words().any(is_it)
        });
        let is_equal = equation.relation == Relation::Equal;
        alone.filter(|_| is_equal).map(|(is_left, ..)| Pin::Evaluate { rule, word, is_left })
    }

    /// Adds a level for each unknown of a pinned word. Its other rules are tested after the last.
    fn fill(&mut self, pin: Pin, levels: &mut Vec<Level<T>>) {
        let (Pin::Solve { rule: pinner, word } | Pin::Evaluate { rule: pinner, word, .. }) = pin;
        let first = levels.len();
        while let Some(unknown) =
            self.open[word].and_then(|(low, _)| self.model.unknown_at(word, low))
        {
            self.learn(unknown);
            levels.push(Level {
                unknown,
                pin: None,
                is_pinned: true,
                column: None,
                checks: SmallVec::new(),
            });
        }
        levels[first].pin = Some(pin);
        if matches!(pin, Pin::Solve { .. }) && !self.model.rules[pinner].needs_confirming {
            self.tested[pinner] = None;
        }
        let mut checks = SmallVec::new();
        for rule in 0..self.model.rules.len() {
            if levels[first..].iter().any(|level| self.involves(rule, level.unknown)) {
                self.schedule(rule, true, &mut checks);
            }
        }
        checks.sort_by_key(Check::cost);
        levels.last_mut().expect("a pinned word has an unknown").checks = checks;
    }

    fn branch(&mut self, unknown: usize) -> Level<T> {
        let model = self.model;
        let rules: SmallVec<[_; 8]> =
            self.live_rules().filter(|(index, _)| self.involves(*index, unknown)).collect();
        let column = rules.iter().find(|(_, rule)| self.settles_column(rule, unknown)).map(
            |&(index, rule)| {
                let complete = self.complete_columns(rule);
                self.tested[index] = Some(complete + 1);
                Column { rule: index, unit: model.power_of_base(complete) }
            },
        );
        let is_top = |word: &usize| {
            self.open[*word].and_then(|(_, high)| model.unknown_at(*word, high)) == Some(unknown)
        };
        let moves_bounds: SmallVec<[_; 8]> =
            rules.iter().map(|(_, rule)| rule.words.iter().any(is_top)).collect();
        self.learn(unknown);
        let mut checks = SmallVec::new();
        for (&(index, _), moves_bounds) in rules.iter().zip(moves_bounds) {
            self.schedule(index, moves_bounds, &mut checks);
        }
        checks.sort_by_key(Check::cost);
        Level { unknown, pin: None, is_pinned: false, column, checks }
    }

    /// Whether the rule's next column waits only for this unknown, and is linear in it. Above the
    /// units it always is, since the square of its place is in a higher column.
    fn settles_column(&self, rule: &'a Rule<T>, unknown: usize) -> bool {
        let in_units = |word: &&usize| self.model.unknown_at(**word, 0) == Some(unknown);
        self.complete_columns(rule) < rule.places
            && self.blockers(rule)[..] == [unknown]
            && rule.terms().iter().all(|term| term.factors.iter().filter(in_units).count() <= 1)
    }

    fn involves(&self, rule: usize, unknown: usize) -> bool {
        let words = &self.model.rules[rule].words;
        self.model.uses[unknown].iter().any(|(word, _)| words.binary_search(word).is_ok())
    }

    fn learn(&mut self, unknown: usize) {
        self.known[unknown] = true;
        self.model.uses[unknown].iter().for_each(|&(word, _)| self.narrow(word));
    }

    /// Adds the tests of a rule that have become possible.
    fn schedule(&mut self, index: usize, moves_bounds: bool, checks: &mut SmallVec<[Check<T>; 2]>) {
        let Some(tested) = self.tested[index] else { return };
        let rule = &self.model.rules[index];
        let is_complete = rule.words.iter().all(|&word| self.open[word].is_none());
        let columns = self.complete_columns(rule);
        self.tested[index] = (!is_complete).then_some(columns);
        if columns > tested && !is_complete {
            checks.push(Check::Multiple(index, self.model.power_of_base(columns)));
        }
        match rule.terms {
            Some(_) if is_complete || moves_bounds => checks.push(Check::Bounds(index)),
            None if !is_complete && moves_bounds => checks.push(Check::Enclosure(index)),
            _ => {}
        }
        if is_complete && rule.needs_confirming {
            checks.push(Check::Confirm(index));
        }
    }
}

impl<T> Check<T> {
    /// About what the check costs, in nodes of the search for sums.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Multiple(..) | Self::Bounds(_) => 1,
            Self::Enclosure(_) | Self::Confirm(_) => 8,
        }
    }
}
