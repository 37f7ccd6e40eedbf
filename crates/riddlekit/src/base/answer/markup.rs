//! The Markdown and LaTeX that answers of every family come in.

use std::borrow::Cow;

use crate::Number;
use crate::base::text::plain;

pub const BOX: &str = r"\boxed{";

/// Whether dashes that start lines are bullets. One alone could as well be a minus.
pub fn is_bulleted(text: &str) -> bool {
    let is_item = |line: &&str| line.trim_start().starts_with("- ");
    text.split(['\n', '\r']).filter(is_item).nth(1).is_some()
}

pub fn is_fence(line: &str) -> bool {
    let name = line.trim().strip_prefix("```");
    name.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_lowercase()))
}

/// Where the first brace of a text is closed.
pub fn closing_brace(text: &str) -> Option<usize> {
    let mut open = 0;
    text.bytes().position(|byte| {
        open += i64::from(byte == b'{') - i64::from(byte == b'}');
        byte == b'}' && open == 0
    })
}

/// What a box holds, without the LaTeX that only lays it out. Every family reads what is left.
pub fn without_layout(boxed: &str) -> Cow<'_, str> {
    if !boxed.contains(['\\', '~']) {
        return boxed.into();
    }
    let spaced = boxed.replace('~', " ");
    let spaced = if boxed.contains(r"\begin{") { spaced.replace('&', " ") } else { spaced };
    let (mut bare, mut rest) = (String::with_capacity(boxed.len()), spaced.as_str());
    while let Some((before, command)) = rest.split_once('\\') {
        bare += before;
        let letters = command.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = letters.max(command.chars().next().map_or(0, char::len_utf8));
        let (name, after) = command.split_at(length);
        rest = after;
        match name {
            "!" | "displaystyle" | "textstyle" => {}
            "\\" => bare.push('\n'),
            "hline" => bare += "---\n",
            "longrightarrow" | "Longrightarrow" => bare += r"\to",
            "textit" | "texttt" | "textrm" | "textsf" | "mathit" | "mathtt" | "mathsf" => {
                bare += r"\text"
            }
            "begin" if after.starts_with("{array}") => rest = after_group(after_group(after)),
            "begin" | "end" => rest = after_group(after),
            _ => bare.extend(["\\", name]),
        }
    }
    (bare + rest).into()
}

/// The text after a name or a list of columns in braces.
fn after_group(text: &str) -> &str {
    let is_inside = |symbol: char| symbol.is_ascii_alphabetic() || "*| ".contains(symbol);
    let rest = text.strip_prefix('{').map(|inside| inside.trim_start_matches(is_inside));
    rest.and_then(|rest| rest.strip_prefix('}')).unwrap_or(text)
}

/// A list of moves or routes with LaTeX's arrows as plain ones, and without its styles and spaces.
pub fn without_latex(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut bare = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, command)) = rest.split_once('\\') {
        bare += before;
        rest = command.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
        let name = &command[..command.len() - rest.len()];
        match name {
            "to" | "rightarrow" | "Rightarrow" | "leftrightarrow" | "mapsto" => bare.push('→'),
            "times" => bare.push('x'),
            "approx" => bare.push('≈'),
            "quad" | "qquad" | "left" | "right" => bare.push(' '),
            "boxed" | "text" | "textbf" | "texttt" | "mathrm" | "mathbf" | "overline" => {}
            "" if rest.starts_with(['\\', ',', ';', ' ', '(', ')', '[', ']', '{', '}']) => {
                bare.push(if rest.starts_with('\\') { '\n' } else { ' ' });
                rest = &rest[1..];
            }
            _ => bare.extend(["\\", name]),
        }
    }
    bare += rest;
    bare.replace(['{', '}', '$'], " ").into()
}

/// The number that a text is, if it is no more than an integer or a decimal in some markup.
pub fn lone_number(text: &str) -> Option<&str> {
    let is_padding = |symbol: char| symbol.is_whitespace() || "$`*\"{}\\()[]".contains(symbol);
    let digits = text.trim_end_matches(|symbol| is_padding(symbol) || ".!".contains(symbol));
    let digits = digits.trim_start_matches(is_padding);
    let is_decimal = digits.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    (is_decimal && digits.len() < 40 && digits.parse::<Number>().is_ok()).then_some(digits)
}

/// Whether two answers differ only in their markup, or in stating the result.
pub fn are_alike(one: &str, other: &str) -> bool {
    let adds_result = |long: &str, short: &str| {
        let result = long.strip_prefix(short).and_then(|rest| rest.strip_prefix('='));
        result.and_then(lone_number).is_some()
    };
    let [one, other] = [one, other].map(bare);
    one == other || adds_result(&one, &other) || adds_result(&other, &one)
}

fn bare(answer: &str) -> String {
    let answer = answer.replace(r"\times", "*").replace(r"\cdot", "*").replace(r"\div", "/");
    let is_padding = |symbol: char| symbol.is_whitespace() || "$`".contains(symbol);
    let text: String =
        without_latex(&answer).chars().map(plain).filter(|&symbol| !is_padding(symbol)).collect();
    text.trim_start_matches('*').trim_end_matches(['*', '.']).to_owned()
}
