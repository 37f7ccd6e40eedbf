//! Drawing positions in text. The piece that moved is `[a]`, the cell that it left is `( )`, and a
//! cell that it cleared is `(x)`.

use unicode_width::UnicodeWidthStr;

use super::position::{Board, Move, Position};
use super::solution::Solution;

const GUTTER: usize = 3;

pub fn sequence(solution: &Solution, page: usize) -> String {
    let board = &solution.start.board;
    let digits = board.grid.cells.len().to_string().len();
    let widest = board.kinds.iter().map(|name| name.width()).fold(digits, usize::max) + 2;
    // Half cells must come out whole on a slanted board.
    let pitch = widest + usize::from(board.rules.is_slanted) * (widest % 2);
    let key = ("Cells".to_owned(), lines(board, pitch, |cell| format!(" {} ", cell + 1)));
    let frames = solution.frames().enumerate().map(|(number, (position, step))| {
        let caption = step.map_or("Start".to_owned(), |step| format!("{number}. {step}"));
        (caption, lines(board, pitch, |cell| marked(&position, step, cell + 1)))
    });
    let panels: Vec<(String, Vec<String>)> = [key].into_iter().chain(frames).collect();
    let caption_width = panels.iter().map(|(caption, _)| caption.len()).max().unwrap_or(0);
    let mut text = Vec::new();
    if board.grid.rows() == 1 {
        text.extend(
            panels.iter().map(|(caption, lines)| format!("{caption:caption_width$}  {}", lines[0])),
        );
    } else {
        let width = panels[0].1.iter().map(|line| line.width()).fold(caption_width + 1, usize::max)
            + GUTTER;
        let padded =
            |line: &str| format!("{line}{}", " ".repeat(width.saturating_sub(line.width())));
        for shelf in panels.chunks(((page + GUTTER) / width).max(1)) {
            text.extend((!text.is_empty()).then(String::new));
            text.push(shelf.iter().map(|(caption, _)| padded(&format!(" {caption}"))).collect());
            text.extend(
                (0..board.grid.rows())
                    .map(|row| shelf.iter().map(|(_, lines)| padded(&lines[row])).collect()),
            );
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
