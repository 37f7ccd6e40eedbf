//! Long division, as English books print it: the quotient over `divisor ) dividend`, then each
//! product and what is left with the next digits brought down, and perhaps the remainder.

use super::builder::{Builder, Span, fault};
use super::rows::{self, DIVISION_BRACKETS, TypedRow, trimmed};
use crate::InputError;
use crate::alphametic::equation::{Cell, Equation, Expr, Relation, Word};
use crate::alphametic::layout::{Row, Working};

/// Where the three numbers of the division are typed.
struct Head {
    quotient: Span,
    divisor: Span,
    dividend: Span,
}

/// The head, and the rows of working under it.
fn head<'a>(text: &str, rows: &'a [TypedRow]) -> Result<(Head, &'a [TypedRow]), InputError> {
    let split = |span: &Span, marks: &[char]| {
        let (at, mark) = text[span.clone()].match_indices(marks).next()?;
        let at = span.start + at;
        Some((trimmed(text, span.start..at), trimmed(text, at + mark.len()..span.end)))
    };
    if let Some((divisor, dividend)) = split(&rows[1].word, &DIVISION_BRACKETS) {
        return Ok((Head { quotient: rows[0].word.clone(), divisor, dividend }, &rows[2..]));
    }
    // Older books put the quotient on the same line: `divisor ) dividend ( quotient`.
    let one_line = split(&rows[0].word, &DIVISION_BRACKETS).and_then(|(divisor, rest)| {
        split(&rest, &['(']).map(|(dividend, quotient)| Head { quotient, divisor, dividend })
    });
    match one_line {
        Some(head) => Ok((head, &rows[1..])),
        None => fault("the quotient is missing above this row", &rows[0].word),
    }
}

pub fn read(builder: &mut Builder, rows: &[TypedRow]) -> Result<(), InputError> {
    let (head, working) = head(builder.text, rows)?;
    if builder.text[head.quotient.clone()]
        .split_whitespace()
        .any(|part| matches!(part, "r" | "rem"))
        && !builder.text[head.dividend.clone()].contains(char::is_lowercase)
    {
        return fault(
            "a remainder goes in the last row of the working, and not after the quotient",
            &head.quotient,
        );
    }
    let above = head.quotient.start < head.divisor.start;
    let early_quotient = above.then(|| builder.word(&head.quotient)).transpose()?;
    let (divisor, dividend) = (builder.word(&head.divisor)?, builder.word(&head.dividend)?);
    let quotient = early_quotient.map_or_else(|| builder.word(&head.quotient), Ok)?;
    if quotient.len() > dividend.len() {
        return fault("the quotient is longer than the dividend", &head.quotient);
    }
    let words: Vec<Word> =
        working.iter().map(|row| builder.row_of_working(&row.word)).collect::<Result<_, _>>()?;
    let shifts = shifts(builder, &head, quotient, working)?;

    // Products and what they leave take turns, so an even number of rows ends with the remainder.
    let shown = words.last().copied().filter(|_| words.len().is_multiple_of(2));
    let remainder = shown.unwrap_or_else(|| builder.constant(0, 0));
    let result = if builder.problem.cells(remainder).iter().all(|&cell| cell == Cell::Digit(0)) {
        Equation::new(
            Expr::Product(vec![(false, dividend.into()), (true, divisor.into())]),
            quotient,
        )
    } else {
        Equation::new(dividend, Expr::sum([Expr::from(divisor).times(quotient), remainder.into()]))
    };
    builder.equation(result, &head.dividend)?;

    let mut drawn = vec![Row::new(' ', quotient), Row::new(' ', dividend).ruled()];
    let mut in_hand = dividend.places(quotient.len() - 1..dividend.len());
    for (step, &shift) in shifts.iter().enumerate() {
        let (product, span) = (words[2 * step], &working[2 * step].word);
        let next = shifts.get(step + 1).copied();
        let times_digit = Expr::from(divisor).times(quotient.places(shift..shift + 1));
        builder.equation(Equation::new(product, times_digit), span)?;
        drawn.push(Row::new(' ', product).shifted(shift));
        for place in next.map_or(0, |next| next + 1)..shift {
            builder.skip_place(quotient, place, span)?;
        }
        let Some(&rest) = words.get(2 * step + 1) else { break };
        let next = next.unwrap_or(0);
        let mut left = Expr::Sum(vec![(false, in_hand.into()), (true, product.into())]);
        if next < shift {
            let scaled = left.times(builder.constant(1, shift - next));
            left = Expr::sum([scaled, dividend.places(next..shift).into()]);
        }
        builder.equation(Equation::new(rest, left), span)?;
        drawn.push(Row::new(' ', rest).shifted(next).ruled());
        in_hand = rest;
    }
    // With this the quotient is the true one, and so each step takes away as much as it can.
    let is_less = Equation { relation: Relation::Less, ..Equation::new(remainder, divisor) };
    builder.equation(is_less, &head.divisor)?;
    builder.problem.working = Some(Working { rows: drawn, divisor: Some(divisor) });
    Ok(())
}

/// The place of the quotient that each product belongs to. The columns matter only where steps are
/// left out for zeros that the quotient does not show.
fn shifts(
    builder: &Builder,
    head: &Head,
    quotient: Word,
    working: &[TypedRow],
) -> Result<Vec<usize>, InputError> {
    let products: Vec<&Span> = working.iter().step_by(2).map(|row| &row.word).collect();
    let every = (0..quotient.len()).rev();
    let cells = every.clone().zip(builder.problem.cells(quotient));
    let not_zero =
        cells.filter(|(_, cell)| **cell != Cell::Digit(0)).map(|(place, _)| place).collect();
    let guide = rows::columns(builder.text, &head.dividend);
    let aligned = || {
        let shifts = products.iter().map(|row| rows::shift(builder.text, row, &guide));
        let shifts: Vec<usize> = shifts.collect::<Option<_>>()?;
        let fits = shifts.is_sorted_by(|a, b| a > b)
            && shifts.first().is_none_or(|&top| top + 1 == quotient.len());
        fits.then_some(shifts)
    };
    let counted =
        [every.collect(), not_zero].into_iter().find(|it: &Vec<usize>| it.len() == products.len());
    counted.or_else(aligned).ok_or_else(|| {
        let message = format!(
            "the quotient has {} places, and the {} products do not line up with them under the dividend",
            quotient.len(),
            products.len()
        );
        InputError::new(message).at(products[0].start..products[products.len() - 1].end)
    })
}
