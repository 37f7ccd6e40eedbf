//! A start and its goal, over a line for each move.

use super::picture::Picture;
use crate::entry::Figure;
use crate::layout::{Area, Canvas, DARK, GREY, Paragraph, Type};

const CAPTION: Type = Type::bold(7.5).inked(DARK);
const CAPTION_LINE: f32 = 11.0;
const GUTTER: f32 = 12.0;
const GAP: f32 = 5.0;

/// The side of a cell: the most, enough to read with ease, and the least. Numbers need more.
const MOST_SIDE: f32 = 34.0;
const AMPLE_SIDE: [f32; 2] = [18.0, 23.0];
const LEAST_SIDE: f32 = 14.0;

const NUMBER: Type = Type::regular(7.0).inked(DARK).flush_right();
const NUMBER_ROOM: f32 = 17.0;

/// The least and the greatest height of a line.
const LINE: [f32; 2] = [18.0, 27.0];

/// The room for a handwritten move: the least, and for each of its characters.
const LEAST_BLANK: f32 = 34.0;
const HANDWRITING: f32 = 5.6;

/// Pictures with their captions: side by side, or one under the other if each is one row.
pub struct Pair(pub Vec<(&'static str, Picture)>);

impl Pair {
    fn is_stacked(&self) -> bool {
        self.0[0].1.is_row()
    }

    fn across(&self) -> f32 {
        if self.is_stacked() { 1.0 } else { self.0.len() as f32 }
    }

    pub fn width(&self, side: f32) -> f32 {
        self.across() * (self.0[0].1.width() * side + GUTTER) - GUTTER
    }

    pub fn height(&self, side: f32) -> f32 {
        let down = self.0.len() as f32 / self.across();
        down * (CAPTION_LINE + self.0[0].1.height() * side + GAP)
    }

    /// The side of a cell at which they fill a width.
    pub fn side(&self, width: f32) -> f32 {
        (width - self.width(0.0)) / (self.width(1.0) - self.width(0.0))
    }

    pub fn draw(&self, canvas: &mut Canvas, [mut x, mut y]: [f32; 2], side: f32) {
        for (caption, picture) in &self.0 {
            canvas.text([x, y + CAPTION.size - 0.5], caption, CAPTION);
            picture.draw(canvas, [x, y + CAPTION_LINE], side, None);
            match self.is_stacked() {
                true => y += CAPTION_LINE + side + GAP,
                false => x += picture.width() * side + GUTTER,
            }
        }
    }
}

pub struct Question {
    rules: Option<Paragraph>,
    pictures: Pair,
    lines: usize,
    /// The width of a line with its number.
    blank: f32,
}

impl Question {
    pub fn new(
        start: Picture,
        goal: Option<Picture>,
        rules: Option<String>,
        moves: &[String],
        lines: usize,
    ) -> Self {
        let pictures = [("Start", start)].into_iter().chain(goal.map(|goal| ("Goal", goal)));
        let longest = moves.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        Self {
            rules: rules.map(Paragraph::new),
            pictures: Pair(pictures.collect()),
            lines,
            blank: NUMBER_ROOM + (HANDWRITING * longest as f32).clamp(LEAST_BLANK, 88.0),
        }
    }

    fn ample_side(&self) -> f32 {
        AMPLE_SIDE[usize::from(self.pictures.0[0].1.is_numbered())]
    }

    fn rules_height(&self, width: f32) -> f32 {
        self.rules.as_ref().map_or(0.0, |rules| rules.height(width) + GAP)
    }

    /// How many lines stand side by side, and in how many rows.
    fn grid(&self, width: f32) -> (usize, usize) {
        let columns = ((width / self.blank) as usize).max(1);
        (columns, self.lines.div_ceil(columns))
    }
}

impl Figure for Question {
    fn least_width(&self) -> f32 {
        let rules = self.rules.as_ref().map_or(0.0, Figure::least_width);
        self.pictures.width(LEAST_SIDE).max(rules)
    }

    fn ample_width(&self) -> f32 {
        // Many lines are better spread across the page.
        let lines = self.blank * self.lines.div_ceil(16) as f32;
        self.pictures.width(self.ample_side()).max(lines).max(self.least_width())
    }

    fn height(&self, width: f32) -> f32 {
        let side = self.pictures.side(width).min(self.ample_side());
        self.rules_height(width) + self.pictures.height(side) + LINE[0] * self.grid(width).1 as f32
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        if let Some(rules) = &self.rules {
            rules.draw(canvas, area);
        }
        // The pictures may take up to three fifths of the spare room, and the lines the rest.
        let (least, spare) = (self.ample_side(), area.height - self.height(area.width));
        let growth = 0.6 * spare / (self.pictures.height(1.0) - self.pictures.height(0.0));
        let side = self.pictures.side(area.width).min(least + growth).min(MOST_SIDE);
        let top = area.y + self.rules_height(area.width);
        self.pictures.draw(canvas, [area.x, top], side);

        let (top, (columns, rows)) = (top + self.pictures.height(side), self.grid(area.width));
        let (step, pitch) = (area.width / columns as f32, (area.bottom() - top) / rows as f32);
        for index in 0..self.lines {
            let x = area.x + step * (index % columns) as f32;
            let y = top + pitch.min(LINE[1]) * (index / columns + 1) as f32;
            canvas.text([x + NUMBER_ROOM - 5.0, y - 1.0], &format!("{})", index + 1), NUMBER);
            canvas.line([x + NUMBER_ROOM - 3.0, y], [x + step - 3.0, y], (GREY, 0.5));
        }
    }
}
