//! The key of a board: its moves, and in a working the position after each.

use riddlekit::board::Move;
use riddlekit::words::counted;

use super::picture::Picture;
use super::question::Pair;
use crate::entry::{Blocks, Figure};
use crate::layout::{Area, Canvas, DARK, Type};

const COUNT: Type = Type::bold(10.0);
const COUNT_LINE: f32 = 14.0;
const MOVE: Type = Type::regular(8.5);
const NUMBER: Type = Type::regular(6.5).inked(DARK).flush_right();
const NUMBER_ROOM: f32 = 15.0;
const MOVE_GUTTER: f32 = 10.0;
const LINE: f32 = 11.5;

/// The side of a cell with its number and without, and the least.
const NUMBERED_SIDE: f32 = 19.0;
const PLAIN_SIDE: f32 = 13.0;
const LEAST_SIDE: f32 = 9.0;

/// The side of a cell in a working: of a large board, of a small one, and with room for its number.
const STAGE_SIDE: [f32; 3] = [9.8, 13.5, 17.0];
const STAGE_CAPTION: Type = Type::regular(7.5);

/// The room for a move's caption, beside a board of one row.
const ROW_CAPTION: f32 = 44.0;

pub struct Key {
    pictures: Pair,
    side: f32,
    moves: Vec<String>,
    /// The rule that gives the number of moves.
    pattern: Option<&'static str>,
}

impl Key {
    pub fn new(
        start: Picture,
        end: Picture,
        moves: &[String],
        pattern: Option<&'static str>,
    ) -> Self {
        let side = if start.is_numbered() { NUMBERED_SIDE } else { PLAIN_SIDE };
        let end = (!end.is_row()).then_some(("End", end));
        let pictures = Pair([("Start", start)].into_iter().chain(end).collect());
        Self { pictures, side, moves: moves.to_vec(), pattern }
    }

    /// With the pictures that a question has.
    pub fn example(start: Picture, goal: Picture, moves: &[String]) -> Self {
        let pictures = Pair(vec![("Start", start.clone()), ("Goal", goal.clone())]);
        Self { pictures, ..Self::new(start, goal, moves, None) }
    }

    fn side(&self, width: f32) -> f32 {
        self.pictures.side(width).min(self.side)
    }

    fn move_width(&self) -> f32 {
        NUMBER_ROOM
            + self.moves.iter().map(|text| MOVE.width(text)).fold(0.0, f32::max)
            + MOVE_GUTTER
    }

    fn columns(&self, width: f32) -> usize {
        ((width / self.move_width()) as usize).max(1)
    }
}

impl Figure for Key {
    fn least_width(&self) -> f32 {
        self.pictures.width(LEAST_SIDE).max(self.move_width())
    }

    fn ample_width(&self) -> f32 {
        let moves = self.move_width() * self.moves.len().div_ceil(24) as f32;
        self.pictures.width(0.75 * self.side).max(moves).max(self.least_width())
    }

    fn height(&self, width: f32) -> f32 {
        let rows = self.moves.len().div_ceil(self.columns(width));
        self.pictures.height(self.side(width)) + COUNT_LINE + LINE * rows as f32
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (side, columns) = (self.side(area.width), self.columns(area.width));
        self.pictures.draw(canvas, [area.x, area.y], side);
        let top = area.y + self.pictures.height(side) + COUNT.size;
        let count = counted(self.moves.len(), "move");
        canvas.text([area.x, top], &count, COUNT);
        let remark = [area.x + COUNT.width(&count) + 5.0, top];
        let text = self.pattern.unwrap_or("the fewest possible");
        canvas.text(remark, text, STAGE_CAPTION.inked(DARK).within(text, area.right() - remark[0]));
        for (index, text) in self.moves.iter().enumerate() {
            let x = area.x + self.move_width() * (index % columns) as f32 + NUMBER_ROOM;
            let y = top + 2.0 + LINE * (index / columns + 1) as f32;
            canvas.text([x - 3.0, y], &format!("{})", index + 1), NUMBER);
            canvas.text([x, y], text, MOVE);
        }
    }
}

/// The picture after each move, which `captions` spell.
pub fn working(pictures: &[Picture], moves: &[Move], captions: &[String]) -> Blocks {
    let stage = |index: usize| -> Box<dyn Figure> {
        let caption = format!("{}) {}", index + 1, captions[index]);
        Box::new(Stage { picture: pictures[index].clone(), step: moves[index], caption })
    };
    (0..moves.len()).map(stage).collect()
}

/// A move, and the position after it.
struct Stage {
    picture: Picture,
    step: Move,
    caption: String,
}

impl Stage {
    fn indent(&self) -> f32 {
        if self.picture.is_row() { ROW_CAPTION } else { 0.0 }
    }

    fn usual_side(&self) -> f32 {
        let is_large = self.picture.width() > 4.5 && !self.picture.is_row();
        let is_narrow = self.picture.width() <= if self.picture.is_row() { 9.0 } else { 5.0 };
        match self.picture.is_numbered() && is_narrow {
            true => STAGE_SIDE[2],
            false => STAGE_SIDE[usize::from(!is_large)],
        }
    }

    fn side(&self, width: f32) -> f32 {
        ((width - self.indent()) / self.picture.width()).min(self.usual_side())
    }

    fn caption_lines(&self, width: f32) -> Vec<String> {
        STAGE_CAPTION.paragraph(&self.caption, width)
    }

    fn caption_height(&self, width: f32) -> f32 {
        if self.picture.is_row() { 0.0 } else { 9.0 * self.caption_lines(width).len() as f32 + 3.0 }
    }
}

impl Figure for Stage {
    fn least_width(&self) -> f32 {
        self.indent() + self.picture.width() * LEAST_SIDE
    }

    fn ample_width(&self) -> f32 {
        (self.indent() + self.picture.width() * self.usual_side()).max(40.0)
    }

    fn height(&self, width: f32) -> f32 {
        self.caption_height(width) + self.picture.height() * self.side(width)
    }

    /// Rows stand one under the other, so that the eye can follow each piece.
    fn shares_line(&self) -> bool {
        !self.picture.is_row()
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        if self.picture.is_row() {
            let style = STAGE_CAPTION.within(&self.caption, ROW_CAPTION - 3.0);
            canvas.text([area.x, area.centre()[1] + 2.7], &self.caption, style);
        } else {
            for (number, line) in (1u8..).zip(self.caption_lines(area.width)) {
                canvas.text(
                    [area.x, area.y + 9.0 * f32::from(number)],
                    &line,
                    STAGE_CAPTION.within(&line, area.width),
                );
            }
        }
        let corner = [area.x + self.indent(), area.y + self.caption_height(area.width)];
        self.picture.draw(canvas, corner, self.side(area.width), Some(self.step));
    }
}
