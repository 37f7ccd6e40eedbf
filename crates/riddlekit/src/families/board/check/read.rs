//! Reading an answer as a list of moves, of pieces, of directions or of positions.

use rustc_hash::FxHashSet;

use super::gap::{self, Direction};
use super::ways;
use crate::base::answer::without_latex;
use crate::base::text::{plain, quoted};
use crate::base::words::counted;
use crate::board::Position;
use crate::board::parse::{is_empty_mark, names};
use crate::board::rigid::Leg;
use crate::board::rules::Symbol;

/// One move, however it was written.
pub enum Entry<'a> {
    Cells(usize, usize),
    /// The same, with the word before `from`, in lower case, which may name the piece.
    Said(String, usize, usize),
    /// A piece that has only one move.
    Piece(&'a str),
    Gap(Direction),
    /// A block, and the way that it goes.
    Way(Symbol, Vec<Leg>),
    /// The position that the move leads to.
    Position(Position),
}

/// Whether a line could be part of an answer. A row of a position could.
pub fn is_notation(start: &Position, line: &str) -> bool {
    let line = &with_labels_apart(start, line);
    let is_cell = |name: &str| name == "#" || start.board.symbol(name).is_some();
    names(without_label(line)).all(|(name, _)| is_cell(name))
        || start.metric().is_some() && block_cells(start, line).is_some()
        || entries(start, &without_latex(line)).is_ok_and(|entries| !entries.is_empty())
}

/// The text with a space after each label such as `3)`. A bracket that closes another ends no label.
pub fn with_labels_apart(start: &Position, text: &str) -> String {
    if start.kinds().any(|name| name.contains(')')) {
        return text.to_owned();
    }
    let (mut spaced, mut depth) = (String::with_capacity(text.len()), 0usize);
    for (at, symbol) in text.char_indices() {
        spaced.push(symbol);
        match symbol {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' if text[..at].ends_with(|digit: char| digit.is_ascii_digit())
                && !text[at + 1..].starts_with(' ') =>
            {
                spaced.push(' ')
            }
            _ => {}
        }
    }
    spaced
}

pub fn entries<'a>(start: &Position, text: &'a str) -> Result<Vec<Entry<'a>>, String> {
    if let Some(moves) = json_moves(text) {
        return Ok(moves);
    }
    if start.metric().is_none() {
        return listed(start, text);
    }
    let cells =
        block_cells(start, text).filter(|cells| cells.iter().any(|cell| is_empty_mark(cell)));
    match cells.map(|cells| positions(start, &cells)) {
        Some(Ok(positions)) => Ok(positions),
        Some(Err(message)) => ways::entries(start, text).map_err(|_| message),
        None => {
            ways::entries(start, text).or_else(|message| listed(start, text).map_err(|_| message))
        }
    }
}

/// The cells of a text that has nothing but rows of blocks, in which a word may have a character a cell.
fn block_cells<'a>(start: &Position, text: &'a str) -> Option<Vec<&'a str>> {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().starts_with("```"));
    let mut cells = Vec::new();
    for (word, _) in lines.flat_map(|line| names(without_label(line))) {
        match word {
            _ if start.board.symbol(word).is_some() => cells.push(word),
            "->" | "→" | "=>" => {}
            _ => {
                for letter in word.split_inclusive(|_| true) {
                    match letter {
                        "#" => {}
                        "x" if start.slides_lengthwise() => {}
                        "o" if start.slides_lengthwise() => cells.push("."),
                        _ => cells.push(start.board.symbol(letter).map(|_| letter)?),
                    }
                }
            }
        }
    }
    Some(cells)
}

/// Moves between cells, pieces, directions of the gap, or positions with their cells apart.
fn listed<'a>(start: &Position, text: &'a str) -> Result<Vec<Entry<'a>>, String> {
    let is_known = |name: &str| start.board.symbol(name).is_some();
    // A full stop that ends a name ends the sentence, and one on its own is an empty cell.
    let (last, _) = names(text).last().unwrap_or_default();
    let is_stopped = last.strip_suffix(['.', '!']).is_some_and(is_known) && !is_known(last);
    let text = text.trim_end().strip_suffix(['.', '!']).filter(|_| is_stopped).unwrap_or(text);
    let lines: Vec<&str> = text
        .split(['\n', '\r'])
        .filter(|line| !line.trim().starts_with("```"))
        .map(without_label)
        .collect();
    let bare = |name: &'a str| {
        if is_known(name) { name } else { name.trim_matches(|symbol| "();'`*$".contains(symbol)) }
    };
    // Moves may be numbered along a line, as in `1) 8 2) 5`.
    let is_label = |name: &str| {
        name.strip_suffix(')').is_some_and(is_number) && !is_known(name) && !text.contains('(')
    };
    let words = lines.iter().flat_map(|line| names(line)).map(|(name, _)| name);
    let words = words.filter(|name| !is_label(name)).map(bare);
    let words: Vec<&str> = words
        .filter(|&word| is_known(word) || !matches!(word, "" | "#" | "->" | "→" | "=>"))
        .collect();
    let has_arrows = lines.iter().any(|line| line.contains(['→', '>', '(']));
    if words.iter().any(|word| is_empty_mark(word)) {
        positions(start, &words)
    } else if words.iter().all(|word| is_known(word))
        && !has_arrows
        && !lines.iter().any(|line| line.contains("],") || line.contains("[["))
    {
        Ok(words.into_iter().map(Entry::Piece).collect())
    } else if let Some(directions) = gap::directions(start, &words) {
        Ok(directions.into_iter().map(Entry::Gap).collect())
    } else {
        let text = lines.join(" ").chars().map(plain).collect::<String>().to_lowercase();
        if text.contains("from") { sentences(&text) } else { pairs(&text) }
    }
}

/// The moves of what `solve` prints as JSON, or of a list of such moves.
fn json_moves<'a>(text: &str) -> Option<Vec<Entry<'a>>> {
    let json: serde_json::Value = serde_json::from_str(text).ok()?;
    let cell = |step: &serde_json::Value, key| usize::try_from(step.get(key)?.as_u64()?).ok();
    let entry = |step: &serde_json::Value| {
        let piece = step.get("piece").and_then(|piece| piece.as_str()).unwrap_or_default();
        Some(Entry::Said(piece.to_lowercase(), cell(step, "from")?, cell(step, "to")?))
    };
    let moves = json.get("moves").unwrap_or(&json).as_array()?;
    let length = json.get("length").map_or(Some(moves.len()), |_| cell(&json, "length"));
    moves.iter().map(entry).collect::<Option<_>>().filter(|_| length == Some(moves.len()))
}

/// A line without a number such as `3.` in front.
pub fn without_label(line: &str) -> &str {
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
    let mut in_short = Vec::new();
    for (at, piece) in pieces(text).filter(|(_, piece)| !" `*\"'".contains(piece)) {
        if is_number(piece) && due.is_none() {
            let link = text[at + piece.len()..].strip_prefix(['-', 'x', '→']).unwrap_or_default();
            let to = pieces(link).next().filter(|(_, to)| is_number(to));
            in_short.extend(to.map(|(_, to)| (piece, to)));
        }
        match piece {
            "or" | "not" => {
                return Err(format!("{} has no place in a list of moves", quoted(piece)));
            }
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
    // A move in words may be given again in short, but no other is passed over.
    let said = moves.iter().filter_map(|entry| match entry {
        Entry::Said(_, from, to) => Some((*from, *to)),
        _ => None,
    });
    let said: FxHashSet<(usize, usize)> = said.collect();
    for (from, to) in in_short {
        if !said.contains(&(cell(from)?, cell(to)?)) {
            return Err("some of its moves are in words, and some are not".to_owned());
        }
    }
    if ends == [None; 2] && !moves.is_empty() { Ok(moves) } else { Err(UNPAIRED.to_owned()) }
}

/// Whether a mark that links no cells stands tight between two digits, as in `2.5`, or a minus stands
/// before a cell, as in `-2-3`.
fn is_inside_move(text: &str, at: usize) -> bool {
    let (before, rest) = text.split_at(at);
    match rest.as_bytes() {
        [b'-', b'0'..=b'9', ..] => !before.trim_end_matches([' ', '-']).ends_with(char::is_numeric),
        [mark, b'0'..=b'9', ..] => b"*.\"'`$!".contains(mark) && before.ends_with(char::is_numeric),
        _ => false,
    }
}

/// Pairs of cells.
fn pairs<'a>(text: &str) -> Result<Vec<Entry<'a>>, String> {
    let mut cells = Vec::new();
    let mut stated_length = None;
    for (at, piece) in pieces(text) {
        match piece {
            number if is_number(number) => {
                let (before, after) = (&text[..at], &text[at + number.len()..]);
                let link = before.strip_suffix(['x', '-']);
                let is_linked = link.is_some_and(|cell| cell.ends_with(char::is_numeric));
                // `3:` and `3.` number a move, `(8 moves)` counts them, and `1x3x5` chains two.
                let is_label = [":", ". "].iter().any(|stop| after.starts_with(stop))
                    || after.starts_with(") ") && !before.ends_with('(');
                match cells.last().copied() {
                    _ if cells.len() % 2 == 1 => cells.push(cell(number)?),
                    Some(last) if is_linked => cells.extend([last, cell(number)?]),
                    _ if after.starts_with(" moves") => stated_length = Some(cell(number)?),
                    _ if is_label => {}
                    _ => cells.push(cell(number)?),
                }
            }
            "to" | "x" | "then" | "and" | "move" | "moves" | "cell" => {}
            _ if " \t-*>→⇒,;:.()[]{}\"'`$!".contains(piece) && !is_inside_move(text, at) => {}
            stray => {
                let stray = quoted(stray);
                return Err(format!("{stray} is not a move such as 2-3, a piece or a position"));
            }
        }
    }
    match cells.as_chunks() {
        (pairs, []) if stated_length.is_some_and(|length| length != pairs.len()) => Err(format!(
            "it has {}, which is not the count that it states",
            counted(pairs.len(), "move")
        )),
        (pairs, []) => Ok(pairs.iter().map(|&[from, to]| Entry::Cells(from, to)).collect()),
        _ => Err(UNPAIRED.to_owned()),
    }
}
