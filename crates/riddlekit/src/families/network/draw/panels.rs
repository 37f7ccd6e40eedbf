//! A picture that is a row of panels, or several rows, each with a caption.

use super::svg::{document, text_width};
use crate::base::text::escaped_xml;

/// A row takes panels until it is about this wide.
const MOST_WIDTH: f64 = 1300.0;
const GAP: f64 = 16.0;
const PADDING: f64 = 12.0;
const LINE: f64 = 18.0;

pub struct Panel {
    /// The first line is in bold.
    pub caption: Vec<String>,
    pub drawing: String,
}

/// `size` is that of each drawing, and `shared` has what they refer to.
pub fn picture(title: &str, style: &str, shared: &str, size: [f64; 2], panels: &[Panel]) -> String {
    let lines = panels.iter().map(|panel| panel.caption.len()).max().unwrap_or(0);
    let captions = panels.iter().flat_map(|panel| &panel.caption);
    let inner = captions.map(|line| 0.85 * text_width(line)).fold(size[0], f64::max).ceil();
    let top = PADDING + LINE * lines as f64 + 6.0;
    let (width, height) = (inner + 2.0 * PADDING, (top + size[1] + PADDING).ceil());
    let columns = ((MOST_WIDTH / (width + GAP)) as usize).clamp(1, panels.len().max(1));
    let mut body = format!("<defs>{shared}</defs>\n");
    for (index, Panel { caption, drawing }) in panels.iter().enumerate() {
        let x = (index % columns) as f64 * (width + GAP);
        let y = (index / columns) as f64 * (height + GAP) - 12.0;
        body += &format!(
            "<g transform=\"translate({x} {y})\"><rect class=\"panel\" width=\"{width}\" height=\"{height}\" rx=\"8\"/>"
        );
        for (line, text) in caption.iter().enumerate() {
            let class = if line == 0 { " class=\"lead\"" } else { "" };
            let y = PADDING + 12.0 + LINE * line as f64;
            body += &format!("<text{class} x=\"{PADDING}\" y=\"{y}\">{}</text>", escaped_xml(text));
        }
        let left = (width - size[0]) / 2.0;
        body += &format!("\n<g transform=\"translate({left:.1} {top})\">{drawing}</g></g>\n");
    }
    let rows = panels.len().div_ceil(columns);
    let whole = [columns as f64 * (width + GAP) - GAP, rows as f64 * (height + GAP) - GAP];
    let style = format!(".panel{{fill:none;stroke:#ccc}}.lead{{font-weight:600}}{style}");
    document(title, &style, &body, whole)
}
