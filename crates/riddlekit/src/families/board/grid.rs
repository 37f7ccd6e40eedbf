//! Where a board's cells are.

/// Rows and columns, of which some places are cells. Cells are numbered in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub columns: usize,
    /// The cell at each place, row by row.
    pub places: Vec<Option<usize>>,
    /// The row and column of each cell.
    pub cells: Vec<(usize, usize)>,
}

impl Grid {
    pub fn new(columns: usize, is_cell: impl Iterator<Item = bool>) -> Self {
        let size = is_cell.size_hint().0;
        let mut grid =
            Self { columns, places: Vec::with_capacity(size), cells: Vec::with_capacity(size) };
        let places = (0..).flat_map(|row| (0..columns).map(move |column| (row, column)));
        for (is_cell, place) in is_cell.zip(places) {
            grid.places.push(is_cell.then_some(grid.cells.len()));
            grid.cells.extend(is_cell.then_some(place));
        }
        grid
    }

    pub fn rows(&self) -> usize {
        self.places.len() / self.columns
    }

    /// The cell that is some rows down and some columns right of another.
    pub fn step(&self, cell: usize, (down, right): (i32, i32)) -> Option<usize> {
        let (row, column) = self.cells[cell];
        let row = row.checked_add_signed(down as isize).filter(|&row| row < self.rows())?;
        let column =
            column.checked_add_signed(right as isize).filter(|&column| column < self.columns)?;
        self.places[row * self.columns + column]
    }

    /// How far right each cell is drawn, in half cells. On a slanted board each row starts half a
    /// cell left of the one above.
    pub fn offsets(&self, is_slanted: bool) -> Vec<usize> {
        let offset = |&(row, column): &(usize, usize)| {
            2 * column + usize::from(is_slanted) * (self.rows() - row)
        };
        let least = self.cells.iter().map(offset).min().unwrap_or(0);
        self.cells.iter().map(|cell| offset(cell) - least).collect()
    }

    /// The cells in reading order, and then as they are read on each mirrored or turned board.
    pub fn readings(&self, is_slanted: bool) -> Vec<Vec<usize>> {
        let along = |axis: usize, cell: usize| {
            let (row, column) = self.cells[cell];
            [row as i64, column as i64, row as i64 - column as i64][axis]
        };
        let axes = if is_slanted { 3 } else { 2 };
        let mut orders = Vec::new();
        for first in 0..axes {
            for second in (0..axes).filter(|&second| second != first) {
                for (down, across) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                    let mut order: Vec<usize> = (0..self.cells.len()).collect();
                    order.sort_by_key(|&cell| {
                        (down * along(first, cell), across * along(second, cell))
                    });
                    if !orders.contains(&order) {
                        orders.push(order);
                    }
                }
            }
        }
        orders
    }
}
