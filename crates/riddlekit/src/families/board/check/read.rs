//! Reading an answer as a list of moves, of pieces or of positions.

use super::{Reason, Verdict};
use crate::base::answer::{self, Unfit};
use crate::base::text::{plain, quoted};
use crate::board::Position;
use crate::board::parse::{is_empty_mark, names};

/// One move, however it was written.
pub enum Entry<'a> {
    Cells(usize, usize),
    /// The same, with the word before `from`, in lower case, which may name the piece.
    Said(String, usize, usize),
    /// A piece that has only one move.
    Piece(&'a str),
    /// The position that the move leads to.
    Position(Position),
}

pub fn entries<'a>(start: &Position, text: &'a str) -> Result<Vec<Entry<'a>>, Verdict> {
    let text = answer::unwrap(text).map_err(|unfit| {
        let reason = if unfit == Unfit::TooLong { Reason::TooLong } else { Reason::Unreadable };
        reason.because(unfit.to_string())
    })?;
    if let Some(moves) = json_moves(text) {
        return Ok(moves);
    }
    let is_known = |name: &str| start.board.symbol(name).is_some();
    // A full stop that ends a name ends the sentence, and one on its own is an empty cell.
    let (last, _) = names(text).last().unwrap_or_default();
    let is_stopped = last.strip_suffix('.').is_some_and(is_known) && !is_known(last);
    let text = text.trim_end().strip_suffix('.').filter(|_| is_stopped).unwrap_or(text);
    let lines: Vec<&str> = text
        .split(['\n', '\r'])
        .filter(|line| !line.trim().starts_with("```"))
        .map(without_label)
        .collect();
    let bare = |name: &'a str| {
        if is_known(name) { name } else { name.trim_matches(|it| "();'`".contains(it)) }
    };
    let words = lines.iter().flat_map(|line| names(line)).map(|(name, _)| bare(name));
    let words: Vec<&str> = words
        .filter(|&word| is_known(word) || !matches!(word, "" | "#" | "->" | "→" | "=>"))
        .collect();
    let has_arrows = lines.iter().any(|line| line.contains(['→', '>', '(']));
    let read = if words.iter().any(|word| is_empty_mark(word)) {
        positions(start, &words)
    } else if words.iter().all(|word| is_known(word))
        && !has_arrows
        && !lines.iter().any(|line| line.contains("],") || line.contains("[["))
    {
        Ok(words.into_iter().map(Entry::Piece).collect())
    } else {
        let text = lines.join(" ").chars().map(plain).collect::<String>().to_lowercase();
        if text.contains("from") { sentences(&text) } else { pairs(&text) }
    };
    read.map_err(|message| Reason::Unreadable.because(message))
}

/// The moves of what `solve` prints as JSON, or of a list of such moves.
fn json_moves<'a>(text: &str) -> Option<Vec<Entry<'a>>> {
    let json: serde_json::Value = serde_json::from_str(text).ok()?;
    let cell = |step: &serde_json::Value, key| usize::try_from(step.get(key)?.as_u64()?).ok();
    let moves = json.get("moves").unwrap_or(&json).as_array()?;
    moves.iter().map(|step| Some(Entry::Cells(cell(step, "from")?, cell(step, "to")?))).collect()
}

/// A line without a number such as `3.` in front.
fn without_label(line: &str) -> &str {
    let line = line.trim_start();
    let named = ["Move ", "move ", "Step ", "step "]
        .iter()
        .find_map(|word| line.strip_prefix(word))
        .unwrap_or(line);
    let rest = named.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let after = rest
        .strip_prefix(['.', ':', ')'])
        .filter(|after| rest.len() < named.len() && after.starts_with(' '));
    after.or(line.strip_prefix("- ")).unwrap_or(line)
}

/// Whole positions, with or without the start. Only the order of their cells matters.
fn positions<'a>(start: &Position, words: &[&str]) -> Result<Vec<Entry<'a>>, String> {
    let symbol = |name: &&str| {
        start
            .board
            .symbol(name)
            .ok_or_else(|| format!("{} is not a piece of the puzzle", quoted(name)))
    };
    let (symbols, size) =
        (words.iter().map(symbol).collect::<Result<Vec<_>, _>>()?, start.cells.len());
    if !symbols.len().is_multiple_of(size) {
        return Err(format!("its {} cells do not make positions of {size}", symbols.len()));
    }
    let later = symbols.strip_prefix(&*start.cells).unwrap_or(&symbols);
    Ok(later.chunks(size).map(|cells| Entry::Position(start.with(cells.into()))).collect())
}

/// Each number, each word and each other character, with its start.
fn pieces(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let after = match first {
            '0'..='9' => rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit()),
            _ if first.is_alphabetic() => rest.trim_start_matches(char::is_alphabetic),
            _ => &rest[first.len_utf8()..],
        };
        let piece = (text.len() - rest.len(), &rest[..rest.len() - after.len()]);
        rest = after;
        Some(piece)
    })
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|symbol: char| symbol.is_ascii_digit())
}

fn cell(number: &str) -> Result<usize, String> {
    number.parse().map_err(|_| format!("{} is not a cell", quoted(number)))
}

const UNPAIRED: &str = "each move needs two cells, as in 2-3";

/// Moves in words, of which only the numbers after `from` and after `to` count.
fn sentences<'a>(text: &str) -> Result<Vec<Entry<'a>>, String> {
    let (mut moves, mut ends, mut due) = (Vec::new(), [None; 2], None);
    let (mut previous, mut opens_clause, mut subject) = ("", true, "");
    let is_word = |piece: &str| piece.starts_with(char::is_alphabetic);
    for (_, piece) in pieces(text).filter(|(_, piece)| !" `*\"'".contains(piece)) {
        match piece {
            "from" => (due, subject) = (Some(0), if opens_clause { previous } else { "" }),
            "to" => due = Some(1),
            // A "to" that opens a move, as in "to solve it in 3", waits only for "cell".
            word if is_word(word) && word != "cell" && due == Some(1) && ends[0].is_none() => {
                due = None
            }
            number if is_number(number) => {
                if let Some(end) = due.take()
                    && ends[end].replace(cell(number)?).is_some()
                {
                    return Err(UNPAIRED.to_owned());
                }
                if let [Some(from), Some(to)] = ends {
                    moves.push(Entry::Said(subject.to_owned(), from, to));
                    ends = [None; 2];
                }
            }
            _ => {}
        }
        opens_clause = !is_word(previous) || matches!(previous, "move" | "then" | "and");
        previous = if is_number(piece) { "" } else { piece };
    }
    if ends == [None; 2] { Ok(moves) } else { Err(UNPAIRED.to_owned()) }
}

/// Pairs of cells.
fn pairs<'a>(text: &str) -> Result<Vec<Entry<'a>>, String> {
    let mut cells = Vec::new();
    for (at, piece) in pieces(text) {
        match piece {
            number if is_number(number) => {
                let (before, after) = (&text[..at], &text[at + number.len()..]);
                let link = before.strip_suffix(['x', '-']);
                let is_linked = link.is_some_and(|it| it.ends_with(|it: char| it.is_ascii_digit()));
                // `3:` and `3.` number a move, `(8 moves)` counts them, and `1x3x5` chains two.
                let is_label = [":", ". ", " moves"].iter().any(|it| after.starts_with(it))
                    || after.starts_with(") ") && !before.ends_with('(');
                match cells.last().copied() {
                    _ if cells.len() % 2 == 1 => cells.push(cell(number)?),
                    Some(last) if is_linked => cells.extend([last, cell(number)?]),
                    _ if is_label => {}
                    _ => cells.push(cell(number)?),
                }
            }
            "to" | "x" | "then" | "and" | "move" | "moves" | "cell" => {}
            _ if " \t-*>→⇒,;:.()[]{}\"'`$".contains(piece) => {}
            stray => {
                let stray = quoted(stray);
                return Err(format!("{stray} is not a move such as 2-3, a piece or a position"));
            }
        }
    }
    match cells.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[from, to]| Entry::Cells(from, to)).collect()),
        _ => Err(UNPAIRED.to_owned()),
    }
}
