//! Splitting the tiles into groups, each of which gets a table.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::shape::{DIRECTIONS, Shape};

/// The tiles of each group, in rising order.
pub type Groups = Vec<Vec<usize>>;

/// A table sees only how the tiles of its own group get in each other's way, so a split is worth
/// the number of pairs that it keeps together.
pub fn worth(groups: &Groups) -> usize {
    groups.iter().map(|group| group.len().pow(2)).sum()
}

/// Groups of at most `most` tiles. The tiles around the gap's home hinder each other most, since all
/// solutions end there, so they make one group unless that spoils the others.
pub fn split(shape: Shape, home: usize, most: usize) -> Groups {
    let around_home = |(down, right): (usize, usize)| {
        let (home_row, home_column) = shape.place(home);
        let mut nearest: Vec<usize> = (0..shape.cells()).collect();
        nearest.sort_by_key(|&cell| {
            let (row, column) = shape.place(cell);
            down * row.abs_diff(home_row).pow(2) + right * column.abs_diff(home_column).pow(2)
        });
        nearest.truncate(most + 1);
        let mut groups = oblongs(shape, &nearest, most);
        nearest[1..].sort_unstable();
        groups.insert(0, nearest.split_off(1));
        groups
    };
    // The group is wide or tall, so that its mirror image is another.
    let [wide, tall] = [(5, 2), (2, 5)].map(around_home);
    let rounded = if worth(&tall) > worth(&wide) { tall } else { wide };
    let plain = oblongs(shape, &[home], most);
    let is_at_edge = DIRECTIONS.iter().any(|&direction| shape.step(home, direction).is_none());
    if is_at_edge && worth(&rounded) >= worth(&plain) { rounded } else { plain }
}

/// Cuts the goal into oblongs of at most `most` tiles beside those left out, for the greatest worth.
fn oblongs(shape: Shape, left_out: &[usize], most: usize) -> Groups {
    let mut cutter = Cutter { shape, left_out, most, best: FxHashMap::default() };
    let mut pending = vec![Oblong { rows: 0..shape.rows, columns: 0..shape.columns }];
    let mut groups = Vec::new();
    while let Some(oblong) = pending.pop() {
        match cutter.cut(&oblong).halves {
            Some(halves) => pending.extend(halves),
            None => groups.push(cutter.tiles(&oblong).collect::<Vec<_>>()),
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Oblong {
    rows: Range<usize>,
    columns: Range<usize>,
}

#[derive(Clone)]
struct Cut {
    /// The worth, and then the pairs of neighbours that stay together.
    score: (usize, usize),
    halves: Option<[Oblong; 2]>,
}

struct Cutter<'a> {
    shape: Shape,
    left_out: &'a [usize],
    most: usize,
    best: FxHashMap<Oblong, Cut>,
}

impl Cutter<'_> {
    fn tiles(&self, oblong: &Oblong) -> impl Iterator<Item = usize> {
        let row = |row: usize| {
            let first = row * self.shape.columns;
            oblong.columns.clone().map(move |column| first + column)
        };
        oblong.rows.clone().flat_map(row).filter(|tile| !self.left_out.contains(tile))
    }

    fn cut(&mut self, oblong: &Oblong) -> Cut {
        if let Some(cut) = self.best.get(oblong) {
            return cut.clone();
        }
        let Oblong { rows, columns } = oblong;
        let count = self.tiles(oblong).take(self.most + 1).count();
        if count <= self.most {
            let neighbours = 2 * rows.len() * columns.len() - rows.len() - columns.len();
            return Cut { score: (count * count, neighbours), halves: None };
        }
        let across = (rows.start + 1..rows.end).map(|row| {
            [rows.start..row, row..rows.end].map(|rows| Oblong { rows, columns: columns.clone() })
        });
        let down = (columns.start + 1..columns.end).map(|column| {
            [columns.start..column, column..columns.end]
                .map(|columns| Oblong { rows: rows.clone(), columns })
        });
        let mut best = Cut { score: (0, 0), halves: None };
        for halves in across.chain(down) {
            let [first, second] = [0, 1].map(|half| self.cut(&halves[half]).score);
            let score = (first.0 + second.0, first.1 + second.1);
            if score > best.score {
                best = Cut { score, halves: Some(halves) };
            }
        }
        self.best.insert(oblong.clone(), best.clone());
        best
    }
}
