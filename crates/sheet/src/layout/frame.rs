//! What stands above and below the puzzles of a page.

use riddlekit::{Limit, Meter};

use super::canvas::{Area, BLACK, Canvas, DARK, GREY, Mark, PALE};
use super::text::Type;
use crate::command::Command;
use crate::{Error, Paper};

const MARGIN: f32 = 40.0;

const TITLE: Type = Type::bold(22.0);
const LEAST_TITLE_SIZE: f32 = 11.0;
const TAG: Type = Type::bold(10.0);
const BODY: Type = Type::regular(9.5);
const BODY_LINE: f32 = 13.0;
const SMALL: Type = Type::regular(7.0).inked(DARK);
const SMALL_LINE: f32 = 9.5;

/// The room beside the command for the page's number.
const FOLIO: f32 = 64.0;

/// No two look alike, and with no vowels they spell no word.
const CODE_SYMBOLS: &[u8] = b"234679CDFHJLMNPRTVW";

/// A mark is held as itself, and again as PDF or SVG.
const FORMS_OF_A_MARK: usize = 2;

/// The part of a page that a printer reaches.
pub fn printable(paper: Paper) -> Area {
    let (width, height) = paper.size();
    Area::new(MARGIN, MARGIN - 4.0, width - 2.0 * MARGIN, height - 2.0 * MARGIN + 12.0)
}

/// What the pages of one version have in common with those of its key.
pub struct Heading<'a> {
    pub paper: Paper,
    pub title: &'a str,
    pub version: Option<char>,
    /// The ids of its puzzles.
    pub ids: &'a [String],
    /// Counts the memory of all the sheet's pages.
    pub meter: &'a Meter<'a>,
}

impl<'a> Heading<'a> {
    /// The frame of the pupils' pages, which have nothing that the key could be made from.
    pub fn for_pupils(&self, rules: &str) -> Result<Frame<'a>, Error> {
        let width = printable(self.paper).width;
        let lines: Vec<_> = rules.lines().flat_map(|line| BODY.paragraph(line, width)).collect();
        if lines.iter().any(|line| BODY.width(line) > width) {
            return Err(Error::invalid("a word of the rules is too long for one line"));
        }
        self.frame(Some(lines), vec![format!("Sheet {}", self.code())])
    }

    pub fn for_key(&self, command: &Command) -> Result<Frame<'a>, Error> {
        let width = printable(self.paper).width - FOLIO;
        let mut footer = vec![format!("Key to sheet {}. To make both again:", self.code())];
        footer.extend(command.lines(|line| SMALL.width(line) <= width));
        self.frame(None, footer)
    }

    fn frame(&self, rules: Option<Vec<String>>, footer: Vec<String>) -> Result<Frame<'a>, Error> {
        let (page, title) = (printable(self.paper), self.title);
        let key = rules.is_none().then(|| "Key".to_owned());
        let parts = key.into_iter().chain(self.version.map(|letter| format!("Version {letter}")));
        let tag = parts.collect::<Vec<_>>().join(" · ");
        let tag_room = if tag.is_empty() { 0.0 } else { TAG.width(&tag) + 32.0 };
        let title_type = TITLE.within(title, page.width - tag_room);
        if title_type.size < LEAST_TITLE_SIZE {
            return Err(Error::invalid("the title is too long for one line"));
        }
        Ok(Frame { page, title, title_type, tag, rules, footer, meter: self.meter })
    }

    /// Four characters that tell this sheet from others. They are a hash (FNV-1a) of the puzzles,
    /// and so say no more than the page does.
    fn code(&self) -> String {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = self.ids.concat().bytes().fold(0x811C_9DC5, mix) as usize;
        let base = CODE_SYMBOLS.len();
        (0..4).map(|place| char::from(CODE_SYMBOLS[hash / base.pow(place) % base])).collect()
    }
}

/// The head and the foot of each page of one version, or of its key.
pub struct Frame<'a> {
    page: Area,
    title: &'a str,
    title_type: Type,
    /// Such as `Key · Version B`.
    tag: String,
    /// A key has no rules and no line for a name.
    rules: Option<Vec<String>>,
    footer: Vec<String>,
    meter: &'a Meter<'a>,
}

impl Frame<'_> {
    /// The room that is left for puzzles.
    pub fn body(&self) -> Area {
        let head = self.rules.as_ref().map_or(42.0, |lines| 71.0 + BODY_LINE * lines.len() as f32);
        let top = self.page.y + head;
        Area { y: top, height: self.foot() - 6.0 - top, ..self.page }
    }

    /// Counts the memory of marks that have been drawn.
    pub fn claim(&self, marks: &[Mark]) -> Result<(), Limit> {
        self.meter.claim(FORMS_OF_A_MARK * marks.iter().map(Mark::bytes).sum::<usize>())
    }

    fn foot(&self) -> f32 {
        self.page.bottom() - SMALL_LINE * self.footer.len() as f32
    }

    pub fn draw(&self, canvas: &mut Canvas, number: usize, of: usize) {
        let (left, top, right) = (self.page.x, self.page.y, self.page.right());
        canvas.text([left, top + 20.0], self.title, self.title_type);
        if !self.tag.is_empty() {
            let width = TAG.width(&self.tag) + 20.0;
            let area = Area::new(right - width, top + 2.0, width, 20.0);
            canvas.rounded(area, 10.0, None, Some((BLACK, 1.0)));
            canvas.label(area.centre(), &self.tag, TAG);
        }
        canvas.line([left, top + 30.0], [right, top + 30.0], (BLACK, 1.4));
        if let Some(rules) = &self.rules {
            let (y, date) = (top + 55.0, right - 150.0);
            for (word, from, to) in [("Name", left, date - 16.0), ("Date", date, right)] {
                canvas.text([from, y], word, BODY.inked(DARK));
                canvas.line([from + BODY.width(word) + 6.0, y + 1.0], [to, y + 1.0], (GREY, 0.6));
            }
            for (index, line) in rules.iter().enumerate() {
                canvas.formula([left, y + 19.0 + BODY_LINE * index as f32], line, BODY);
            }
        }
        let foot = self.foot();
        canvas.line([left, foot], [right, foot], (PALE, 0.5));
        for (index, line) in self.footer.iter().enumerate() {
            canvas.text([left, foot + 11.0 + SMALL_LINE * index as f32], line, SMALL);
        }
        if of > 1 {
            let folio = format!("Page {number} of {of}");
            canvas.text([right, foot + 11.0], &folio, SMALL.flush_right());
        }
    }
}
