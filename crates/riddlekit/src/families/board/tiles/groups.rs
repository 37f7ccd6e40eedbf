//! Splitting the tiles into groups, each of which gets a table.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Shape;

/// The tiles of each group, in rising order.
pub type Groups = Vec<Vec<usize>>;

/// A table sees only how the tiles of its own group get in each other's way, so a split is worth
/// the number of pairs that it keeps together.
pub fn worth(groups: &Groups) -> usize {
    groups.iter().map(|group| group.len().pow(2)).sum()
}

/// Cuts the goal into oblongs of at most `most` tiles, for the greatest worth.
pub fn split(shape: Shape, home: usize, most: usize) -> Groups {
    let mut cutter = Cutter { shape, home, most, best: FxHashMap::default() };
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

struct Cutter {
    shape: Shape,
    home: usize,
    most: usize,
    best: FxHashMap<Oblong, Cut>,
}

impl Cutter {
    fn tiles(&self, oblong: &Oblong) -> impl Iterator<Item = usize> {
        let row = |row: usize| {
            let first = row * self.shape.columns;
            oblong.columns.clone().map(move |column| first + column)
        };
        oblong.rows.clone().flat_map(row).filter(|&tile| tile != self.home)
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
