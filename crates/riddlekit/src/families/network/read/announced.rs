//! The formats that a file announces in its first lines, and the names of those that are not read.

use super::{Format, dimacs, edge_list, lines, matrix_market, tsplib};

/// No format is looked for further down than this many lines.
pub const MOST_OPENING_LINES: usize = 10_000;

pub enum Announced {
    Format(Format),
    EdgeList,
    GraphMl,
    GeoJson,
    /// A well-known format that is not read.
    Foreign(&'static str),
}

pub fn announced(text: &str) -> Option<Announced> {
    let end = (0..=text.len().min(1 << 16)).rfind(|&end| text.is_char_boundary(end))?;
    let head = &text[..end];
    let is_comment = |line: &&str| {
        line.starts_with(['#', '%']) && !line.starts_with("#VRML") || line.starts_with("//")
    };
    let first = lines(head).find(|line| !is_comment(line)).unwrap_or_default();
    let has = |word| head.contains(word);
    Some(match first.as_bytes() {
        _ if matrix_market::is_one(text) => Announced::Format(Format::Mtx),
        _ if dimacs::is_one(text) => Announced::Format(Format::Dimacs),
        _ if tsplib::is_one(text) => Announced::Format(Format::Tsplib),
        _ if edge_list::is_one(head) => Announced::EdgeList,
        [b'<', ..] if has("<graphml") => Announced::GraphMl,
        [b'<', ..] if has("<gexf") => Announced::Foreign("GEXF"),
        [b'<', ..] if has("<kml") => Announced::Foreign("KML"),
        [b'<', ..] if has("<gpx") => Announced::Foreign("GPX"),
        [b'<', ..] if has("<osm") => Announced::Foreign("OpenStreetMap XML"),
        [b'<', b'?' | b'!', ..] => Announced::Foreign("XML or HTML"),
        [b'{'] | [b'{', b'"' | b' ', ..] | [b'['] | [b'[', b'{', ..] => json(has),
        _ => Announced::Foreign(foreign(head, first)?),
    })
}

fn json(has: impl Fn(&'static str) -> bool) -> Announced {
    match () {
        () if has("\"Topology\"") => Announced::Foreign("TopoJSON"),
        () if has("\"FeatureCollection\"") || has("\"coordinates\"") => Announced::GeoJson,
        () if has("\"elements\"") => Announced::Foreign("Cytoscape JSON"),
        () if has("\"nodes\"") || has("\"links\"") => Announced::Foreign("node-link JSON"),
        () => Announced::Foreign("JSON"),
    }
}

fn foreign(head: &str, first: &str) -> Option<&'static str> {
    let first = first.to_lowercase();
    let words: Vec<&str> =
        first.split([' ', '\t', '{', '[']).filter(|word| !word.is_empty()).collect();
    let has_line = |test: fn(&str) -> bool| lines(head).take(5).any(test);
    Some(match words[..] {
        ["*vertices" | "*network", ..] => "Pajek",
        ["graph" | "creator", ..] if has_line(|line| line.ends_with('[')) => "GML",
        ["graph" | "digraph" | "strict", ..] if has_line(|line| line.contains('{')) => {
            "Graphviz DOT"
        }
        ["graph" | "flowchart", "td" | "tb" | "lr" | "rl" | "bt"] => "Mermaid",
        ["leda.graph"] => "LEDA",
        ["33d32945", ..] => "SteinLib STP",
        ["(tlp", ..] => "Tulip",
        ["dl"] | ["dl", "n", "=", ..] => "UCINET DL",
        ["dl", size, ..] if size.starts_with("n=") => "UCINET DL",
        _ if first.starts_with("nodedef>") => "GDF",
        _ if first.starts_with(">>graph6") || first.starts_with(">>sparse6") => "graph6",
        _ if head.starts_with("PAR1\u{15}") => "Parquet",
        _ => return None,
    })
}
