//! Reading positions of blocks, in which a row with no spaces has a character a cell.

use std::ops::Range;

use indexmap::IndexSet;

use super::Shapes;
use crate::InputError;
use crate::base::text::{quoted, span_in};
use crate::base::words::counted;
use crate::board::grid::Grid;
use crate::board::links::Links;
use crate::board::parse::{self, Name, Typed, is_empty_mark};
use crate::board::position::Board;
use crate::board::rules::{RuleSet, Symbol};
use crate::board::{Position, Rules};

/// The side of Rush Hour's board.
const RUSH_SIDE: usize = 6;

/// The names of a text's cells in order, as any other board would have them.
fn cell_names<'a>(text: &'a str, rules: Rules) -> Vec<Name<'a>> {
    let words: Vec<Name> = parse::names(text).collect();
    let breaks_row =
        |before: &Name, after: &Name| parse::breaks_row(&text[before.1.end..after.1.start]);
    let is_one_line = words.windows(2).all(|pair| !breaks_row(&pair[0], &pair[1]));
    let is_number = |(word, _): &Name| word.bytes().all(|byte| byte.is_ascii_digit());
    let words = match &words[..] {
        // A line of Michael Fogleman's database has the moves, the board and its count of positions.
        [moves, board, rest @ ..]
            if board.0.len() == RUSH_SIDE * RUSH_SIDE
                && rest.len() <= 1
                && rest.iter().chain([moves]).all(is_number) =>
        {
            std::slice::from_ref(board)
        }
        words => words,
    };
    // A position has an empty cell, so a line of nothing but long words is a line of rows.
    let are_rows = is_one_line && words.iter().all(|(word, _)| word.chars().nth(1).is_some());
    let mut names = Vec::with_capacity(text.len().min(parse::MOST_PLACES));
    for row in words.chunk_by(|before, after| !are_rows && !breaks_row(before, after)) {
        match row {
            [(word, span)] if are_rows || !text[span.end..].starts_with(',') => {
                let letter = |(at, letter): (usize, char)| {
                    let name = &word[at..at + letter.len_utf8()];
                    (name, span_in(text, name))
                };
                names.extend(word.char_indices().map(letter).take(parse::MOST_PLACES + 1));
            }
            _ => names.extend_from_slice(row),
        }
    }
    if rules == Rules::Rush {
        for (name, _) in &mut names {
            match *name {
                "o" => *name = ".",
                "x" => *name = "#",
                _ => {}
            }
        }
    }
    names
}

fn typed<'a>(text: &'a str, what: &str, rules: Rules) -> Result<Typed<'a>, InputError> {
    let names = cell_names(text, rules);
    let is_apart = |pair: &[Name]| pair[0].1.end < pair[1].1.start;
    let are_rows = names.windows(2).any(|pair| !is_apart(pair))
        && !names.windows(2).any(|pair| parse::breaks_row(&text[pair[0].1.end..pair[1].1.start]));
    parse::in_rows(text, what, names, |gap| {
        if are_rows { !gap.is_empty() } else { parse::breaks_row(gap) }
    })
}

/// Reads another position of a board. It may be on one line, and have `?` where the board has a wall.
pub fn typed_on<'a>(board: &Board, text: &'a str, what: &str) -> Result<Typed<'a>, InputError> {
    let mut typed = typed(text, what, board.rules.built_in.unwrap_or(Rules::Blocks))?;
    if typed.grid.places.len() == board.grid.places.len() {
        let is_cell = |(own, known): (&Option<usize>, &Option<usize>)| {
            own.filter(|&cell| known.is_some() || !matches!(typed.cells[cell].0, "?" | "*"))
        };
        let places: Vec<_> =
            typed.grid.places.iter().zip(&board.grid.places).map(is_cell).collect();
        typed.cells = places.iter().flatten().map(|&cell| typed.cells[cell].clone()).collect();
        typed.grid = Grid::new(typed.grid.columns, places.iter().map(Option::is_some));
    }
    parse::fitted(typed, &board.grid, text, what)
}

/// Reads a start under `blocks` or `rush`.
pub fn parse_start(text: &str, rules: Rules) -> Result<Position, InputError> {
    let mut typed = typed(text, "the start", rules)?;
    let is_on_one_line = typed.grid.rows() == 1 && !typed.is_one_row;
    if rules == Rules::Rush && is_on_one_line {
        if typed.grid.columns != RUSH_SIDE * RUSH_SIDE {
            let message = format!(
                "the start has {} on one line, and a board of 6 by 6 has 36: any other size needs `/` after each row",
                counted(typed.grid.columns, "cell")
            );
            return Err(InputError::new(message).at(0..text.len()));
        }
        typed.grid = Grid::new(RUSH_SIDE, typed.grid.places.iter().map(Option::is_some));
    }
    start_of(typed, text, rules)
}

/// The start whose cells were typed in a text.
pub fn start_of(typed: Typed, text: &str, rules: Rules) -> Result<Position, InputError> {
    let (kinds, cells) = symbols(&typed.cells);
    let empty_marks = if rules == Rules::Rush { "o or ." } else { "0, _ or ." };
    if !cells.contains(&0) {
        let message = format!(
            "the start has no empty cell, so nothing can move: an empty cell is written {empty_marks}"
        );
        return Err(InputError::new(message).at(0..text.len()));
    }
    let shapes = Shapes::new(&typed.grid, &cells, kinds.len());
    for (symbol, name) in (1..).zip(&kinds) {
        let place = |nth: usize| span_of(&typed.cells, &cells, symbol, nth);
        let (fault, span) = if matches!(name.as_str(), "?" | "*") {
            ("cannot be a piece's name: in a goal it is a cell that may hold anything", place(0))
        } else if let Some(nth) = shapes.first_detached(symbol) {
            let fault = match typed.grid.rows() {
                1 => {
                    "is in more than one part: put `/` between the rows, and give each piece a name of its own"
                }
                _ => {
                    "is in more than one part: the cells of one name are one piece, joined side to side"
                }
            };
            (fault, place(nth))
        } else if rules == Rules::Rush && shapes.axis(symbol).is_none() {
            ("is no car: a car is a straight line of two cells or more, and a wall is x", place(0))
        } else {
            continue;
        };
        return Err(InputError::new(format!("{} {fault}", quoted(name))).at(span));
    }
    let rules =
        RuleSet { built_in: Some(rules), metric: rules.default_metric(), ..RuleSet::default() };
    let links = Links::default();
    let board = Board { grid: typed.grid, kinds, links, shapes, rules, keeps_leader: false };
    Ok(Position { board: board.into(), cells })
}

/// The names of the pieces, and the symbol of each cell.
fn symbols(names: &[Name]) -> (IndexSet<String>, Box<[Symbol]>) {
    let mut kinds = IndexSet::with_capacity(16);
    // Most names are one letter, which need not be hashed for each of its cells.
    let mut by_letter = [0; 128];
    let mut add = |name: &str| kinds.insert_full(name.to_owned()).0 as Symbol + 1;
    let symbol = |(name, _): &Name| match *name.as_bytes() {
        _ if is_empty_mark(name) => 0,
        [letter] => {
            let known = &mut by_letter[usize::from(letter)];
            if *known == 0 {
                *known = add(name);
            }
            *known
        }
        _ => add(name),
    };
    let cells = names.iter().map(symbol).collect();
    (kinds, cells)
}

/// Where one of a piece's cells was typed.
fn span_of(names: &[Name], cells: &[Symbol], symbol: Symbol, nth: usize) -> Range<usize> {
    let mut own = names.iter().zip(cells).filter(|(_, held)| **held == symbol);
    own.nth(nth).map(|((_, span), _)| span.clone()).unwrap_or_default()
}

/// The symbols of a typed position, in which each piece that appears is whole and in its own shape.
/// A cell for which `is_free` holds has 0.
pub fn whole_pieces(
    board: &Board,
    typed: &Typed,
    what: &str,
    is_free: impl Fn(&str) -> bool,
) -> Result<Box<[Symbol]>, InputError> {
    let symbol = |(name, span): &Name| {
        board.symbol(name).or(is_free(name).then_some(0)).ok_or_else(|| {
            let twin = board.kinds.iter().find(|kind| kind.to_lowercase() == name.to_lowercase());
            let advice = twin.map_or(String::new(), |kind| {
                format!(": if it is the start's {}, write both the same way", quoted(kind))
            });
            let message = format!("{what} has {}, which the start lacks{advice}", quoted(name));
            InputError::new(message).at(span.clone())
        })
    };
    let cells = typed.cells.iter().map(symbol).collect::<Result<Box<[_]>, _>>()?;
    let shapes = Shapes::new(&board.grid, &cells, board.kinds.len());
    for (symbol, name) in (1..).zip(&board.kinds) {
        let (own, given) = (board.shapes.of(symbol), shapes.of(symbol));
        if given.is_empty() || given == own {
            continue;
        }
        let fault = match given.len() == own.len() {
            true => "has another shape than in the start: a piece cannot turn or bend".to_owned(),
            false => format!(
                "has {}, and in the start it has {}",
                counted(given.len(), "cell"),
                own.len()
            ),
        };
        let alike = own.iter().zip(given).take_while(|(own, given)| own == given).count();
        let span = span_of(&typed.cells, &cells, symbol, alike.min(given.len() - 1));
        return Err(InputError::new(format!("in {what}, {} {fault}", quoted(name))).at(span));
    }
    Ok(cells)
}

impl Position {
    /// A board of Rush Hour as its solvers write it, in 36 letters, if it is one.
    pub(crate) fn in_one_word(&self) -> Option<String> {
        let grid = &self.board.grid;
        if !self.slides_lengthwise() || (grid.rows(), grid.columns) != (RUSH_SIDE, RUSH_SIDE) {
            return None;
        }
        let letter = |place: &Option<usize>| match place.map(|cell| self.cells[cell]) {
            None => Some('x'),
            Some(0) => Some('o'),
            Some(symbol) => self.board.name(symbol).parse().ok().filter(char::is_ascii_alphabetic),
        };
        grid.places.iter().map(letter).collect()
    }
}

/// Reads a position that has the same pieces as another.
pub fn rearranged(start: &Position, text: &str) -> Result<Position, InputError> {
    let board = &start.board;
    let typed = typed_on(board, text, "the position")?;
    let position = start.with(whole_pieces(board, &typed, "the position", |_| false)?);
    match position.counts().iter().skip(1).position(|&count| count == 0) {
        Some(kind) => {
            let message = format!("the position lacks {}", quoted(&board.kinds[kind]));
            Err(InputError::new(message).at(0..text.len()))
        }
        None => Ok(position),
    }
}

/// The rules under which a text is a board of several blocks, of which some are larger than a cell.
pub fn suggested_rules(text: &str) -> Vec<Rules> {
    let is_likely = |start: Position| {
        let counts = start.counts();
        start.board.grid.rows() > 1 && counts.len() > 2 && counts[1..].iter().any(|&size| size > 1)
    };
    let rules = [Rules::Blocks, Rules::Rush].into_iter();
    rules.filter(|&rules| parse_start(text, rules).is_ok_and(is_likely)).collect()
}
