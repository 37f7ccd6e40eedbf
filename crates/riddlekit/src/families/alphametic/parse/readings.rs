//! Marks that can be read in two ways: an `x` in a word may be a times sign, and a last `?` may be
//! a question mark. The reading whose [`lengths`] fit is taken, and a doubt is refused.

use super::builder::{Span, fault};
use super::inline::{is_cross, is_place, is_raised, test_names};
use super::lengths;
use super::rows::{is_space, is_stacked, lines};
use crate::InputError;
use crate::alphametic::puzzle::Problem;
use crate::base::text::{plain, quoted};

/// With more crosses than this, only the reading in which all are times signs is tried.
const MOST_VARIED: usize = 4;

type Reading = Result<Problem, InputError>;

/// The puzzle that was meant. `read` takes every `x` in a word as a letter.
pub fn settle(text: &str, read: impl Fn(&str) -> Reading) -> Reading {
    let literal = read(text);
    // Nearly every puzzle ends here.
    if text.is_ascii() && memchr::memchr3(b'x', b'X', b'?', text.as_bytes()).is_none() {
        return literal;
    }
    let problem = settle_crosses(text, literal, &read)?;
    if let Some(statement) = text.trim_end().strip_suffix(['?', '？'])
        && !statement.contains(['?', '？'])
        && !lengths::fit(&problem)
        && read(statement).is_ok_and(|shorter| lengths::fit(&shorter))
    {
        let message = "a `?` is a hidden digit, and this one makes its word too long: leave it out";
        return fault(message, &(statement.len()..text.trim_end().len()));
    }
    Ok(problem)
}

/// An `x` with something to multiply on each side.
struct Cross {
    span: Span,
    /// It is small among capitals, or a capital inside a word of small letters, or it starts a
    /// stacked row that is otherwise a number.
    stands_out: bool,
    /// It is inside a word, or at the start of the second row of a stacked puzzle.
    is_in_place: bool,
}

fn settle_crosses(text: &str, literal: Reading, read: &impl Fn(&str) -> Reading) -> Reading {
    let literal_fits = literal.as_ref().is_ok_and(lengths::fit);
    if literal_fits
        && text.is_ascii()
        && !text.contains(|symbol: char| symbol.is_ascii_lowercase() || symbol.is_ascii_digit())
    {
        return literal;
    }
    let crosses = crosses(text);
    let as_times = |chosen: &[&Cross]| read(&with_times_signs(text, chosen)).ok();
    let marked: Vec<&Cross> = crosses.iter().filter(|cross| cross.stands_out).collect();
    if let Some(first) = marked.first()
        && let Some(product) = as_times(&marked)
    {
        let spelled = |problem: &Problem| problem.spell(&problem.headline(), None);
        return match literal {
            Ok(same) if spelled(&same) == spelled(&product) => Ok(same),
            _ if literal_fits && lengths::fit(&product) => in_doubt(text, first),
            _ if literal_fits => literal,
            _ => Ok(product),
        };
    }
    let has_sign = lines(text).any(|line| has_sign(&text[line]));
    let is_refused = literal.is_err() && (has_sign || is_stacked(text));
    let crosses: Vec<&Cross> = crosses.iter().filter(|cross| cross.is_in_place).collect();
    if literal_fits || is_refused || has_sign && literal.as_ref().is_ok_and(is_sum_of_words) {
        return literal;
    }
    let mut products = choices(&crosses).filter_map(|chosen| {
        as_times(&chosen).filter(lengths::fit).map(|product| (chosen[0], product))
    });
    match (products.next(), products.next()) {
        (None, _) => literal,
        (Some((_, product)), None) if !has_sign => Ok(product),
        (Some((cross, _)), _) => in_doubt(text, cross),
    }
}

fn in_doubt(text: &str, cross: &Cross) -> Reading {
    let message = format!(
        "this {} could be a letter or a times sign: write * to multiply, or use another letter",
        quoted(&text[cross.span.clone()])
    );
    fault(message, &cross.span)
}

fn has_sign(line: &str) -> bool {
    let is_sign = |symbol| "+-*/^%".contains(plain(symbol)) || is_raised(symbol);
    line.contains(is_place) && line.contains(is_sign)
}

/// Whether it is one sum that reads as ordinary words, as `TEXAS+OHIO=IOWA` does, though
/// they cannot add up. `TWOXTWO` is no ordinary word.
fn is_sum_of_words(problem: &Problem) -> bool {
    let is_ordinary = |&word| {
        let word = problem.spell_word(word, None);
        word.chars().count() >= 3
            && word.chars().all(char::is_alphabetic)
            && word.split_once(is_cross).is_none_or(|(left, right)| left != right)
    };
    matches!(&problem.equations[..], [sum] if sum.addends(|_, _| {}))
        && problem.words.len() > 2
        && problem.words.iter().all(is_ordinary)
}

fn crosses(text: &str) -> Vec<Cross> {
    let stacked = is_stacked(text);
    let rows: Vec<Span> = lines(text).collect();
    // The name of a test is in small letters whatever the case of the words.
    let mut words = text.to_owned();
    test_names(text)
        .into_iter()
        .for_each(|name| words.replace_range(name.clone(), &" ".repeat(name.len())));
    let symbols = || rows.iter().flat_map(|row| words[row.clone()].chars());
    let has_small = symbols().any(|symbol| symbol.is_lowercase() && !is_cross(symbol));
    let has_capitals = symbols().any(|symbol| symbol.is_uppercase() && !is_cross(symbol));
    let ends_operand = |end| is_place(end) || is_raised(end) || ")]}".contains(plain(end));
    let starts_operand = |start| is_place(start) || "([{".contains(plain(start));
    let mut crosses = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let line = &text[row.clone()];
        for (at, typed) in line.match_indices(is_cross) {
            let (before, after) = (&line[..at], &line[at + typed.len()..]);
            let is_inside = before.ends_with(is_place) && after.starts_with(is_place);
            let is_alone = !before.ends_with(is_place) && !after.starts_with(is_place);
            let is_between = before.trim_end_matches(is_space).ends_with(ends_operand)
                && after.trim_start_matches(is_space).starts_with(starts_operand);
            let starts_second_row = stacked && index == 1 && before.is_empty();
            let ends_first_row = stacked && index == 0 && after.is_empty();
            if !(starts_second_row || ends_first_row || !stacked && is_between && !is_alone) {
                continue;
            }
            let stands_out = match typed.starts_with(char::is_lowercase) {
                true => has_capitals && !has_small,
                false => has_small && !has_capitals && is_inside,
            };
            let is_before_number = starts_second_row
                && after.parse::<u64>().is_ok()
                && !symbols().any(|symbol| plain(symbol) == '+');
            crosses.push(Cross {
                span: row.start + at..row.start + at + typed.len(),
                stands_out: stands_out || is_before_number,
                is_in_place: is_inside || starts_second_row,
            });
        }
    }
    crosses
}

/// The ways to choose one or more of the crosses.
fn choices<'a>(crosses: &[&'a Cross]) -> impl Iterator<Item = Vec<&'a Cross>> {
    let is_varied = crosses.len() <= MOST_VARIED;
    let masks = if is_varied { 1..1u32 << crosses.len() } else { 1..2 };
    masks.map(move |mask| {
        let chosen = (0..crosses.len()).filter(|index| !is_varied || mask >> index & 1 == 1);
        chosen.map(|index| crosses[index]).collect()
    })
}

/// The text with `×` for these crosses.
fn with_times_signs(text: &str, crosses: &[&Cross]) -> String {
    let (mut written, mut start) = (String::new(), 0);
    for cross in crosses {
        written += &text[start..cross.span.start];
        written.push('×');
        start = cross.span.end;
    }
    written + &text[start..]
}
