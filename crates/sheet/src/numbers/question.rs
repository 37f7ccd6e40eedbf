//! A hand and its target, over lines to work on.

use riddlekit::numbers::{Card, Game, Pool, Puzzle};

use super::pieces::Piece;
use super::printed;
use crate::entry::Figure;
use crate::layout::{Area, BLACK, Canvas, DARK, PALE, Type, WASH};

const GAP: f32 = 3.5;
const TARGET: Type = Type::bold(14.0);
const LINE: f32 = 16.5;

/// How far pieces grow, may shrink to keep two columns, and may shrink at all.
const MOST_SCALE: f32 = 1.05;
const AMPLE_SCALE: f32 = 0.76;
const LEAST_SCALE: f32 = 0.6;

pub struct Question {
    pieces: Vec<Piece>,
    target: String,
}

impl Question {
    pub fn new(puzzle: &Puzzle, game: Game, pool: &Pool) -> Self {
        let is_from_deck = matches!(pool, Pool::Range(it) if *it.start() >= 1 && *it.end() <= 13);
        let numbers = puzzle.numbers().iter().map(printed);
        let pieces = match Card::for_puzzle(puzzle).filter(|_| is_from_deck) {
            _ if game == Game::Countdown || puzzle.rules().are_for_digits() => {
                numbers.map(Piece::Tile).collect()
            }
            Some(cards) => cards.into_iter().map(Piece::Playing).collect(),
            None => numbers.map(Piece::Numbered).collect(),
        };
        Self { pieces, target: printed(puzzle.target()) }
    }

    fn hand_width(&self) -> f32 {
        self.pieces.iter().map(|piece| piece.size()[0] + GAP).sum()
    }

    /// It is the same for all targets of up to three digits, so that hands line up.
    fn target_width(&self) -> f32 {
        TARGET.width(&self.target).max(TARGET.width("000")) + 9.0
    }

    fn width_at(&self, scale: f32) -> f32 {
        self.hand_width() * scale + GAP + self.target_width()
    }

    fn scale(&self, width: f32) -> f32 {
        ((width - self.width_at(0.0)) / self.hand_width()).min(MOST_SCALE)
    }

    fn hand_height(&self, width: f32) -> f32 {
        (self.pieces[0].size()[1] * self.scale(width)).max(30.0)
    }
}

impl Figure for Question {
    fn least_width(&self) -> f32 {
        self.width_at(LEAST_SCALE)
    }

    fn ample_width(&self) -> f32 {
        self.width_at(AMPLE_SCALE)
    }

    fn height(&self, width: f32) -> f32 {
        // Two steps go on a line.
        self.hand_height(width) + 2.0 + LINE * (self.pieces.len() / 2).max(2) as f32
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (scale, height, mut x) = (self.scale(area.width), self.hand_height(area.width), area.x);
        let middle = area.y + height / 2.0;
        for piece in &self.pieces {
            let [width, height] = piece.size().map(|length| length * scale);
            piece.draw(canvas, Area::new(x, middle - height / 2.0, width, height));
            x += width + GAP * scale;
        }
        let width = self.target_width();
        let target = Area::new(area.right() - width, middle - 15.0, width, 30.0);
        let [x, _] = target.centre();
        canvas.rounded(target, 5.0, Some(WASH), Some((BLACK, 1.2)));
        canvas.label([x, middle - 8.5], "TARGET", Type::regular(5.5).inked(DARK));
        canvas.label([x, middle + 4.0], &self.target, TARGET);

        let room = area.height - height - 2.0;
        let lines = (room / LINE + 0.01).floor();
        for line in 1..=lines as u16 {
            let y = area.y + height + room * f32::from(line) / lines;
            canvas.line([area.x, y], [area.right(), y], (PALE, 0.5));
        }
    }
}
