//! A tree in other programs' formats. In each, a name stays text.

mod layout;
mod svg;

pub use self::svg::svg;
use super::Tree;

pub fn csv(tree: &Tree) -> String {
    let cell = |name: &str| {
        let guard = if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            "'"
        } else {
            ""
        };
        let needs_quotes = name.contains([',', ';', '"']) || name.starts_with(['#', '%', '/']);
        if needs_quotes {
            format!("\"{guard}{}\"", name.replace('"', "\"\""))
        } else {
            format!("{guard}{name}")
        }
    };
    let rows =
        tree.edges().map(|edge| format!("{},{},{}\n", cell(edge.from), cell(edge.to), edge.cost));
    ["from,to,cost\n".to_owned()].into_iter().chain(rows).collect()
}

pub fn dot(tree: &Tree) -> String {
    // Graphviz reads entities in labels, and a backslash starts an escape.
    let quoted = |name: &str| {
        format!("\"{}\"", name.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\""))
    };
    let places = tree.graph.names.iter().map(|name| format!("  {};\n", quoted(name)));
    let routes = tree.edges().map(|edge| {
        format!("  {} -- {} [label=\"{}\"];\n", quoted(edge.from), quoted(edge.to), edge.cost)
    });
    ["graph tree {\n".to_owned()]
        .into_iter()
        .chain(places)
        .chain(routes)
        .chain(["}\n".to_owned()])
        .collect()
}
