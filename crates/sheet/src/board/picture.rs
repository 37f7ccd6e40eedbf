//! A position or a goal, drawn so that it reads in black and white.

use std::collections::{BTreeMap, BTreeSet};

use riddlekit::board::{Move, Puzzle, Rules};

use super::wording::Notation;
use crate::layout::{
    Area, BLACK, Canvas, DARK, GREY, Ink, PALE, Point, Segment, Type, WASH, WHITE,
};

/// A cell's number is too small to read in a cell with a shorter side.
const LEAST_NUMBERED_SIDE: f32 = 14.0;

/// The room for the arrow at the way out, in cells.
const EXIT: f32 = 0.55;

/// How many half cells across and how many rows down.
type Spot = [usize; 2];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Counter,
    Tile,
    Block,
}

#[derive(Clone, PartialEq)]
enum Content {
    Empty,
    /// A cell of a goal that may hold anything, with its mark.
    Free(&'static str),
    Piece(String),
}

#[derive(Clone)]
pub struct Picture {
    spots: Vec<Spot>,
    contents: Vec<Content>,
    /// Its width and its height, in cells.
    extent: Point,
    shape: Shape,
    /// The pieces that are drawn dark: one kind of two, or the blocks that the goal is about.
    dark: BTreeSet<String>,
    are_named: bool,
    is_numbered: bool,
    is_goal: bool,
    exit_row: Option<usize>,
}

impl Picture {
    pub fn of_start(puzzle: &Puzzle, notation: Notation) -> Self {
        let start = puzzle.start();
        let spots: Vec<Spot> = match start.metric() {
            Some(_) => start.places().iter().map(|&(row, column)| [2 * column, row]).collect(),
            None => start.layout(),
        };
        let content =
            |cell| start.piece(cell).map_or(Content::Empty, |name| Content::Piece(name.into()));
        let kinds: BTreeSet<String> = start.kinds().map(str::to_owned).collect();
        let (rows, columns) = start.rows_and_columns();
        let shape = match puzzle.rules() {
            Some(Rules::Blocks | Rules::Rush) => Shape::Block,
            Some(Rules::Tiles) => Shape::Tile,
            _ => Shape::Counter,
        };
        let (width, dark) = if shape == Shape::Block {
            let wanted = puzzle.goal_cells().into_iter().flatten().flatten();
            let named: BTreeSet<_> = wanted.filter(|name| kinds.contains(name)).collect();
            (columns as f32, if named.len() < kinds.len() { named } else { BTreeSet::new() })
        } else {
            let across = spots.iter().map(|[across, _]| *across).max().unwrap_or(0);
            let first = kinds.first().filter(|_| kinds.len() <= 2).cloned();
            (across as f32 / 2.0 + 1.0, first.into_iter().collect())
        };
        Self {
            contents: (1..=spots.len()).map(content).collect(),
            spots,
            extent: [width, rows as f32],
            shape,
            dark,
            // Pegs are all alike, but a file's own rules may speak of a piece by its name.
            are_named: kinds.len() > 1
                || shape == Shape::Block
                || puzzle.rules().is_none() && puzzle.preset().is_none(),
            is_numbered: notation == Notation::Cells,
            is_goal: false,
            exit_row: start.exit_row().filter(|_| puzzle.has_usual_goal()),
        }
    }

    /// `None` if the goal is a number of pieces, or the way out.
    pub fn of_goal(puzzle: &Puzzle, notation: Notation) -> Option<Self> {
        let free = puzzle.free_mark();
        let content = |name: Option<String>| match name {
            None => Content::Empty,
            Some(name) if name == free => Content::Free(free),
            Some(name) => Content::Piece(name),
        };
        let wanted = puzzle.goal_cells().filter(|_| !puzzle.has_usual_goal())?;
        let contents = wanted.into_iter().map(content).collect();
        Some(Self { contents, is_goal: true, ..Self::of_start(puzzle, notation) })
    }

    pub fn is_row(&self) -> bool {
        self.extent[1] == 1.0
    }

    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }

    /// Its width, where a cell has a side of 1.
    pub fn width(&self) -> f32 {
        self.extent[0] + if self.exit_row.is_some() { EXIT } else { 0.0 }
    }

    pub fn height(&self) -> f32 {
        self.extent[1]
    }

    /// Draws it from its top left corner, with an arrow for the move that led to it.
    pub fn draw(&self, canvas: &mut Canvas, corner: Point, side: f32, step: Option<Move>) {
        let board = Placed { picture: self, corner, side };
        if self.shape == Shape::Block {
            board.draw_tray(canvas);
            board.draw_blocks(canvas, step);
        } else {
            (0..self.spots.len()).for_each(|cell| board.draw_cell(canvas, cell, step));
        }
        if self.is_numbered && side >= LEAST_NUMBERED_SIDE {
            (0..self.spots.len()).for_each(|cell| board.draw_number(canvas, cell));
        }
        if let Some(step) = step {
            board.draw_origin(canvas, step);
        }
    }
}

/// A picture at its place on a page.
struct Placed<'a> {
    picture: &'a Picture,
    corner: Point,
    side: f32,
}

impl Placed<'_> {
    fn square(&self, [across, row]: Spot) -> Area {
        let ([x, y], side) = (self.corner, self.side);
        Area::new(x + side * across as f32 / 2.0, y + side * row as f32, side, side)
    }

    fn cell(&self, cell: usize) -> Area {
        self.square(self.picture.spots[cell])
    }

    /// The fill of a piece, and the ink of its name.
    fn inks(&self, name: &str) -> (Ink, Ink) {
        if self.picture.dark.contains(name) { (DARK, WHITE) } else { (WHITE, BLACK) }
    }

    /// Where a cell's piece stands, and how wide it is. It makes way for the cell's number.
    fn seat(&self, cell: usize) -> (Point, f32) {
        let ([x, y], side) = (self.cell(cell).centre(), self.side);
        match self.picture.is_numbered && side >= LEAST_NUMBERED_SIDE {
            true => ([x + 0.1 * side, y + 0.12 * side], 0.62 * side),
            false => ([x, y], 0.8 * side),
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: usize, step: Option<Move>) {
        let (centre, width) = self.seat(cell);
        canvas.rounded(self.cell(cell), 0.0, Some(WASH), Some((GREY, 0.5)));
        match &self.picture.contents[cell] {
            Content::Piece(name) => {
                let (fill, ink) = self.inks(name);
                let has_moved = step.is_some_and(|step| step.to == cell + 1);
                let radius = width * if self.picture.shape == Shape::Tile { 0.14 } else { 0.5 };
                let pen = (BLACK, if has_moved { 1.7 } else { 0.6 });
                canvas.rounded(Area::around(centre, width, width), radius, Some(fill), Some(pen));
                if self.picture.are_named {
                    let style = Type::bold(0.62 * width).inked(ink).within(name, 0.8 * width);
                    canvas.label(centre, name, style);
                }
            }
            Content::Free(mark) => {
                canvas.label(centre, mark, Type::regular(0.7 * width).inked(DARK))
            }
            Content::Empty if step.is_some_and(|step| step.captured == Some(cell + 1)) => {
                cross(canvas, Area::around(centre, 0.55 * width, 0.55 * width), DARK);
            }
            Content::Empty => {}
        }
    }

    fn draw_number(&self, canvas: &mut Canvas, cell: usize) {
        let (area, size) = (self.cell(cell), (0.25 * self.side).clamp(4.4, 7.5));
        let (ink, margin) = match &self.picture.contents[cell] {
            Content::Piece(name) if self.picture.shape == Shape::Block => (self.inks(name).1, 3.0),
            _ => (BLACK, 1.0),
        };
        let at = [area.x + margin, area.y + margin + 0.8 * size];
        canvas.text(at, &(cell + 1).to_string(), Type::regular(size).inked(ink));
    }

    /// An arrow in a cell that the piece has left, which points the way that it went.
    fn draw_origin(&self, canvas: &mut Canvas, step: Move) {
        let Picture { spots, contents, .. } = self.picture;
        let (from, to) = (spots[step.from - 1], spots[step.to - 1]);
        let has_moved = |cell: &usize| match self.picture.shape {
            Shape::Block => contents[*cell] == contents[step.to - 1],
            _ => *cell == step.to - 1,
        };
        let origin = |cell: usize| {
            let before = [0, 1].map(|axis| spots[cell][axis] + from[axis] - to[axis]);
            spots.iter().position(|&spot| spot == before)
        };
        let mut origins = (0..spots.len()).filter(has_moved).filter_map(origin);
        if let Some(left) = origins.find(|&cell| contents[cell] == Content::Empty) {
            let [from, to] = [from, to].map(|spot| self.square(spot).centre());
            let length = libm::hypotf(to[0] - from[0], to[1] - from[1]);
            let way = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
            arrow(canvas, self.seat(left).0, way, 0.28 * self.side);
        }
    }

    /// The floor, the walls and the rim of a board of blocks, with its way out.
    fn draw_tray(&self, canvas: &mut Canvas) {
        let ([x, y], [columns, rows]) = (self.corner, self.picture.extent);
        let tray = Area::new(x, y, columns * self.side, rows * self.side);
        for row in 0..rows as usize {
            for column in 0..columns as usize {
                let square = self.square([2 * column, row]);
                match self.picture.spots.iter().position(|&spot| spot == [2 * column, row]) {
                    None => wall(canvas, square),
                    Some(cell) => {
                        canvas.rounded(square, 0.0, Some(WASH), Some((PALE, 0.5)));
                        if self.picture.is_goal && self.picture.contents[cell] == Content::Empty {
                            cross(canvas, inset(square, 0.3 * self.side), DARK);
                        }
                    }
                }
            }
        }
        let weight = (0.07 * self.side).max(0.8);
        canvas.rounded(inset(tray, -weight / 2.0), 1.0, None, Some((BLACK, weight)));
        if let Some(row) = self.picture.exit_row {
            let gap =
                Area::new(tray.right() - 0.1, y + self.side * row as f32, weight + 0.6, self.side);
            canvas.rounded(gap, 0.0, Some(WHITE), None);
            let at = [tray.right() + 0.3 * self.side, gap.centre()[1]];
            arrow(canvas, at, [1.0, 0.0], 0.25 * self.side);
        }
    }

    fn draw_blocks(&self, canvas: &mut Canvas, step: Option<Move>) {
        let mut blocks: BTreeMap<&str, Vec<Spot>> = BTreeMap::new();
        for (content, &spot) in self.picture.contents.iter().zip(&self.picture.spots) {
            if let Content::Piece(name) = content {
                blocks.entry(name).or_default().push(spot);
            }
        }
        for (name, spots) in blocks {
            let has_moved = step.is_some_and(|step| self.picture.spots[step.to - 1] == spots[0]);
            let ((fill, ink), margin) = (self.inks(name), 0.06 * self.side);
            let patches = self.patches(&spots);
            // The patches in black, and smaller ones on top, leave one rim around them all.
            for (depth, ink) in [(0.0, BLACK), (if has_moved { 1.6 } else { 0.6 }, fill)] {
                let radius = (0.18 * self.side - depth).max(0.0);
                for &patch in &patches {
                    canvas.rounded(inset(patch, margin + depth), radius, Some(ink), None);
                }
            }
            let seat = if patches.len() == 1 { patches[0] } else { self.square(spots[0]) };
            let style =
                Type::bold((0.5 * self.side).max(5.5)).inked(ink).within(name, 0.75 * seat.width);
            canvas.label(seat.centre(), name, style);
        }
    }

    /// Rectangles that cover a block: just one if it is a rectangle, or else one for each two cells
    /// side by side and for each four.
    fn patches(&self, spots: &[Spot]) -> Vec<Area> {
        let whole = |[left, top]: Spot, [right, bottom]: Spot| {
            let mut inside = (top..=bottom)
                .flat_map(|row| (left..=right).step_by(2).map(move |across| [across, row]));
            let (first, last) = (self.square([left, top]), self.square([right, bottom]));
            let area =
                Area { width: last.right() - first.x, height: last.bottom() - first.y, ..first };
            inside.all(|spot| spots.contains(&spot)).then_some(area)
        };
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        let is_boxed = spots.iter().all(|[across, _]| (first[0]..=last[0]).contains(across));
        if let Some(area) = whole(first, last).filter(|_| is_boxed) {
            return vec![area];
        }
        let from = |&[across, row]: &Spot| {
            [[2, 0], [0, 1], [2, 1]]
                .map(|[right, down]| whole([across, row], [across + right, row + down]))
        };
        spots.iter().flat_map(from).flatten().collect()
    }
}

fn inset(area: Area, margin: f32) -> Area {
    Area::around(area.centre(), area.width - 2.0 * margin, area.height - 2.0 * margin)
}

/// Stripes, which no piece has.
fn wall(canvas: &mut Canvas, area: Area) {
    canvas.rounded(area, 0.0, Some(PALE), Some((BLACK, 0.6)));
    for stripe in 1..=4u8 {
        let reach = area.width * f32::from(stripe) / 4.0;
        canvas.line([area.x + reach, area.y], [area.x, area.y + reach], (BLACK, 0.6));
        let (right, bottom) = (area.right(), area.bottom());
        canvas.line([right - reach, bottom], [right, bottom - reach], (BLACK, 0.6));
    }
}

fn cross(canvas: &mut Canvas, area: Area, ink: Ink) {
    canvas.line([area.x, area.y], [area.right(), area.bottom()], (ink, 0.9));
    canvas.line([area.x, area.bottom()], [area.right(), area.y], (ink, 0.9));
}

/// An arrow around a point, which reaches this far from it.
fn arrow(canvas: &mut Canvas, [x, y]: Point, [across, down]: Point, reach: f32) {
    let at = |ahead: f32, aside: f32| {
        [x + reach * (ahead * across - aside * down), y + reach * (ahead * down + aside * across)]
    };
    canvas.line(at(-1.0, 0.0), at(0.0, 0.0), (BLACK, 0.3 * reach));
    let [tip, left, right] = [at(1.0, 0.0), at(-0.1, 0.7), at(-0.1, -0.7)];
    canvas.fill(
        vec![Segment::Move(tip), Segment::Line(left), Segment::Line(right), Segment::Close],
        BLACK,
    );
}
