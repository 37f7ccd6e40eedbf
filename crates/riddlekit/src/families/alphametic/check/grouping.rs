//! Holding an answer's brackets to the puzzle's, so that the equation is true as it is written.

use super::tokens::Token;
use crate::alphametic::equation;
use crate::alphametic::parse::MOST_NESTING;
use crate::alphametic::puzzle::Problem;

/// Whether a line has the signs of the puzzle, but its brackets have them worked in another order.
pub fn differs(problem: &Problem, tokens: &[Token]) -> bool {
    let stated = problem.stated().iter().flat_map(|equation| [&equation.left, &equation.right]);
    let stated: Vec<String> = stated.map(|side| own_signs(&side.tokens())).collect();
    let is_boundary = |token: &Token| {
        matches!(token, Token::Sign('=' | ':') | Token::LineEnd | Token::Comma | Token::Rule)
    };
    tokens.split(is_boundary).any(|side| {
        let written = written_signs(side);
        let signs = |side: &str| side.replace(['(', ')'], "");
        let bare = signs(&written);
        let mut alike = stated.iter().filter(|side| signs(side) == bare).peekable();
        alike.peek().is_some() && {
            let written = without_needless_brackets(&written);
            alike.all(|side| without_needless_brackets(side) != written)
        }
    })
}

/// Whether some of an answer has the signs of an expression, worked in the same order.
pub fn is_grouped_alike(own: &[equation::Token], written: &[Token]) -> bool {
    without_needless_brackets(&own_signs(own)) == without_needless_brackets(&written_signs(written))
}

fn own_signs(tokens: &[equation::Token]) -> String {
    let sign = |token: &equation::Token| match *token {
        equation::Token::Sign(sign) => Some(sign),
        _ => None,
    };
    tokens.iter().filter_map(sign).collect()
}

fn written_signs(tokens: &[Token]) -> String {
    let sign = |token: &Token| match *token {
        Token::Sign(sign) | Token::Bracket(sign) => Some(sign),
        _ => None,
    };
    tokens.iter().filter_map(sign).collect()
}

/// The signs of an expression, with only the brackets that change its value. There are none if
/// it nests deeper than any puzzle.
fn without_needless_brackets(signs: &str) -> Option<String> {
    let signs: Vec<char> = signs.chars().collect();
    let mut is_needed = vec![false; signs.len()];
    // Each open bracket, with how loosely the loosest sign in it binds.
    let mut open: Vec<(usize, u8)> = Vec::new();
    for (index, &sign) in signs.iter().enumerate() {
        match sign {
            '(' if open.len() > MOST_NESTING => return None,
            '(' => open.push((index, u8::MAX)),
            ')' => {
                let Some((start, loosest)) = open.pop() else { continue };
                let before = start.checked_sub(1).map_or('(', |before| signs[before]);
                let after = signs.get(index + 1).copied().unwrap_or(')');
                let is_inverted = matches!(before, '-' | '/' | '%') && binding(before) == loosest;
                let is_base = after == '^' && binding(after) == loosest;
                let is_remainder = before == '*' && signs[start..index].contains(&'%');
                if is_inverted
                    || is_remainder
                    || is_base
                    || loosest < binding(before).max(binding(after))
                {
                    is_needed[start] = true;
                    is_needed[index] = true;
                } else if let Some((_, outer)) = open.last_mut() {
                    *outer = loosest.min(*outer);
                }
            }
            _ => open
                .last_mut()
                .into_iter()
                .for_each(|(_, loosest)| *loosest = binding(sign).min(*loosest)),
        }
    }
    let kept =
        signs.iter().zip(is_needed).filter(|&(&sign, is_needed)| is_needed || binding(sign) > 0);
    Some(kept.map(|(&sign, _)| sign).collect())
}

fn binding(sign: char) -> u8 {
    match sign {
        '+' | '-' => 1,
        '*' | '/' | '%' => 2,
        '^' => 3,
        _ => 0,
    }
}
