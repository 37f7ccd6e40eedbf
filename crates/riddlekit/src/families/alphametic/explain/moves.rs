//! The deductions that a person makes, and what each of them costs a reader.

use smallvec::{SmallVec, smallvec};

use super::Technique;
use super::board::{Board, Var};
use super::line::{Line, Source, Total};
use super::table::{Plan, Table};
use super::values::Values;
use super::ways::{Ways, condition_tries};

/// The cost of a plain step. All costs are in these units.
pub const STEP: u32 = 10;

/// The most ways to fill a column that a sentence may list.
pub const MOST_LISTED: usize = 4;

/// The most choices that are tried for a list, and for a condition.
const MOST_TRIES: usize = 60;
pub const MOST_CONDITION_TRIES: usize = 1000;

/// The most digits that a step may name for a column's one letter.
const MOST_NEEDED: usize = 3;

/// The most variables that one step narrows down without settling them. A table or a
/// bound, which shows them all at once, may have one more.
const MOST_NARROWED: usize = 2;

/// In a line with more letters, one sentence bounds only one of them.
const MOST_BOUNDED_AT_ONCE: usize = 3;

pub type Facts = SmallVec<[(Var, Values); 4]>;

/// A way to reason, which can be tried again on another board.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    LastDigit(Var),
    /// Every digit is used, and only one letter can have this one.
    OnlyLetter(i32),
    /// Two letters have two digits between them, which no other can have.
    Twins(Var, Var),
    OnLine(Source, Reasoning),
    /// A side condition, by its index.
    Condition(usize),
    Table(Plan),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reasoning {
    /// A line with at most one letter is worked out.
    WorkOut,
    Parity,
    /// The side with this sign is at most what the other can be, and the other at least what it can.
    Bounds(i32),
    /// Some values would make two letters the same digit.
    Different,
    List,
}

#[derive(Clone)]
pub struct Deduction {
    pub technique: Technique,
    /// Only what is new. It is empty at a dead end.
    pub facts: Facts,
    pub cost: u32,
}

impl Deduction {
    /// The deduction of what is new in these facts, if anything is.
    fn new(board: &Board, technique: Technique, mut facts: Facts, cost: u32) -> Option<Self> {
        if facts.iter().any(|(_, values)| values.count() == 0) {
            return Some(Self::dead_end(technique, cost));
        }
        facts.retain(|&mut (var, values)| {
            board.known(var).is_none()
                && (values.count() == 1 || values.count() < board.values(var).count())
        });
        // The more that a fact rules out, the sooner it is said.
        let share_left = |&(var, values): &(Var, Values)| match values.count() {
            1 => usize::from(var.is_carry()),
            count => 100 * count / board.values(var).count(),
        };
        facts.sort_by_key(share_left);
        facts.truncate(
            facts.iter().filter(|(_, values)| values.count() == 1).count()
                + MOST_NARROWED
                + usize::from(matches!(technique, Technique::Table | Technique::Bounds)),
        );
        (!facts.is_empty()).then_some(Self { technique, facts, cost })
    }

    fn dead_end(technique: Technique, cost: u32) -> Self {
        Self { technique, facts: Facts::new(), cost }
    }

    fn of_ways(board: &Board, technique: Technique, ways: &Ways, cost: u32) -> Option<Self> {
        match ways.list.is_empty() {
            true => Some(Self::dead_end(technique, cost)),
            false => Self::new(board, technique, ways.facts(board), cost),
        }
    }

    pub fn of_table(board: &Board, table: &Table) -> Option<Self> {
        Self::new(board, Technique::Table, table.facts(board), table_cost(table))
    }

    pub fn is_dead_end(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn settles_a_letter(&self) -> bool {
        self.facts.iter().any(|(var, values)| !var.is_carry() && values.count() == 1)
    }

    pub fn apply(&self, board: &mut Board) {
        self.facts.iter().for_each(|&(var, values)| board.set(var, values));
        board.settle();
    }
}

/// A table costs more than a reason that shows as much, so that it is a last resort.
pub fn table_cost(table: &Table) -> u32 {
    2 * STEP + 4 * table.sums as u32
}

impl Move {
    /// What the move shows on a board, if it applies and shows anything new.
    pub fn deduce(&self, board: &Board) -> Option<Deduction> {
        // A letter with one digit left, or none, is dealt with before all else.
        let is_pressing = || board.open_unknowns().any(|var| board.values(var).count() <= 1);
        match *self {
            Self::LastDigit(var) => last_digit(board, var),
            _ if is_pressing() => None,
            Self::OnlyLetter(digit) => only_letter(board, digit),
            Self::Twins(first, second) => twins(board, first, second),
            Self::OnLine(source, reasoning) => {
                reasoning.deduce(board, source, &Line::of(board, source)?)
            }
            Self::Condition(index) => condition(board, index),
            Self::Table(ref plan) => Deduction::of_table(board, &Table::of(board, plan)?),
        }
    }
}

pub fn last_digit(board: &Board, var: Var) -> Option<Deduction> {
    let values = Some(board.values(var)).filter(|values| values.count() <= 1)?;
    Deduction::new(board, Technique::Elimination, smallvec![(var, values)], STEP - 1)
}

pub fn only_letter(board: &Board, digit: i32) -> Option<Deduction> {
    let letters = board.open_unknowns().filter(|&var| board.sheet.is_exclusive(var));
    let left = board.digits_left();
    if letters.clone().count() != left.count() || !left.contains(digit) {
        return None;
    }
    let mut takers = letters.filter(|&var| board.values(var).contains(digit));
    match (takers.next(), takers.next()) {
        (None, _) => Some(Deduction::dead_end(Technique::Pigeonhole, 2 * STEP)),
        (Some(var), None) => {
            let facts = smallvec![(var, Values::Digits(1 << digit))];
            Deduction::new(board, Technique::Pigeonhole, facts, 2 * STEP)
        }
        _ => None,
    }
}

pub fn twins(board: &Board, first: Var, second: Var) -> Option<Deduction> {
    let pair = Some(board.values(first))
        .filter(|pair| pair.count() == 2 && *pair == board.values(second))?;
    let others = board
        .open_unknowns()
        .filter(|&var| board.sheet.is_exclusive(var) && var != first && var != second);
    let without = |var| (var, board.values(var).filter(|digit| !pair.contains(digit)));
    // One letter only, since two that are left with one digit might be left with the same one.
    let narrowed = others.map(without).filter(|&(var, values)| values != board.values(var));
    let facts = narrowed.min_by_key(|(_, values)| values.count()).into_iter().collect();
    Deduction::new(board, Technique::Pigeonhole, facts, STEP + 3)
}

pub fn condition(board: &Board, index: usize) -> Option<Deduction> {
    let ways = Ways::of_condition(board, index, MOST_CONDITION_TRIES)?;
    // Ways that are too many to list are left to the reader, which is hard with several letters.
    let unlisted = if ways.list.len() > MOST_LISTED { ways.vars.len() as u32 - 1 } else { 0 };
    let cost = STEP + 2 * STEP * unlisted + (condition_tries(board, index) / 25) as u32;
    Deduction::of_ways(board, Technique::Condition, &ways, cost)
}

impl Reasoning {
    pub fn deduce(self, board: &Board, source: Source, line: &Line) -> Option<Deduction> {
        let narrow = |technique, var: Var, values: Values, cost| {
            (values.count() < board.values(var).count())
                .then(|| Deduction::new(board, technique, smallvec![(var, values)], cost))?
        };
        let deduction = match self {
            Self::WorkOut => work_out(board, source, line),
            Self::Parity => match odd_one_out(board, line)? {
                (Some(var), is_odd) => {
                    let values = board.values(var).filter(|value| (value % 2 != 0) == is_odd);
                    narrow(Technique::Parity, var, values, STEP + 1)
                }
                (None, is_odd) => is_odd.then(|| Deduction::dead_end(Technique::Parity, STEP + 1)),
            },
            Self::Bounds(sign) => bounds(board, line, sign),
            Self::Different => match equalising(board, line)? {
                (Some(var), alike) => {
                    let values = board.values(var).filter(|value| !alike(value));
                    narrow(Technique::Different, var, values, STEP + 1)
                }
                (None, alike) => alike(0).then(|| Deduction::dead_end(Technique::Different, STEP)),
            },
            Self::List => {
                let tries = Some(line.tries(board)).filter(|&tries| tries <= MOST_TRIES)?;
                let ways = line.ways(board, MOST_LISTED)?;
                let cost =
                    STEP + 3 + (line.unknowns().count() * ways.list.len() + tries / 2) as u32;
                Deduction::of_ways(board, Technique::Listing, &ways, cost)
            }
        }?;
        Some(match source {
            Source::Column(_) => deduction,
            // Taking two columns together is a step of its own.
            Source::Pair { .. } => Deduction { cost: deduction.cost + STEP + 2, ..deduction },
        })
    }
}

/// The variables that a line can bound, each with whether [`Reasoning::Bounds`] does so from above.
pub fn bounded(line: &Line, sign: i32) -> impl Iterator<Item = (Var, bool)> {
    let carry_out = match line.total {
        Total::Carried(carry) => Some((carry, sign < 0)),
        _ => None,
    };
    let terms = line.terms.iter().filter(|_| line.total == Total::Zero);
    terms.map(move |&(weight, var)| (var, weight.signum() == sign)).chain(carry_out)
}

fn bounds(board: &Board, line: &Line, sign: i32) -> Option<Deduction> {
    let mut facts = Facts::new();
    for (var, is_upper) in bounded(line, sign) {
        let values = board.values(var).within(line.bound(board, var, is_upper));
        // Two letters may each be left with the same digit, which the next step then finds.
        let is_shared = values.count() == 1 && facts.iter().any(|(_, other)| *other == values);
        if values.count() < board.values(var).count() && (var.is_carry() || !is_shared) {
            facts.push((var, values));
        }
    }
    if line.unknowns().count() > MOST_BOUNDED_AT_ONCE {
        facts.sort_by_key(|&(var, values)| 100 * values.count() / board.values(var).count());
        facts.truncate(1);
    }
    let cost = STEP + 1 + facts.len() as u32;
    Deduction::new(board, Technique::Bounds, facts, cost)
}

fn work_out(board: &Board, source: Source, line: &Line) -> Option<Deduction> {
    if line.unknowns().next().is_some() && line.needed(board)?.1.count() > MOST_NEEDED {
        return None;
    }
    let technique = match source {
        Source::Column(place) if is_leading_carry(board, place) => Technique::Carry,
        Source::Column(place) if cancelled(board, place).next().is_some() => Technique::Cancel,
        _ => Technique::Column,
    };
    Deduction::of_ways(board, technique, &line.ways(board, usize::MAX)?, STEP)
}

/// Whether the column is the first digit of a total that is longer than all the addends.
pub fn is_leading_carry(board: &Board, place: usize) -> bool {
    let columns = &board.sheet.columns;
    place + 1 == columns.len()
        && columns[place].addends.is_empty()
        && columns[place].totals.len() == 1
}

/// The open letters that stand on both sides of a column.
pub fn cancelled<'a>(board: &'a Board, place: usize) -> impl Iterator<Item = Var> + 'a {
    let unknowns = board.sheet.columns[place].unknowns.iter();
    let on_both = unknowns.filter(|(_, sides)| sides.added > 0 && sides.total > 0);
    on_both.map(|&(unknown, _)| Var::Unknown(unknown)).filter(|&var| board.known(var).is_none())
}

/// If a letter is doubled and at most one term can be odd: that term, and whether the rest is odd.
pub fn odd_one_out(board: &Board, line: &Line) -> Option<(Option<Var>, bool)> {
    let mut odd = line.terms.iter().filter(|(weight, _)| weight % 2 != 0).map(|&(_, var)| var);
    let var = odd.next();
    let applies = odd.next().is_none()
        && line.terms.iter().any(|(weight, _)| weight % 2 == 0)
        && (line.total == Total::Zero || board.sheet.base % 2 == 0);
    applies.then_some((var, line.constant % 2 != 0))
}

/// Two letters on opposite sides that must differ, if the line has at most one other term.
pub fn opposites(board: &Board, line: &Line) -> Option<[Var; 2]> {
    let lone = |sign| {
        let terms = line.terms.iter();
        terms
            .filter(move |&&(weight, var)| weight == sign && board.sheet.is_exclusive(var))
            .map(|term| term.1)
    };
    // Of two letters on one side, the one that cannot be 0 is paired, as the other then says more.
    let pick = |sign| lone(sign).min_by_key(|&var| board.values(var).contains(0));
    (line.terms.len() <= 3).then_some([pick(1)?, pick(-1)?])
}

/// The term beside two [`opposites`], and a test for its values that would make them alike.
pub fn equalising(
    board: &Board,
    line: &Line,
) -> Option<(Option<Var>, impl Fn(i32) -> bool + use<>)> {
    let pair = opposites(board, line)?;
    let other = line.terms.iter().find(|(_, var)| !pair.contains(var));
    let (weight, constant, base) =
        (other.map_or(0, |term| term.0), line.constant, board.sheet.base);
    Some((other.map(|term| term.1), move |value: i32| (constant + weight * value) % base == 0))
}
