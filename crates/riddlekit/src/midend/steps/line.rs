//! What a step can say in every family.

use super::Kind;
use crate::base::answer::{Response, has_sign};

/// The words that may lead up to a step, with its number or a colon after them.
const HEADS: [&str; 7] = ["next step", "next move", "my step", "my move", "step", "move", "action"];

const UNDO: [&str; 6] = ["undo", "back", "backtrack", "go back", "undo last step", "undo that"];
const DEAD_END: [&str; 3] = ["dead end", "dead-end", "dead_end"];

pub fn kind(step: &str) -> Kind {
    // Most steps are arithmetic, with no word that a claim or an answer needs.
    let arithmetic = step.split_once("(left:").map_or([step, ""], Into::into);
    let is_wordless =
        |text: &&str| !text.bytes().any(|byte| byte.is_ascii_alphabetic() || byte == b'#');
    if arithmetic.iter().all(is_wordless) {
        return Kind::Move;
    }
    keyword(step).unwrap_or_else(|| {
        let response = Response::read(step);
        if response.is_marked() || response.gives_up() { Kind::Answer } else { Kind::Move }
    })
}

/// The kind of a step that is only `undo` or `dead end`.
pub fn keyword(step: &str) -> Option<Kind> {
    let is_padding = |symbol: char| symbol.is_whitespace() || "*_`\"'$()[].!,;".contains(symbol);
    let word = without_marker(step).trim_matches(is_padding);
    let word = word.strip_prefix(r"\text{").and_then(|rest| rest.strip_suffix('}')).unwrap_or(word);
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    is_among(&UNDO).then_some(Kind::Undo).or(is_among(&DEAD_END).then_some(Kind::DeadEnd))
}

/// A step without its bullet, and without a number such as `2.`, `(2)` or `**Step 2:**`.
///
/// The dash of `- 3 + 5` could be a minus, and `8: 2` a quotient, so a step that is not legal
/// without its marker is tried with it too.
pub fn without_marker(step: &str) -> &str {
    let step = step.trim();
    let bulleted =
        step.strip_prefix(['-', '*', '•', '–', '>']).filter(|rest| rest.starts_with(' '));
    let step = bulleted.unwrap_or(step).trim_start();
    after_number(step).map(str::trim_start).filter(|rest| !rest.is_empty()).unwrap_or(step)
}

fn after_number(step: &str) -> Option<&str> {
    let opened = step.trim_start_matches(['*', '#', ' ']);
    let head = HEADS.iter().find(|head| {
        opened.get(..head.len()).is_some_and(|start| start.eq_ignore_ascii_case(head))
    });
    let number = match head {
        Some(head) => opened[head.len()..].trim_start_matches(' '),
        None => opened.strip_prefix('(').unwrap_or(opened),
    };
    let after = number.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let has_number = after.len() < number.len();
    let rest = after.trim_start_matches('*').strip_prefix(['.', ')', ':'])?;
    let rest = rest.strip_prefix("**").unwrap_or(rest);
    let is_named = head.is_some() && (has_number || !after.starts_with(['.', ')']));
    (is_named || has_number && rest.starts_with(' ')).then_some(rest)
}

/// Whether a line only frames the steps, as a code fence or a heading does.
pub fn is_frame(line: &str) -> bool {
    let line = line.trim();
    let environment = line.strip_prefix(r"\begin{").or(line.strip_prefix(r"\end{"));
    let name = environment.or(line.strip_prefix("```"));
    let is_heading = line.ends_with(':') && !line.contains(char::is_numeric) && !has_sign(line);
    // Tree of Thoughts restates the hand in this way.
    let restates = line.starts_with("Input:") && !line.contains('=');
    is_heading
        || restates
        || matches!(line, "" | "$$" | r"\[" | r"\]")
        || name
            .is_some_and(|name| name.chars().all(|symbol| matches!(symbol, 'a'..='z' | '*' | '}')))
}
