//! The graphs of the DIMACS challenges: shortest paths, flows, assignments, cliques and colourings.

use super::amount::is_integer;
use super::{ReadError, Reader, lines};
use crate::network::puzzle::Graph;

fn is_comment(line: &str) -> bool {
    line.starts_with(['c', '#', '%'])
}

pub fn is_one(text: &str) -> bool {
    let problem = lines(text).take(10_000).find(|line| !is_comment(line)).unwrap_or_default();
    match problem.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", "aux", "sp", ..] => true,
        ["p", kind, places, routes] => {
            !is_integer(kind) && is_integer(places) && is_integer(routes)
        }
        _ => false,
    }
}

pub fn read(mut reader: Reader) -> Result<Graph, ReadError> {
    let mut body = lines(reader.text).filter(|line| !is_comment(line));
    let Some(problem) = body.next() else { return reader.fault("", "the file has no `p` line") };
    let (kind, declared) = read_problem(&mut reader, problem)?;
    let (mut has_costs, mut fields) = (None, Vec::new());
    for line in body {
        fields.clear();
        fields.extend(line.split_ascii_whitespace().take(7));
        let (from, to, cost) = match (kind, &fields[..]) {
            // Supplies, weights and positions of places, and how the graph was made.
            (_, ["n" | "v" | "d" | "x", ..]) => continue,
            ("min", &["a", from, to, _least, _capacity, cost]) => (from, to, Some(cost)),
            ("min", _) => return reader.fault(line, "a route here is `a FROM TO LOW CAP COST`"),
            (_, &["a" | "e", from, to, cost]) => (from, to, Some(cost)),
            (_, &["e", from, to]) => (from, to, None),
            _ => return reader.fault(line, "a route here is `a FROM TO COST` or `e FROM TO`"),
        };
        if *has_costs.get_or_insert(cost.is_some()) != cost.is_some() {
            return reader.fault(line, "some routes have a cost and others have none");
        }
        reader.numbered_route(from, to, cost)?;
    }
    reader.builder.compare_count(declared, reader.builder.listed.routes.len(), "routes");
    if has_costs == Some(false) {
        reader.warn("the routes have no costs, so each costs 1");
    } else if kind == "max" {
        reader.warn("the routes of a maximum flow have only capacities, which are read as costs");
    }
    reader.routes()
}

/// Adds the places, and gives the kind of problem and its count of routes.
fn read_problem<'a>(reader: &mut Reader, line: &'a str) -> Result<(&'a str, usize), ReadError> {
    match line.split_ascii_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", "aux", ..] => {
            reader.fault(line, "this DIMACS file only goes with a graph: give the .gr file")
        }
        ["p", "cnf" | "wcnf" | "sat", ..] => {
            reader.fault(line, "this DIMACS file is a formula, not a graph")
        }
        ["p", "geom", ..] => reader
            .fault(line, "DIMACS points are not supported: save them as columns named x and y"),
        ["p", kind, places, routes] => {
            reader.number_places(places)?;
            let count = routes.parse().map(|count| (kind, count));
            count.or_else(|_| reader.fault(routes, "this is not a count of routes"))
        }
        _ => reader.fault(line, "a DIMACS file starts with a line such as `p sp 3 4`"),
    }
}
