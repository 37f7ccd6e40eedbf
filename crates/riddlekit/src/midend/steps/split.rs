//! Finding the steps of a text.

use super::position::Position;
use super::{Kind, MOST_STEPS, line};
use crate::base::answer::{BOX, closing_brace};
use crate::base::text::span_in;

/// What may stand between the steps of a line, in the order in which they are tried. The last is
/// for the moves of a gap, as in `UULDR`.
const SEPARATORS: [&str; 6] = [";", ", ", ",", ". ", " ", ""];

/// A box that is not closed within so many characters ends with its line.
const LONGEST_BOX: usize = 4000;

/// The steps, up to a little more than can be labelled.
pub fn steps<'a>(text: &'a str, start: &dyn Position) -> Vec<&'a str> {
    let (mut steps, mut rest) = (Vec::new(), text);
    while !rest.is_empty() && steps.len() <= MOST_STEPS {
        let (line, after) = rest.split_at(first_line_length(rest));
        rest = after;
        let line = line.trim();
        let line = line.strip_prefix("<think>").unwrap_or(line);
        let (line, spoken) = line.split_once("</think>").unwrap_or((line, ""));
        for line in [line, spoken].map(str::trim).into_iter().filter(|line| !line::is_frame(line)) {
            match pieces(line, start) {
                Some(pieces) => steps.extend(pieces),
                None => steps.push(line),
            }
        }
    }
    steps
}

/// A final answer may run over several lines: up to its closing tag or brace, or from a bare `Answer:` on.
fn first_line_length(text: &str) -> usize {
    let end_of_line =
        |from: usize| text[from..].find(['\n', '\r']).map_or(text.len(), |at| from + at + 1);
    let end = end_of_line(0);
    let line = text[..end].trim();
    let line = line.rsplit("</think>").next().unwrap_or(line).trim_start();
    let opens_tags = line.starts_with("<answer>") || line.ends_with("<answer>");
    let label = line.trim_matches(|symbol: char| "*_#: ".contains(symbol)).to_ascii_lowercase();
    if opens_tags && !line.contains("</answer>") {
        text.find("</answer>").map_or(text.len(), end_of_line)
    } else if matches!(label.as_str(), "answer" | "final answer") && line.contains(':') {
        text.len()
    } else if let Some(start) = text[..end].rfind(BOX) {
        let near = &text[start..];
        let near = &near[..near.char_indices().nth(LONGEST_BOX).map_or(near.len(), |(at, _)| at)];
        closing_brace(near).map_or(end, |brace| end_of_line(start + brace))
    } else {
        end
    }
}

/// The steps of a line that lists several, if each can be read alone.
fn pieces<'a>(line: &'a str, start: &dyn Position) -> Option<Vec<&'a str>> {
    let list = line::without_marker(line);
    let count = start.count_steps(list);
    if count == Some(1) && !list.contains([',', ';']) || line::kind(line) != Kind::Move {
        return None;
    }
    let is_keyword = |piece: &&str| line::keyword(piece).is_some();
    SEPARATORS.into_iter().map(|separator| outside_brackets(list, separator)).find(|pieces| {
        pieces.len() > 1
            && (count == Some(pieces.len()) || pieces.iter().any(is_keyword))
            && pieces.iter().all(|piece| is_keyword(piece) || start.count_steps(piece) == Some(1))
    })
}

fn outside_brackets<'a>(list: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut pieces, mut from, mut depth) = (Vec::new(), 0, 0isize);
    for part in list.split(separator) {
        let count = |brackets: [char; 3]| part.matches(brackets).count() as isize;
        depth += count(['(', '[', '{']) - count([')', ']', '}']);
        let end = span_in(list, part).end;
        if depth <= 0 {
            pieces.push(list[from..end].trim());
            from = list.len().min(end + separator.len());
        }
    }
    pieces.push(list[from..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
