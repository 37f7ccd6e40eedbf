//! Printing `2^3` with its exponent raised.

use super::canvas::{Area, Canvas, Mark, Point};
use super::text::{Anchor, Type};
use crate::entry::Figure;

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// An exponent's size, and how far it is raised, as shares of the size of its base.
const SHRINK: f32 = 0.68;
const RISE: f32 = 0.38;

impl Canvas {
    /// Text in which `^` raises what follows. It is never wider than with its carets.
    pub fn formula(&mut self, at: Point, text: &str, style: Type) {
        if style.anchor == Anchor::Start && text.contains('^') {
            self.raised(at, text, style);
        } else {
            self.text(at, text, style);
        }
    }

    /// Gives the place across at which the text ends.
    fn raised(&mut self, [mut x, y]: Point, mut rest: &str, style: Type) -> f32 {
        let mut level = String::new();
        while let Some((base, after)) = rest.split_once('^') {
            let (exponent, tail) = split_exponent(after.trim_start());
            if exponent.is_empty() {
                level.extend([base, "^"]);
                rest = after;
                continue;
            }
            level += base.trim_end();
            rest = tail;
            let digit = |symbol: char| Some(SUPERSCRIPTS[symbol.to_digit(10)? as usize]);
            match exponent.chars().map(digit).collect::<Option<String>>() {
                Some(digits) => level += &digits,
                None => {
                    x = self.run([x, y], &std::mem::take(&mut level), style);
                    let small = Type { size: style.size * SHRINK, ..style };
                    x = self.raised([x, y - RISE * style.size], exponent, small);
                }
            }
        }
        self.run([x, y], &(level + rest), style)
    }

    /// SVG drops the spaces that a text starts with, so they become a distance.
    fn run(&mut self, [x, y]: Point, text: &str, style: Type) -> f32 {
        let (end, shown) = (x + style.width(text), text.trim_start());
        if !shown.is_empty() {
            self.text([end - style.width(shown), y], shown, style);
        }
        end
    }
}

/// The exponent that a text starts with, without brackets around the whole of it, and the rest.
fn split_exponent(text: &str) -> (&str, &str) {
    let (exponent, rest) = text.split_at(operand_length(text));
    match bracket_length(exponent) {
        Some(length) if length == exponent.len() => (&exponent[1..length - 1], rest),
        _ => (exponent, rest),
    }
}

/// The length of a number, a word or a bracket, with its signs and any power of its own.
fn operand_length(text: &str) -> usize {
    let core = text.trim_start_matches(['−', '-', '√']);
    let length = bracket_length(core).unwrap_or_else(|| {
        let end = core.find(|symbol: char| !symbol.is_alphanumeric() && symbol != '.');
        core[..end.unwrap_or(core.len())].trim_end_matches('.').len()
    });
    let rest = core[length..].trim_start_matches('!');
    let power = rest.strip_prefix('^').map_or(0, |above| 1 + operand_length(above));
    if length == 0 { 0 } else { text.len() - rest.len() + power }
}

fn bracket_length(text: &str) -> Option<usize> {
    let mut depth = 1;
    let closes = |symbol: char| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        depth == 0
    };
    Some(text.strip_prefix('(')?.find(closes)? + 2)
}

/// A figure whose every text is a formula.
pub struct WithPowers(pub Box<dyn Figure>);

impl Figure for WithPowers {
    fn least_width(&self) -> f32 {
        self.0.least_width()
    }

    fn ample_width(&self) -> f32 {
        self.0.ample_width()
    }

    fn height(&self, width: f32) -> f32 {
        self.0.height(width)
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let mut plain = Canvas::default();
        self.0.draw(&mut plain, area);
        for mark in plain.marks {
            match mark {
                Mark::Text { at, text, style } => canvas.formula(at, &text, style),
                shape => canvas.marks.push(shape),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each piece of text, with how many times it is raised.
    fn runs(formula: &str) -> String {
        let mut canvas = Canvas::default();
        canvas.formula([0.0, 0.0], formula, Type::regular(1.0));
        let run = |mark: &Mark| match mark {
            Mark::Text { text, style, .. } => {
                format!("{:.0}[{text}]", style.size.log(SHRINK).abs())
            }
            Mark::Shape { .. } => unreachable!(),
        };
        canvas.marks.iter().map(run).collect()
    }

    #[test]
    fn just_the_exponent_is_raised() {
        for (formula, printed) in [
            ("(1 + 3)^2 − 2^10.", "0[(1 + 3)² − 2¹⁰.]"),
            ("2^((1 + 3) × 2) = 256", "0[2]1[(1 + 3) × 2]0[= 256]"),
            ("2^(1 + 2)! + 1", "0[2]1[(1 + 2)!]0[+ 1]"),
            ("4^.5 × 2^√4^3", "0[4]1[.5]0[× 2]1[√4³]"),
            ("2^2^(1 + 1)", "0[2]1[2]2[1 + 1]"),
            ("powers (^), or ^", "0[powers (^), or ^]"),
        ] {
            assert_eq!(runs(formula), printed);
        }
    }
}
