//! Stacked multiplication, with or without its partial products.

use super::builder::{Builder, fault};
use super::rows::{self, TypedRow};
use crate::InputError;
use crate::alphametic::equation::{Cell, Equation, Expr, Word};
use crate::alphametic::layout::{Row, Working};

pub fn read(builder: &mut Builder, rows: &[TypedRow]) -> Result<(), InputError> {
    let [top, second, partials @ .., last] = rows else {
        return fault("the product is missing after this row", &rows[1].word);
    };
    let is_stray = |row: &&TypedRow| matches!(row.sign, Some('-' | '*'));
    if let Some(row) = partials.iter().chain([top, last]).find(is_stray) {
        return fault("this row of a multiplication cannot have that sign", &row.word);
    }
    let (multiplicand, multiplier) = (builder.word(&top.word)?, builder.word(&second.word)?);
    let words: Vec<Word> =
        partials.iter().map(|row| builder.row_of_working(&row.word)).collect::<Result<_, _>>()?;
    let product = builder.word(&last.word)?;
    builder
        .equation(Equation::new(Expr::from(multiplicand).times(multiplier), product), &last.word)?;
    if partials.is_empty() {
        return Ok(());
    }

    let guide = rows::columns(builder.text, &last.word);
    let typed: Vec<_> =
        partials.iter().map(|row| rows::shift(builder.text, &row.word, &guide)).collect();
    let Some(shifts) = shifts(builder.problem.cells(multiplier), &typed) else {
        let message = format!(
            "the multiplier has {} places, and the {} partial products do not line up with them",
            multiplier.len(),
            partials.len()
        );
        return fault(message, &(partials[0].word.start..partials[partials.len() - 1].word.end));
    };
    for place in (0..multiplier.len()).filter(|place| shifts.binary_search(place).is_err()) {
        builder.skip_place(multiplier, place, &second.word)?;
    }
    let mut drawn = vec![Row::new(' ', multiplicand), Row::new('×', multiplier)];
    for (index, (&word, &shift)) in words.iter().zip(&shifts).enumerate() {
        // Schools fill the places to the right of a partial product with zeros.
        let zeros =
            builder.problem.cells(word).iter().rev().take_while(|&&cell| cell == Cell::Digit(0));
        let is_filled = typed[index] == Some(0) && shift < word.len() && zeros.count() >= shift;
        let filler = if is_filled { shift } else { 0 };
        let partial = Expr::from(multiplicand).times(multiplier.places(shift..shift + 1));
        builder.equation(
            Equation::new(word.places(filler..word.len()), partial),
            &partials[index].word,
        )?;
        drawn.push(Row { under_rule: index == 0, ..Row::new(' ', word).shifted(shift - filler) });
    }
    drawn.push(Row::new(' ', product).ruled());
    builder.problem.working = Some(Working { rows: drawn, divisor: None });
    Ok(())
}

/// The place of the multiplier that each partial product belongs to. The columns matter only where
/// rows are left out for zeros that the multiplier does not show.
fn shifts(multiplier: &[Cell], typed: &[Option<usize>]) -> Option<Vec<usize>> {
    let every: Vec<usize> = (0..multiplier.len()).collect();
    let is_shown = |place: &usize| multiplier[multiplier.len() - 1 - place] != Cell::Digit(0);
    let not_zero = every.iter().copied().filter(is_shown).collect();
    let aligned = || {
        let shifts: Vec<usize> = typed.iter().copied().collect::<Option<_>>()?;
        let fits =
            shifts.is_sorted_by(|a, b| a < b) && shifts.last() == Some(&(multiplier.len() - 1));
        fits.then_some(shifts)
    };
    [every, not_zero].into_iter().find(|shifts| shifts.len() == typed.len()).or_else(aligned)
}
