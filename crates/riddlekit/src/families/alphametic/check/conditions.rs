//! Reading the conditions that an answer writes out in digits, such as `prime(34)` or `3 < 4`.
//! An answer may leave out any of them.

use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::tokens::Token;
use crate::alphametic::clauses::Clause;
use crate::alphametic::condition::Condition;
use crate::alphametic::equation::{self, Word};
use crate::alphametic::letters::Spelling;
use crate::alphametic::puzzle::Problem;

/// The numbers of one condition, and the words of each that it could be.
pub struct Written {
    numbers: Vec<String>,
    readings: Vec<Vec<Word>>,
}

/// The test and the signs of a clause, and the lengths of its numbers.
#[derive(Default, PartialEq, Eq, Hash)]
struct Outline {
    signs: String,
    lengths: Vec<usize>,
}

/// Takes the conditions out of the tokens.
pub fn take(grid: &Grid, tokens: &mut Vec<Token>) -> Vec<Written> {
    let problem = grid.problem;
    // The links of a chain may be given one by one.
    let links = problem.conditions.iter().map(Condition::tokens);
    let clauses = problem.clauses();
    let links = links.filter(|link| clauses.iter().all(|clause| clause.tokens != *link));
    let links: Vec<_> = links.map(|tokens| Clause { tokens, is_condition: true }).collect();
    let clauses: Vec<_> = clauses.into_iter().chain(links).collect();
    let mut by_outline = FxHashMap::<Outline, Vec<&Clause>>::default();
    for clause in &clauses {
        by_outline.entry(outline(&clause.tokens)).or_default().push(clause);
    }
    // Each piece, with its numbers and the clauses that it fits, the likeliest first.
    let (mut pieces, mut fitted) = (Vec::new(), 0);
    let is_boundary = |token: &Token| matches!(token, Token::Comma | Token::LineEnd);
    for piece in tokens.split_inclusive(is_boundary) {
        let (written, numbers) = read(piece, grid.spelling());
        let is_pair = written.signs == "="
            && numbers.iter().any(|number| problem.unknown_named(number).is_some());
        let fits = !is_pair && numbers.iter().all(|number| grid.could_fill(number));
        let Some(alike) = by_outline.get_mut(&written).filter(|_| fits) else {
            pieces.push((piece, None));
            continue;
        };
        // An answer that repeats itself more than this is left to the reader of equations.
        fitted += 1;
        if fitted > 4 * clauses.len() {
            return Vec::new();
        }
        // `8 = 8` may be `T = A`, but it is not the clue `Z = 3`.
        let first = alike.iter().position(|clause| keeps_given_digits(problem, clause, &numbers));
        alike[..=first.unwrap_or(0)].rotate_right(1);
        pieces.push((piece, Some((numbers, alike.clone()))));
        // Clauses that look alike are likeliest to come in their order.
        alike.rotate_left(1);
    }
    // Equations are read all together, so once a chain has taken some, the others go as it does.
    let mut likeliest = pieces.iter().filter_map(|(_, found)| Some(found.as_ref()?.1[0]));
    let has_chain = likeliest.any(|clause| !clause.is_condition && !clause.is_one_equation());
    let (mut rest, mut taken) = (Vec::new(), Vec::new());
    for (piece, found) in pieces {
        match found.filter(|(_, alike)| has_chain || !alike[0].is_one_equation()) {
            Some((numbers, alike)) => {
                let words = |clause: &&Clause| {
                    clause.tokens.iter().filter_map(|token| token.word()).collect()
                };
                taken.push(Written { numbers, readings: alike.iter().map(words).collect() });
            }
            None => rest.extend_from_slice(piece),
        }
    }
    *tokens = rest;
    taken
}

impl Written {
    /// Fills in the first reading that agrees with the digits so far, or else the likeliest.
    pub fn fill(&self, grid: &mut Grid) {
        let filled = |words: &Vec<Word>| {
            let mut filled = grid.clone();
            words.iter().zip(&self.numbers).for_each(|(&word, number)| filled.fill(word, number));
            filled
        };
        let agreeing = self.readings.iter().map(filled).find(|filled| !filled.has_fault());
        *grid = agreeing.unwrap_or_else(|| filled(&self.readings[0]));
    }
}

fn keeps_given_digits(problem: &Problem, clause: &Clause, numbers: &[String]) -> bool {
    let words = clause.tokens.iter().filter_map(|token| token.word());
    words.zip(numbers).all(|(word, number)| {
        let is_open = problem.cells(word).iter().any(|cell| cell.unknown().is_some());
        is_open || problem.spell_word(word, None) == *number
    })
}

fn outline(tokens: &[equation::Token]) -> Outline {
    let mut outline = Outline::default();
    for token in tokens {
        match *token {
            equation::Token::Word(word) => outline.lengths.push(word.len()),
            equation::Token::Test(test) => outline.signs += &test.name().to_uppercase(),
            equation::Token::Sign('(' | ')') => {}
            equation::Token::Sign(sign) => outline.signs.push(sign),
        }
    }
    outline
}

fn read(piece: &[Token], spelling: Spelling) -> (Outline, Vec<String>) {
    let (mut outline, mut numbers) = (Outline::default(), Vec::new());
    for (index, token) in piece.iter().enumerate() {
        match token {
            Token::Word(name) if index == 0 && piece.get(1) == Some(&Token::Bracket('(')) => {
                outline.signs += name;
            }
            Token::Word(number) => {
                outline.lengths.push(spelling.places(number).count());
                numbers.push(number.clone());
            }
            Token::Sign(sign) => outline.signs.push(*sign),
            _ => {}
        }
    }
    (outline, numbers)
}
