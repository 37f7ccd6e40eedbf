//! Numbered panels in columns, flowing from page to page.

use riddlekit::Grade;

use super::canvas::{Area, BLACK, Canvas, DARK, GREY, PALE, WHITE};
use super::columns::Example;
use super::frame::Frame;
use super::text::Type;
use crate::Error;
use crate::entry::Figure;

pub const GAP: f32 = 8.0;
pub const PADDING: f32 = 8.0;

/// The strip at the left of a panel that holds its number and its grade.
const STRIP: f32 = 31.0;

/// The least height of a panel, which its number and its grade need.
pub const LEAST_HEIGHT: f32 = 42.0;

pub struct Panel<'a> {
    pub number: usize,
    pub figure: &'a dyn Figure,
    pub grade: Option<Grade>,
}

/// The width that is left to a figure in one of so many columns.
pub fn figure_width(page_width: f32, columns: usize) -> f32 {
    (page_width + GAP) / columns as f32 - GAP - STRIP - PADDING
}

pub fn panel_height(figure: &dyn Figure, width: f32) -> f32 {
    (figure.height(width) + 2.0 * PADDING).max(LEAST_HEIGHT)
}

/// One panel or two, side by side.
struct Row<'a> {
    panels: &'a [Panel<'a>],
    columns: usize,
    /// The least, with the gap below it.
    height: f32,
}

/// Panels go in pairs, but one that would be cramped so has a row to itself.
fn rows<'a>(mut panels: &'a [Panel<'a>], page_width: f32) -> Vec<Row<'a>> {
    let is_narrow = |panel: &Panel| panel.figure.ample_width() <= figure_width(page_width, 2);
    let mut rows = Vec::new();
    while !panels.is_empty() {
        // A last panel keeps to its column, unless it is the only one.
        let is_alone = rows.is_empty() && panels.len() == 1;
        let columns = if panels.iter().take(2).all(is_narrow) && !is_alone { 2 } else { 1 };
        let (row, rest) = panels.split_at(columns.min(panels.len()));
        let width = figure_width(page_width, columns);
        let height = row.iter().map(|panel| panel_height(panel.figure, width)).fold(0.0, f32::max);
        rows.push(Row { panels: row, columns, height: height + GAP });
        panels = rest;
    }
    rows
}

/// Rows grow to fill their page, up to `most_stretch` times their least height.
pub fn pages(
    example: Option<&Example>,
    panels: &[Panel],
    most_stretch: f32,
    frame: &Frame,
) -> Result<Vec<Canvas>, Error> {
    let body = frame.body();
    let lead = example.map_or(0.0, |example| example.height() + GAP);
    let top = |page: usize| if page == 1 { body.y + lead } else { body.y };
    let room = |page: usize| body.bottom() + GAP - top(page);
    if room(1) < 0.0 {
        return Err(Error::invalid("the example is too long for a page"));
    }
    let height = |rows: &[Row]| rows.iter().map(|row| row.height).sum::<f32>();
    let mut sides = vec![Vec::new()];
    for row in rows(panels, body.width) {
        let page = sides.len();
        if height(&sides[page - 1]) + row.height <= room(page) {
            sides[page - 1].push(row);
        } else if row.height <= room(page + 1) {
            sides.push(vec![row]);
        } else {
            return Err(Error::invalid("a puzzle is too tall for the page"));
        }
    }
    let (mut pages, mut stretch) = (Vec::new(), most_stretch);
    for (number, rows) in (1..).zip(&sides) {
        // A last page that is half empty keeps the look of the one before it.
        let most = if number == sides.len() { stretch } else { most_stretch };
        stretch = most.min(room(number) / height(rows)).max(1.0);
        let (mut canvas, mut y) = (Canvas::default(), top(number));
        frame.draw(&mut canvas, number, sides.len());
        if let Some(example) = example.filter(|_| number == 1) {
            example.draw(&mut canvas, body);
        }
        for row in rows {
            let (pitch, rise) = ((body.width + GAP) / row.columns as f32, row.height * stretch);
            for (column, panel) in row.panels.iter().enumerate() {
                let area = Area::new(body.x + pitch * column as f32, y, pitch - GAP, rise - GAP);
                let inside = surround(&mut canvas, panel, area, false);
                panel.figure.draw(&mut canvas, inside);
            }
            y += rise;
        }
        frame.claim(&canvas.marks)?;
        pages.push(canvas);
    }
    Ok(pages)
}

/// Draws a panel's outline, number and grade, and gives the room that is left inside.
pub fn surround(canvas: &mut Canvas, panel: &Panel, area: Area, is_continued: bool) -> Area {
    let (badge, number) = ([area.x + 16.0, area.y + 17.0], panel.number.to_string());
    let (fill, ink) = if is_continued { (WHITE, BLACK) } else { (BLACK, WHITE) };
    canvas.rounded(area, 6.0, None, Some((PALE, 0.7)));
    canvas.disc(badge, 8.7, fill, Some((BLACK, 0.6)));
    canvas.label(badge, &number, Type::bold(9.5).inked(ink).within(&number, 13.0));
    if is_continued {
        canvas.label([badge[0], badge[1] + 15.0], "cont.", Type::regular(6.5).inked(DARK));
    } else if let Some(grade) = panel.grade {
        for dot in 0..4 {
            let (fill, rim) = if dot <= grade as u8 { (DARK, DARK) } else { (WHITE, GREY) };
            let at = [badge[0] + 4.8 * (f32::from(dot) - 1.5), badge[1] + 15.0];
            canvas.disc(at, 1.6, fill, Some((rim, 0.5)));
        }
    }
    let (width, height) = (area.width - STRIP - PADDING, area.height - 2.0 * PADDING);
    Area::new(area.x + STRIP, area.y + PADDING, width, height)
}
