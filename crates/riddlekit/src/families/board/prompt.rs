//! A puzzle in words, for a player and for a language model.

use unicode_width::UnicodeWidthStr;

use super::directions::{self, Direction};
use super::position::Board;
use super::puzzle::Goal;
use super::rigid::describe;
use super::rules::{Kinds, MoveRule};
use super::{Position, Preset, Puzzle, Rules};
use crate::base::answer::{ASK_FOR_TAGS, OFFER_NO_SOLUTION};
use crate::base::text::either;
use crate::base::words::counted;

impl Puzzle {
    /// The goal and the moves in a sentence or two, for a player who sees the board.
    pub fn describe(&self) -> String {
        if self.start.metric().is_some() {
            return describe::summary(self);
        }
        let words = match self.exact_preset().map(|(preset, _)| preset) {
            Some(Preset::Coins) => {
                "Put the coins in the goal's order. A coin slides into the gap beside it, or jumps one coin into the gap."
            }
            Some(Preset::Toads) => {
                "Put the toads (T) and frogs (F) in the goal's order. Each slides into the gap beside it, or jumps over one toad or frog into the gap. Toads go only right, and frogs only left."
            }
            Some(Preset::English) => {
                "Leave one peg, in the middle. A peg jumps up, down, left or right over its neighbour into an empty hole, and the neighbour is taken off."
            }
            Some(Preset::French) => {
                "Leave one peg. A peg jumps up, down, left or right over its neighbour into an empty hole, and the neighbour is taken off."
            }
            Some(Preset::Eight | Preset::Fifteen) => {
                "Put the tiles in the goal's order. A tile slides into the gap beside it."
            }
            Some(Preset::Triangle) => {
                "Leave one peg. A peg jumps over its neighbour into an empty hole, along a row or a slanting line, and the neighbour is taken off."
            }
            Some(Preset::Guarini) => {
                "Put the knights where the goal has them. A knight moves two squares one way and one to the side, to an empty square. It may jump over others."
            }
            _ => {
                let aim = self
                    .pieces_left()
                    .map_or("Put the pieces where the goal has them".to_owned(), |pieces| {
                        format!("Leave {}", counted(pieces, "piece"))
                    });
                return format!("{aim}. {}", moves(&self.start.board));
            }
        };
        words.to_owned()
    }

    /// The task in words for a language model, with the rules that the checker applies.
    pub fn prompt(&self, may_be_unsolvable: bool) -> String {
        if let Some(metric) = self.start.metric() {
            return describe::prompt(self, metric, may_be_unsolvable);
        }
        let board = &*self.start.board;
        let mut text = format!(
            "Solve this board puzzle. The board has {}, numbered like this:\n{}\n",
            counted(board.grid.cells.len(), "cell"),
            picture(board, |cell| (cell + 1).to_string()),
        );
        if board.rules.is_slanted {
            text += "Each row is shifted by half a cell, so a cell has up to six neighbours: left, right, up-left, up-right, down-left and down-right. ";
        }
        if text.contains('#') {
            text += "A # is no cell, and nothing can stand there. ";
        }
        let name = |symbol| if symbol == 0 { "." } else { self.name(symbol) }.to_owned();
        let start = picture(board, |cell| name(self.start.cells[cell]));
        text += &format!(
            "A dot is an empty cell, and pieces with the same name are alike. The pieces start like this:\n{start}\n"
        );
        text += &self.goal_in_words();
        let offer = if may_be_unsolvable { OFFER_NO_SOLUTION } else { "" };
        text + &format!(
            "One piece moves at a time. {} No other move is allowed.{offer} Write each move in the form from-to, with the numbers of the cell that the piece leaves and of the cell that it reaches. Give the moves in order, separated by spaces, {ASK_FOR_TAGS}",
            moves(board)
        )
    }

    /// The lines of a prompt that give the goal.
    pub(super) fn goal_in_words(&self) -> String {
        let board = &*self.start.board;
        let name = |symbol| if symbol == 0 { "." } else { self.name(symbol) }.to_owned();
        match &self.goal {
            Goal::Cells { wanted, .. } => {
                let free = self.free_mark();
                let goal = picture(board, |cell| wanted[cell].map_or(free.to_owned(), name));
                let remark = match wanted.contains(&None) {
                    true => {
                        format!(", in which a cell marked {free} may be empty or hold any piece")
                    }
                    false => String::new(),
                };
                format!("The goal is this position{remark}:\n{goal}\n")
            }
            Goal::PiecesLeft(pieces) => {
                format!("The goal is to leave exactly {}, anywhere.\n", counted(pieces, "piece"))
            }
        }
    }
}

impl Position {
    /// The pieces, as a prompt shows them.
    pub(crate) fn picture(&self) -> String {
        picture(&self.board, |cell| self.piece(cell + 1).unwrap_or(".").to_owned())
    }
}

/// The board's rows, with the cells in columns.
pub(super) fn picture(board: &Board, text_of: impl Fn(usize) -> String) -> String {
    let (grid, is_slanted) = (&board.grid, board.rules.is_slanted);
    let texts: Vec<String> =
        grid.places.iter().map(|place| place.map_or("#".to_owned(), &text_of)).collect();
    if grid.rows() == 1 {
        return texts.join(" ");
    }
    let widest = texts.iter().map(|text| text.width()).max().unwrap_or(0);
    // Half cells must come out whole on a slanted board.
    let pitch = if is_slanted { (widest + 2).next_multiple_of(2) } else { widest + 1 };
    let line = |(row, texts): (usize, &[String])| {
        let mut texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let mut indent = 0;
        // A slanted board's outline shows its shape, so the places around it are left blank.
        if is_slanted && texts.iter().any(|&text| text != "#") {
            texts.iter_mut().take_while(|text| **text == "#").for_each(|text| *text = "");
            texts.iter_mut().rev().take_while(|text| **text == "#").for_each(|text| *text = "");
        }
        if is_slanted {
            indent = (grid.rows() - 1 - row) * pitch / 2;
        }
        let padded = |text: &str| {
            format!("{}{text}{}", " ".repeat(widest - text.width()), " ".repeat(pitch - widest))
        };
        let cells: String = texts.into_iter().map(padded).collect();
        " ".repeat(indent) + cells.trim_end()
    };
    texts.chunks(grid.columns).enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// A sentence for each way to move.
fn moves(board: &Board) -> String {
    let rules = &board.rules;
    let built_in = rules.built_in.map(|built_in| {
        let row = "A piece may slide left or right into the empty cell next to it, or jump over one piece next to it into the empty cell just beyond. The piece that is jumped over stays.";
        match built_in {
            Rules::Row => row.to_owned(),
            Rules::RowForward => match rules.leader.map(|kind| board.name(kind)) {
                Some(name) => format!("{row} A piece named {name} moves only right, and any other only left."),
                None => format!("{row} Every piece moves only left."),
            },
            Rules::Tiles => "A piece may slide up, down, left or right into the empty cell next to it.".to_owned(),
            Rules::Knights => "A piece may move as a knight does in chess, two cells one way and one to the side, into an empty cell, whatever lies between.".to_owned(),
            Rules::Pegs => "A piece may jump up, down, left or right over the piece next to it into the empty cell just beyond. The piece that is jumped over is removed.".to_owned(),
            Rules::Blocks | Rules::Rush => unreachable!("blocks have words of their own"),
        }
    });
    let own = rules.own.iter().flat_map(|rule| sentences(rule, board));
    built_in.into_iter().chain(own).collect::<Vec<_>>().join(" ")
}

fn sentences(rule: &MoveRule, board: &Board) -> Vec<String> {
    let piece = |kinds: &Kinds| match kinds.as_deref() {
        None => Some("piece".to_owned()),
        Some([]) => None,
        Some(kinds) => {
            Some(format!("piece named {}", either(kinds.iter().map(|&kind| board.name(kind)))))
        }
    };
    let (Some(mover), Some(hurdle)) = (piece(&rule.pieces), piece(&rule.over)) else {
        return Vec::new();
    };
    let fate = if rule.captures { "is removed" } else { "stays" };
    let mut sentences = Vec::new();
    if !rule.directions.is_empty() {
        let ways = ways(&rule.directions, board.rules.is_slanted);
        sentences.push(match rule.jumps {
            false => format!("A {mover} may move one step into an empty cell, where a step goes {ways}."),
            true => format!(
                "A {mover} may jump over a {hurdle} one step away into the empty cell one more such step beyond, where a step goes {ways}. The piece that is jumped over {fate}."
            ),
        });
    }
    if !rule.paths.is_empty() {
        let lines = either(rule.lines().map(|(cells, is_two_way)| {
            let over = if rule.jumps { format!(" over cell {}", cells[1]) } else { String::new() };
            let back = if is_two_way { " (or back)" } else { "" };
            format!("from cell {}{over} to cell {}{back}", cells[0], cells[cells.len() - 1])
        }));
        sentences.push(match rule.jumps {
            false => format!("A {mover} may move into an empty cell {lines}."),
            true => format!(
                "A {mover} may jump over a {hurdle} into an empty cell {lines}. The piece that is jumped over {fate}."
            ),
        });
    }
    sentences
}

/// Such as `to the next cell left or right`.
fn ways(steps: &[Direction], is_slanted: bool) -> String {
    let is_group = |name: &str| matches!(name, "orthogonal" | "diagonal" | "hexagonal" | "knight");
    let (names, rest) = directions::names(steps, is_slanted, |name| !is_group(name));
    let near = (!names.is_empty()).then(|| format!("to the next cell {}", either(names)));
    let far = rest.into_iter().map(|(down, right)| {
        let across = f64::from(right) - if is_slanted { f64::from(down) / 2.0 } else { 0.0 };
        let part = |amount: f64, noun: &str, ways: [&str; 2]| {
            let plural = if amount.abs() == 1.0 { "" } else { "s" };
            (amount != 0.0).then(|| {
                format!("{} {noun}{plural} {}", amount.abs(), ways[usize::from(amount > 0.0)])
            })
        };
        let parts =
            [part(down.into(), "row", ["up", "down"]), part(across, "cell", ["left", "right"])];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
    });
    near.into_iter().chain(far).collect::<Vec<_>>().join(", or ")
}
