//! Drawing positions in text. The piece that moved is `[a]`, the cell that it left is `( )`, and a
//! cell that it cleared is `(x)`.

use unicode_width::UnicodeWidthStr;

use super::position::{Board, Move, Position};
use super::rigid;
use super::solution::{Frame, Solution};

const GUTTER: usize = 3;

pub fn sequence(solution: &Solution, page: usize) -> String {
    let board = &solution.start.board;
    let has_blocks = solution.start.metric().is_some();
    // The moves of blocks name their pieces, and need no key to the cells.
    let has_key = !has_blocks || !solution.start.has_plain_names();
    let digits = if has_key { board.grid.cells.len().to_string().len() } else { 1 };
    let widest = board.kinds.iter().map(|name| name.width()).fold(digits, usize::max) + 2;
    // Half cells must come out whole on a slanted board.
    let pitch = widest + usize::from(board.rules.is_slanted) * (widest % 2);
    let key = has_key
        .then(|| ("Cells".to_owned(), lines(board, pitch, |cell| format!(" {} ", cell + 1))));
    let frames = solution.frames().map(|Frame { caption, position, step }| match has_blocks {
        true => (caption, rigid::draw::lines(&position, step, pitch)),
        false => (caption, lines(board, pitch, |cell| marked(&position, step, cell + 1))),
    });
    let panels: Vec<(String, Vec<String>)> = key.into_iter().chain(frames).collect();
    let caption_width = panels.iter().map(|(caption, _)| caption.width()).max().unwrap_or(0);
    let mut text = Vec::new();
    if board.grid.rows() == 1 && !has_blocks {
        text.extend(
            panels.iter().map(|(caption, lines)| format!("{caption:caption_width$}  {}", lines[0])),
        );
    } else {
        let last = &panels[panels.len() - 1].1;
        let width =
            last.iter().map(|line| line.width()).fold(caption_width + 1, usize::max) + GUTTER;
        let padded =
            |line: &str| format!("{line}{}", " ".repeat(width.saturating_sub(line.width())));
        for shelf in panels.chunks(((page + GUTTER) / width).max(1)) {
            text.extend((!text.is_empty()).then(String::new));
            text.push(shelf.iter().map(|(caption, _)| padded(&format!(" {caption}"))).collect());
            for row in 0..last.len() {
                let line = |(_, lines): &(_, Vec<String>)| {
                    padded(lines.get(row).map_or("", String::as_str))
                };
                text.push(shelf.iter().map(line).collect());
            }
        }
    }
    text.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn marked(position: &Position, step: Option<Move>, cell: usize) -> String {
    let name = position.piece(cell).unwrap_or(".");
    match step {
        Some(step) if step.to == cell => format!("[{name}]"),
        Some(step) if step.from == cell => "( )".to_owned(),
        Some(step) if step.captured == Some(cell) => "(x)".to_owned(),
        _ => format!(" {name} "),
    }
}

/// The rows of a board, with each cell's text set to the right of its place.
fn lines(board: &Board, pitch: usize, text_of: impl Fn(usize) -> String) -> Vec<String> {
    let mut lines = vec![(String::new(), 0); board.grid.rows()];
    for (cell, offset) in board.grid.offsets(board.rules.is_slanted).into_iter().enumerate() {
        let ((line, used), text) = (&mut lines[board.grid.cells[cell].0], text_of(cell));
        let end = offset * pitch / 2 + pitch;
        line.extend([" ".repeat(end - *used - text.width()), text]);
        *used = end;
    }
    lines.into_iter().map(|(line, _)| line).collect()
}
