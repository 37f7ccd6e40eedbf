//! What stands under a network: a line for each step of a pupil's, or the key's answer.

use riddlekit::network::{BestTrees, Method, Puzzle, Working};
use riddlekit::words::grouped;

use crate::entry::Figure;
use crate::layout::{Area, Canvas, DARK, PALE, Type};

const SMALL: Type = Type::regular(8.0).inked(DARK);
const NUMBER: Type = Type::regular(6.0).inked(DARK);
const TOTAL: Type = Type::bold(10.0);
const SMALL_LINE: f32 = 11.0;
const ANSWER_LINE: f32 = 18.0;
const GAP: f32 = 6.0;

/// About how wide a pupil writes a letter, and the room for a weight and a cross.
const LETTER: f32 = 6.0;
const BESIDES: f32 = 36.0;

pub struct Captioned {
    pub figure: Box<dyn Figure>,
    pub caption: Caption,
}

pub enum Caption {
    Blanks { count: usize, width: f32, start: Option<String> },
    Key { total: String, steps: Vec<String>, remark: Option<String> },
}

impl Caption {
    pub fn blanks(puzzle: &Puzzle) -> Self {
        let (network, options) = (puzzle.network(), puzzle.options());
        // Any fewer lines for Kruskal would give away how many edges are rejected.
        let count = match options.method {
            Some(Method::Kruskal) => puzzle.choices().map_or(0, |edges| edges.len()),
            _ => network.places().len() - 1,
        };
        let letters: usize = network.places().map(|name| name.chars().count()).sum();
        let width = 2.0 * LETTER * letters as f32 / network.places().len() as f32 + BESIDES;
        Self::Blanks { count, width, start: options.start.clone() }
    }

    /// The key has the rejections and the order only if they were asked for.
    pub fn key(puzzle: &Puzzle, working: &Working, best: &BestTrees) -> Self {
        let is_shown = |is_accepted: bool| is_accepted || puzzle.options().method.is_some();
        let steps = working.steps().filter(|step| is_shown(step.is_accepted()));
        let others = best.count.as_ref().filter(|count| count.to_u64() != Some(1));
        let remark = others.map(|count| {
            format!("One of {} minimum spanning trees. Accept any of them.", grouped(count))
        });
        Self::Key {
            total: format!("Total weight {}", working.tree().total()),
            steps: steps.map(|step| step.to_string()).collect(),
            remark,
        }
    }

    fn height(&self, width: f32) -> f32 {
        match self {
            Self::Blanks { count, width: each, .. } => {
                ANSWER_LINE * (count.div_ceil(columns(*each, width)) + 1) as f32
            }
            Self::Key { steps, remark, .. } => {
                17.0 + SMALL_LINE * key_lines(steps, remark.as_deref(), width).len() as f32
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        match self {
            Self::Blanks { count, width, start } => {
                let columns = columns(*width, area.width);
                let pitch = (area.width + GAP) / columns as f32;
                for index in 0..*count {
                    let x = area.x + pitch * (index % columns) as f32;
                    let y = area.y + ANSWER_LINE * (index / columns + 1) as f32 - 2.0;
                    canvas.text([x, y - 1.5], &(index + 1).to_string(), NUMBER);
                    canvas.line([x, y], [x + pitch - GAP, y], (PALE, 0.5));
                }
                let (y, blank) = (area.bottom() - 2.0, area.right() - 42.0);
                canvas.text([blank - 4.0, y - 1.0], "Total weight", SMALL.flush_right());
                canvas.line([blank, y], [area.right(), y], (PALE, 0.5));
                if let Some(start) = start {
                    let text = format!("Start at {start}");
                    let style = Type::bold(8.5).within(&text, area.width - 105.0);
                    canvas.text([area.x, y - 1.0], &text, style);
                }
            }
            Self::Key { total, steps, remark } => {
                canvas.text([area.x, area.y + 11.0], total, TOTAL);
                let lines = key_lines(steps, remark.as_deref(), area.width);
                for (index, line) in lines.iter().enumerate() {
                    canvas.text([area.x, area.y + 25.0 + SMALL_LINE * index as f32], line, SMALL);
                }
            }
        }
    }
}

fn columns(each: f32, width: f32) -> usize {
    ((width / each) as usize).max(1)
}

fn key_lines(steps: &[String], remark: Option<&str>, width: f32) -> Vec<String> {
    let mut lines = SMALL.wrap(steps.iter().map(String::as_str), ",  ", width);
    lines.extend(remark.iter().flat_map(|remark| SMALL.paragraph(remark, width)));
    lines
}

impl Figure for Captioned {
    fn least_width(&self) -> f32 {
        self.figure.least_width()
    }

    fn ample_width(&self) -> f32 {
        self.figure.ample_width()
    }

    fn height(&self, width: f32) -> f32 {
        self.figure.height(width) + GAP + self.caption.height(width)
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let height = self.caption.height(area.width);
        self.figure.draw(canvas, Area { height: area.height - height - GAP, ..area });
        self.caption.draw(canvas, Area { y: area.bottom() - height, height, ..area });
    }
}
