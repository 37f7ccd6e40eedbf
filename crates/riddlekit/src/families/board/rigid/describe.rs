//! A puzzle of blocks in words.

use super::Metric;
use crate::base::answer::{ASK_FOR_TAGS, OFFER_NO_SOLUTION};
use crate::base::words::counted;
use crate::board::prompt::picture;
use crate::board::{Position, Puzzle};

/// The goal and the moves, for a player who sees the board.
pub fn summary(puzzle: &Puzzle) -> String {
    let start = &puzzle.start;
    let aim = match start.red_car().filter(|_| puzzle.has_usual_goal()) {
        Some(car) => format!("Drive the car {} to the right edge.", car.name()),
        None => match &named_in_goal(puzzle)[..] {
            [one] => format!("Get {one} to where the goal shows it."),
            _ => "Get each piece in the goal to where the goal shows it.".to_owned(),
        },
    };
    format!("{aim} {}", movement(start))
}

fn named_in_goal(puzzle: &Puzzle) -> Vec<&str> {
    let cells = puzzle.goal_cells().unwrap_or_default();
    puzzle.start.kinds().filter(|kind| cells.iter().flatten().any(|name| name == kind)).collect()
}

impl Position {
    /// What counts as one move, if the pieces are blocks. It follows [`Puzzle::describe`].
    pub fn describe_counting(&self) -> Option<&'static str> {
        Some(match self.metric()? {
            Metric::Step => "Each cell that it goes counts as a move.",
            Metric::Move if !self.slides_lengthwise() => {
                "One move takes it anywhere that it can reach."
            }
            _ => "One move takes it any distance in a line.",
        })
    }
}

pub fn prompt(puzzle: &Puzzle, metric: Metric, may_be_unsolvable: bool) -> String {
    let (start, board) = (&puzzle.start, &*puzzle.start.board);
    let grid = &board.grid;
    let (title, piece) = match start.slides_lengthwise() {
        true => ("Rush Hour", "car"),
        false => ("sliding-block", "piece"),
    };
    let walls =
        if grid.places.contains(&None) { " A # is a wall, which nothing can enter." } else { "" };
    let name = |symbol| if symbol == 0 { "." } else { puzzle.name(symbol) }.to_owned();
    let mut text = format!(
        "Solve this {title} puzzle. The board has {} and {}. A dot is an empty cell, and the cells with the same name are one rigid {piece}.{walls} The {piece}s start like this:\n{}\n",
        counted(grid.rows(), "row"),
        counted(grid.columns, "column"),
        picture(board, |cell| name(start.cells[cell])),
    );
    text += &match start.red_car().filter(|_| puzzle.has_usual_goal()) {
        Some(car) => format!(
            "The goal is to bring the car {} to the right edge of the board, where it stops.\n",
            car.name()
        ),
        None => puzzle.goal_in_words(),
    };
    let counting = match metric {
        Metric::Step => format!("Each cell that a {piece} goes counts as one move."),
        Metric::Move if !start.slides_lengthwise() => {
            "One move takes a piece anywhere that it can reach, round corners too.".to_owned()
        }
        _ => format!("One move takes a {piece} any distance in a straight line."),
    };
    let offer = if may_be_unsolvable { OFFER_NO_SOLUTION } else { "" };
    text + &format!(
        "One {piece} moves at a time. {} Nothing may overlap, jump or leave the board. {counting}{offer} {} Give the moves in order, separated by spaces, {ASK_FOR_TAGS}",
        movement(start),
        notation(start),
    )
}

fn movement(start: &Position) -> &'static str {
    match start.slides_lengthwise() {
        true => {
            "A car slides forwards or backwards along its length through empty cells, and never sideways."
        }
        false => "A piece slides up, down, left or right through empty cells, and never turns.",
    }
}

/// How [`Position::spell`] writes the moves of this board.
fn notation(start: &Position) -> String {
    let board = &start.board;
    if !start.has_plain_names() {
        return format!(
            "The cells are numbered like this:\n{}\nWrite each move in the form from-to, with the numbers of the piece's first cell in reading order before and after it.",
            picture(board, |cell| (cell + 1).to_string())
        );
    }
    let are_words = board.kinds.iter().all(|name| name.starts_with(char::is_alphabetic));
    match start.slides_lengthwise() && are_words {
        true => "Write each move as the car's name, a sign and a number of cells. Plus is right or down, and minus is left or up: Z+3 would take a car Z three cells right or down.",
        false => "Write each move as the piece's name, a colon and its way, in which U, D, L and R are up, down, left and right, each followed by its number of cells: Z:D2 would take a piece Z two cells down, and Z:D1L1 one cell down and then one left.",
    }
    .to_owned()
}
