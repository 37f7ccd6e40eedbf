//! Running totals, such as `1+2+3=6x4=24`, in which `=` is used for "and then".

use super::lex::{Kind, Token};
use super::operands::leading_number;
use super::supply::Supply;
use crate::Number;

/// The number with which a side opens, if the side goes on to work it with numbers that are still
/// at hand, or if it is the result so far and the side goes on at all.
pub fn carried(
    side: &[Token],
    so_far: &Number,
    supply: &dyn Supply,
    is_chain: bool,
) -> Option<Number> {
    let (number, rest) = leading_number(side, so_far)?;
    let mut operands = rest.iter().filter_map(|token| match &token.kind {
        Kind::Number(number) => Some(number),
        _ => None,
    });
    let has_operand = operands.clone().next().is_some();
    let takes_more = has_operand && operands.all(|number| supply.has(number));
    let is_running = if number == *so_far {
        takes_more || is_chain && has_operand
    } else {
        takes_more && is_chain
    };
    is_running.then_some(number)
}
