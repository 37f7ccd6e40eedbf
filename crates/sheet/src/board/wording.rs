//! The rules of a board for a child, and how its moves are written.

use riddlekit::board::{self, Metric, Move, Position, Puzzle, Rules, Solution};

/// How moves are written, by the pupil and in the key. The checker reads each of these.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// `2-3`, on a board with numbered cells.
    Cells,
    /// `5`, for the tile that slides into the one gap.
    Tiles,
    /// `B down 2`.
    Words,
}

impl Notation {
    /// The easiest for a child. Odd names of pieces may leave only numbered cells.
    pub fn of(puzzle: &Puzzle, solution: &Solution) -> Self {
        let start = puzzle.start();
        let cells = start.places().len();
        let pieces = (1..=cells).filter_map(|cell| start.piece(cell)).count();
        let are_unlike = start.kinds().count() == pieces && pieces + 1 == cells;
        let easiest = match puzzle.rules() {
            Some(Rules::Tiles) if are_unlike => Self::Tiles,
            _ if start.spell_in_words(solution.moves()[0]).is_some() => Self::Words,
            _ => return Self::Cells,
        };
        let end = board::replay(puzzle, &easiest.moves(solution).join(", "));
        if end.is_ok_and(|end| end.is_solved()) { easiest } else { Self::Cells }
    }

    pub fn moves(self, solution: &Solution) -> Vec<String> {
        let written = |(position, &step): (Position, &Move)| {
            let easier = match self {
                Self::Cells => None,
                Self::Tiles => position.piece(step.from).map(str::to_owned),
                Self::Words => position.spell_in_words(step),
            };
            easier.unwrap_or_else(|| format!("{}-{}", step.from, step.to))
        };
        solution.positions().zip(solution.moves()).map(written).collect()
    }
}

/// The rule for the moves of a classic start with these sides, if it gives their number.
pub fn pattern(left: usize, right: usize, moves: usize) -> Option<&'static str> {
    (moves == left * right + left + right).then_some(match left == right {
        true => "the fewest: n × (n + 2), for n a side",
        false => "the fewest: a × b + a + b, for sides a and b",
    })
}

/// Two places that lie as those of a move do. They are the same for all the starts on a board.
fn sample_move(puzzle: &Puzzle, solution: &Solution) -> (usize, usize) {
    let (down, across) = match puzzle.rules() {
        Some(Rules::Knights) => (1, 2),
        _ if solution.moves().iter().all(|step| step.captured.is_some()) => (0, 2),
        _ => return (2, 3),
    };
    let places = puzzle.start().places();
    let onward = |(from, &(row, column)): (usize, &(usize, usize))| {
        let to = places.iter().position(|&place| place == (row + down, column + across))?;
        Some((from + 1, to + 1))
    };
    places.iter().enumerate().find_map(onward).unwrap_or((1, 3))
}

/// A block of the board, and a way that such a block can go.
fn sample_block(start: &Position) -> (&str, &'static str) {
    let name = start.kinds().min().unwrap_or_default();
    let cells = (1..).zip(start.places()).filter(|(cell, _)| start.piece(*cell) == Some(name));
    let rows: Vec<_> = cells.map(|(_, (row, _))| row).collect();
    (name, if start.slides_lengthwise() && rows.first() == rows.last() { "right" } else { "down" })
}

pub fn rules(puzzle: &Puzzle, notation: Notation, solution: &Solution) -> Vec<String> {
    let start = puzzle.start();
    let turns = start.metric() == Some(Metric::Move) && !start.slides_lengthwise();
    let ((from, to), (block, way)) = (sample_move(puzzle, solution), sample_block(start));
    let by_numbers = format!("Write each move with the small numbers: {from}-{to} means");
    let by_words = format!("Write each move like this: {block} {way}");
    let writing = match (notation, start.metric()) {
        (Notation::Cells, None) => format!("{by_numbers} from place {from} to place {to}."),
        (Notation::Cells, Some(_)) => {
            format!(
                "{by_numbers} that a piece's first square goes from place {from} to place {to}."
            )
        }
        (Notation::Tiles, _) => "For each move, write which tile you slide.".to_owned(),
        (Notation::Words, Some(Metric::Step)) => format!("{by_words} 1."),
        (Notation::Words, _) if turns => {
            format!("{by_words} 2, or round a corner {block} {way} 1 left 1.")
        }
        (Notation::Words, _) => format!("{by_words} 2, for two squares {way}."),
    };
    let goal = puzzle.goal_cells().unwrap_or_default();
    let free = puzzle.free_mark();
    let remark = match start.metric() {
        None if goal.iter().flatten().any(|name| name == free) => {
            Some(format!("In the goal, a place marked {free} may be empty or hold any piece."))
        }
        Some(_) if goal.contains(&None) => {
            Some("A square with a cross in the goal must end up empty.".to_owned())
        }
        _ => None,
    };
    let (rows, columns) = start.rows_and_columns();
    let has_walls = start.metric().is_some() && start.places().len() < rows * columns;
    let walls = has_walls.then(|| "A striped square is a wall.".to_owned());
    let counting = start.describe_counting().map(str::to_owned);
    [puzzle.describe()]
        .into_iter()
        .chain(counting)
        .chain(walls)
        .chain(remark)
        .chain([writing])
        .collect()
}
