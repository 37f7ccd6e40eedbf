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

pub fn rules(puzzle: &Puzzle, notation: Notation) -> Vec<String> {
    let start = puzzle.start();
    let turns = start.metric() == Some(Metric::Move) && !start.slides_lengthwise();
    let writing = match (notation, start.metric()) {
        (Notation::Cells, None) => {
            "Write each move with the small numbers: 2-3 means from place 2 to place 3."
        }
        (Notation::Cells, Some(_)) => {
            "Write each move with the small numbers: 2-3 means that a piece's first square goes from place 2 to place 3."
        }
        (Notation::Tiles, _) => "For each move, write which tile you slide.",
        (Notation::Words, Some(Metric::Step)) => "Write each move like this: Z down 1.",
        (Notation::Words, _) if turns => {
            "Write each move like this: Z down 2, or round a corner Z down 1 left 1."
        }
        (Notation::Words, _) => "Write each move like this: Z down 2, for two squares down.",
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
        .chain([writing.to_owned()])
        .collect()
}
