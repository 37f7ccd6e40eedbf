//! An oblong board, its directions and its symmetries.

/// A move of the gap: up, left, right or down. That is the order of the cells that the tile leaves.
pub type Direction = u8;

pub const DIRECTIONS: [Direction; 4] = [0, 1, 2, 3];

pub fn opposite(direction: Direction) -> Direction {
    3 - direction
}

/// Cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// A cell's row and column.
    pub fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.place(from), self.place(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    pub fn step(self, cell: usize, direction: Direction) -> Option<usize> {
        match direction {
            0 => cell.checked_sub(self.columns),
            1 => (!cell.is_multiple_of(self.columns)).then(|| cell - 1),
            2 => (cell % self.columns + 1 < self.columns).then_some(cell + 1),
            _ => Some(cell + self.columns).filter(|&below| below < self.cells()),
        }
    }

    /// For each cell, its neighbour in each direction.
    pub fn neighbours(self) -> Vec<[Option<usize>; 4]> {
        let around = |cell| DIRECTIONS.map(|direction| self.step(cell, direction));
        (0..self.cells()).map(around).collect()
    }

    /// Every symmetry but the identity. Those that exchange rows and columns come first.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let codes = [4, 7, 5, 6, 3, 1, 2].into_iter();
        codes.filter(move |&code| code < 4 || self.rows == self.columns).map(|code| Symmetry {
            flips_rows: code & 1 != 0,
            flips_columns: code & 2 != 0,
            transposes: code & 4 != 0,
        })
    }
}

/// A way to mirror or turn a board onto itself. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    pub fn cell(self, shape: Shape, cell: usize) -> usize {
        let (row, column) = shape.place(cell);
        let row = if self.flips_rows { shape.rows - 1 - row } else { row };
        let column = if self.flips_columns { shape.columns - 1 - column } else { column };
        if self.transposes { column * shape.columns + row } else { row * shape.columns + column }
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let is_flipped =
            if matches!(direction, 0 | 3) { self.flips_rows } else { self.flips_columns };
        let direction = if is_flipped { opposite(direction) } else { direction };
        direction ^ u8::from(self.transposes)
    }
}
