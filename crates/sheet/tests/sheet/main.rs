//! Sheets, judged by what their pages show.

mod boards;
mod dealt;
mod digits;
mod lists;
mod networks;
mod pages;
mod press;
mod wording;
mod worked;

use riddlekit::Budget;
use riddlekit::alphametic::Theme;
use riddlekit::numbers::Game;
use riddlekit_sheet::{Error, List, Puzzles, Request, Sheet, Words};

fn numbers(game: Game) -> Request {
    Request::new(Puzzles::Numbers(game.into()))
}

fn alphametics() -> Request {
    Request::new(Puzzles::Alphametic(Words::Theme(Theme::Everyday), Default::default()))
}

fn networks() -> Request {
    Request::new(Puzzles::Network(Default::default()))
}

fn dealt(request: &Request) -> Sheet {
    Sheet::generate(request, &Budget::default()).unwrap()
}

fn listed(request: &Request, text: &str) -> Result<Sheet, Error> {
    Sheet::from_lists(request, &[List::new("list", text)], &Budget::default())
}

fn refusal(request: &Request) -> String {
    Sheet::generate(request, &Budget::default()).unwrap_err().to_string()
}

/// The pieces of text on each page.
fn texts(sheet: &Sheet) -> Vec<Vec<String>> {
    let text = |line: &str| Some(line.strip_suffix("</text>")?.split_once('>')?.1.to_owned());
    sheet.svg_pages().iter().map(|page| page.lines().filter_map(text).collect()).collect()
}

/// The pieces of text on all the pages of keys.
fn key_texts(sheet: &Sheet) -> Vec<String> {
    texts(sheet)[sheet.puzzle_pages()..].concat()
}
