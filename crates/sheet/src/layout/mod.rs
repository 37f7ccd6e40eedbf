//! Setting puzzles out on pages, once for all the formats.

mod canvas;
mod flow;
mod frame;
mod lines;
mod text;

pub use self::canvas::{
    Area, BLACK, Canvas, DARK, GREY, Ink, Mark, PALE, Point, RED, Segment, WASH, WHITE,
};
use self::flow::Panel;
use self::frame::Frame;
pub use self::lines::{Line, Lines};
pub use self::text::{Anchor, Type};
use crate::command::Command;
use crate::entry::{Entry, Figure};
use crate::{Error, Paper};

/// Spare room on a page of puzzles is room to work. A key has little use for it.
const PUZZLE_STRETCH: f32 = 2.2;
const KEY_STRETCH: f32 = 1.15;

/// About the most that a page's head and foot take of its height.
const FRAME_HEIGHT: f32 = 150.0;

/// The pages with puzzles, and those with keys.
pub fn pages(
    paper: Paper,
    title: &str,
    command: &Command,
    versions: &[Vec<Entry>],
) -> Result<[Vec<Canvas>; 2], Error> {
    let entries = || versions.iter().flatten();
    entries().try_for_each(|entry| check_fit(entry, paper))?;
    // Rules only ever gain sentences, so the longest hold for all the puzzles.
    let rules = entries().map(|entry| entry.rules.as_str()).max_by_key(|rules| rules.len());
    let part = |figure: fn(&Entry) -> &dyn Figure, rules, stretch| {
        let mut pages = Vec::new();
        for (letter, entries) in ('A'..).zip(versions) {
            let version = (versions.len() > 1).then_some(letter);
            let frame = Frame::new(paper, title, version, rules, command)?;
            let panels: Vec<_> = (1..)
                .zip(entries)
                .map(|(number, it)| Panel { number, figure: figure(it), grade: it.grade })
                .collect();
            pages.extend(flow::pages(&panels, stretch, &frame)?);
        }
        Ok::<_, Error>(pages)
    };
    Ok([part(|it| &*it.question, rules, PUZZLE_STRETCH)?, part(|it| &*it.key, None, KEY_STRETCH)?])
}

/// Refuses a puzzle that could not be read even with a page to itself.
pub fn check_fit(entry: &Entry, paper: Paper) -> Result<(), Error> {
    let page = frame::printable(paper);
    let width = flow::figure_width(page.width, 1);
    let fits = |figure: &dyn Figure| {
        figure.least_width() <= width
            && flow::panel_height(figure, width) <= page.height - FRAME_HEIGHT
    };
    if fits(&*entry.question) && fits(&*entry.key) {
        return Ok(());
    }
    let name: String = entry.id.chars().take(60).collect();
    Err(Error::Invalid(format!("the puzzle is too large for a page: {name}")))
}
