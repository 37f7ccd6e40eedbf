//! Ids, prompts, drawings and hints, for any network.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riddlekit::network::{self, Network, Puzzle, SolveOptions};
use riddlekit::{Budget, Number};

use crate::{AIRPORTS, pair, read, tree};

const NAMES: [&str; 10] =
    ["A", "B", "C", "7", "New York", "a-b", "x_~%1", "Zoë, \"Z\"", "1.5", "@:=/"];
const COSTS: [&str; 7] = ["1", "2", "2", "-3", "0.25", "1/3", "123456789012345678901234567890.5"];

/// A small network with awkward names, ties, and some terms.
fn random(seed: u64) -> Puzzle {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    let (names, costs) = (2 + below(NAMES.len() - 1), 1 + below(COSTS.len()));
    let mut route = |_| {
        (NAMES[below(names)], NAMES[below(names)], COSTS[below(costs)].parse::<Number>().unwrap())
    };
    let routes: Vec<_> = (0..2 * names).map(&mut route).collect();
    let network = Network::from_routes(routes.clone(), &Budget::default()).unwrap();
    let mut options = SolveOptions::default();
    options.max = below(3) == 0;
    let mut pairs =
        routes.iter().filter(|route| route.0 != route.1).map(|route| pair(route.0, route.1));
    options.require.extend(pairs.next().filter(|_| below(3) == 0));
    options.forbid.extend(pairs.next().filter(|_| below(3) == 0));
    let plain = || Puzzle::new(network.clone(), SolveOptions::default()).unwrap();
    Puzzle::new(network.clone(), options).unwrap_or_else(|_| plain())
}

#[track_caller]
fn reopen(puzzle: &Puzzle) -> String {
    let id = puzzle.id();
    assert!(Puzzle::is_id(&id), "{id}");
    let opened = Puzzle::from_id(&id).unwrap_or_else(|error| panic!("{error}: {id}"));
    let seen = |puzzle: &Puzzle| {
        let tree = tree(puzzle.network(), puzzle.options()).unwrap();
        (puzzle.id(), puzzle.prompt(false), crate::edges(&tree), tree.total().to_string())
    };
    assert_eq!(seen(&opened), seen(puzzle));
    id
}

#[test]
fn any_network_reads_back_from_its_id() {
    (0..300).for_each(|seed| _ = reopen(&random(seed)));
    for id in [
        "network:AB3,AC1,BC7",
        "network:0.0,200.0,0.200:AB3,AC1,BC7",
        "network:AB-0.5,C@:max,clusters=2",
        "network:Hull-New_York=38,Hull-a~2Db=1/3:connected,require=Hull-a~2Db",
        "network:A@0/0,B@3/4.5,C@-1/0:forbid=A-C",
        "network:A@0/0/1,B@3/4/0:metric=manhattan",
    ] {
        assert_eq!(reopen(&Puzzle::from_id(id).unwrap()), id);
    }
    reopen(
        &Puzzle::new(
            read("name,latitude,longitude\nOslo,59.9,10.7\nRome,41.9,12.5"),
            Default::default(),
        )
        .unwrap(),
    );
}

#[test]
fn bad_ids_are_refused_with_the_cause() {
    for (id, says) in [
        ("AB3", "start with"),
        ("network:", "not a route"),
        ("network:AB3,AC", "not a route"),
        ("network:ABx", "not a cost"),
        ("network:0.0,9.9,5.5:AB3", "one spot for each"),
        ("network:AB3:min", "not a term"),
        ("network:AB3:require=A-C", "no place `C`"),
        ("network:AB3:clusters=3", "cannot make"),
        ("network:a~1B-b=1", "name of a place"),
        ("network:A@1/2,A@3/4", "more than one"),
        ("network:A@1/NaN", "not a point"),
    ] {
        let error = Puzzle::from_id(id).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn advice_leads_from_any_choice_to_a_tree_that_the_checker_accepts() {
    for puzzle in (0..300).map(random) {
        let is_correct = |chosen: &[(String, String)]| {
            let answer = serde_json::to_string(chosen).unwrap();
            network::check(puzzle.network(), &answer, puzzle.options(), &Budget::default())
                .unwrap()
                .is_correct()
        };
        let routes = puzzle.choices().unwrap();
        let mut chosen: Vec<_> =
            routes.iter().rev().step_by(2).map(|route| pair(route.from, route.to)).collect();
        while let Some(advice) = puzzle.advice(&chosen) {
            assert!(!is_correct(&chosen), "{}", puzzle.id());
            assert_eq!(chosen.contains(&advice.route), !advice.adds);
            chosen.retain(|route| *route != advice.route);
            chosen.extend(advice.adds.then_some(advice.route));
        }
        assert!(is_correct(&chosen), "{}", puzzle.id());
    }
}

#[test]
fn a_small_network_gets_a_drawing_with_room_between_its_places() {
    let airports = Puzzle::new(read(AIRPORTS), Default::default()).unwrap();
    for puzzle in (0..20).map(random).chain([airports]) {
        let spots = puzzle.spots().unwrap();
        assert_eq!(spots.len(), puzzle.network().places().len());
        assert_eq!(Puzzle::from_id(&puzzle.id()).unwrap().spots(), Some(spots));
        for (index, a) in spots.iter().enumerate() {
            assert!(
                spots[..index]
                    .iter()
                    .all(|b| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2) > 90 * 90)
            );
        }
    }
}

#[test]
fn a_prompt_states_the_routes_and_the_terms() {
    let prompt = |id| Puzzle::from_id(id).unwrap().prompt(false);
    assert_eq!(
        prompt("network:AB3,AC1,BC7:max,forbid=A-B"),
        "A network has 3 places: A, B and C. These are its routes, each of which runs both ways, with their costs:\n\
         A-B: 3\nA-C: 1\nB-C: 7\n\
         Pick the routes that join every place at the greatest total cost, with no loop. You may not use A-B. \
         Give the routes that you pick, each in the form place-place and separated by commas, \
         as your final answer, inside <answer></answer> tags."
    );
    assert!(prompt("network:AB1,CD1").contains("every two places that can be joined"));
    assert!(prompt("network:A-a~2Db=1").contains("\"A\"-\"a-b\": 1\n"));
}
