//! Reading a puzzle: [`inline`] for equations on a line, and [`stacked`] for those set out as on
//! paper. Both hand their words to a [`Builder`]. [`readings`] settles what could be read in two ways.

mod builder;
mod division;
mod inline;
mod lengths;
mod multiplication;
mod readings;
mod rows;
mod stacked;

use self::builder::Builder;
pub use self::builder::classic_length;
pub use self::inline::MOST_NESTING;
use super::puzzle::Problem;
use super::rules::Rules;
use crate::InputError;

const MOST_BYTES: usize = 1_000_000;

/// Reads what a person typed.
pub fn parse(text: &str, rules: &Rules) -> Result<Problem, InputError> {
    let read = |text: &str| {
        let builder = words_of(text, rules)?;
        builder.refuse_look_alikes()?;
        builder.finish()
    };
    if text.len() > MOST_BYTES { read(text) } else { readings::settle(text, read) }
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
    if rows::is_stacked(text) {
        stacked::read(&mut builder)?;
    } else {
        inline::read(&mut builder)?;
    }
    Ok(builder)
}
