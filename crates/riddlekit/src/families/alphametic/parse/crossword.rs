//! A grid of equations that run across and down:
//!
//! ```text
//! AB * C = DE
//!  +   -    +
//!  F + G =  H
//!  =   =    =
//! IJ + K = LM
//! ```

use super::builder::{Builder, Span, fault};
use super::inline::{is_cross, is_place};
use super::rows::{is_rule, is_space, lines};
use crate::InputError;
use crate::alphametic::equation::{Equation, Expr};
use crate::base::text::plain;

/// Words with a sign between each two. It is an equation if only the last sign is `=`.
struct Run {
    words: Vec<Span>,
    signs: Vec<char>,
}

enum Line {
    Across(Run),
    /// The sign of each column.
    Signs(Vec<char>),
    Rule,
}

fn sign_of(typed: char) -> Option<char> {
    match plain(typed) {
        sign @ ('+' | '-' | '*' | '/' | '=') => Some(sign),
        ':' => Some('/'),
        '‖' | '∥' => Some('='),
        _ => is_cross(typed).then_some('*'),
    }
}

impl Line {
    fn of(text: &str, span: &Span) -> Option<Self> {
        let line = &text[span.clone()];
        let pieces = line.split(is_space).filter(|piece| !piece.is_empty());
        let signs: Option<Vec<char>> = pieces.map(|piece| sign_of(piece.parse().ok()?)).collect();
        match signs {
            Some(signs) if signs.len() > 1 => Some(Self::Signs(signs)),
            _ if is_rule(line) => Some(Self::Rule),
            _ => Run::across(text, span).map(Self::Across),
        }
    }
}

impl Run {
    fn across(text: &str, line: &Span) -> Option<Self> {
        let mut run = Self { words: Vec::new(), signs: Vec::new() };
        let mut rest = &text[line.clone()];
        loop {
            let after = rest.trim_start_matches(is_place);
            let word = line.end - rest.len()..line.end - after.len();
            run.words.push(Some(word).filter(|word| !word.is_empty())?);
            let mut symbols = after.trim_start_matches(is_space).chars();
            let Some(typed) = symbols.next() else { break };
            run.signs.push(sign_of(typed)?);
            rest = symbols.as_str().trim_start_matches(is_space);
        }
        run.is_equation().then_some(run)
    }

    fn is_equation(&self) -> bool {
        matches!(&self.signs[..], [operators @ .., '='] if !operators.is_empty() && !operators.contains(&'='))
    }

    fn read(&self, builder: &mut Builder) -> Result<(), InputError> {
        let (total, operands) = self.words.split_last().expect("a run has words");
        let mut left = Expr::from(builder.word(&operands[0])?);
        for (&sign, span) in self.signs.iter().zip(&operands[1..]) {
            let part = (matches!(sign, '-' | '/'), Expr::from(builder.word(span)?));
            left = match (left, matches!(sign, '+' | '-')) {
                (Expr::Sum(terms), true) => Expr::Sum(with(terms, part)),
                (Expr::Product(factors), false) => Expr::Product(with(factors, part)),
                (Expr::Sum(_), false) => {
                    let message = "some grids multiply and divide first, and others take the steps in order: write the equations out, with brackets";
                    return fault(message, span);
                }
                (first, true) => Expr::Sum(vec![(false, first), part]),
                (first, false) => Expr::Product(vec![(false, first), part]),
            };
        }
        let right = builder.word(total)?;
        builder.equation(Equation::new(left, right), total)
    }
}

fn with<T>(mut items: Vec<T>, last: T) -> Vec<T> {
    items.push(last);
    items
}

/// Where the grid ends, if the text starts with an equation over a line of signs.
pub fn end(text: &str) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text.as_bytes())?;
    let mut lines = lines(text).map(|span| (span.start, Line::of(text, &span)));
    let has_operators = |line: &Line| matches!(line, Line::Signs(signs) if signs.len() > 2 && !signs.contains(&'='));
    let (_, Some(Line::Across(_))) = lines.next()? else { return None };
    let mut above = lines.next()?.1.filter(has_operators)?;
    while let Some((_, Some(line))) = lines.next() {
        if matches!(line, Line::Across(_)) && !has_operators(&above) {
            return Some(lines.next().map_or(text.len(), |(start, _)| start));
        }
        above = line;
    }
    Some(text.len())
}

/// The equations across, and then those down.
fn runs(text: &str) -> Result<Vec<Run>, InputError> {
    let (mut across, mut between) = (Vec::<Run>::new(), Vec::<Vec<char>>::new());
    let spans: Vec<Span> = lines(text).collect();
    for (index, span) in spans.iter().enumerate() {
        let Some(line) = Line::of(text, span) else {
            return fault(
                "a row of a grid is an equation of words, or a sign for each column",
                span,
            );
        };
        let width = across.first().map(|first| first.words.len());
        let equals = || vec!['='; width.unwrap_or(0)];
        let (are_signs_due, lines_left) = (between.len() < across.len(), spans.len() - 1 - index);
        let found = match line {
            Line::Across(_) if are_signs_due && lines_left > 0 => {
                return fault("a sign for each column is missing above this row", span);
            }
            Line::Across(run) => {
                between.extend(are_signs_due.then(equals));
                let found = run.words.len();
                across.push(run);
                found
            }
            _ if !are_signs_due || lines_left == 0 => {
                return fault("a row of words is missing next to this line", span);
            }
            Line::Rule if lines_left == 1 => {
                between.push(equals());
                continue;
            }
            Line::Signs(signs) if lines_left == 1 => {
                if signs.iter().any(|sign| !matches!(sign, '=' | '-')) {
                    return fault("the last row of a grid stands under `=` or a rule", span);
                }
                between.push(equals());
                continue;
            }
            Line::Signs(signs) if !signs.contains(&'=') => {
                let found = signs.len();
                between.push(signs);
                found
            }
            _ => return fault("only the last row of a grid stands under `=` or a rule", span),
        };
        if let Some(width) = width.filter(|&width| width != found) {
            return fault(format!("the grid has {width} columns, and this row has {found}"), span);
        }
    }
    if across.len() < 3 {
        return fault("the row of totals is missing after this one", &spans[spans.len() - 1]);
    }
    let down = |column: usize| Run {
        words: across.iter().map(|row| row.words[column].clone()).collect(),
        signs: between.iter().map(|signs| signs[column]).collect(),
    };
    let columns: Vec<Run> = (0..across[0].words.len()).map(down).collect();
    across.extend(columns);
    Ok(across)
}

pub fn read(builder: &mut Builder) -> Result<(), InputError> {
    let text = builder.text;
    let runs = runs(text)?;
    let hides = |word: &&Span| text[(*word).clone()].contains(['?', '？', '□']);
    if let Some(word) = runs.iter().flat_map(|run| &run.words).find(hides) {
        return fault("a grid cannot have hidden digits: give each a letter", word);
    }
    runs.iter().try_for_each(|run| run.read(builder))
}

/// A text that starts with a grid, with the grid's equations on one line.
pub fn written_out(text: &str) -> Option<String> {
    let end = end(text)?;
    let runs = runs(&text[..end]).ok()?;
    let mut written = String::new();
    for run in runs {
        for (word, sign) in run.words.into_iter().zip(run.signs.into_iter().chain([';'])) {
            written += &text[word];
            written.push(sign);
        }
    }
    written += &text[end..];
    Some(written)
}
