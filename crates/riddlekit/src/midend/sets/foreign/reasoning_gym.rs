//! The rows of reasoning-gym 0.1.25: `countdown`, `puzzle24`, `cryptarithm` and `rush_hour`.

use super::{DATA_SOURCE, PROMPT, QUESTION, Row, lacking, task_after, text, unknown_task};
use crate::InputError;
use crate::midend::options::{Given, Setting, Settings};

const TASK: &str = "source_dataset";
const INDEX: &str = "source_index";
const ADDENDS: &str = "words_letters";
const SUM: &str = "result_letters";
const LEADING_ZEROS: &str = "allow_leading_zero";
const CARS: &str = "board_config";

pub const HEADINGS: [&str; 6] = [TASK, INDEX, ADDENDS, SUM, LEADING_ZEROS, CARS];
pub const STATING: [&str; 2] = [ADDENDS, CARS];

const KNOWN: &str = "reasoning-gym's countdown, puzzle24, cryptarithm and rush_hour";

/// Whether it is one of this source's rows, which then has its options.
pub fn restate(row: &mut Row) -> Result<bool, InputError> {
    match task(row.foreign) {
        Some("countdown") => countdown(row)?,
        Some("puzzle24") => puzzle24(row)?,
        Some("cryptarithm") if !row.states_puzzle => cryptarithm(row)?,
        Some("rush_hour") if !row.states_puzzle => rush_hour(row)?,
        Some("cryptarithm" | "rush_hour") => return Ok(false),
        // Other tasks have `numbers` or a `puzzle` too, as `gcd` and `sudoku` do.
        Some(other) if is_surely_own(row.foreign) && !other.starts_with("riddlekit") => {
            return Err(unknown_task(other, KNOWN));
        }
        _ if row.states_puzzle => return Ok(false),
        _ if row.foreign.has(ADDENDS) => cryptarithm(row)?,
        _ if row.foreign.has(CARS) => rush_hour(row)?,
        _ => return Ok(false),
    }
    // It builds each puzzle from a solution, and offers no way to say that there is none.
    row.imply("solvable", Given::Flag(true));
    Ok(true)
}

pub fn needs_prompt(cells: &Settings) -> bool {
    task(cells) == Some("puzzle24")
}

/// Any set may have a column `source_dataset`, but hardly with `source_index` beside it.
fn is_surely_own(cells: &Settings) -> bool {
    cells.has(INDEX) || !cells.has(TASK)
}

fn task(cells: &Settings) -> Option<&str> {
    text(cells, TASK)
        .or_else(|| task_after(text(cells, DATA_SOURCE)?, &["reasoning_gym", "reasoning-gym"]))
}

/// The prompt asks for all the numbers and limits no step. Its own answers may open with a minus.
fn countdown(row: &mut Row) -> Result<(), InputError> {
    if !row.options.has("target") {
        return Err(lacking("countdown", "target"));
    }
    row.imply("allow", "negate");
    Ok(())
}

/// Only the prompt names the operators. Without one, a row has the usual four.
fn puzzle24(row: &mut Row) -> Result<(), InputError> {
    let in_wording = |heading| operators(&row.foreign.get(heading)?.joined(" ").ok()?);
    let named = [QUESTION, PROMPT].into_iter().find_map(in_wording);
    if named.as_ref().is_none_or(|signs| signs.contains('-')) {
        row.imply("allow", "negate");
    }
    if let Some(signs) = named {
        row.imply("ops", signs);
    }
    row.imply("target", Given::Integer(24));
    Ok(())
}

/// The signs that a prompt lists. Worked examples come first, so the last list counts.
fn operators(prompt: &str) -> Option<String> {
    const LEAD: &str = "use the operators ";
    let rest = &prompt[memchr::memmem::rfind(prompt.as_bytes(), LEAD.as_bytes())? + LEAD.len()..];
    let listed = rest.chars().take_while(|&symbol| "+-*/, ".contains(symbol));
    let signs: String = listed.filter(|&symbol| !", ".contains(symbol)).collect();
    Some(signs).filter(|signs| !signs.is_empty())
}

fn cryptarithm(row: &mut Row) -> Result<(), InputError> {
    let words = |heading| {
        let cell = row.foreign.get(heading).ok_or_else(|| lacking("cryptarithm", heading))?;
        // A table has the list as text, with its brackets and quotes.
        let is_apart = |symbol: char| symbol.is_whitespace() || "[],'\"".contains(symbol);
        let text = cell.joined(" ")?;
        let words: Vec<&str> = text.split(is_apart).filter(|word| !word.is_empty()).collect();
        Ok::<_, InputError>(words.join("+"))
    };
    let sum = format!("{}={}", words(ADDENDS)?, words(SUM)?);
    row.imply("puzzle", sum);
    if let Some(cell) = row.foreign.get(LEADING_ZEROS) {
        let unfit = |_| InputError::new(format!("`{LEADING_ZEROS}` is neither true nor false"));
        row.imply("leading_zeros", Given::Flag(bool::read(cell).map_err(unfit)?));
    }
    Ok(())
}

/// The stored letters may skip some of the alphabet. The prompt draws the cars with the letters
/// closed up, and those are the ones that an answer uses.
fn rush_hour(row: &mut Row) -> Result<(), InputError> {
    const CELLS: usize = 36;
    let stored = text(row.foreign, CARS).ok_or_else(|| lacking("rush_hour", CARS))?;
    let is_cell = |cell: u8| cell.is_ascii_uppercase() || b"ox".contains(&cell);
    if stored.len() != CELLS || !stored.bytes().all(is_cell) {
        let message = format!("`{CARS}` must have {CELLS} cells, each a capital, `o` or `x`");
        return Err(InputError::new(message));
    }
    let cars: Vec<char> = ('A'..='Z').filter(|&car| stored.contains(car)).collect();
    let drawn = |cell| cars.binary_search(&cell).map_or(cell, |rank| char::from(b'A' + rank as u8));
    let start: String = stored.chars().map(drawn).collect();
    row.imply("start", start);
    row.imply("rules", "rush");
    Ok(())
}
