//! Slips in typing a board. Taken at their word, they would have a good puzzle called impossible.

use unicode_normalization::UnicodeNormalization;

use super::grid::Grid;
use super::parse::{Typed, is_empty_mark};
use super::position::Start;
use super::puzzle::{Goal, Puzzle};
use super::rigid;
use super::rules::{Rules, Symbol};
use crate::InputError;
use crate::base::text::quoted;

const PUT_SLASHES: &str = "put `/` between its rows";
const EMPTY_MARKS: &str = "an empty cell is written 0, _ or .";

/// The holes of peg solitaire's triangle, and of its English and French boards.
const PEG_BOARDS: [usize; 3] = [15, 33, 37];

/// Gives tiles that were typed on one line their square, and refuses other starts that cannot be what
/// was meant. `rules` are the only ones, if they are built in.
pub fn mend_start(typed: &mut Typed, text: &str, rules: Option<Rules>) -> Result<(), InputError> {
    let refuse = |message: String| Err(InputError::new(message).at(0..text.len()));
    let mut pieces: Vec<&str> =
        typed.cells.iter().map(|(name, _)| *name).filter(|name| !is_empty_mark(name)).collect();
    let gaps = typed.cells.len() - pieces.len();
    if gaps == 0 {
        return refuse(format!(
            "the start has no empty cell, so nothing can move: {EMPTY_MARKS}, and cells are separated by spaces or commas"
        ));
    }
    pieces.sort_unstable();
    let all_differ = pieces.windows(2).all(|pair| pair[0] != pair[1]);
    if typed.grid.rows() > 1 {
        return Ok(());
    }
    let places = typed.grid.places.len();
    let side = places.isqrt();
    let is_square = side > 1 && side * side == places;
    let is_tile_puzzle = gaps == 1 && all_differ;
    let is_peg_board = gaps == 1 && (PEG_BOARDS.contains(&places) || is_square && side > 3);
    match rules {
        Some(Rules::Knights) => refuse(format!("a knight cannot move on one line: {PUT_SLASHES}")),
        _ if typed.is_one_row => Ok(()),
        Some(Rules::Tiles) if is_tile_puzzle && is_square => {
            typed.grid = Grid::new(side, typed.grid.places.iter().map(Option::is_some));
            Ok(())
        }
        Some(Rules::Tiles) if is_tile_puzzle && fills_rows(places) => Err(on_one_line(text)),
        Some(Rules::Pegs) if is_peg_board || is_square && typed.cells.len() < places => {
            Err(on_one_line(text))
        }
        _ => Ok(()),
    }
}

/// Refuses a start such as `TTT _ FFF`. Only a puzzle file is taken at its word, since it may be stored.
pub fn require_separators(start: &Start, text: &str) -> Result<(), InputError> {
    let is_run = |name: &String| {
        let mut letters = name.chars();
        let first = letters.next().filter(|first| first.is_alphabetic());
        name.chars().count() > 1 && letters.all(|letter| Some(letter) == first)
    };
    let are_runs = !text.contains(',')
        && start.kinds.iter().all(|kind| is_run(kind) && text.matches(kind.as_str()).count() == 1);
    let Some(run) = start.kinds.first().filter(|_| are_runs) else { return Ok(()) };
    let message = format!(
        "{} would be one piece: separate the cells by spaces, or put commas between these if it is one",
        quoted(run)
    );
    Err(InputError::new(message).at(0..text.len()))
}

/// Refuses a start with no stated rules that is unlikely to be meant for those of a row.
pub fn require_row(start: &Start) -> Result<(), InputError> {
    let places = start.grid.places.len();
    let is_tile_puzzle =
        places >= 9 && places.isqrt().pow(2) == places && start.kinds.len() + 1 == places;
    let (message, choices): (_, &[Rules]) = match start.grid.rows() {
        1 if is_tile_puzzle => {
            ("the start could be a square of tiles, or one row", &[Rules::Tiles, Rules::Row])
        }
        1 => return Ok(()),
        _ => (
            "the start has several rows, and nothing says how its pieces move",
            &[Rules::Tiles, Rules::Knights, Rules::Pegs],
        ),
    };
    Err(choices.iter().fold(InputError::new(message), |error, rules| error.give_as("rules", rules)))
}

/// Adds to the error in a start with no stated rules, if it could be a board of blocks.
pub fn offer_blocks(error: InputError, text: &str) -> InputError {
    let choices = rigid::suggested_rules(text);
    let error = match choices.is_empty() || !error.remedies().is_empty() {
        true => error,
        false => {
            InputError::new("the start looks like sliding blocks, and nothing says how they move")
        }
    };
    choices.iter().fold(error, |error, rules| error.give_as("rules", rules))
}

/// Whether this many places make several rows of several.
fn fills_rows(places: usize) -> bool {
    (2..=places.isqrt()).any(|rows| places.is_multiple_of(rows))
}

fn on_one_line(text: &str) -> InputError {
    let message = format!(
        "the board is typed on one line: {PUT_SLASHES}, or end it with `/` if it is one row"
    );
    InputError::new(message).at(0..text.len())
}

/// Refuses a goal that seems to name one of the start's pieces, or its empty cells, in another way.
pub fn check_goal(puzzle: &Puzzle, typed: &Typed) -> Result<(), InputError> {
    let Goal::Cells { wanted, strangers } = &puzzle.goal else { return Ok(()) };
    let board = &puzzle.start.board;
    let refuse = |stranger: &str, advice: String| {
        let span =
            typed.cells.iter().find(|(name, _)| *name == stranger).map(|(_, span)| span.clone());
        let message = format!("the goal has {}, which the start lacks: {advice}", quoted(stranger));
        Err(InputError::new(message).at(span.unwrap_or_default()))
    };
    let Some(first) = strangers.first() else { return check_order(puzzle) };
    let known: rustc_hash::FxHashMap<_, _> =
        board.kinds.iter().flat_map(|kind| looks(kind).map(|look| (look, kind))).collect();
    for stranger in strangers {
        if let Some(kind) = looks(stranger).iter().find_map(|look| known.get(look)) {
            return refuse(
                stranger,
                format!("if it is the start's {}, write both the same way", quoted(kind)),
            );
        }
    }
    let count = |is_counted: &dyn Fn(usize) -> bool| {
        wanted.iter().flatten().filter(|&&symbol| is_counted(symbol.into())).count()
    };
    let empty = count(&|symbol| symbol == 0);
    let strange = count(&|symbol| symbol > board.kinds.len());
    let stands_for_gaps = strangers.len() == 1 && empty + strange == puzzle.start.counts()[0];
    if empty == 0 || stands_for_gaps {
        return refuse(first, EMPTY_MARKS.to_owned());
    }
    Ok(())
}

/// Forms that a name shares with others that were likely meant as it: in any case or width, with
/// letters of another script that look the same, and with zeros before a number.
fn looks(name: &str) -> [String; 2] {
    let folded: String = name.trim_start_matches('0').nfkc().collect();
    let skeleton: String = unicode_security::skeleton(&folded).collect();
    [folded.to_lowercase(), skeleton.to_lowercase()]
}

/// Refuses tiles on one line whose goal has them in another order.
pub fn check_order(puzzle: &Puzzle) -> Result<(), InputError> {
    let board = &puzzle.start.board;
    let is_doubtful = puzzle.rules() == Some(Rules::Tiles)
        && board.grid.rows() == 1
        && fills_rows(board.grid.places.len());
    let Goal::Cells { wanted, .. } = &puzzle.goal else { return Ok(()) };
    let mut held = puzzle.start.cells.iter();
    let mut pieces = wanted.iter().flatten().filter(|&&symbol| symbol != 0);
    if !is_doubtful || pieces.all(|piece: &Symbol| held.any(|other| other == piece)) {
        return Ok(());
    }
    Err(InputError::new(format!("tiles on one line cannot pass each other: {PUT_SLASHES}")))
}
