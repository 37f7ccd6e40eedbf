//! The frame of every SVG picture.

use super::geometry::{Area, Size};
use super::text::{LINE, text_width, wrapped};
use crate::base::text::escaped_xml;

pub const MARGIN: f64 = 10.0;

/// The title is wrapped to the picture's width, or to this.
const LEAST_TITLE_WIDTH: f64 = 270.0;

const STYLE: &str = "text{font:13px Arial,Helvetica,\"Liberation Sans\",sans-serif;fill:#222}\
    .name,.cost{text-anchor:middle}.cost{font-size:12px;fill:#1f5079}\
    path{fill:none;stroke-linejoin:round}.route{stroke:#2f6690;stroke-width:1.6}\
    .leader{stroke:#888;stroke-width:.7}.box{fill:#eaf2f8;stroke:#2f6690}.tag{fill:#fff}.dot{fill:#b3261e}";

/// An SVG picture.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The whole document.
    pub svg: String,
    /// Its width and height, in pixels.
    pub size: Size,
    /// How many names and costs found no room.
    pub left_out: usize,
}

/// A whole picture of a body that lies within `bounds`. `style` adds to the usual one.
pub fn document(title: &str, style: &str, body: &str, bounds: &Area) -> Drawing {
    let bounds = bounds.grown(MARGIN);
    let size @ [width, height] = bounds.size().map(f64::ceil);
    let ([left, top], title) = (bounds.low.map(|length| -length), escaped_xml(title));
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" role=\"img\">\n\
         <title>{title}</title>\n<style>{STYLE}{style}</style>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <g transform=\"translate({left:.1} {top:.1})\">\n{body}</g>\n</svg>\n"
    );
    Drawing { svg, size, left_out: 0 }
}

/// The same, with the title written above it.
pub fn headed_document(title: &str, style: &str, body: &str, bounds: &Area) -> Drawing {
    let lines = wrapped(title, bounds.size()[0].max(LEAST_TITLE_WIDTH));
    let width = lines.iter().map(|line| text_width(line)).fold(bounds.size()[0], f64::max);
    let (left, top) =
        (bounds.centre()[0] - width / 2.0, bounds.low[1] - LINE * lines.len() as f64 - MARGIN);
    let mut heading = String::new();
    for (index, line) in lines.into_iter().enumerate() {
        let baseline = top + 12.0 + LINE * index as f64;
        heading +=
            &format!("<text x=\"{left:.1}\" y=\"{baseline:.1}\">{}</text>\n", escaped_xml(line));
    }
    let whole = Area { low: [left, top], high: [left + width, bounds.high[1]] };
    document(title, style, &(heading + body), &whole)
}
