//! Telling puzzles of blocks apart, whatever their pieces are called.

use std::fmt::Write;

use super::Metric;
use crate::base::selection::Fingerprint;
use crate::board::Puzzle;
use crate::board::puzzle::Goal;
use crate::board::rules::Symbol;

/// Mirrored and turned boards are in the same split, and so are those with another metric.
pub fn fingerprint(puzzle: &Puzzle, metric: Metric) -> Fingerprint {
    let flags = [false, true];
    let forms = flags.iter().flat_map(|&is_transposed| {
        flags.iter().flat_map(move |&upwards| {
            flags.map(|backwards| form(puzzle, is_transposed, upwards, backwards))
        })
    });
    let forms: Vec<String> = forms.collect();
    let least = forms.iter().min().unwrap_or(&forms[0]);
    Fingerprint::of(&format!("{}:{metric}", forms[0])).in_split_of(Fingerprint::of(least))
}

/// The puzzle read from one of its corners, with its pieces numbered as they first appear.
fn form(puzzle: &Puzzle, is_transposed: bool, upwards: bool, backwards: bool) -> String {
    let (start, grid) = (&puzzle.start, &puzzle.start.board.grid);
    let line = |length: usize, is_reversed: bool| {
        (0..length).map(move |at| if is_reversed { length - 1 - at } else { at })
    };
    let (rows, columns) = (line(grid.rows(), upwards), line(grid.columns, backwards));
    let place = |row: usize, column: usize| grid.places[row * grid.columns + column];
    let (width, places): (_, Vec<_>) = match is_transposed {
        false => (
            grid.columns,
            rows.flat_map(|row| columns.clone().map(move |column| place(row, column))).collect(),
        ),
        true => (
            grid.rows(),
            columns.flat_map(|column| rows.clone().map(move |row| place(row, column))).collect(),
        ),
    };
    let mut numbers: indexmap::IndexSet<Symbol, rustc_hash::FxBuildHasher> =
        [0].into_iter().collect();
    let mut text = format!("board:{}:{width}", puzzle.rules().unwrap_or_default());
    let mut add = |symbol_in: &dyn Fn(usize) -> Option<Symbol>| {
        for place in &places {
            match place.map(symbol_in) {
                None => text += " #",
                Some(None) => text += " ?",
                Some(Some(symbol)) => write!(text, " {}", numbers.insert_full(symbol).0)
                    .expect("a string takes any text"),
            }
        }
    };
    add(&|cell| Some(start.cells[cell]));
    match &puzzle.goal {
        Goal::Cells { wanted, .. } => add(&|cell| wanted[cell]),
        Goal::PiecesLeft(pieces) => text += &format!(":{pieces}"),
    }
    text
}

#[cfg(test)]
mod tests {
    use super::form;
    use crate::board::{Metric, Position, Puzzle, Rules};

    fn blocks(start: &str, goal: &str) -> Puzzle {
        Puzzle::new(Position::parse(start, Rules::Blocks).unwrap(), goal).unwrap()
    }

    #[test]
    fn renamed_blocks_are_one_puzzle_and_mirrored_ones_are_of_one_kind() {
        let puzzle = blocks("AAB/#..", "???/#AA");
        assert_eq!(puzzle.fingerprint(), blocks("ZZA/#..", "???/#ZZ").fingerprint());
        let (mirrored, turned) = (blocks("BAA/..#", "???/AA#"), blocks("A#/A./B.", "?#/?A/?A"));
        assert_eq!(form(&puzzle, false, false, false), form(&mirrored, false, false, true));
        assert_eq!(form(&puzzle, false, false, false), form(&turned, true, false, false));
        for other in [mirrored, turned, puzzle.with_metric(Metric::Step).unwrap()] {
            assert_ne!(other.fingerprint(), puzzle.fingerprint());
            assert_eq!(puzzle.fingerprint().in_split_of(other.fingerprint()), puzzle.fingerprint());
        }
        let split = |other: Puzzle| puzzle.fingerprint().in_split_of(other.fingerprint());
        assert_ne!(split(blocks("AAB/#..", "???/#B?")), puzzle.fingerprint());
        assert_ne!(split(blocks("ACB/#..", "???/#AC")), puzzle.fingerprint());
    }
}
