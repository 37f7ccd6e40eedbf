//! A sheet that has been laid out.

use riddlekit::{Budget, InputError, Meter, Number};

use crate::command::Command;
use crate::entry::{Blocks, Entry, Wording};
use crate::layout::{self, Canvas, Heading};
use crate::numbers::table::{self, Table};
use crate::{
    Error, List, Paper, Puzzles, Request, Source, alphametic, deal, example, list, render, versions,
};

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
        request.check(request.count)?;
        let places = deal::deal(request, budget)?;
        if request.takes_fewer && places.len() < request.count {
            // They are dealt again as the key's command will deal them.
            let fewer = Request { count: places.len(), takes_fewer: false, ..request.clone() };
            let warning = InputError::new(format!(
                "too few puzzles turned up to fill a page: allow more {}",
                request.puzzles.ingredients()
            ));
            return Ok(Self { warnings: vec![warning], ..Self::generate(&fewer, budget)? });
        }
        Self::new(request, versions::share(places, request.versions), &[], budget)
    }

    /// Lays out a teacher's own puzzles, unless any is impossible or ambiguous. Versions share
    /// them out. The request's count, grades and seed are not read.
    pub fn from_lists(request: &Request, lists: &[List], budget: &Budget) -> Result<Self, Error> {
        request.check(1)?;
        let (entries, warnings) = list::read(request, lists, budget)?;
        let places = entries.len() / request.versions;
        if places * request.versions != entries.len() {
            return Err(Error::Invalid(format!(
                "{} versions cannot have equal shares of a list of {}",
                request.versions,
                entries.len()
            )));
        }
        request.check(places)?;
        let versions = if request.versions > 1 || request.sorts_list {
            versions::share(versions::closest(entries, places, request.versions), request.versions)
        } else {
            vec![entries]
        };
        Ok(Self { warnings, ..Self::new(request, versions, lists, budget)? })
    }

    /// Lays out one hand with a line for each of the request's targets, under its rules. Those that
    /// cannot be made are marked so. Of its options for the page, only the paper, the title and the
    /// instructions are read.
    pub fn table(request: &Request, hand: &[Number], budget: &Budget) -> Result<Self, Error> {
        request.check(1)?;
        let Puzzles::Numbers(options) = &request.puzzles else {
            return Err(Error::invalid("only number puzzles make a table"));
        };
        let Table { ids, mut lines } = Table::new(hand, options, budget)?;
        lines.rules = request.instructions.clone().unwrap_or(lines.rules);
        let title = request.title.clone().unwrap_or_else(|| table::title(&options.targets));
        let command = Command::of_table(request, hand, options);
        let (paper, meter) = (request.paper, &Meter::new(budget));
        let heading = Heading { paper, title: &title, version: None, ids: &ids, meter };
        let pages = lines.pages(&heading, &command)?;
        Self::of_pages(title, paper, pages, &command, vec![ids], meter)
    }

    /// The sheet that a user's settings ask for.
    #[doc(hidden)]
    pub fn from_source(request: &Request, source: &Source, budget: &Budget) -> Result<Self, Error> {
        match source {
            Source::Deal => Self::generate(request, budget),
            Source::Lists(lists) => Self::from_lists(request, lists, budget),
            Source::Table(hand) => Self::table(request, hand, budget),
        }
    }

    /// Lays out puzzles that come from `lists`, or that were dealt if there are none.
    fn new(
        request: &Request,
        mut versions: Vec<Vec<Entry>>,
        lists: &[List],
        budget: &Budget,
    ) -> Result<Self, Error> {
        // The command for a list has no seed.
        let seed = if lists.is_empty() { request.seed } else { 0 };
        let choose = || example::choose(request, seed, &versions, budget);
        let mut example = request.has_example.then(choose).transpose()?;
        for entry in versions.iter_mut().flatten().chain(&mut example) {
            if request.starters > 0 {
                alphametic::give_starters(entry, request.starters, budget)?;
            }
            layout::check_fit(entry, request.paper)?;
        }
        let work = |entry: &Entry| (entry.working)(budget);
        let example = example.map(|entry| work(&entry).map(|steps| (entry, steps))).transpose()?;

        let (title, paper) = (request.title(&versions), request.paper);
        let (command, meter) = (Command::of(request, lists), &Meter::new(budget));
        let (mut pages, mut keys, mut all_ids) = (Vec::new(), Vec::new(), Vec::new());
        for (letter, entries) in ('A'..).zip(&versions) {
            let ids: Vec<String> = entries.iter().map(|entry| entry.id.clone()).collect();
            let version = (versions.len() > 1).then_some(letter);
            let heading = Heading { paper, title: &title, version, ids: &ids, meter };
            let rules = request.instructions.clone().unwrap_or_else(|| Wording::of_all(entries));
            pages.extend(layout::puzzle_pages(&heading, &rules, example.as_ref(), entries)?);
            let workings = request.is_worked.then(|| workings(entries, budget)).transpose()?;
            keys.extend(layout::key_pages(&heading, &command, entries, workings.as_deref())?);
            all_ids.push(ids);
        }
        Self::of_pages(title, paper, [pages, keys], &command, all_ids, meter)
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

/// The working of each entry. They are all held until their pages are drawn.
fn workings(entries: &[Entry], budget: &Budget) -> Result<Vec<Blocks>, Error> {
    let meter = Meter::new(budget);
    let work = |entry: &Entry| {
        let blocks = (entry.working)(budget)?;
        meter.claim(blocks.len() * BLOCK_BYTES)?;
        Ok(blocks)
    };
    entries.iter().map(work).collect()
}
