//! Networks from values.

use riddlekit::network::{self, GivenCost, Network, ReadError, ReadOptions, SolveOptions, Tree};
use riddlekit::{Budget, Limit, Number};

use crate::{AIRPORTS, cheapest, edges, tree};

fn solved(network: Result<Network, ReadError>) -> Tree {
    tree(&network.unwrap(), &SolveOptions::default()).unwrap()
}

fn exact(text: &str) -> GivenCost {
    text.parse::<Number>().unwrap().into()
}

/// A triangle with these costs.
fn triangle(costs: [GivenCost; 3]) -> Result<Network, ReadError> {
    let [first, second, third] = costs;
    Network::from_routes(
        [("A", "B", first), ("B", "C", second), ("A", "C", third)],
        &Budget::default(),
    )
}

#[test]
fn routes_give_the_tree_of_their_text() {
    let routes = AIRPORTS.lines().map(|line| {
        let fields: Vec<_> = line.split(' ').collect();
        (fields[0], fields[1], exact(fields[2]))
    });
    let tree = solved(Network::from_routes(routes, &Budget::default()));
    assert_eq!(edges(&tree), edges(&cheapest(AIRPORTS)));
}

#[test]
fn every_kind_of_cost_is_exact() {
    let large = (1i64 << 53) + 1;
    for (costs, total) in [
        ([0.1.into(), 0.2.into(), 5.into()], "0.3"),
        ([(-0.5).into(), (-1.5).into(), (-0.0).into()], "-2"),
        ([exact("1/3"), exact("1/3"), 0.34.into()], "2/3"),
        ([0.5.into(), large.into(), (large + 1).into()], "9007199254740993.5"),
    ] {
        let found = solved(triangle(costs)).total();
        assert_eq!((found.to_string().as_str(), found.is_exact()), (total, true));
    }
}

#[test]
fn margins_of_fractions_are_exact() {
    let network = triangle([exact("1/7"), exact("1/3"), exact("1/2")]).unwrap();
    let explained =
        network::explain(&network, &SolveOptions::default(), &Budget::default()).unwrap();
    let margins: Vec<_> = explained.chosen().map(|it| it.margin.unwrap().to_string()).collect();
    assert_eq!(margins, ["5/14", "1/6"]);
}

#[test]
fn doubles_add_as_the_decimals_that_they_print_as() {
    let doubles = [1e300, 0.1, -1e300, 5e-324, 1.0 / 3.0, -2.5e-7, 123456.789, 1e22, 0.0];
    let total = |costs: Vec<GivenCost>| {
        let routes = (0..).zip(costs).map(|(place, cost)| (place, place + 1, cost));
        solved(Network::from_routes(routes, &Budget::default())).total().to_string()
    };
    let decimals = doubles.map(|double| exact(&format!("{double:e}")));
    assert_eq!(total(doubles.map(Into::into).into()), total(decimals.into()));
}

#[test]
fn numbered_places_give_the_tree_of_their_names() {
    for (spread, least) in [(1, 0), (3, 7), (1 << 40, 0), (1, -20)] {
        let place = |index: i64| least + spread * (index % 101);
        let routes = (0..400i32).map(i64::from).map(|it| (place(it * it), place(7 * it), it % 5));
        let quick = solved(Network::from_numbered(routes.clone(), &Budget::default()));
        let plain = solved(Network::from_routes(routes, &Budget::default()));
        assert_eq!((edges(&quick), quick.nodes()), (edges(&plain), plain.nodes()));
    }
}

#[test]
fn a_zero_in_a_matrix_is_no_route_unless_those_are_marked() {
    let read = |rows: [[f64; 3]; 3], options: &ReadOptions| {
        let rows = rows.map(|row| row.map(|cost| Some(GivenCost::from(cost))));
        Network::from_matrix(&rows, 'A'..='C', options, &Budget::default())
    };
    let (usual, mut free) = (ReadOptions::default(), ReadOptions::default());
    free.zero_is_free = true;
    let zeros = [[0.0, 0.0, 4.0], [0.0, 0.0, 7.0], [4.0, 7.0, 0.0]];
    assert_eq!(edges(&solved(read(zeros, &usual))), ["A–C (4)", "B–C (7)"]);
    assert_eq!(edges(&solved(read(zeros, &free))), ["A–B (0)", "A–C (4)"]);
    let marked = [[0.0, 0.0, f64::NAN], [0.0, 0.0, 7.0], [f64::INFINITY, 7.0, 0.0]];
    assert_eq!(edges(&solved(read(marked, &usual))), ["A–B (0)", "B–C (7)"]);
    let twins = [[0.0, 0.0, 4.0], [0.0, 0.0, 4.0], [4.0, 4.0, 0.0]];
    assert!(read(twins, &usual).unwrap_err().to_string().contains("zero_is_free"));
}

#[test]
fn graphs_and_sparse_matrices_keep_places_that_have_no_route() {
    let budget = &Budget::default();
    let graph = solved(Network::from_graph(["a", "A", "B"], [("a", "A", 2)], budget));
    assert_eq!((edges(&graph), graph.nodes()), (vec!["A–a (2)".into()], 3));
    let entries = [(0, 10, 0), (2, 10, 5)];
    let sparse = solved(Network::from_sparse(entries, 0..12, &ReadOptions::default(), budget));
    assert_eq!((edges(&sparse).join(" "), sparse.nodes()), ("0–10 (0) 2–10 (5)".into(), 12));
}

#[test]
fn points_keep_their_names() {
    let points = [[0.0, 0.0], [3.0, 4.0], [3.0, 5.0]];
    let tree = solved(Network::from_points(&points, ["z", "y", "x"], &Budget::default()));
    assert_eq!(edges(&tree), ["x–y (1)", "y–z (5)"]);
    assert!(!tree.total().is_exact());
}

#[test]
fn bad_values_are_refused() {
    let budget = &Budget::default();
    for (network, cause) in [
        (triangle([1.into(), f64::NAN.into(), 1.into()]), "from `B` to `C` cannot cost NaN"),
        (Network::from_routes([("A", " ", 1)], budget), "no name"),
        (Network::from_routes([("A", "B", 1); 0], budget), "no places"),
        (
            Network::from_matrix(&[[None, None]], ["A"], &ReadOptions::default(), budget),
            "not square",
        ),
        (Network::from_routes([("York", "B", 1), ("york", "C", 1)], budget), "one place or two"),
        (Network::from_points(&[[0.0; 2]; 2], ["A", "A"], budget), "more than one point"),
        (Network::from_points(&[[0.0; 2]; 2], ["A"], budget), "2 points cannot take 1 name"),
        (Network::from_points(&[[0.0; 4]], ["A"], budget), "2 coordinates"),
        (Network::from_points(&[[0.0, f64::NAN]], ["A"], budget), "NaN cannot be a coordinate"),
    ] {
        let message = network.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn endless_routes_stop_at_the_budget() {
    let routes = (0..).map(|place: i64| (place, place + 1, 1));
    let stopped = Network::from_routes(routes, &Budget::default().with_memory(1 << 20));
    assert_eq!(stopped.unwrap_err(), ReadError::Stopped(Limit::Memory));
}
