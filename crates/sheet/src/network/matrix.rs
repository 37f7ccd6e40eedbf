//! A network as its matrix of weights. In the key, the tree's entries are ringed, and for Prim's
//! algorithm the columns are numbered and the rows struck out.

use riddlekit::network::{Matrix, Method, Puzzle, Working};

use crate::Error;
use crate::entry::Figure;
use crate::layout::{Area, BLACK, Canvas, GREY, PALE, RED, Type, WHITE};

const ENTRY: Type = Type::regular(9.5);
const NAME: Type = Type::bold(9.5);
const ROW: f32 = 17.0;

/// How much a table may grow, what reads with ease, and the least that reads at all.
const MOST_SCALE: f32 = 1.3;
const AMPLE_SCALE: f32 = 0.8;
const LEAST_SCALE: f32 = 0.65;

pub struct Table {
    places: Vec<String>,
    entries: Vec<Vec<String>>,
    /// The number over each column whose row is struck out.
    numbers: Vec<Option<usize>>,
    /// By row and column.
    rings: Vec<[usize; 2]>,
}

impl Table {
    fn of(matrix: Matrix) -> Self {
        let rings = matrix.order.iter().filter_map(|&(row, column)| Some([row, column?]));
        Self {
            places: matrix.places.iter().map(|&name| name.to_owned()).collect(),
            numbers: (0..matrix.places.len()).map(|place| matrix.number(place)).collect(),
            rings: rings.collect(),
            entries: matrix.entries,
        }
    }

    pub fn blank(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(Self::of(puzzle.matrix()?))
    }

    pub fn key(puzzle: &Puzzle, working: &Working) -> Result<Self, Error> {
        if working.method == Method::Prim {
            return Ok(Self::of(working.matrix()?));
        }
        let table = Self::blank(puzzle)?;
        let index = |name| table.places.iter().position(|place| place == name);
        let rings =
            working.tree().edges().filter_map(|edge| Some([index(edge.to)?, index(edge.from)?]));
        Ok(Self { rings: rings.collect(), ..table })
    }

    /// The width of the names at the left, and then of each column.
    fn widths(&self) -> Vec<f32> {
        let entries = self.entries.iter().flatten().map(|entry| ENTRY.width(entry));
        let widest_entry = entries.fold(12.0, f32::max);
        let names = || self.places.iter().map(|name| NAME.width(name));
        let columns = names().map(|name| name.max(widest_entry));
        [names().fold(0.0, f32::max)].into_iter().chain(columns).map(|width| width + 9.0).collect()
    }

    /// Its size at the usual scale. The top row is for the numbers of the columns.
    fn size(&self) -> [f32; 2] {
        [self.widths().iter().sum(), ROW * (self.places.len() + 2) as f32]
    }
}

impl Figure for Table {
    fn least_width(&self) -> f32 {
        LEAST_SCALE * self.size()[0]
    }

    fn ample_width(&self) -> f32 {
        AMPLE_SCALE * self.size()[0]
    }

    fn height(&self, width: f32) -> f32 {
        let [own_width, own_height] = self.size();
        own_height * (width / own_width).min(1.0)
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let [width, height] = self.size();
        let scale = (area.width / width).min(area.height / height).min(MOST_SCALE);
        let whole = Area::around(area.centre(), scale * width, scale * height);
        let widths = self.widths();
        // Row 0 has the numbers, row 1 and column 0 the names.
        let cell = |row: usize, column: usize| {
            let left = whole.x + scale * widths[..column].iter().sum::<f32>();
            Area::new(left, whole.y + scale * ROW * row as f32, scale * widths[column], scale * ROW)
        };
        let scaled = |style: Type| Type { size: scale * style.size, ..style };
        for (place, name) in self.places.iter().enumerate() {
            let (head, side) = (cell(1, place + 1), cell(place + 2, 0));
            let pen = if place == 0 { (BLACK, 0.8) } else { (PALE, 0.4) };
            canvas.line([head.x, head.y], [head.x, whole.bottom()], pen);
            canvas.line([side.x, side.y], [whole.right(), side.y], pen);
            canvas.label(head.centre(), name, scaled(NAME));
            canvas.label(side.centre(), name, scaled(NAME));
            if let Some(number) = self.numbers[place] {
                let y = side.centre()[1];
                canvas.line([side.right() + 2.0, y], [whole.right(), y], (GREY, 0.5));
                canvas.label(
                    cell(0, place + 1).centre(),
                    &number.to_string(),
                    scaled(NAME).inked(RED),
                );
            }
            for (column, entry) in self.entries[place].iter().enumerate() {
                let centre = cell(place + 2, column + 1).centre();
                let mut style = ENTRY;
                if self.rings.contains(&[place, column]) {
                    style = NAME;
                    let ring = Area::around(
                        centre,
                        scale * (NAME.width(entry).max(9.0) + 6.0),
                        scale * 14.0,
                    );
                    canvas.rounded(ring, ring.height / 2.0, Some(WHITE), Some((RED, 1.0)));
                }
                canvas.label(centre, entry, scaled(style));
            }
        }
    }
}
