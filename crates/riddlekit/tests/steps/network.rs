use riddlekit::Budget;
use riddlekit::network::{self, Network, SolveOptions};
use riddlekit::sets::Puzzle;
use riddlekit::steps::Labeller;

use crate::{Dice, assert_distance_fits_successors, labeller, labels, summary};

const NAMES: [&str; 5] = ["A", "B", "C", "D", "E"];

type Route = (usize, usize, i64);

/// Whether the routes in a set of bits have no cycle.
fn is_forest(routes: &[Route], set: u32) -> bool {
    let mut groups: Vec<usize> = (0..NAMES.len()).collect();
    (0..routes.len()).filter(|route| set >> route & 1 == 1).all(|route| {
        let (one, other) = (groups[routes[route].0], groups[routes[route].1]);
        groups.iter_mut().filter(|group| **group == one).for_each(|group| *group = other);
        one != other
    })
}

#[test]
fn a_route_keeps_the_goal_in_reach_if_some_best_tree_has_it() {
    let (mut dice, budget) = (Dice(5), Budget::default());
    let (mut losing, mut tied) = (0, 0);
    for _ in 0..200 {
        let pairs = (0..5).flat_map(|from| (from + 1..5).map(move |to| (from, to)));
        let mut routes: Vec<Route> =
            pairs.map(|(from, to)| (from, to, dice.below(3) as i64)).collect();
        // A path stays, so that every place is named.
        routes.retain(|&(from, to, _)| to == from + 1 || dice.below(3) > 0);
        let ends =
            |route: usize| (NAMES[routes[route].0].to_owned(), NAMES[routes[route].1].to_owned());
        let lines = routes
            .iter()
            .map(|&(from, to, cost)| format!("{},{},{cost}\n", NAMES[from], NAMES[to]));
        let network: Network =
            format!("from,to,cost\n{}", String::from_iter(lines)).parse().unwrap();
        let mut options = SolveOptions::default();
        let (required, forbidden) = (dice.below(2 * routes.len()), dice.below(2 * routes.len()));
        let bit = |route: usize| {
            if route < routes.len() && required != forbidden { 1u32 << route } else { 0 }
        };
        options.max = dice.below(3) == 0;
        options.clusters = Some(dice.pick(&[1, 1, 2, 3]));
        options.connected = dice.below(2) == 0;
        options.require.extend((bit(required) > 0).then(|| ends(required)));
        options.forbid.extend((bit(forbidden) > 0).then(|| ends(forbidden)));

        let most = NAMES.len() - options.clusters.unwrap();
        let is_allowed = |set: u32| {
            set & bit(forbidden) == 0
                && set.count_ones() as usize <= most
                && is_forest(&routes, set)
        };
        let rank = |set: u32| {
            let costs = (0..routes.len())
                .filter(|route| set >> route & 1 == 1)
                .map(|route| routes[route].2);
            (set.count_ones(), costs.sum::<i64>() * if options.max { 1 } else { -1 })
        };
        let mut trees: Vec<u32> = (0..1 << routes.len()).filter(|&set| is_allowed(set)).collect();
        trees.retain(|&set| set & bit(required) == bit(required));
        trees.retain(|set| !options.connected || set.count_ones() as usize == most);
        let best = trees.iter().map(|&set| rank(set)).max();
        trees.retain(|&set| Some(rank(set)) == best);
        tied += usize::from(trees.len() > 1);

        let puzzle = Puzzle::from(network::Puzzle::new(network, options.clone()).unwrap());
        let (id, mut labeller, mut picked) = (puzzle.id(), Labeller::new(&puzzle).unwrap(), 0);
        for _ in 0..6 {
            assert_distance_fits_successors(&mut labeller, &id);
            let route = dice.below(routes.len());
            let step = format!("{}-{}", ends(route).0, ends(route).1);
            let is_legal = picked >> route & 1 == 0 && is_allowed(picked | 1 << route);
            assert_eq!(labeller.legal_steps().contains(&step), is_legal, "{id}: {step}");
            picked |= u32::from(is_legal) << route;
            let tree = trees.iter().find(|&tree| tree & picked == picked);
            let distance = tree.map(|tree| (tree ^ picked).count_ones() as usize);
            let label = labeller.label(&step, &budget);
            assert_eq!(
                (label.legal, label.outlook.distance),
                (Some(is_legal), distance),
                "{id}: {label:?}"
            );
            losing += usize::from(label.losing == Some(true));
        }
    }
    assert!(losing > 50 && tied > 50, "{losing} losing, {tied} tied");
}

const ID: &str = "network:AB3,AC1,BC7,BD2,CD9";

#[test]
fn a_route_that_cannot_be_picked_has_the_checkers_reason() {
    let steps = "A-C\nC-A\nA-D\nA-Z\nwell\nA-B (4)\nAdd A–B (3), total 4\nB-C\nC-D";
    assert_eq!(
        summary(ID, steps),
        "2 cycle unknown_route unknown_place unreadable wrong_total 1 cycle lost"
    );
    assert_eq!(labels(ID, "A-B: 4").steps[0].message.as_deref(), Some("A–B costs 3"));
    assert_eq!(summary(ID, "A-C, B-D, A-B"), "2 1 0");
    assert_eq!(summary(&format!("{ID}:clusters=3"), "A-C\nA-B"), "0 not_spanning");
}

#[test]
fn a_method_holds_the_steps_to_its_order() {
    let kruskal = "network:AB3,AC1,BC2,BD4,CD9:method=kruskal";
    let steps = "B-C\nA-C\nreject B-C\nB-C\nreject A-B (cycle)\nB-D";
    assert_eq!(summary(kruskal, steps), "wrong_order 2 wrong_order 1 1 0");
    assert_eq!(labeller(kruskal).legal_steps(), ["A-C"]);
    assert_eq!(
        summary(&format!("{ID}:method=prim,start=D"), "A-C\nB-D\nA-B\nA-C"),
        "wrong_order 2 1 0"
    );
    assert_eq!(labeller(&format!("{ID}:method=prim")).legal_steps(), ["A-C", "B-D"]);
}

#[test]
fn any_names_and_points_are_read_back() {
    for id in [
        "network:Hull-New_York=38.5,Hull-a~2Db=2,New_York-a~2Db=1,Leeds@",
        "network:A@0/0,B@0.1/0,C@0.1/0.1,D@0/0.1",
    ] {
        assert_eq!(assert_distance_fits_successors(&mut labeller(id), id).len() % 3, 0);
    }
    // The sides of this square differ as doubles, and tie all the same.
    let square = "network:A@0.1/0.2,B@0.4/0.2,C@0.4/0.5,D@0.1/0.5";
    assert_eq!(summary(square, "A-B, C-D, B-C, undo, A-D, undo, A-C"), "2 1 0 1 0 1 lost");
}

#[test]
fn a_large_network_is_refused() {
    let routes: String = (0..400).map(|place| format!("p{place},p{},1\n", place + 1)).collect();
    let network = format!("from,to,cost\n{routes}").parse().unwrap();
    let puzzle = network::Puzzle::new(network, SolveOptions::default()).unwrap();
    assert!(Labeller::new(&puzzle.into()).is_err_and(|error| error.to_string().contains("400")));
}
