//! Reading a puzzle: [`inline`] for equations on a line, and [`stacked`] for those set out as on
//! paper. Both hand their words to a [`Builder`].

mod builder;
mod division;
mod inline;
mod multiplication;
mod rows;
mod stacked;

use self::builder::Builder;
pub use self::builder::classic_length;
use super::puzzle::Problem;
use super::rules::Rules;
use crate::InputError;

const MOST_BYTES: usize = 1_000_000;

pub fn parse(text: &str, rules: &Rules) -> Result<Problem, InputError> {
    rules.validate()?;
    if text.len() > MOST_BYTES {
        return Err(InputError::new(format!("the puzzle is longer than {MOST_BYTES} bytes")));
    }
    let mut builder = Builder::new(text, rules);
    if text.contains(['\n', '\r']) && rows::is_stacked(text) {
        stacked::read(&mut builder)?;
    } else {
        inline::read(&mut builder)?;
    }
    builder.finish()
}
