//! A puzzle set out in columns: which kind it is, and the reading of a sum.

use super::builder::{Builder, fault};
use super::rows::{self, DIVISION_BRACKETS, TypedRow};
use super::{division, multiplication};
use crate::InputError;
use crate::alphametic::equation::{Equation, Expr};

pub fn read(builder: &mut Builder) -> Result<(), InputError> {
    let text = builder.text;
    builder.dots_hide = rows::dots_hide(text);
    let rows = rows::rows(text, builder.dots_hide)?;
    if rows.iter().take(2).any(|row| text[row.word.clone()].contains(DIVISION_BRACKETS)) {
        return division::read(builder, &rows);
    }
    if rows[1].sign == Some('*') {
        multiplication::read(builder, &rows)
    } else {
        sum(builder, &rows)
    }
}

/// A rule or an `=` parts the sides, and with neither the last row is the total. With several
/// rules, each total is the first row of the next sum.
fn sum(builder: &mut Builder, rows: &[TypedRow]) -> Result<(), InputError> {
    let last = &rows[rows.len() - 1];
    let starts_total = |row: &TypedRow| row.under_rule || row.sign == Some('=');
    let mut totals: Vec<usize> =
        (1..rows.len()).filter(|&index| starts_total(&rows[index])).collect();
    if totals.is_empty() {
        if last.sign.is_some() || rows.len() < 3 {
            return fault("the total is missing after this row", &last.word);
        }
        totals.push(rows.len() - 1);
    }
    let mut terms = Vec::new();
    for row in rows {
        if row.sign == Some('*') {
            return fault("only the second row may have a times sign", &row.word);
        }
        terms.push((row.sign == Some('-'), Expr::from(builder.word(&row.word)?)));
    }
    let side = |terms: &[(bool, Expr)]| match terms {
        [(false, word)] => word.clone(),
        _ => Expr::Sum(terms.to_vec()),
    };
    let mut start = 0;
    for &total in &totals {
        let end = if Some(&total) == totals.last() { rows.len() } else { total + 1 };
        let equation = Equation::new(side(&terms[start..total]), side(&terms[total..end]));
        builder.equation(equation, &rows[total].word)?;
        start = total;
    }
    Ok(())
}
