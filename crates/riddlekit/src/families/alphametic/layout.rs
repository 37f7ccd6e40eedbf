//! Setting a puzzle out as on paper.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::clauses::Clause;
use super::condition::Test;
use super::equation::{Cell, Equation, Expr, Token, Word};
use super::letters::drawn;
use super::puzzle::Problem;

/// A sum with a longer word is left on one line, so that the picture stays near the puzzle's size.
const MOST_STACKED_PLACES: usize = 100;

/// Two pictures that would be wider than this go one under the other.
const PAGE_WIDTH: usize = 100;
const GUTTER: usize = 6;

/// A word on a line of its own.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub sign: char,
    pub word: Word,
    /// How many places it stands to the left of the units.
    pub shift: usize,
    pub under_rule: bool,
}

impl Row {
    pub fn new(sign: char, word: Word) -> Self {
        Self { sign, word, shift: 0, under_rule: false }
    }

    pub fn ruled(self) -> Self {
        Self { under_rule: true, ..self }
    }

    pub fn shifted(self, shift: usize) -> Self {
        Self { shift, ..self }
    }
}

/// The rows of a long multiplication or division.
#[derive(Clone, Debug)]
pub struct Working {
    pub rows: Vec<Row>,
    /// It stands before the second row.
    pub divisor: Option<Word>,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Sign(char),
    Cell(Cell),
    Test(Test),
}

impl Slot {
    fn spell(self, problem: &Problem, digits: Option<&[u8]>, text: &mut String) {
        match self {
            Self::Sign(sign) => text.push(sign),
            Self::Cell(cell) => problem.spell_cell(cell, digits, text),
            Self::Test(test) => text.push_str(test.name()),
        }
    }
}

const BLANK: Slot = Slot::Sign(' ');
const RULE: Slot = Slot::Sign('─');

/// Lines of slots, which are filled with letters or with digits.
pub struct Layout<'a> {
    problem: &'a Problem,
    lines: Vec<Vec<Slot>>,
    /// How many of the first lines stand in columns.
    stacked: usize,
}

impl<'a> Layout<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        let (conditions, equations): (Vec<_>, Vec<_>) =
            problem.clauses().into_iter().partition(|clause| clause.is_condition);
        let stack = match (&problem.working, &problem.main_equations().collect::<Vec<_>>()[..]) {
            (Some(working), _) => Some(columns(problem, &working.rows, working.divisor)),
            (None, [equation]) if equations.iter().all(Clause::is_one_equation) => {
                rows(equation).map(|rows| columns(problem, &rows, None))
            }
            _ => None,
        };
        let unstacked = if stack.is_some() { &[] } else { &equations[..] };
        let mut lines = stack.unwrap_or_default();
        let stacked = lines.len();
        for clause in unstacked.iter().chain(&conditions) {
            let mut line = line(problem, &clause.tokens);
            // A minus sign would carry on the line above.
            if line[0] == Slot::Sign('-') {
                match lines[stacked..].last_mut().filter(|_| stacked == 0) {
                    Some(above) => above.push(Slot::Sign(';')),
                    None if stacked > 0 => line.insert(0, Slot::Sign(';')),
                    None => {}
                }
            }
            lines.push(line);
        }
        Self { problem, lines, stacked }
    }

    /// For reading only: a clue past 9 has its digit in base 10, where a puzzle's text has a sum.
    pub fn with_decimal_clues(problem: &'a Problem) -> Self {
        let mut layout = Self::of(problem);
        if problem.clues().all(|(_, digit)| digit <= 9) {
            return layout;
        }
        let conditions = problem.clauses().into_iter().filter(|clause| clause.is_condition);
        for (line, clause) in layout.lines.iter_mut().rev().zip(conditions.rev()) {
            if let Some((letter, digit)) = problem.high_clue(&clause) {
                *line = vec![Slot::Cell(Cell::Unknown(letter as u32))];
                line.extend(format!(" = {digit}").chars().map(Slot::Sign));
            }
        }
        layout
    }

    /// The unknown in each slot that has one, line by line.
    pub fn unknowns(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().flatten().filter_map(|slot| match slot {
            Slot::Cell(cell) => cell.unknown(),
            _ => None,
        })
    }

    pub fn draw(&self, digits: Option<&[u8]>) -> Vec<String> {
        let letters = self.problem.unknowns.iter().filter_map(|unknown| unknown.letter.as_deref());
        let widest = letters
            .map(|letter| drawn(letter).width())
            .max()
            .filter(|_| digits.is_none())
            .unwrap_or(1);
        let draw_line = |(number, slots): (usize, &Vec<Slot>)| {
            let pitch = if number < self.stacked { widest + 1 } else { 0 };
            let mut text = String::new();
            for (index, &slot) in slots.iter().enumerate() {
                let start = text.len();
                match slot {
                    RULE => {
                        text.push_str(&"-".repeat(pitch - usize::from(index + 1 == slots.len())))
                    }
                    _ => slot.spell(self.problem, digits, &mut text),
                }
                if pitch > 0
                    && let Cow::Owned(letter) = drawn(&text[start..])
                {
                    text.replace_range(start.., &letter);
                }
                text.extend(std::iter::repeat_n(' ', pitch.saturating_sub(text[start..].width())));
            }
            text.truncate(text.trim_end().len());
            text
        };
        self.lines.iter().enumerate().map(draw_line).collect()
    }

    pub fn marks(&self, digits: Option<&[u8]>) -> Vec<Vec<String>> {
        let mark = |slot: &Slot| {
            let mut text = String::new();
            slot.spell(self.problem, digits, &mut text);
            text
        };
        self.lines.iter().map(|line| line.iter().map(mark).collect()).collect()
    }

    pub fn draw_both(&self, digits: &[u8]) -> Vec<String> {
        let (letters, digits) = (self.draw(None), self.draw(Some(digits)));
        let width = letters.iter().map(|line| line.width()).max().unwrap_or(0) + GUTTER;
        if 2 * width - GUTTER > PAGE_WIDTH {
            let gap = if letters.len() > 1 { vec![String::new()] } else { vec![] };
            return [letters, gap, digits].concat();
        }
        let join = |(left, right): (String, String)| {
            format!("{left}{}{right}", " ".repeat(width - left.width()))
        };
        letters.into_iter().zip(digits).map(join).collect()
    }
}

/// The words in the order in which the layout has them.
pub fn word_order(problem: &Problem) -> Vec<Word> {
    let words = |rows: &[Row]| rows.iter().map(|row| row.word).collect::<Vec<_>>();
    match (&problem.working, &problem.main_equations().collect::<Vec<_>>()[..]) {
        (Some(working), _) => {
            let mut words = words(&working.rows);
            words.splice(1..1, working.divisor);
            words
        }
        (None, [equation]) => {
            rows(equation).map_or_else(|| problem.words_of_equations(), |rows| words(&rows))
        }
        _ => problem.words_of_equations(),
    }
}

/// The rows of an equation that can be stacked: a sum of words, or two words multiplied.
fn rows(equation: &Equation) -> Option<Vec<Row>> {
    let (above, below) = match (&equation.left, &equation.right) {
        (total @ Expr::Word(_), parts) => (parts, total),
        sides => sides,
    };
    let side = |expr: &Expr| -> Option<Vec<Row>> {
        let row = |(index, (minus, term)): (usize, &(bool, Expr))| {
            let sign = if *minus {
                '-'
            } else if index > 0 {
                '+'
            } else {
                ' '
            };
            Some(Row::new(sign, term.as_word()?))
        };
        match expr {
            Expr::Sum(terms) => terms.iter().enumerate().map(row).collect(),
            _ => Some(vec![Row::new(' ', expr.as_word()?)]),
        }
    };
    let mut rows = match above {
        Expr::Word(_) => return None,
        Expr::Product(factors) => match factors[..] {
            [(_, Expr::Word(a)), (false, Expr::Word(b))] if below.as_word().is_some() => {
                vec![Row::new(' ', a), Row::new('×', b)]
            }
            _ => return None,
        },
        _ => side(above)?,
    };
    let mut totals = side(below)?;
    totals[0].under_rule = true;
    rows.extend(totals);
    rows.iter().all(|row| row.word.len() <= MOST_STACKED_PLACES).then_some(rows)
}

fn slots(problem: &Problem, word: Word) -> impl Iterator<Item = Slot> {
    problem.cells(word).iter().copied().map(Slot::Cell)
}

fn columns(problem: &Problem, rows: &[Row], divisor: Option<Word>) -> Vec<Vec<Slot>> {
    let reach = |row: &Row| row.word.len() + row.shift + usize::from(row.sign != ' ');
    let margin = divisor.map_or(0, |divisor| divisor.len() + 1);
    let width = margin + rows.iter().map(reach).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let start = width - row.shift - row.word.len();
        let mut line = vec![BLANK; start];
        line.extend(slots(problem, row.word));
        let mut rule = 0..width;
        match divisor {
            Some(divisor) if index == 1 => {
                line.splice(..margin, slots(problem, divisor).chain([Slot::Sign(')')]));
                rule.start = margin - 1;
            }
            Some(_) if index > 1 => {
                let above = rows[index - 1];
                rule = start.min(width - above.shift - above.word.len())..line.len();
            }
            _ if row.sign != ' ' => line[0] = Slot::Sign(row.sign),
            _ => {}
        }
        if row.under_rule {
            lines
                .push((0..rule.end).map(|at| if at < rule.start { BLANK } else { RULE }).collect());
        }
        lines.push(line);
    }
    lines
}

/// Some of the puzzle on one line, with spaces around its signs.
pub fn spaced(problem: &Problem, tokens: &[Token]) -> String {
    let mut text = String::new();
    line(problem, tokens).into_iter().for_each(|slot| slot.spell(problem, None, &mut text));
    text
}

fn line(problem: &Problem, tokens: &[Token]) -> Vec<Slot> {
    let (mut line, mut after_operand) = (Vec::new(), false);
    for &token in tokens {
        match token {
            Token::Word(word) => line.extend(slots(problem, word)),
            Token::Sign(sign) if after_operand && !matches!(sign, '^' | ')') => {
                line.extend([BLANK, Slot::Sign(sign), BLANK]);
            }
            Token::Sign(sign) => line.push(Slot::Sign(sign)),
            Token::Test(test) => line.push(Slot::Test(test)),
        }
        after_operand = matches!(token, Token::Word(_) | Token::Sign(')'));
    }
    line
}
