//! The rows of Enigmata: `game24`, `countdown`, `eight_puzzle` and `fifteen_puzzle`. Its prompts ask
//! for the answer in a block of code, and have words of their own for "no solution".

use std::borrow::Cow;
use std::ops::Range;

use super::{ANSWER, DATA_SOURCE, QUESTION, Row, lacking, task_after, text, unknown_task};
use crate::base::text::quoted;
use crate::board::PIECE_DIRECTIONS;
use crate::midend::options::{Given, Settings};
use crate::midend::sets::{Puzzle, Response};
use crate::{Budget, InputError};

/// A column that a user may add, to say whose way `U D L R` give.
const DIRECTIONS: &str = "directions";

pub const NAMING: [&str; 2] = ["task_name", "dataset_name"];
pub const HEADINGS: [&str; 3] = [NAMING[0], NAMING[1], DIRECTIONS];

const KNOWN: &str = "Enigmata's game24, countdown, eight_puzzle and fifteen_puzzle";

const NO_EXPRESSION: &str = "cannot form";
const NO_PATH: &str = "no feasible move path";

const FENCE: &str = "```";

/// Whether it is one of this source's rows, which then has its options.
pub fn restate(row: &mut Row) -> Result<bool, InputError> {
    let source = text(row.foreign, DATA_SOURCE);
    let in_source = source.and_then(|name| task_after(name, &["enigmata"]));
    let named = NAMING.into_iter().find_map(|heading| text(row.foreign, heading));
    let dealt = dealt(row.foreign);
    // Many a set calls itself `countdown`, so the name counts only beside this source's shape.
    let Some(task) = named.or(in_source).or(source.filter(|_| dealt.is_some())) else {
        return Ok(false);
    };
    if dealt.is_none() && in_source.is_none() && row.states_puzzle {
        return Ok(false);
    }
    let dealt = dealt.ok_or_else(|| lacking(task, "meta"));
    match task {
        "game24" => {
            hand(row, dealt)?;
            row.imply("target", Given::Integer(24));
        }
        "countdown" => {
            hand(row, dealt)?;
            if !row.options.has("target") {
                return Err(lacking(task, "target"));
            }
            row.imply("steps", "positive");
        }
        "eight_puzzle" => tiles(row, &dealt?, 3)?,
        "fifteen_puzzle" => tiles(row, &dealt?, 4)?,
        _ if row.states_puzzle && in_source.is_none() => return Ok(false),
        // The nine and sixteen puzzles look like boards of tiles, but turn whole rows and columns.
        _ => return Err(unknown_task(task, KNOWN)),
    }
    if let Some(answer) = row.foreign.get(ANSWER) {
        let denies = |text: &str| {
            [NO_EXPRESSION, NO_PATH].iter().any(|words| text.to_lowercase().contains(words))
        };
        row.imply("solvable", Given::Flag(!matches!(answer, Given::Text(text) if denies(text))));
    }
    Ok(true)
}

/// The numbers of the hand, or of the board row by row. A table has their list as text.
fn dealt(cells: &Settings) -> Option<Vec<i64>> {
    fn gather(cell: &Given, numbers: &mut Vec<i64>) -> Option<()> {
        match cell {
            &Given::Integer(number) => numbers.push(number),
            Given::List(items) => items.iter().try_for_each(|item| gather(item, numbers))?,
            Given::Text(text) => {
                let is_apart = |symbol: char| symbol.is_whitespace() || "[],".contains(symbol);
                for word in text.split(is_apart).filter(|word| !word.is_empty()) {
                    numbers.push(word.strip_suffix(".0").unwrap_or(word).parse().ok()?);
                }
            }
            Given::Missing | Given::Flag(_) => return None,
        }
        Some(())
    }
    let mut numbers = Vec::new();
    gather(cells.get(QUESTION)?, &mut numbers)?;
    Some(numbers).filter(|numbers| numbers.len() > 1)
}

fn hand(row: &mut Row, dealt: Result<Vec<i64>, InputError>) -> Result<(), InputError> {
    if !row.options.has("numbers") {
        row.options.set("numbers", Given::List(dealt?.into_iter().map(Given::Integer).collect()));
    }
    Ok(())
}

/// The prompt says that a letter is the way in which a tile moves. The source's own checker moves
/// the gap that way, which `directions` can ask for.
fn tiles(row: &mut Row, start: &[i64], side: usize) -> Result<(), InputError> {
    let cells = (side * side) as i64;
    if start.len() != side * side || !(0..cells).all(|tile| start.contains(&tile)) {
        let last = cells - 1;
        return Err(InputError::new(format!("the board must have each of 0 to {last} once")));
    }
    let notation = match text(row.foreign, DIRECTIONS) {
        None | Some("tile") => format!("+{PIECE_DIRECTIONS}"),
        Some("gap") => String::new(),
        Some(other) => {
            let message = format!("`{DIRECTIONS}` is `tile` or `gap`, and not {}", quoted(other));
            return Err(InputError::new(message));
        }
    };
    let spelled = |tiles: &[i64]| {
        let line = |line: &[i64]| line.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        tiles.chunks(side).map(line).collect::<Vec<_>>().join("/")
    };
    let goal: Vec<i64> = (1..cells).chain([0]).collect();
    row.options
        .set("id", format!("board:tiles{notation}:[{}]=[{}]", spelled(start), spelled(&goal)));
    Ok(())
}

/// A response in the form that our own prompts ask for: with tags in place of its blocks of code,
/// and "no solution" in place of this source's words for that.
pub fn restated(response: &Response, puzzle: &Puzzle) -> String {
    let denial: Cow<str> = match puzzle {
        Puzzle::Numbers(puzzle) => format!("{NO_EXPRESSION} {}", puzzle.target()).into(),
        _ => NO_PATH.into(),
    };
    let text = with_usual_denial(response.spoken(), &denial);
    // A system prompt may have asked for tags, which then hold the answer.
    if response.is_tagged() { text } else { with_blocks_in_tags(&text) }
}

fn with_usual_denial(text: &str, denial: &str) -> String {
    let (mut restated, mut from) = (String::with_capacity(text.len()), 0);
    let lower = text.to_ascii_lowercase();
    for at in memchr::memmem::find_iter(lower.as_bytes(), denial) {
        let end = at + denial.len();
        if !text[end..].starts_with(char::is_alphanumeric) {
            restated.extend([&text[from..at], "no solution"]);
            from = end;
        }
    }
    restated + &text[from..]
}

fn with_blocks_in_tags(text: &str) -> String {
    let (mut tagged, mut from) = (String::with_capacity(text.len() + 16), 0);
    for block in blocks(text) {
        let inside = without_language(&text[block.start + FENCE.len()..block.end - FENCE.len()]);
        // The prompt shows the place of the answer as `<result>`, which is often taken for a tag.
        let inside = inside.trim().trim_start_matches("<result>").trim_end_matches("</result>");
        tagged.extend([&text[from..block.start], "<answer>", inside.trim(), "</answer>"]);
        from = block.end;
    }
    tagged + &text[from..]
}

/// Each closed block of code, with its fences. A fence alone in brackets only speaks of one.
fn blocks(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_mention = |at: usize| text[..at].ends_with('(') && text[at..].starts_with("```)");
    let mut fences =
        memchr::memmem::find_iter(text.as_bytes(), FENCE).filter(move |&at| !is_mention(at));
    std::iter::from_fn(move || Some(fences.next()?..fences.next()? + FENCE.len()))
}

/// What is in a block, without a name such as `python` beside its opening fence.
fn without_language(inside: &str) -> &str {
    let is_name = |word: &str| word.trim().bytes().all(|byte| byte.is_ascii_alphabetic());
    match inside.split_once('\n') {
        Some((first, rest)) if is_name(first) && !rest.trim().is_empty() => rest,
        _ => inside,
    }
}

/// What to add to the verdict on a wrong answer that the source's own checker would read otherwise.
pub fn remark(response: &Response, puzzle: &Puzzle, budget: &Budget) -> Option<&'static str> {
    let Puzzle::Board(board) = puzzle else { return None };
    let id = board.id();
    let (before, after) = id.split_once(&format!("+{PIECE_DIRECTIONS}"))?;
    let by_gap = Puzzle::from_id(&format!("{before}{after}")).ok()?;
    let differs = by_gap.mark(response, budget).correct && !puzzle.mark(response, budget).correct;
    differs.then_some("its letters solve it as moves of the gap, but the prompt moves the tiles")
}
