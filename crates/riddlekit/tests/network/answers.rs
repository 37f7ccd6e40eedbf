//! Trees, their marks and their formats.

use riddlekit::network::{self, GenerateOptions, Reason, SolveOptions};
use riddlekit::{Budget, Status};

use crate::{AIRPORTS, cheapest, edges, pair, read};

#[test]
fn the_nine_airports() {
    let tree = cheapest(AIRPORTS);
    assert_eq!(
        (tree.total().to_string().as_str(), tree.nodes(), tree.edges().len()),
        ("4456", 9, 8)
    );
    assert!(tree.neighbours().any(|it| it == ("LAX", vec!["SFO", "DFW"])));
}

#[test]
fn terms_that_cannot_be_met() {
    let solve = |set: &dyn Fn(&mut SolveOptions)| {
        let mut options = SolveOptions::default();
        set(&mut options);
        network::solve(&read("A B 1\nB C 2\nA C 3\nC D 4"), &options, &Budget::default())
            .map(|report| report.status)
            .ok()
    };
    assert_eq!(
        solve(&|it| it.require = vec![pair("A", "B"), pair("B", "C"), pair("C", "A")]),
        Some(Status::Impossible)
    );
    assert_eq!(
        solve(&|it| (it.forbid, it.connected) = (vec![pair("D", "C")], true)),
        Some(Status::Impossible)
    );
    assert_eq!(
        solve(&|it| (it.require, it.clusters) = (vec![pair("A", "B")], Some(4))),
        Some(Status::Impossible)
    );
    assert_eq!(solve(&|it| it.require = vec![pair("A", "D")]), None);
    assert_eq!(
        solve(&|it| (it.require, it.forbid) = (vec![pair("A", "B")], vec![pair("B", "A")])),
        None
    );
    assert_eq!(solve(&|it| it.clusters = Some(5)), None);
}

#[test]
fn each_fault_of_a_tree_is_named() {
    let towns = read(
        "from,to,cost\nNew York,Winston-Salem,1\nWinston-Salem,York,2\nNew York,York,5\nYork,Ely,3",
    );
    for (answer, reason, says) in [
        ("New York-Winston-Salem, Winston-Salem - York; York to Ely", None, "at 6"),
        (
            "from,to,cost\n\"New York\",Winston-Salem,1\nYork,Winston-Salem,2\nEly,York,3",
            None,
            "at 6",
        ),
        (
            r#"{"edges": [{"from": "Ely", "to": "York"}, {"from": "York", "to": "Winston-Salem"}, ["New York", "Winston-Salem"]]}"#,
            None,
            "at 6",
        ),
        ("York", Some(Reason::Unreadable), "pairs"),
        ("York-Leeds", Some(Reason::UnknownPlace), "`Leeds`"),
        ("Ely New York", Some(Reason::UnknownRoute), "no route"),
        ("York Ely\nEly York", Some(Reason::Cycle), "twice"),
        ("York Ely", Some(Reason::NotSpanning), "3 connected components"),
        (
            "York Ely, York New York, York Winston-Salem",
            Some(Reason::NotBest),
            "New York–York (5) for New York–Winston-Salem (1) saves 4",
        ),
    ] {
        let verdict =
            network::check(&towns, answer, &SolveOptions::default(), &Budget::default()).unwrap();
        assert!(
            verdict.reason == reason && verdict.message.contains(says),
            "{answer}: {verdict:?}"
        );
    }
    assert!(
        network::check(
            &read("A B 1\nB C 2"),
            "AB, BC",
            &SolveOptions::default(),
            &Budget::default()
        )
        .unwrap()
        .is_correct()
    );
    for answer in ["1-2 2-3", "1 2 3\n2 3 7", "(1, 2), (3, 2)"] {
        assert!(
            network::check(
                &read("1 2 3\n2 3 7"),
                answer,
                &SolveOptions::default(),
                &Budget::default()
            )
            .unwrap()
            .is_correct(),
            "{answer}"
        );
    }
}

#[test]
fn a_name_stays_text() {
    let tree = cheapest("from,to,cost\n=1+1,\"<a \"\"b\"\", \\\",-1");
    assert_eq!(tree.csv(), "from,to,cost\n\"<a \"\"b\"\", \\\",'=1+1,-1\n");
    assert!(tree.dot().contains(r#""<a \"b\", \\" -- "=1+1""#));
    assert!(tree.svg().contains("&#60;a &#34;b&#34;") && !tree.svg().contains("<a "));
}

#[test]
fn exercises_are_seeded_and_have_one_tree() {
    let make = |seed| {
        let mut options = GenerateOptions::default();
        options.selection.seed = seed;
        network::generate(&options)
            .unwrap()
            .iter(&Budget::default())
            .take(20)
            .map(|it| it.unwrap().puzzle.network().clone())
            .collect::<Vec<_>>()
    };
    let trees = |seed| {
        make(seed)
            .iter()
            .map(|it| edges(&crate::tree(it, &SolveOptions::default()).unwrap()))
            .collect::<Vec<_>>()
    };
    assert!(
        trees(1) == trees(1) && trees(1) != trees(2) && trees(1).iter().all(|tree| tree.len() == 6)
    );
    let is_unique = |it| {
        network::explain(it, &SolveOptions::default(), &Budget::default()).unwrap().is_unique()
            == Some(true)
    };
    assert!(make(3).iter().all(is_unique));
}

#[test]
fn a_place_may_be_named_like_a_wrapper() {
    let network = read("A B 1\nB <answer>C 2");
    let answer = r#"[["A", "B"], ["B", "<answer>C"]]"#;
    let verdict = network::check(&network, answer, &SolveOptions::default(), &Budget::default());
    assert!(verdict.unwrap().is_correct());
}

#[test]
fn the_long_tree_of_a_large_network_is_marked() {
    let routes: String = (0..20_000).map(|it| format!("{it:030},{:030},1\n", it + 1)).collect();
    let (network, options) = (read(&format!("from,to,cost\n{routes}")), SolveOptions::default());
    assert!(network::check(&network, &routes, &options, &Budget::default()).unwrap().is_correct());
}

#[test]
fn trees_as_people_write_them() {
    let mark = |network: &str, answer: &str| {
        let options = SolveOptions::default();
        network::check(&read(network), answer, &options, &Budget::default()).unwrap().reason
    };
    let lettered = "A B 1\nB C 2\nC D 3\nA D 9\nA C 8";
    for answer in [
        "A-B-C-D",
        "A → B → C, C to D.",
        "ab, bc, cd",
        "a-b, b-c, c-d",
        "Routes: AB BC CD",
        "from A to B, from B to C, from C to D",
        "AB=1 BC=2 CD=3 total=6",
        "AB, BC, CD, Total 6",
        "Total 6: A–B (1), B–C (2), C–D (3)",
        "A-B 1 km, B-C 2 km, C-D 3 km. The total cost is 6 km.",
        "A-B, B-C, C-D\nTotal Cost: 6",
        "A-B, B-C, C-D\nTotal weight of the tree - 1 + 2 + 3 = 6 units",
        "A-B -> B-C -> C-D",
        "**Answer:** A-B, B-C, C-D",
        "1. A-B\n2. B-C\n3) C-D",
        "My tree,,,\ncost,to,from,checked\n1,B,A,yes\n2,C,B,yes\n3,D,C,no",
        "- A - B\n- B - C\n- C - D",
        "```text\nA B\nB C\nC D\n```",
        "| From | To | Fare |\n|---|---|---|\n| A | B | 1 |\n| B | C | 2 |\n| C | D | 3 |",
    ] {
        assert_eq!(mark(lettered, answer), None, "{answer}");
    }
    for (answer, reason) in [
        ("B-A-D-C, B-C", Reason::Cycle),
        ("from A to D\nAB, BC, CD", Reason::Cycle),
        ("AB BC CD\nTotal 99", Reason::WrongTotal),
        ("AB BC CD, total 0,6", Reason::WrongTotal),
        ("AB BC CD, total – 7", Reason::WrongTotal),
        ("AB BC CD\n```A-D```", Reason::Cycle),
        (&format!("A-B {}", ".".repeat(500_000)), Reason::NotSpanning),
        ("A BC CD", Reason::Unreadable),
    ] {
        assert_eq!(mark(lettered, answer), Some(reason), "{answer}");
    }
    for answer in [
        "1-2-3",
        "1-2 - 3\n2-3 - -1",
        "1-2 (3), 2-3 (-1)",
        "1,2,3\n2,3,-1",
        "1 2 3\n2 3 -1",
        "1-2 = 3, 2-3 = -1",
    ] {
        assert_eq!(mark("1 2 3\n2 3 -1\n1 3 7", answer), None, "{answer}");
    }
}

#[test]
fn a_place_may_be_named_as_a_thought_is_marked() {
    let network = crate::read("from,to,cost\nA,<think>,1\nA,B,2");
    let answer = r#"[["A","<think>"],["A","B"]]"#;
    let verdict = network::check(&network, answer, &Default::default(), &Default::default());
    assert!(verdict.unwrap().is_correct());
}
