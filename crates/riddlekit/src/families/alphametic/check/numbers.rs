//! Reading the puzzle in digits, on one line or stacked.

use super::Reason;
use super::grid::Grid;
use super::swaps;
use super::tokens::Token;
use crate::alphametic::equation::{self, Equation, Word};
use crate::alphametic::layout::word_order;
use crate::alphametic::letters::Spelling;
use crate::base::text::quoted;

pub fn read(grid: &mut Grid, tokens: &[Token]) {
    let (problem, headline) = (grid.problem, grid.problem.headline());
    let equations: Vec<_> = problem.main_equations().flat_map(Equation::tokens).collect();
    let stated = Shape::of(if equations.is_empty() { &headline } else { &equations });
    let (numbers, signs) = numbers_and_signs(grid, tokens, &stated.words);
    if let Some(stray) = numbers.iter().find(|number| !grid.could_fill(number)) {
        return grid.note(Reason::Unreadable, || {
            format!("{} is not a number, or a pair such as S=9", quoted(stray))
        });
    }
    let first = tokens.iter().find(|token| **token != Token::LineEnd);
    let has_bullet = first == Some(&Token::Sign('*')) && signs.starts_with('*');
    let signs = &signs[usize::from(has_bullet)..];

    let turned = match problem.main_equations().collect::<Vec<_>>()[..] {
        [Equation { left, right, .. }] => {
            Some(Shape::of(&Equation::new(right.clone(), left.clone()).tokens()))
        }
        _ => None,
    };
    // A long division has no signs either, and has its numbers in another order.
    let is_drawn = signs.is_empty() && problem.working.is_some() && tokens.contains(&Token::Rule);
    let mut shapes = [&stated].into_iter().chain(&turned).filter(|_| !is_drawn);
    if let Some(shape) = shapes.find(|shape| shape.fits(numbers.len(), signs)) {
        for group in numbers.chunks(shape.words.len()) {
            let pairs = || shape.words.iter().zip(group);
            let is_echo = numbers.len() > group.len()
                && pairs().all(|(&word, number)| problem.spell_word(word, None) == *number);
            if !is_echo {
                swaps::fill(grid, &shape.words, group);
            }
        }
        return;
    }

    let lines = tokens.split(|token| *token == Token::LineEnd).filter(|line| !line.is_empty());
    let is_negated = first == Some(&Token::Sign('-')) && problem.working.is_none();
    let signs_fit =
        problem.working.is_some() || signs.chars().all(|sign| stated.signs.contains(sign));
    let is_stack = lines.count() > 2 && signs_fit && !is_negated;
    let orders = [word_order(problem), problem.words_of_equations()];
    match orders
        .iter()
        .filter(|_| is_stack)
        .find_map(|words| Some((words, rows(words, &numbers, grid.spelling())?)))
    {
        Some((words, rows)) => swaps::fill(grid, words, &rows),
        None => {
            let puzzle = quoted(&problem.spell(&headline, None));
            grid.note(Reason::WrongShape, || {
                format!("its numbers and signs are not those of {puzzle}")
            });
        }
    }
}

/// The words and the signs of a puzzle on one line.
#[derive(Default)]
struct Shape {
    words: Vec<Word>,
    signs: String,
}

impl Shape {
    fn of(tokens: &[equation::Token]) -> Self {
        let mut shape = Self::default();
        for token in tokens {
            match *token {
                equation::Token::Word(word) => shape.words.push(word),
                equation::Token::Sign('(' | ')' | ';') | equation::Token::Test(_) => {}
                equation::Token::Sign(sign) => shape.signs.push(sign),
            }
        }
        shape
    }

    /// The puzzle may be given again, in letters or in digits, and `:` may divide or introduce.
    /// Its numbers alone will do too.
    fn fits(&self, numbers: usize, signs: &str) -> bool {
        let wanted = self.signs.repeat(numbers / self.words.len());
        numbers == self.words.len() && signs.is_empty()
            || numbers.is_multiple_of(self.words.len())
                && ["", "/"].iter().any(|colon| signs.replace(':', colon) == wanted)
    }
}

/// A number for each word of a stack, whose digits may be spaced out.
fn rows(words: &[Word], numbers: &[String], spelling: Spelling) -> Option<Vec<String>> {
    let lengths = || numbers.iter().map(|number| spelling.places(number).count());
    let sorted = |mut lengths: Vec<usize>| {
        lengths.sort_unstable();
        lengths
    };
    if sorted(lengths().collect()) == sorted(words.iter().map(|word| word.len()).collect()) {
        return Some(numbers.to_vec());
    }
    let is_spaced = lengths().all(|length| length == 1)
        && numbers.len() == words.iter().map(|word| word.len()).sum::<usize>();
    let mut digits = numbers.iter().map(String::as_str);
    is_spaced.then(|| words.iter().map(|word| digits.by_ref().take(word.len()).collect()).collect())
}

fn numbers_and_signs(grid: &Grid, tokens: &[Token], stated: &[Word]) -> (Vec<String>, String) {
    let (mut numbers, mut signs) = (Vec::<String>::new(), String::new());
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        match token {
            Token::Sign(sign) => signs.push(*sign),
            Token::Word(word)
                if word.contains('X')
                    && !grid.could_fill(word)
                    && grid.is_number(&word.replace('X', "")) =>
            {
                signs.extend(word.matches('X').map(|_| '*'));
                numbers
                    .extend(word.split('X').filter(|factor| !factor.is_empty()).map(str::to_owned));
            }
            Token::Word(word) => {
                let due = stated[numbers.len().saturating_sub(1) % stated.len()].len();
                let is_thousands = word.len() == 3
                    && word.bytes().all(|byte| byte.is_ascii_digit())
                    && matches!(before, [.., Token::Word(_)] | [.., Token::Word(_), Token::Comma])
                    && grid.problem.working.is_none();
                match numbers.last_mut().filter(|last| is_thousands && last.len() + 3 <= due) {
                    Some(last) => last.push_str(word),
                    None => numbers.push(word.clone()),
                }
            }
            _ => {}
        }
    }
    (numbers, signs)
}
