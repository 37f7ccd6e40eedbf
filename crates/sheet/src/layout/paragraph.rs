//! A step of a working, in words.

use super::canvas::{Area, Canvas, DARK};
use super::text::{Type, words};
use crate::entry::Figure;

const TEXT: Type = Type::regular(8.5);
const NUMBER: Type = Type::bold(7.5).inked(DARK).flush_right();
const LINE: f32 = 11.0;

/// The room for a step's number, and what each case within a case adds to it.
const HANG: f32 = 17.0;
const NESTING: f32 = 7.0;
const MOST_DEPTH: usize = 6;

const LEAST_TEXT_WIDTH: f32 = 90.0;

pub struct Paragraph {
    number: Option<usize>,
    indent: f32,
    text: String,
}

impl Paragraph {
    pub fn new(text: impl Into<String>) -> Self {
        Self { number: None, indent: 0.0, text: text.into() }
    }

    /// A numbered step that stands within `depth` cases.
    pub fn step(number: usize, depth: usize, text: impl Into<String>) -> Self {
        Self { number: Some(number), indent: Self::indent(depth), text: text.into() }
    }

    /// Where the text of a step starts.
    pub fn indent(depth: usize) -> f32 {
        HANG + NESTING * depth.min(MOST_DEPTH) as f32
    }

    fn lines(&self, width: f32) -> Vec<String> {
        TEXT.paragraph(&self.text, width - self.indent)
    }
}

impl Figure for Paragraph {
    fn least_width(&self) -> f32 {
        let widths = words(&self.text).into_iter().map(|word| TEXT.width(word));
        self.indent + widths.fold(LEAST_TEXT_WIDTH, f32::max)
    }

    fn ample_width(&self) -> f32 {
        self.least_width()
    }

    fn height(&self, width: f32) -> f32 {
        LINE * self.lines(width).len() as f32
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (x, y) = (area.x + self.indent, area.y + TEXT.size);
        if let Some(number) = self.number {
            canvas.text([x - 4.0, y], &format!("{number}."), NUMBER);
        }
        for (index, line) in self.lines(area.width).iter().enumerate() {
            canvas.formula([x, y + LINE * index as f32], line, TEXT);
        }
    }
}
