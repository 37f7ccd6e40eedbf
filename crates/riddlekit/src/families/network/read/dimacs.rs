//! The graphs of the DIMACS challenges: shortest paths, flows, assignments, cliques and colourings.

use super::announced::MOST_OPENING_LINES;
use super::{ReadError, Reader, lines};
use crate::base::table::Heading;
use crate::base::table::number::is_integer;
use crate::network::graph::Graph;

fn is_comment(line: &str) -> bool {
    line.starts_with(['c', '#', '%'])
}

pub fn is_one(text: &str) -> bool {
    let problem =
        lines(text).take(MOST_OPENING_LINES).find(|line| !is_comment(line)).unwrap_or_default();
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
    // Some collections count each route in both directions, and list it once, or the other way round.
    let found = reader.builder.listed.routes.len();
    if !(has_costs == Some(false)
        && declared
            .parse()
            .is_ok_and(|count: usize| count == 2 * found || count.saturating_mul(2) == found))
    {
        reader.compare_count(declared, found, "routes")?;
    }
    if has_costs == Some(false) {
        reader.read_as("a graph with no costs, so each route costs 1");
    }
    reader.routes()
}

/// Adds the places, and gives the kind of problem and its count of routes.
fn read_problem<'a>(reader: &mut Reader, line: &'a str) -> Result<(&'a str, &'a str), ReadError> {
    match line.split_ascii_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", "aux", ..] => {
            reader.fault(line, "this DIMACS file only goes with a graph: give the .gr file")
        }
        ["p", "cnf" | "wcnf" | "sat", ..] => {
            reader.fault(line, "this DIMACS file is a formula, not a graph")
        }
        ["p", "geom", ..] => reader
            .fault(line, "DIMACS points are not supported: save them as columns named x and y"),
        ["p", "max", ..]
            if reader.options.cost.as_deref().and_then(Heading::of) != Some(Heading::Capacity) =>
        {
            let error = reader.error(line, "a maximum flow has capacities, which are not costs");
            Err(error.give_as("cost", "capacity").into())
        }
        ["p", _, _, routes] if !is_integer(routes) => {
            reader.fault(routes, "this is not a count of routes")
        }
        ["p", kind, places, routes] => reader.number_places(places).map(|_| (kind, routes)),
        _ => reader.fault(line, "a DIMACS file starts with a line such as `p sp 3 4`"),
    }
}
