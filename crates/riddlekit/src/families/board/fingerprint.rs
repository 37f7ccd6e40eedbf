//! Telling puzzles apart, whatever their pieces are called.

use std::fmt::Write;

use super::Puzzle;
use super::puzzle::Goal;
use super::rules::{Link, Symbol};
use crate::base::selection::Fingerprint;

impl Puzzle {
    /// The same for puzzles that only rename their pieces. One that is also mirrored or turned counts
    /// as another puzzle, so that a set may hold both, but it is always in the same split.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        if let Some(metric) = self.start.metric() {
            return super::rigid::fingerprint(self, metric);
        }
        let board = &self.start.board;
        let readings = board.grid.readings(board.rules.is_slanted);
        let forms: Vec<Form> = readings.iter().map(|order| Form::new(self, order)).collect();
        let least = forms.iter().map(|form| &form.cells).min();
        let tied = forms.iter().filter(|form| Some(&form.cells) == least);
        let upright = tied.map(|form| form.text(self)).min().unwrap_or_default();
        Fingerprint::of(&forms[0].text(self)).in_split_of(Fingerprint::of(&upright))
    }
}

/// A puzzle with its cells in some order, and its pieces numbered as they first appear.
struct Form {
    /// The start, and then the goal with `None` where it takes anything.
    cells: Vec<Option<usize>>,
    /// Where each cell of the board comes in the order.
    ranks: Vec<usize>,
    /// The symbols of the start by their new numbers, from the empty cell.
    symbols: Vec<Symbol>,
}

impl Form {
    fn new(puzzle: &Puzzle, order: &[usize]) -> Self {
        let mut numbers: indexmap::IndexSet<Symbol, rustc_hash::FxBuildHasher> =
            [0].into_iter().collect();
        let start = order.iter().map(|&cell| puzzle.start.cells[cell]);
        let mut cells: Vec<_> = start.map(|symbol| Some(numbers.insert_full(symbol).0)).collect();
        let symbols = numbers.iter().copied().collect();
        if let Goal::Cells { wanted, .. } = &puzzle.goal {
            let goal = order.iter().map(|&cell| wanted[cell]);
            cells.extend(goal.map(|symbol| Some(numbers.insert_full(symbol?).0)));
        }
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &cell)| ranks[cell] = rank);
        Self { cells, ranks, symbols }
    }

    /// The whole puzzle. Its moves between cells stand for both the board's shape and its rules.
    fn text(&self, puzzle: &Puzzle) -> String {
        let links = &puzzle.start.board.links;
        let members = |set: &Vec<bool>| {
            let flags = self.symbols.iter().map(|&symbol| set[usize::from(symbol)]);
            flags.map(|flag| if flag { '1' } else { '0' }).collect::<String>()
        };
        let sets: Vec<String> = links.sets.iter().map(members).collect();
        let is_empty: Vec<bool> = sets.iter().map(|set| !set.contains('1')).collect();
        let usable =
            || links.all.iter().filter(|link| !is_empty[link.movers] && !is_empty[link.hurdles]);
        let mut is_used = vec![false; sets.len()];
        usable().flat_map(|link| [link.movers, link.hurdles]).for_each(|set| is_used[set] = true);
        let mut used: Vec<&str> =
            (0..sets.len()).filter(|&set| is_used[set]).map(|set| &*sets[set]).collect();
        used.sort_unstable();
        used.dedup();
        let numbers: Vec<usize> =
            sets.iter().map(|set| used.partition_point(|other| *other < &**set)).collect();
        let renumbered = |link: &Link| {
            let over = link.over.map_or(0, |cell| self.ranks[cell] + 1);
            let (from, to) = (self.ranks[link.from], self.ranks[link.to]);
            [from, to, over, link.captures.into(), numbers[link.movers], numbers[link.hurdles]]
        };
        let mut moves: Vec<_> = usable().map(renumbered).collect();
        moves.sort_unstable();
        moves.dedup();

        let mut text = format!("board:{}:{}", self.ranks.len(), used.join(","));
        if let Some(pieces) = puzzle.pieces_left() {
            write!(text, ":{pieces}").expect("a string takes any text");
        }
        let cells = self.cells.iter().map(|number| number.map_or(0, |number| number + 1));
        let mut digits = itoa::Buffer::new();
        for number in cells.chain(moves.into_iter().flatten()) {
            text.extend([" ", digits.format(number)]);
        }
        text
    }
}
