//! A game's scene in text, and how to type its moves.

use riddlekit::alphametic::drawn;
use riddlekit::midend::play::views::{Blank, Board, Card, Hand, Map, Route, Scene, Sum};
use riddlekit::numbers::Game;
use unicode_width::UnicodeWidthStr;

use super::blocks;
use crate::terminal::output::{self, FAINT, GOOD, RED, STRONG, printable};

/// The least width of a board's cell. It is even, so that half a cell is a whole number of columns.
const PITCH: usize = 4;

pub fn how_to_move(scene: &Scene) -> &'static str {
    match scene {
        Scene::Numbers(hand) if hand.signs.contains('√') => {
            "Type a whole expression, or one step such as 7-1=6 or sqrt(9)=3."
        }
        Scene::Numbers(hand) if !hand.signs.contains('-') => match hand.signs.chars().next() {
            Some('+') => "Type a whole expression, or one step such as 7+1=8.",
            Some('*') => "Type a whole expression, or one step such as 7*2=14.",
            _ => "Type a whole expression, or one step such as 8/2=4.",
        },
        Scene::Numbers(hand)
            if hand.game == Some(Game::Digits.name()) || !hand.signs.contains('*') =>
        {
            "Type a whole expression, or one step such as 7-1=6."
        }
        Scene::Numbers(_) => "Type an expression such as (7-1)*(9-5), or one step such as 7-1=6.",
        Scene::Alphametic(_) => {
            "Type the sum in digits, or fill in letters as you go, as in S=9 E=5. S=? clears a letter."
        }
        Scene::Board(scene @ Board { blocks: Some(kind), .. })
            if blocks::has_plain_names(scene) =>
        {
            if kind.are_cars {
                "Type a move such as B+3, where plus is right or down, or such as B left 2. A line may hold several."
            } else {
                "Type a move such as G down, G down 2 left 1, or G:D2L1. A line may hold several."
            }
        }
        Scene::Board(_) => {
            "Type a move by its cells, such as 2-3, or by its piece. A line may hold several."
        }
        Scene::Network(_) => {
            "Type a route such as A-B to pick it, and again to take it out. A line may hold several."
        }
    }
}

pub fn draw(scene: &Scene) -> String {
    match scene {
        Scene::Numbers(scene) => hand(scene),
        Scene::Alphametic(scene) => sum(scene),
        Scene::Board(scene @ Board { blocks: Some(kind), .. }) => {
            side_by_side(&blocks::panels(scene, kind), 5)
        }
        Scene::Board(scene) => board(scene),
        Scene::Network(scene) => map(scene),
    }
}

fn hand(Hand { cards, target, uses_all, .. }: &Hand) -> String {
    let cards: Vec<&Card> = cards.iter().flatten().collect();
    let faces: Option<Vec<_>> = cards.iter().map(|card| card.face.as_deref().map(face)).collect();
    let pieces = faces.unwrap_or_else(|| cards.iter().map(|card| tile(&card.value)).collect());
    let values: Vec<&str> = cards.iter().map(|card| &*card.value).collect();
    let has_target = *uses_all && values.len() > 1 && values.contains(&&**target);
    let reminder = if has_target { " Every number must be used." } else { "" };
    let (pieces, values) = (side_by_side(&pieces, 1), values.join(", "));
    format!("{pieces}\nMake {STRONG}{target}{STRONG:#} from {values}.{reminder}")
}

fn face(face: &str) -> String {
    let (rank, suit) = face.split_at(face.len() - '♠'.len_utf8());
    let paint = if matches!(suit, "♥" | "♦") { RED } else { STRONG };
    let rows = [format!("{rank:5}"), format!("{suit:^5}"), format!("{rank:>5}")];
    let rows: String = rows.iter().map(|row| format!("│{paint}{row}{paint:#}│\n")).collect();
    format!("╭─────╮\n{rows}╰─────╯")
}

fn tile(value: &str) -> String {
    let text = format!(" {value:^3} ");
    let edge = "─".repeat(text.len());
    format!("╭{edge}╮\n│{STRONG}{text}{STRONG:#}│\n╰{edge}╯")
}

fn sum(Sum { rows, blanks, .. }: &Sum) -> String {
    let digit = |blank: &Blank| match blank.digit {
        Some(digit) => format!("{STRONG}{digit}{STRONG:#}"),
        None => format!("{FAINT}_{FAINT:#}"),
    };
    let filled = |mark: &str| blanks.iter().find(|blank| blank.name == mark).map(digit);
    // The name of a test is let run over its column.
    let is_name =
        |mark: &String| mark.len() > 1 && mark.bytes().all(|byte| byte.is_ascii_lowercase());
    let marks = rows.iter().flatten().filter(|mark| !is_name(mark));
    let widths = marks.flat_map(|mark| [Some(drawn(mark).into_owned()), filled(mark)]).flatten();
    let width = widths.map(|text| display_width(&text)).max().unwrap_or(0) + 1;
    let panel = |text_of: &dyn Fn(&str) -> Option<String>| {
        let cell = |mark: &String| match (
            &**mark,
            text_of(mark).unwrap_or_else(|| drawn(mark).into_owned()),
        ) {
            ("─", _) => mark.repeat(width),
            (_, text) => " ".repeat(width.saturating_sub(display_width(&text)).max(1)) + &text,
        };
        rows.iter().map(|row| row.iter().map(cell).collect::<String>() + "\n").collect()
    };
    let table = blanks.iter().map(|blank| format!("{}={}", drawn(&blank.name), digit(blank)));
    let panels = side_by_side(&[panel(&|_| None), panel(&filled)], 6);
    format!("{panels}\n{}", table.collect::<Vec<_>>().join(" "))
}

fn board(Board { layout, pieces, goal, made, .. }: &Board) -> String {
    let names = |pieces: &[Option<String>]| -> Vec<String> {
        let name = |piece: &Option<String>| match piece {
            Some(piece) => format!("{STRONG}{}{STRONG:#}", printable(piece)),
            None => format!("{FAINT}.{FAINT:#}"),
        };
        pieces.iter().map(name).collect()
    };
    let numbers = (1..=layout.len()).map(|cell| format!("{FAINT}{cell}{FAINT:#}")).collect();
    let caption = caption(*made);
    let mut panels = vec![("Cells", numbers), (&caption, names(pieces))];
    panels.extend(goal.as_ref().map(|goal| ("Goal", names(goal))));
    let widest = panels.iter().flat_map(|(_, cells)| cells).map(|text| display_width(text)).max();
    let pitch = (widest.unwrap_or(0) + 1).next_multiple_of(2).max(PITCH);
    let panels = panels.iter().map(|(name, cells)| (name, grid(layout, cells, pitch)));
    if layout.iter().all(|&[_, row]| row == 0) {
        return panels.map(|(name, row)| format!("{name:9}{row}")).collect::<Vec<_>>().join("\n");
    }
    side_by_side(&panels.map(|(name, rows)| format!(" {name}\n{rows}")).collect::<Vec<_>>(), 6)
}

pub fn caption(made: usize) -> String {
    if made == 0 { "Start".to_owned() } else { format!("Move {made}") }
}

fn grid(layout: &[[usize; 2]], cells: &[String], pitch: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (text, &[across, row]) in cells.iter().zip(layout) {
        lines.resize(lines.len().max(row + 1), String::new());
        let end = across * pitch / 2 + pitch - 1;
        let gap = end.saturating_sub(display_width(&lines[row]) + display_width(text));
        lines[row] += &(" ".repeat(gap) + text);
    }
    lines.join("\n")
}

fn map(Map { routes, total, .. }: &Map) -> String {
    let line = |Route { edge, picked, .. }: &Route| {
        let route = format!("{}-{}  {}", edge.from, edge.to, edge.cost).replace('\n', " ");
        match picked {
            true => format!("{GOOD}[x] {}{GOOD:#}", printable(&route)),
            false => format!("[ ] {}", printable(&route)),
        }
    };
    let lines: Vec<String> = routes.iter().map(line).collect();
    let width = lines.iter().map(|line| display_width(line)).max().unwrap_or(0) + 4;
    let height = lines.len().div_ceil((output::page_width() / width).clamp(1, 4)).max(1);
    let columns: Vec<String> = lines.chunks(height).map(|column| column.join("\n")).collect();
    format!("{}\nCost so far: {STRONG}{total}{STRONG:#}", side_by_side(&columns, 4))
}

/// Pictures from left to right, with `gap` columns between them.
fn side_by_side(pictures: &[String], gap: usize) -> String {
    let height = pictures.iter().map(|picture| picture.lines().count()).max().unwrap_or(0);
    let piece = |picture: &String, row: usize| {
        let width = picture.lines().map(display_width).max().unwrap_or(0) + gap;
        let line = picture.lines().nth(row).unwrap_or_default();
        format!("{line}{}", " ".repeat(width - display_width(line)))
    };
    let line = |row| pictures.iter().map(|picture| piece(picture, row)).collect::<String>();
    (0..height).map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// The columns that a text takes, to which its colours add none.
pub fn display_width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(str::width).sum()
}
