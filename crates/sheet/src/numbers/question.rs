//! A hand and its target, over lines to work on.

use riddlekit::numbers::{Card, Game, Pool, Puzzle};

use super::pieces::Piece;
use super::printed;
use crate::entry::Figure;
use crate::layout::{Area, BLACK, Canvas, DARK, PALE, Type, WASH};

const GAP: f32 = 3.5;
const TARGET: Type = Type::bold(14.0);
const ANSWER: Type = Type::bold(11.5);
const LINE: f32 = 16.5;
const LEAST_HAND_HEIGHT: f32 = 30.0;

/// The last line lies this far into the panel's margin, since nothing is written below it.
const OVERHANG: f32 = 3.0;

/// How far pieces grow, may shrink to keep two columns, and may shrink at all.
const MOST_SCALE: f32 = 1.05;
const AMPLE_SCALE: f32 = 0.76;
const LEAST_SCALE: f32 = 0.6;

pub struct Question {
    pieces: Vec<Piece>,
    target: String,
    lines: usize,
    /// What an example has on its last line.
    answer: Option<String>,
}

impl Question {
    /// It has a line for each of the key's `steps`, or for each step that another way could take.
    pub fn new(puzzle: &Puzzle, steps: usize, game: Game, pool: &Pool) -> Self {
        // A class that is dealt only small numbers need not know what an ace is.
        let is_from_deck = *pool == Game::TwentyFour.pool();
        let numbers = puzzle.numbers().iter().map(printed);
        let pieces = match Card::for_puzzle(puzzle).filter(|_| is_from_deck) {
            _ if game == Game::Countdown || puzzle.rules().are_for_digits() => {
                numbers.map(Piece::Tile).collect()
            }
            Some(cards) => cards.into_iter().map(Piece::Playing).collect(),
            None => numbers.map(Piece::Numbered).collect(),
        };
        let lines = (puzzle.numbers().len() - 1).max(steps).max(1);
        Self { pieces, target: printed(puzzle.target()), lines, answer: None }
    }

    pub fn answered(self, answer: &str) -> Self {
        Self { lines: 1, answer: Some(answer.to_owned()), ..self }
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

    /// The pieces grow into the room that the lines leave.
    fn scale(&self, area: Area) -> f32 {
        let spare = area.height - self.height(area.width);
        let by_height = (LEAST_HAND_HEIGHT + 0.8 * spare) / self.pieces[0].size()[1];
        ((area.width - self.width_at(0.0)) / self.hand_width()).min(by_height).min(MOST_SCALE)
    }
}

impl Figure for Question {
    fn least_width(&self) -> f32 {
        self.width_at(LEAST_SCALE)
    }

    fn ample_width(&self) -> f32 {
        self.width_at(AMPLE_SCALE)
    }

    fn height(&self, _: f32) -> f32 {
        let rows = self.lines + usize::from(self.answer.is_some());
        LEAST_HAND_HEIGHT + LINE * rows as f32 - OVERHANG
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (scale, mut x) = (self.scale(area), area.x);
        let height = (self.pieces[0].size()[1] * scale).max(LEAST_HAND_HEIGHT);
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

        let pitch = (area.height + OVERHANG - height) / self.lines as f32;
        for line in 1..=self.lines {
            let y = area.y + height + pitch * line as f32;
            canvas.line([area.x, y], [area.right(), y], (PALE, 0.5));
        }
        if let Some(answer) = &self.answer {
            let baseline = area.bottom() + OVERHANG - 5.0;
            canvas.formula(
                [area.x + 2.0, baseline],
                answer,
                ANSWER.within(answer, area.width - 2.0),
            );
        }
    }
}
