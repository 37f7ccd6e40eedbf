//! What could be done next, and a guess at the work that each choice leaves.

use super::Technique;
use super::board::{Board, Var};
use super::line::{Line, Source};
use super::moves::{self, Deduction, Move, Reasoning, STEP, table_cost};
use super::table::{Plan, Table, each_table};
use crate::alphametic::equation::Cell;

/// The most values of one variable that are tried in turn.
const MOST_CASES: usize = 36;

/// Columns are taken together only if they are at most this far apart.
const FARTHEST_PAIR: usize = 10;

#[derive(Clone)]
pub enum Choice {
    Move(Move, Deduction),
    Split(Split),
}

/// A way to split into cases.
#[derive(Clone, Debug)]
pub enum Split {
    Values(Var),
    /// The rows of a table that have not failed.
    Rows(Plan),
}

impl Split {
    /// The board of each case, and the cost of setting them all out.
    pub fn cases<'a>(&self, board: &Board<'a>) -> Option<(Vec<Board<'a>>, u32)> {
        match *self {
            Self::Values(var) => {
                let cases: Vec<_> =
                    board.values(var).iter().map(|value| board.supposing(var, value)).collect();
                let cost = cases_cost(cases.len());
                Some((cases, cost))
            }
            Self::Rows(ref plan) => {
                let table = Table::of(board, plan)?;
                let mut cases: Vec<_> = table.cases().cloned().collect();
                cases.iter_mut().for_each(Board::settle);
                let cost = table_cost(&table) + cases_cost(cases.len());
                Some((cases, cost))
            }
        }
    }
}

/// A supposition is harder to follow than a plain step.
fn cases_cost(cases: usize) -> u32 {
    (STEP + 3) * cases as u32
}

/// The choices that look best, each with the guessed cost of a proof that starts with it.
pub struct Shortlist<'a, 'b> {
    board: &'b Board<'a>,
    /// From the best.
    kept: Vec<(f64, Choice)>,
    room: usize,
}

impl<'a, 'b> Shortlist<'a, 'b> {
    /// At most `room` choices, from the best. A plain step that settles a letter, or that ends a
    /// case, is taken with no look at tables and cases.
    pub fn of(board: &'b Board<'a>, room: usize) -> Vec<Choice> {
        let mut list = Self { board, kept: Vec::new(), room };
        list.gather();
        list.kept.into_iter().map(|(_, choice)| choice).collect()
    }

    fn gather(&mut self) {
        let board = self.board;
        for var in board.open_unknowns() {
            self.offer_move(|| Move::LastDigit(var), moves::last_digit(board, var));
        }
        if !self.kept.is_empty() {
            return self.kept.truncate(1);
        }
        let places = (0..board.sheet.columns.len()).rev();
        let lines: Vec<_> =
            places.filter_map(|place| Some((place, Line::column(board, place)?))).collect();
        for (place, line) in &lines {
            self.offer_on(Source::Column(*place), line, Reasoning::WorkOut);
            // Everyone starts with the first digit of a long total.
            if self.has(|found| found.technique == Technique::Carry && found.settles_a_letter()) {
                return self.kept.truncate(1);
            }
        }
        for index in 0..board.sheet.conditions.len() {
            self.offer_move(|| Move::Condition(index), moves::condition(board, index));
        }
        if self.has(Deduction::is_dead_end)
            || self.room == 1 && self.has(Deduction::settles_a_letter)
        {
            return self.kept.truncate(1);
        }
        if let (None, Some(Cell::Unknown(unknown))) = (board.multiplier(), board.sheet.multiplier) {
            // No column says anything until the multiplier is known.
            return self.offer_split(Var::Unknown(unknown as usize));
        }
        lines.iter().for_each(|(place, line)| self.offer_line(Source::Column(*place), line));
        if self.has(Deduction::is_dead_end)
            || self.has(Deduction::settles_a_letter) && self.room == 1
        {
            return self.kept.truncate(1);
        }
        self.offer_pairs(&lines);
        self.offer_digits_left();
        self.offer_cases();
    }

    fn has(&self, test: fn(&Deduction) -> bool) -> bool {
        matches!(self.kept.first(), Some((_, Choice::Move(_, deduction))) if test(deduction))
    }

    fn offer_line(&mut self, source: Source, line: &Line) {
        if line.terms.is_empty() {
            return;
        }
        self.offer_on(source, line, Reasoning::Parity);
        self.offer_on(source, line, Reasoning::Different);
        self.offer_on(source, line, Reasoning::Bounds(1));
        self.offer_on(source, line, Reasoning::Bounds(-1));
        if line.unknowns().nth(1).is_some() {
            self.offer_on(source, line, Reasoning::List);
        }
    }

    fn offer_pairs(&mut self, lines: &[(usize, Line)]) {
        for (index, (second, upper)) in lines.iter().enumerate() {
            for (first, lower) in lines[index + 1..].iter().take(FARTHEST_PAIR) {
                for sign in [1, -1] {
                    if let Some(line) = lower.joined(upper, sign) {
                        let source = Source::Pair { first: *first, second: *second, sign };
                        self.offer_on(source, &line, Reasoning::WorkOut);
                        self.offer_line(source, &line);
                    }
                }
            }
        }
    }

    fn offer_digits_left(&mut self) {
        let board = self.board;
        for digit in board.digits_left().iter() {
            self.offer_move(|| Move::OnlyLetter(digit), moves::only_letter(board, digit));
        }
        let mut narrow = board
            .open_unknowns()
            .filter(|&var| board.sheet.is_exclusive(var) && board.values(var).count() == 2);
        while let Some(first) = narrow.next() {
            for second in narrow.clone() {
                self.offer_move(|| Move::Twins(first, second), moves::twins(board, first, second));
            }
        }
    }

    fn offer_cases(&mut self) {
        let board = self.board;
        each_table(board, |table| {
            self.offer_move(|| Move::Table(table.plan.clone()), Deduction::of_table(board, table));
            let cases = table.cases().count();
            if cases > 1 {
                let work: f64 = table.cases().map(work_left).sum();
                let cost = table_cost(table) + cases_cost(cases);
                self.offer(f64::from(cost) + work, || {
                    Choice::Split(Split::Rows(table.plan.clone()))
                });
            }
        });
        board.open_unknowns().chain(board.open_carries()).for_each(|var| self.offer_split(var));
    }

    fn offer_split(&mut self, var: Var) {
        let values = self.board.values(var);
        if (2..=MOST_CASES).contains(&values.count()) {
            let case = work_left(&self.board.supposing(var, values.extremes().1));
            let guess = f64::from(cases_cost(values.count())) + values.count() as f64 * case;
            self.offer(guess, || Choice::Split(Split::Values(var)));
        }
    }

    fn offer_on(&mut self, source: Source, line: &Line, reasoning: Reasoning) {
        self.offer_move(
            || Move::OnLine(source, reasoning),
            reasoning.deduce(self.board, source, line),
        );
    }

    fn offer_move(&mut self, made: impl FnOnce() -> Move, deduction: Option<Deduction>) {
        let Some(deduction) = deduction else { return };
        let mut guess = f64::from(deduction.cost);
        if !deduction.is_dead_end() {
            let mut after = self.board.clone();
            deduction.facts.iter().for_each(|&(var, values)| after.set(var, values));
            guess += work_left(&after);
        }
        self.offer(guess, || Choice::Move(made(), deduction));
    }

    fn offer(&mut self, guess: f64, made: impl FnOnce() -> Choice) {
        let rank = self.kept.partition_point(|(other, _)| *other <= guess);
        if rank < self.room {
            self.kept.truncate(self.room - 1);
            self.kept.insert(rank, (guess, made()));
        }
    }
}

/// A guess at the cost of finishing: a step for each open letter, and a search that grows with a
/// root of the number of ways to fill all that is open. An open carry counts double, since it
/// blurs two columns. Products and square roots of doubles are
/// the same on every machine.
fn work_left(board: &Board) -> f64 {
    let (mut letters, mut ways) = (0.0, 1.0);
    for var in board.open_unknowns() {
        letters += 1.0;
        ways *= board.values(var).count() as f64;
    }
    for var in board.open_carries() {
        ways *= 2.0 * board.values(var).count() as f64;
    }
    f64::from(STEP) * (1.2 * letters + 1.4 * ways.min(1e100).sqrt().sqrt())
}
