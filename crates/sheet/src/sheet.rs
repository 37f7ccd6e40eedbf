//! A sheet that has been laid out.

use riddlekit::{Budget, InputError, Meter, Number};

use crate::command::Command;
use crate::entry::{Blocks, Entry, Wording};
use crate::layout::{self, Canvas, Heading};
use crate::lineup::{Lineup, Printed};
use crate::numbers::table::Table;
use crate::progress::Stage;
use crate::{Error, List, Paper, Press, Request, Source, render};

/// About the memory of one step of a working, before it is drawn.
const BLOCK_BYTES: usize = 1000;

/// The room to compress one page of a PDF. Some allocators cannot use it again for the next.
const COMPRESSOR_BYTES: usize = if cfg!(feature = "pdf") { 380_000 } else { 0 };

/// The pages of every version, and then those of every key.
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    paper: Paper,
    pages: Vec<Canvas>,
    puzzle_pages: usize,
    command: String,
    ids: Vec<Vec<String>>,
    warnings: Vec<InputError>,
}

impl Sheet {
    /// Deals the puzzles and lays them out.
    pub fn generate(request: &Request, budget: &Budget) -> Result<Self, Error> {
        Self::from_source(request, &Source::Deal, budget)
    }

    /// Lays out a teacher's own puzzles, unless any is impossible or ambiguous. Versions share
    /// them out. The request's count, grades and seed are not read.
    pub fn from_lists(request: &Request, lists: &[List], budget: &Budget) -> Result<Self, Error> {
        Self::from_source(request, &Source::Lists(lists.to_vec()), budget)
    }

    /// Lays out one hand with a line for each of the request's targets, under its rules. Those that
    /// cannot be made are marked so. Of its options for the page, only the paper, the title and the
    /// instructions are read.
    pub fn table(request: &Request, hand: &[Number], budget: &Budget) -> Result<Self, Error> {
        Self::from_source(request, &Source::Table(hand.to_vec()), budget)
    }

    /// The sheet that a user's settings ask for.
    #[doc(hidden)]
    pub fn from_source(request: &Request, source: &Source, budget: &Budget) -> Result<Self, Error> {
        Press::default().sheet(request, source, budget)
    }

    pub(crate) fn of_table(
        request: &Request,
        source: &Source,
        table: &Table,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let title = request.title.clone().unwrap_or_else(|| table.title.clone());
        let rules = request.instructions.as_ref().unwrap_or(&table.rules);
        let command = Command::of(request, source);
        let (paper, meter) = (request.paper, &Meter::new(budget));
        let heading = Heading { paper, title: &title, version: None, ids: &table.ids, meter };
        let pages = table.lines.pages(&heading, rules, &command)?;
        Self::of_pages(title, paper, pages, &command, vec![table.ids.clone()], meter)
    }

    pub(crate) fn of_puzzles(
        request: &Request,
        source: &Source,
        lineup: &mut Lineup,
        budget: &Budget,
    ) -> Result<Self, Error> {
        // A small deal may have given fewer than were asked for.
        let request = &Request { count: lineup.versions[0].len(), ..request.clone() };
        let (title, warnings) = (request.title(&lineup.versions), lineup.warnings.clone());
        let Printed { versions, example } = lineup.printed(request, budget)?;
        let questions = versions.concat();
        for entry in questions.iter().chain(&example) {
            layout::check_fit(entry, request.paper)?;
        }
        let example_working = example.map(|entry| workings(&[entry], budget)).transpose()?;
        let example = example.zip(example_working.map(|workings| workings[0]));
        let workings = request.is_worked.then(|| workings(&questions, budget)).transpose()?;
        let mut workings = workings.as_ref().map(|all| all.chunks(request.count));

        let (paper, meter) = (request.paper, &Meter::new(budget));
        let command = Command::of(request, source);
        let (mut pages, mut keys, mut all_ids) = (Vec::new(), Vec::new(), Vec::new());
        for (letter, entries) in ('A'..).zip(&versions) {
            let ids: Vec<String> = entries.iter().map(|entry| entry.id.clone()).collect();
            let version = (versions.len() > 1).then_some(letter);
            let heading = Heading { paper, title: &title, version, ids: &ids, meter };
            let rules = request.instructions.clone().unwrap_or_else(|| Wording::of_all(entries));
            pages.extend(layout::puzzle_pages(&heading, &rules, example, entries)?);
            let workings = workings.as_mut().and_then(Iterator::next);
            keys.extend(layout::key_pages(&heading, &command, entries, workings)?);
            all_ids.push(ids);
        }
        let sheet = Self::of_pages(title, paper, [pages, keys], &command, all_ids, meter)?;
        Ok(Self { warnings, ..sheet })
    }

    fn of_pages(
        title: String,
        paper: Paper,
        [mut pages, keys]: [Vec<Canvas>; 2],
        command: &Command,
        ids: Vec<Vec<String>>,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let (puzzle_pages, command) = (pages.len(), command.to_string());
        pages.extend(keys);
        meter.claim(pages.len() * COMPRESSOR_BYTES)?;
        Ok(Self { title, paper, pages, puzzle_pages, command, ids, warnings: Vec::new() })
    }

    /// Each page as an SVG picture of the paper's size. Its text is left to the viewer's fonts.
    pub fn svg_pages(&self) -> Vec<String> {
        self.pages.iter().map(|page| render::svg(page, self.paper)).collect()
    }

    /// All the pages as a PDF, with its fonts inside. A character that those lack is an error.
    #[cfg(feature = "pdf")]
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        render::pdf(&self.pages, self.paper, &self.title)
    }

    /// The title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How many pages have puzzles. They come first.
    pub fn puzzle_pages(&self) -> usize {
        self.puzzle_pages
    }

    /// How many pages have keys.
    pub fn key_pages(&self) -> usize {
        self.pages.len() - self.puzzle_pages
    }

    /// The command at the foot of the key, on one line.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The ids of each version's puzzles, in order.
    pub fn ids(&self) -> &[Vec<String>] {
        &self.ids
    }

    /// What was passed over or odd in a list, or that a deal did not fill its page.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }
}

/// The working of each entry. They are all held for as long as the entries are.
fn workings<'a>(entries: &[&'a Entry], budget: &Budget) -> Result<Vec<&'a Blocks>, Error> {
    let meter = Meter::new(budget);
    let stage = Stage::start("explaining", entries.len(), budget);
    let work = |entry: &&'a Entry| {
        let blocks = entry.working.blocks(&stage.budget)?;
        stage.advance();
        meter.claim(blocks.len() * BLOCK_BYTES)?;
        Ok(blocks)
    };
    entries.iter().map(work).collect()
}
