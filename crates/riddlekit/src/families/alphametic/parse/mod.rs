//! Reading a puzzle: [`inline`] for equations on a line, [`stacked`] for those set out as on paper,
//! and [`crossword`] for grids. All hand their words to a [`Builder`]. [`readings`] settles what could
//! be read in two ways.

mod builder;
mod crossword;
mod division;
mod inline;
mod lengths;
mod multiplication;
mod readings;
mod rows;
mod stacked;

pub use self::builder::classic_length;
use self::builder::{Builder, fault};
pub use self::crossword::written_out;
pub use self::inline::{MOST_NESTING, double_sign, has_condition, sign_of};
use super::condition::{Asked, Question};
use super::letters::has_marks;
use super::puzzle::Problem;
use super::rules::Rules;
use crate::InputError;

const MOST_BYTES: usize = 1_000_000;

/// Reads what a person typed.
pub fn parse(text: &str, rules: &Rules) -> Result<Problem, InputError> {
    parse_typed(text, rules).map_err(|error| {
        let is_read_by_code_point = !rules.code_points
            && has_marks(text)
            && parse_typed(text, &Rules { code_points: true, ..*rules }).is_ok();
        if is_read_by_code_point { error.give_as("code_points", true) } else { error }
    })
}

fn parse_typed(text: &str, rules: &Rules) -> Result<Problem, InputError> {
    let read = |text: &str| {
        let builder =
            words_of(text, rules).map_err(|error| misplaced(text, rules).unwrap_or(error))?;
        builder.refuse_look_alikes()?;
        builder.refuse_decimal_clues()?;
        builder.finish()
    };
    if text.len() > MOST_BYTES { read(text) } else { readings::settle(text, read) }
}

/// The error for a text that would be read if its first lines stood under the rest.
fn misplaced(text: &str, rules: &Rules) -> Option<InputError> {
    let first = rows::lines(text).next().filter(|_| text.len() <= MOST_BYTES)?;
    let top = rows::lines(text).find(|line| !inline::is_clause(&text[line.clone()]))?;
    let rest = &text[text[..top.start].rfind(['\n', '\r'])?..];
    let is_misplaced = top != first
        && rows::is_stacked(&rest[..clauses_start(rest)])
        && words_of(rest, rules).is_ok();
    is_misplaced.then(|| InputError::new("a condition goes under a stacked puzzle").at(first))
}

/// Reads a puzzle that is known to be spelled as it was meant, such as that of an id.
pub fn parse_literally(text: &str, rules: &Rules) -> Result<Problem, InputError> {
    words_of(text, rules)?.finish()
}

fn words_of<'a>(text: &'a str, rules: &Rules) -> Result<Builder<'a>, InputError> {
    rules.validate()?;
    if text.len() > MOST_BYTES {
        return Err(InputError::new(format!("the puzzle is longer than {MOST_BYTES} bytes")));
    }
    let mut builder = Builder::new(text, rules);
    let grid_end = crossword::end(text);
    let figure = &text[..grid_end.unwrap_or_else(|| clauses_start(text))];
    if grid_end.is_none() && !rows::is_stacked(figure) {
        return inline::read(&mut builder).map(|()| builder);
    }
    builder.text = figure;
    if grid_end.is_some() { crossword::read(&mut builder) } else { stacked::read(&mut builder) }?;
    builder.text = text;
    if figure.len() < text.len() {
        inline::read_from(&mut builder, figure.len())?;
    }
    Ok(builder)
}

/// Where the lines start that end a text and each state something, as under a stacked puzzle.
fn clauses_start(text: &str) -> usize {
    if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none() {
        return text.len();
    }
    let lines: Vec<_> = rows::lines(text).collect();
    let is_clause = |line: &&builder::Span| inline::is_clause(&text[(*line).clone()]);
    let start =
        lines.iter().rev().take_while(is_clause).last().map_or(text.len(), |line| line.start);
    // A sign at the end of a line carries it on.
    let above = lines.iter().rfind(|line| line.end <= start).map_or("", |line| &text[line.clone()]);
    let is_open =
        above.ends_with(['+', '-', '×', '/', '^', '=']) && above.contains(inline::is_place);
    if is_open { text.len() } else { start }
}

/// The puzzle with more equations or conditions.
pub fn with_more(problem: &Problem, text: &str) -> Result<Problem, InputError> {
    let mut builder = Builder::resume(problem, text);
    // The text is not the user's, so no place in it is pointed at.
    let read = inline::read(&mut builder).and_then(|()| builder.finish());
    read.map_err(|error| InputError::new(error.message()))
}

/// The puzzle with a question about an expression in its letters.
pub fn with_question(problem: &Problem, asked: Asked, text: &str) -> Result<Problem, InputError> {
    if text.len() > MOST_BYTES {
        return Err(InputError::new(format!("the expression is longer than {MOST_BYTES} bytes")));
    }
    let mut builder = Builder::resume(problem, text);
    let expr = inline::expression(&mut builder)?;
    match builder.unknown_after(problem.unknowns.len()) {
        Some(("?", span)) => fault("a question may have letters and digits, but no `?`", span),
        Some((letter, span)) => fault(format!("the puzzle has no letter {letter}"), span),
        None => {
            let question = Some(Question { asked, expr, among: None });
            Ok(Problem { cells: builder.problem.cells, question, ..problem.clone() })
        }
    }
}
