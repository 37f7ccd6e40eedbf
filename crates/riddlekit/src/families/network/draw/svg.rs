//! A tree as an SVG picture.

use unicode_width::UnicodeWidthStr;

use super::{label, layout};
use crate::base::text::escaped_xml;
use crate::base::words::counted;
use crate::network::Tree;
use crate::network::graph::Body;

const MARGIN: f64 = 30.0;
const ROW: f64 = 36.0;
const MAP_SIDE: f64 = 800.0;

/// About how wide a character is.
const GLYPH: f64 = 8.5;

/// A map with more places has no room for their names, and then none for its costs.
const MOST_NAMED: usize = 150;
const MOST_PRICED: usize = 30;

const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#222}.route{fill:none;stroke:#2f6690;stroke-width:1.6}\
    .cost{font-size:11px;fill:#555}.box{fill:#eaf2f8;stroke:#2f6690}.dot{fill:#b3261e}";

pub fn svg(tree: &Tree) -> String {
    let (body, [width, height]) = match &tree.graph.body {
        Body::Points(points) => on_map(tree, &layout::map(&points.on_map(), MAP_SIDE)),
        Body::Routes(_) => branching(tree, &layout::branching(tree)),
    };
    let title = format!(
        "{}, {}, total {}",
        counted(tree.nodes(), "place"),
        counted(tree.routes.len(), "route"),
        label(&tree.total())
    );
    document(&title, "", &body, [width, height])
}

/// A whole picture, with its title at the top. `style` adds to the usual one.
pub fn document(title: &str, style: &str, body: &str, [width, height]: [f64; 2]) -> String {
    let (width, height) =
        ((width.max(text_width(title)) + 2.0 * MARGIN).ceil(), (height + 3.0 * MARGIN).ceil());
    let title = escaped_xml(title);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" role=\"img\">\n\
         <title>{title}</title>\n<style>{STYLE}{style}</style>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"{MARGIN}\" y=\"{MARGIN}\">{title}</text>\n<g transform=\"translate({MARGIN} {})\">\n{body}</g>\n</svg>\n",
        2.0 * MARGIN
    )
}

pub fn text_width(text: &str) -> f64 {
    GLYPH * text.width() as f64
}

fn on_map(tree: &Tree, positions: &[[f64; 2]]) -> (String, [f64; 2]) {
    let (mut svg, mut size, count) = (String::new(), [0.0f64; 2], positions.len());
    for (route, edge) in tree.routes.iter().zip(tree.edges()) {
        let ([x1, y1], [x2, y2]) = (positions[route.from as usize], positions[route.to as usize]);
        svg += &format!("<path class=\"route\" d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\"/>\n");
        if count <= MOST_PRICED {
            svg += &format!(
                "<text class=\"cost\" x=\"{:.1}\" y=\"{:.1}\">{}</text>\n",
                x1.midpoint(x2) + 4.0,
                y1.midpoint(y2) - 4.0,
                label(&edge.cost)
            );
        }
    }
    let radius = (60.0 / (count as f64).sqrt()).clamp(0.6, 3.5);
    let mut taken: Vec<Area> = positions
        .iter()
        .take(MOST_NAMED)
        .map(|&[x, y]| [x - 3.0, y - 3.0, x + 3.0, y + 3.0])
        .collect();
    for (name, &[x, y]) in tree.graph.names.iter().zip(positions) {
        let label = escaped_xml(name);
        svg += &format!(
            "<circle class=\"dot\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"><title>{label}</title></circle>\n"
        );
        size = [size[0].max(x), size[1].max(y)];
        if let Some(area @ [left, _, right, bottom]) =
            (count <= MOST_NAMED).then(|| room_for(name, [x, y], &taken)).flatten()
        {
            svg += &format!("<text x=\"{left:.1}\" y=\"{bottom:.1}\">{label}</text>\n");
            size[0] = size[0].max(right + 30.0);
            taken.push(area);
        }
    }
    (svg, size)
}

/// Left, top, right and bottom.
type Area = [f64; 4];

/// A free area at a corner of a place. With none, its name shows only under the pointer.
fn room_for(name: &str, [x, y]: [f64; 2], taken: &[Area]) -> Option<Area> {
    let width = text_width(name);
    let corners = [
        [x + 5.0, y - 15.0],
        [x + 5.0, y + 5.0],
        [x - 5.0 - width, y - 15.0],
        [x - 5.0 - width, y + 5.0],
    ];
    let is_free = |a: &Area| {
        a[0] > -MARGIN
            && !taken.iter().any(|b| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3])
    };
    corners.map(|[left, top]| [left, top, left + width, top + 11.0]).into_iter().find(is_free)
}

fn branching(tree: &Tree, cells: &[[f64; 2]]) -> (String, [f64; 2]) {
    let wide = tree.graph.names.iter().map(text_width).fold(0.0, f64::max) + 16.0;
    let gap = tree.edges().map(|edge| text_width(&label(&edge.cost))).fold(0.0, f64::max) + 36.0;
    let corner =
        |place: u32| [cells[place as usize][0] * (wide + gap), cells[place as usize][1] * ROW];
    let (mut svg, mut size) = (String::new(), [0.0f64; 2]);
    for (route, edge) in tree.routes.iter().zip(tree.edges()) {
        let (a, b) = (corner(route.from), corner(route.to));
        let ([x1, y1], [x2, y2]) = if a[0] < b[0] { (a, b) } else { (b, a) };
        svg += &format!("<path class=\"route\" d=\"M{} {y1:.1}h16V{y2:.1}H{x2}\"/>", x1 + wide);
        svg += &format!(
            "<text class=\"cost\" text-anchor=\"end\" x=\"{}\" y=\"{:.1}\">{}</text>\n",
            x2 - 8.0,
            y2 - 5.0,
            label(&edge.cost)
        );
    }
    for (name, place) in tree.graph.names.iter().zip(0..) {
        let [x, y] = corner(place);
        svg += &format!(
            "<rect class=\"box\" x=\"{x}\" y=\"{:.1}\" width=\"{wide}\" height=\"24\" rx=\"6\"/>",
            y - 12.0
        );
        svg += &format!(
            "<text text-anchor=\"middle\" x=\"{}\" y=\"{:.1}\">{}</text>\n",
            x + wide / 2.0,
            y + 4.5,
            escaped_xml(name)
        );
        size = [size[0].max(x + wide), size[1].max(y)];
    }
    (svg, size)
}
