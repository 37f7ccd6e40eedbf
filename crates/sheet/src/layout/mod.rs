//! Setting puzzles out on pages, once for all the formats.

mod canvas;
mod columns;
mod flow;
mod frame;
mod lines;
mod paragraph;
mod powers;
mod text;

pub use self::canvas::{
    Area, BLACK, Canvas, DARK, GREY, Ink, Mark, PALE, Point, RED, Segment, WASH, WHITE,
};
use self::columns::Example;
use self::flow::Panel;
pub use self::frame::Heading;
pub use self::lines::{Line, Lines};
pub use self::paragraph::Paragraph;
pub use self::powers::WithPowers;
pub use self::text::{Anchor, Type, is_in_font, words};
use crate::command::Command;
use crate::entry::{Blocks, Entry, Figure};
use crate::{Error, Paper};

/// Spare room on a page of puzzles is room to work. A key has little use for it.
const PUZZLE_STRETCH: f32 = 2.2;
const KEY_STRETCH: f32 = 1.15;

/// About the most that a page's head and foot take of its height.
const FRAME_HEIGHT: f32 = 150.0;

/// The pupils' pages of one version, which may open with a solved puzzle and its working.
pub fn puzzle_pages(
    heading: &Heading,
    rules: &str,
    example: Option<(&Entry, &Blocks)>,
    entries: &[&Entry],
) -> Result<Vec<Canvas>, Error> {
    let frame = heading.for_pupils(rules)?;
    let example = match example {
        Some((entry, working)) => {
            let solved = entry.example.as_ref().unwrap_or(&entry.key);
            Some(Example::new(&**solved, working, frame.body().width)?)
        }
        None => None,
    };
    let panels = panels(entries, |entry| &*entry.question);
    flow::pages(example.as_ref(), &panels, PUZZLE_STRETCH, &frame)
}

/// The key of one version. A worked key has a working for each entry.
pub fn key_pages(
    heading: &Heading,
    command: &Command,
    entries: &[&Entry],
    workings: Option<&[&Blocks]>,
) -> Result<Vec<Canvas>, Error> {
    let frame = heading.for_key(command)?;
    match workings {
        Some(workings) => {
            let panels =
                panels(entries, |entry| &**entry.worked_key.as_ref().unwrap_or(&entry.key));
            columns::pages(&panels, workings, &frame)
        }
        None => flow::pages(None, &panels(entries, |entry| &*entry.key), KEY_STRETCH, &frame),
    }
}

fn panels<'a>(entries: &[&'a Entry], figure: fn(&Entry) -> &dyn Figure) -> Vec<Panel<'a>> {
    let numbered = (1..).zip(entries);
    numbered
        .map(|(number, entry)| Panel { number, figure: figure(entry), grade: entry.grade })
        .collect()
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
