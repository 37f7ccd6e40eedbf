//! The moves of a board's one gap, as `U D L R` or in words. Some rules give the piece's way instead.

use crate::board::Position;

#[derive(Clone, Copy)]
pub struct Direction {
    name: &'static str,
    /// Rows down and columns right.
    step: (i32, i32),
}

const DIRECTIONS: [Direction; 4] = [
    Direction { name: "up", step: (-1, 0) },
    Direction { name: "down", step: (1, 0) },
    Direction { name: "left", step: (0, -1) },
    Direction { name: "right", step: (0, 1) },
];

/// The directions that some words give, if they give nothing else. Initials may run together.
pub fn directions(start: &Position, words: &[&str]) -> Option<Vec<Direction>> {
    if start.metric().is_some() || start.counts()[0] != 1 {
        return None;
    }
    let by_initial = |letter: char| {
        DIRECTIONS.into_iter().find(|known| known.name.starts_with(letter.to_ascii_lowercase()))
    };
    let mut directions = Vec::new();
    for word in words.iter().flat_map(|word| word.split(|symbol| "-→>.*!".contains(symbol))) {
        match DIRECTIONS.into_iter().find(|known| known.name.eq_ignore_ascii_case(word)) {
            Some(direction) => directions.push(direction),
            None => directions.extend(word.chars().map(by_initial).collect::<Option<Vec<_>>>()?),
        }
    }
    (!directions.is_empty()).then_some(directions)
}

/// The cells from and to which a piece moves for a direction, counted from 1.
pub fn cells(position: &Position, direction: Direction) -> Result<(usize, usize), String> {
    let gap = position.cells.iter().position(|&symbol| symbol == 0).expect("a board keeps its gap");
    if position.board.rules.directs_pieces {
        let (down, right) = direction.step;
        let mover = position.board.grid.step(gap, (-down, -right));
        let edge =
            || format!("no piece can go {} into the gap, in cell {}", direction.name, gap + 1);
        return mover.map(|mover| (mover + 1, gap + 1)).ok_or_else(edge);
    }
    let neighbour = position.board.grid.step(gap, direction.step);
    let edge = || format!("the gap, in cell {}, cannot go {}", gap + 1, direction.name);
    neighbour.map(|neighbour| (neighbour + 1, gap + 1)).ok_or_else(edge)
}
