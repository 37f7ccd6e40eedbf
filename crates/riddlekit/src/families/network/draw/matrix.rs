//! Prim's algorithm on a matrix as a picture: the matrix after each step.

use super::panels::{BOLD, Panel, picture};
use super::text::text_width;
use crate::base::text::escaped_xml;
use crate::network::Matrix;

const ROW: f64 = 26.0;

const STYLE: &str = ".entry{text-anchor:middle}.head{font-weight:600}.number{fill:#b3261e;font-weight:600}\
    .rule{stroke:#555}.strike{stroke:#b3261e;stroke-width:1;opacity:.7}.open{fill:#eaf2f8}\
    .ring{fill:none;stroke:#2f6690;stroke-width:1.6}.new{stroke:#1b7f3b;stroke-width:3}";

pub fn matrix(matrix: &Matrix) -> String {
    let Matrix { places, entries, order, .. } = matrix;
    let texts = places.iter().copied().chain(entries.iter().flatten().map(String::as_str));
    let cell = (BOLD * texts.map(text_width).fold(16.0, f64::max) + 16.0).ceil();
    // The names take the first column, and the numbers and the names the first two rows.
    let x = |column: usize| (column as f64 + 1.5) * cell;
    let y = |row: usize| (row as f64 + 2.5) * ROW;
    let size = [(places.len() + 1) as f64 * cell, (places.len() + 2) as f64 * ROW];
    let text = |class: &str, x: f64, y: f64, text: &str| {
        format!(
            "<text class=\"entry {class}\" x=\"{x}\" y=\"{}\">{}</text>",
            y + 4.5,
            escaped_xml(text)
        )
    };

    let mut table = format!(
        "<path class=\"rule\" d=\"M0 {}H{}M{cell} {ROW}V{}\"/>",
        2.0 * ROW,
        size[0],
        size[1]
    );
    for (place, name) in places.iter().enumerate() {
        table += &text("head", x(place), 1.5 * ROW, name);
        table += &text("head", cell / 2.0, y(place), name);
        for (column, entry) in entries[place].iter().enumerate() {
            table += &text("", x(column), y(place), entry);
        }
        table.push('\n');
    }

    let panel = |(last, [choice, marking]): (usize, [String; 2])| {
        let (mut shading, mut marks) = (String::new(), String::new());
        for (index, &(place, ringed)) in order[..=last].iter().enumerate() {
            shading += &format!(
                "<rect class=\"open\" x=\"{}\" y=\"{ROW}\" width=\"{cell}\" height=\"{}\"/>",
                x(place) - cell / 2.0,
                size[1] - ROW
            );
            marks += &text("number", x(place), 0.5 * ROW, &(index + 1).to_string());
            marks +=
                &format!("<path class=\"strike\" d=\"M{} {}H{}\"/>", cell + 3.0, y(place), size[0]);
            if let Some(column) = ringed {
                marks += &format!(
                    "<ellipse class=\"ring{}\" cx=\"{}\" cy=\"{}\" rx=\"{}\" ry=\"11\"/>",
                    if index == last { " new" } else { "" },
                    x(column),
                    y(place),
                    cell / 2.0 - 2.0
                );
            }
        }
        let caption = vec![format!("{}. {choice}", last + 1), marking];
        Panel { caption, drawing: format!("{shading}<use href=\"#table\"/>{marks}") }
    };
    let panels: Vec<Panel> = matrix.instructions().into_iter().enumerate().map(panel).collect();
    picture(&matrix.title, STYLE, &format!("<g id=\"table\">{table}</g>"), size, &panels)
}
