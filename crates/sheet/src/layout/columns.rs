//! Keys with their workings, which flow down columns and from page to page, and the example.

use super::canvas::{Area, BLACK, Canvas, DARK, WHITE};
use super::flow::{self, GAP, LEAST_HEIGHT, PADDING, Panel, figure_width};
use super::frame::Frame;
use super::text::Type;
use crate::Error;
use crate::entry::{Blocks, Figure};

/// The room between blocks, down and across.
const LEADING: f32 = 4.0;
const SPACING: f32 = 9.0;
const BELOW_KEY: f32 = 3.0;

/// A panel with at most this share of a column's height is never split.
const UNSPLIT_SHARE: f32 = 0.3;

const EXAMPLE_HEAD: f32 = 22.0;
const EXAMPLE_GUTTER: f32 = 18.0;

/// An example may be this much taller, if that keeps all its working in one column.
const EXAMPLE_SLACK: f32 = 20.0;

/// One block, or several that stand side by side.
struct Band<'a> {
    figures: Vec<(&'a dyn Figure, f32)>,
    /// With the room below it.
    height: f32,
}

fn figures<'a>(key: &'a dyn Figure, working: &'a Blocks) -> impl Iterator<Item = &'a dyn Figure> {
    [key].into_iter().chain(working.iter().map(|block| &**block))
}

fn bands<'a>(key: &'a dyn Figure, working: &'a Blocks, width: f32) -> Result<Vec<Band<'a>>, Error> {
    let (mut bands, mut spare) = (Vec::<Band>::new(), 0.0);
    for figure in figures(key, working) {
        if figure.least_width() > width {
            return Err(too_large());
        }
        let own = if figure.shares_line() { figure.ample_width().min(width) } else { width };
        if own > spare {
            bands.push(Band { figures: Vec::new(), height: 0.0 });
            spare = width;
        }
        let band = bands.last_mut().expect("the first figure opens a band");
        band.figures.push((figure, own));
        band.height = band.height.max(figure.height(own) + LEADING);
        spare -= own + SPACING;
    }
    bands[0].height += if working.is_empty() { 0.0 } else { BELOW_KEY };
    Ok(bands)
}

fn too_large() -> Error {
    Error::invalid("a step of the working is too large for a page")
}

fn height(bands: &[Band]) -> f32 {
    bands.iter().map(|band| band.height).sum::<f32>() - LEADING
}

/// How many of the bands fit in a height.
fn fitting(bands: &[Band], room: f32) -> usize {
    let mut used = -LEADING;
    let fits = |band: &&Band| {
        used += band.height;
        used <= room
    };
    bands.iter().take_while(fits).count()
}

fn draw(canvas: &mut Canvas, bands: &[Band], left: f32, mut y: f32) {
    for band in bands {
        let heights = band.figures.iter().map(|&(figure, width)| figure.height(width));
        let (tallest, mut x) = (heights.fold(0.0, f32::max), left);
        for &(figure, width) in &band.figures {
            // Those that stand side by side are level at the bottom.
            let own = figure.height(width);
            figure.draw(canvas, Area::new(x, y + tallest - own, width, own));
            x += width + SPACING;
        }
        y += band.height;
    }
}

/// The pages of a key in which each panel has its working.
pub fn pages(panels: &[Panel], workings: &[&Blocks], frame: &Frame) -> Result<Vec<Canvas>, Error> {
    let body = frame.body();
    let mut all =
        panels.iter().zip(workings).flat_map(|(panel, steps)| figures(panel.figure, steps));
    let is_narrow = all.all(|figure| figure.ample_width() <= figure_width(body.width, 2));
    let across = if is_narrow { 2 } else { 1 };
    let pitch = (body.width + GAP) / across as f32;

    let (mut pages, mut column, mut y) = (Vec::new(), 0, body.y);
    for (panel, working) in panels.iter().zip(workings) {
        let bands = bands(panel.figure, working, figure_width(body.width, across))?;
        let is_short = height(&bands) <= UNSPLIT_SHARE * body.height;
        let mut rest = &bands[..];
        while !rest.is_empty() {
            let room = body.bottom() - y;
            let count = fitting(rest, room - 2.0 * PADDING);
            // A key keeps its first step with it.
            let least = if is_short { rest.len() } else { rest.len().min(2) };
            if y > body.y && (count < least || room < LEAST_HEIGHT) {
                column += 1;
                y = body.y;
                continue;
            }
            if count == 0 {
                return Err(too_large());
            }
            pages.resize_with(column / across + 1, Canvas::default);
            let (canvas, part) = (&mut pages[column / across], &rest[..count]);
            let x = body.x + pitch * (column % across) as f32;
            let rise = (height(part) + 2.0 * PADDING).max(LEAST_HEIGHT);
            let is_continued = rest.len() < bands.len();
            let earlier = canvas.marks.len();
            let inside =
                flow::surround(canvas, panel, Area::new(x, y, pitch - GAP, rise), is_continued);
            draw(canvas, part, inside.x, inside.y);
            frame.claim(&canvas.marks[earlier..])?;
            rest = &rest[count..];
            y += rise + GAP;
        }
    }
    let count = pages.len();
    (1..).zip(&mut pages).for_each(|(number, page)| frame.draw(page, number, count));
    Ok(pages)
}

/// A solved puzzle with its working, across the top of a page.
pub struct Example<'a> {
    bands: Vec<Band<'a>>,
    /// How many of them are in the left column.
    split: usize,
}

impl<'a> Example<'a> {
    pub fn new(key: &'a dyn Figure, working: &'a Blocks, page_width: f32) -> Result<Self, Error> {
        let whole = page_width - 3.0 * PADDING;
        let half = (whole - EXAMPLE_GUTTER) / 2.0;
        if figures(key, working).any(|figure| figure.ample_width() > half) {
            let bands = bands(key, working, whole)?;
            return Ok(Self { split: bands.len(), bands });
        }
        let mut example = Self { bands: bands(key, working, half)?, split: 1 };
        let heights = (1..=example.bands.len()).map(|split| (example.height_at(split), split));
        example.split = heights.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1, |(_, split)| split);
        if example.height_at(1) <= example.height() + EXAMPLE_SLACK {
            example.split = 1;
        }
        Ok(example)
    }

    fn height_at(&self, split: usize) -> f32 {
        let (left, right) = self.bands.split_at(split);
        (EXAMPLE_HEAD + height(left)).max(PADDING + height(right)) + PADDING
    }

    pub fn height(&self) -> f32 {
        self.height_at(self.split)
    }

    pub fn draw(&self, canvas: &mut Canvas, body: Area) {
        canvas.rounded(Area { height: self.height(), ..body }, 6.0, None, Some((DARK, 0.9)));
        let tab = Area::new(body.x, body.y, 62.0, 16.0);
        canvas.rounded(tab, 6.0, Some(BLACK), None);
        canvas.label(tab.centre(), "Example", Type::bold(9.0).inked(WHITE));
        let (left, right) = self.bands.split_at(self.split);
        draw(canvas, left, body.x + 1.5 * PADDING, body.y + EXAMPLE_HEAD);
        draw(canvas, right, body.centre()[0] + EXAMPLE_GUTTER / 2.0, body.y + PADDING);
    }
}
