//! Labelled lines to fill in, which run down columns, and their key.

use super::canvas::{Area, Canvas, DARK, PALE, WASH};
use super::frame::{Frame, Heading};
use super::text::Type;
use crate::Error;
use crate::command::Command;
use crate::entry::Figure;

const NO_ANSWER: &str = "cannot be made";

const GUTTER: f32 = 18.0;
const BELOW_HEAD: f32 = 8.0;

const LABEL: Type = Type::bold(10.5);
const ANSWER: Type = Type::regular(10.0);
const LEAST_ANSWER_SIZE: f32 = 6.0;
const REMARK: Type = Type::regular(9.0).inked(DARK);
const REMARK_LINE: f32 = 12.5;

/// The least and the greatest height of a line to write on, and of a line of the key.
const BLANK_PITCH: [f32; 2] = [19.0, 40.0];
const KEY_PITCH: [f32; 2] = [15.0, 22.0];

/// Handwriting is about this much wider than the key's print.
const HANDWRITING: f32 = 1.25;

pub struct Line {
    pub label: String,
    /// `None` if it is proved to have none.
    pub answer: Option<String>,
}

pub struct Lines {
    /// What stands above the lines of each page.
    pub banner: Box<dyn Figure>,
    /// What the key says above its lines.
    pub remark: String,
    pub lines: Vec<Line>,
}

impl Lines {
    /// The pages to fill in, and those of the key.
    pub fn pages(
        &self,
        heading: &Heading,
        rules: &str,
        command: &Command,
    ) -> Result<[Vec<Canvas>; 2], Error> {
        let blanks = self.part(&heading.for_pupils(rules)?, false)?;
        Ok([blanks, self.part(&heading.for_key(command)?, true)?])
    }

    fn part(&self, frame: &Frame, is_key: bool) -> Result<Vec<Canvas>, Error> {
        let body = frame.body();
        let words = self.remark.split(' ').filter(|_| is_key);
        let remark = REMARK.wrap(words, " ", body.width);
        let banner = Area { height: self.banner.height(body.width), ..body };
        let top = banner.bottom() + BELOW_HEAD + REMARK_LINE * remark.len() as f32;
        let room = body.bottom() - top - BELOW_HEAD;

        let indent = self.widest(|line| LABEL.width(&format!("{} = ", line.label))) + 4.0;
        let answer = self.widest(|line| ANSWER.width(line.answer.as_deref().unwrap_or(NO_ANSWER)));
        let ([least_pitch, most_pitch], most_columns, ample) = match is_key {
            true => (KEY_PITCH, 3, indent + answer),
            false => (BLANK_PITCH, 2, indent + HANDWRITING * answer),
        };
        let least_width = indent + answer * LEAST_ANSWER_SIZE / ANSWER.size;
        if least_width.max(self.banner.least_width()) > body.width || room < least_pitch {
            return Err(Error::invalid("the table is too large for a page"));
        }
        let most_rows = (room / least_pitch) as usize;
        let columns = (((body.width + GUTTER) / (ample + GUTTER)) as usize)
            .clamp(1, most_columns)
            .min(self.lines.len().div_ceil((room / most_pitch).max(1.0) as usize));
        let rows = even_rows(self.lines.len(), columns, most_rows);
        let (step, pitch) = ((body.width + GUTTER) / columns as f32, room / rows as f32);
        let pitch = pitch.min(most_pitch);

        let sides = self.lines.chunks(rows * columns);
        let count = sides.len();
        let page = |(number, lines): (usize, &[Line])| {
            let mut canvas = Canvas::default();
            frame.draw(&mut canvas, number, count);
            self.banner.draw(&mut canvas, banner);
            for (index, text) in remark.iter().enumerate() {
                let y = banner.bottom() + 4.0 + REMARK_LINE * (index + 1) as f32;
                canvas.formula([body.x, y], text, REMARK);
            }
            for (index, line) in lines.iter().enumerate() {
                let x = body.x + step * (index / rows) as f32;
                let y = top + BELOW_HEAD + pitch * (index % rows) as f32;
                line.draw(&mut canvas, Area::new(x, y, step - GUTTER, pitch), indent, is_key);
            }
            frame.claim(&canvas.marks)?;
            Ok(canvas)
        };
        (1..).zip(sides).map(page).collect()
    }

    fn widest(&self, width: impl Fn(&Line) -> f32) -> f32 {
        self.lines.iter().map(width).fold(0.0, f32::max)
    }
}

/// How many rows fill the fewest pages evenly.
fn even_rows(lines: usize, columns: usize, most_rows: usize) -> usize {
    let pages = lines.div_ceil(columns * most_rows);
    lines.div_ceil(pages * columns)
}

impl Line {
    fn draw(&self, canvas: &mut Canvas, area: Area, indent: f32, is_key: bool) {
        let (x, baseline) = (area.x + indent, area.bottom() - 4.5);
        let label_end = x - LABEL.width(" = ");
        let Some(answer) = &self.answer else {
            let shade = Area { y: area.bottom() - 14.5, height: 13.5, ..area };
            canvas.rounded(shade, 2.5, Some(WASH), None);
            canvas.text([label_end, baseline], &self.label, LABEL.inked(DARK).flush_right());
            return canvas.text([x, baseline], NO_ANSWER, REMARK);
        };
        canvas.text([label_end, baseline], &self.label, LABEL.flush_right());
        canvas.text([(label_end + x) / 2.0, baseline], "=", ANSWER.centred());
        if is_key {
            canvas.formula([x, baseline], answer, ANSWER.within(answer, area.right() - x));
        } else {
            canvas.line([x, baseline + 2.0], [area.right(), baseline + 2.0], (PALE, 0.6));
        }
    }
}
