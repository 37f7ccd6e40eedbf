//! A picture that is a row of panels, or several rows, each with a caption.

use super::geometry::Area;
use super::svg::headed_document;
use super::text::{text_width, wrapped};
use crate::base::text::escaped_xml;

/// A row takes panels until it is about this wide.
const MOST_WIDTH: f64 = 1300.0;
const GAP: f64 = 16.0;
const PADDING: f64 = 12.0;
const LINE: f64 = 18.0;

/// A caption is wrapped to the drawing's width, or to this.
const LEAST_CAPTION_WIDTH: f64 = 320.0;

/// How much wider a text is in bold.
pub const BOLD: f64 = 1.1;

pub struct Panel {
    /// The first sentence is in bold.
    pub caption: Vec<String>,
    pub drawing: String,
}

impl Panel {
    /// The lines of the caption, each with whether it is in bold.
    fn lines(&self, width: f64) -> Vec<(&str, bool)> {
        let mut lines = Vec::new();
        for (index, sentence) in self.caption.iter().enumerate() {
            lines
                .extend(wrapped(sentence, width / BOLD).into_iter().map(|line| (line, index == 0)));
        }
        lines
    }
}

/// `size` is that of each drawing, and `shared` has what they refer to.
pub fn picture(title: &str, style: &str, shared: &str, size: [f64; 2], panels: &[Panel]) -> String {
    let captions: Vec<_> =
        panels.iter().map(|panel| panel.lines(size[0].max(LEAST_CAPTION_WIDTH))).collect();
    let lines = captions.iter().map(Vec::len).max().unwrap_or(0);
    let widths = captions.iter().flatten().map(|(line, _)| BOLD * text_width(line));
    let inner = widths.fold(size[0], f64::max).ceil();
    let top = PADDING + LINE * lines as f64 + 6.0;
    let (width, height) = (inner + 2.0 * PADDING, (top + size[1] + PADDING).ceil());
    let columns = ((MOST_WIDTH / (width + GAP)) as usize).clamp(1, panels.len().max(1));
    let mut body = format!("<defs>{shared}</defs>\n");
    for (index, (Panel { drawing, .. }, caption)) in panels.iter().zip(captions).enumerate() {
        let x = (index % columns) as f64 * (width + GAP);
        let y = (index / columns) as f64 * (height + GAP);
        body += &format!(
            "<g transform=\"translate({x} {y})\"><rect class=\"panel\" width=\"{width}\" height=\"{height}\" rx=\"8\"/>"
        );
        for (line, (text, is_bold)) in caption.into_iter().enumerate() {
            let class = if is_bold { " class=\"lead\"" } else { "" };
            let y = PADDING + 12.0 + LINE * line as f64;
            body += &format!("<text{class} x=\"{PADDING}\" y=\"{y}\">{}</text>", escaped_xml(text));
        }
        let left = (width - size[0]) / 2.0;
        body += &format!("\n<g transform=\"translate({left:.1} {top})\">{drawing}</g></g>\n");
    }
    let rows = panels.len().div_ceil(columns);
    let whole =
        [columns as f64 * (width + GAP) - GAP, (rows as f64 * (height + GAP) - GAP).max(0.0)];
    let style = format!(".panel{{fill:none;stroke:#ccc}}.lead{{font-weight:600}}{style}");
    headed_document(title, &style, &body, &Area { low: [0.0; 2], high: whole }).svg
}
