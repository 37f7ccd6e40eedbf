//! What an answer says beside its routes, and the text around it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riddlekit::Budget;
use riddlekit::network::{self, Network, Reason, SolveOptions, Verdict};

use crate::{cheapest, read};

const LETTERED: &str = "from,to,km\nA,B,1\nB,C,2\nA,C,3\nC,D,4";
const POINTS: &str = "name,x,y\nA,0,0\nB,1,1\nC,2,3";

fn mark(network: &Network, answer: &str) -> Verdict {
    network::check(network, answer, &SolveOptions::default(), &Budget::default()).unwrap()
}

#[track_caller]
fn assert_marks(network: &str, reason: Option<Reason>, answers: &[impl AsRef<str>]) {
    let verdicts =
        answers.iter().map(|answer| (answer.as_ref(), mark(&read(network), answer.as_ref())));
    let wrong: Vec<_> = verdicts
        .filter(|(_, verdict)| verdict.reason != reason)
        .map(|(answer, verdict)| (answer, verdict.message))
        .collect();
    assert!(wrong.is_empty(), "wanted {reason:?}: {wrong:#?}");
}

#[test]
fn a_total_must_be_right_in_every_wording() {
    let wordings = [
        "@. weight §",
        "@. = §",
        "@ = §",
        "@ §",
        "@ (§)",
        "@\n§",
        "@. Cost: §",
        "@; length § km",
        "@, with a total of § units.",
        "@, which comes to §!",
        "@. Total (3 routes): §",
        "@. Total: 7 or §",
        "@\nThe bill comes to $§.",
        "@\nGesamt: §",
        "@\n### Total: §",
        "@\n1 + 2 + 4 = §",
        "@\nTotal § leagues",
        "@\nThe answer is §.",
        "Cost §: @",
        "The cheapest costs §: @",
        "Answer: @\nThis is optimal.\nTotal: §",
        "Total: §\nThe tree is below.\n@",
        "The minimum spanning tree, of weight §, is @.",
        "One choice with total § is @.",
        "Answer: @\n\nThis costs §.",
        "<answer>@, sum §</answer>",
        "A-B (1), B-C (2), C-D (4) = §",
        "A-B cost 1, B-C cost 2, C-D cost 4, cost §",
        "AB + BC + CD = 1 + 2 + 4 = §",
        r#"{"total": "§", "edges": [["A", "B"], ["B", "C"], ["C", "D"]]}"#,
    ];
    let filled =
        |total| wordings.map(|text| text.replace('@', "A-B, B-C, C-D").replace('§', total));
    assert_marks(LETTERED, None, &filled("7"));
    assert_marks(LETTERED, Some(Reason::WrongTotal), &filled("8"));
    let numbered = "1 2 1\n2 3 2\n1 3 7";
    assert_marks(numbered, None, &["1-2, 2-3. weight 3", "1-2, 2-3 = 3", "Total 3: 1-2, 2-3"]);
    assert_marks(numbered, Some(Reason::WrongTotal), &["1-2, 2-3. weight 2", "1-2, 2-3. = 1"]);
}

#[test]
fn so_must_a_cost_or_a_count() {
    assert_eq!(
        mark(&read(LETTERED), "A-B (1), B-C (3), C-D (4)").message,
        "its routes are right, but B–C costs 2 and not `3`"
    );
    let false_claims = [
        "AB BC CD, total: eight",
        "AB BC CD, total 7k",
        "AB BC CD. Total 7, for 4 routes",
        "AB BC CD, total 1 + 2 + 5 = 7",
    ];
    assert_marks(LETTERED, Some(Reason::WrongTotal), &false_claims);
    let true_claims =
        ["AB BC CD\nThis joins all 4 farms.", "AB 1 1\nBC 2 3\nCD 4 7", "AB, BC, CD (4)"];
    assert_marks(LETTERED, None, &true_claims);
    let large = "A B 1000\nB C 234.5";
    assert_marks(
        large,
        None,
        &["1234.5", "1,234.50", "1.234,5", "1 234,5"].map(|total| format!("AB BC total {total}")),
    );
}

#[test]
fn a_total_of_points_is_held_to_its_own_rounding() {
    let stating = |total: &str| format!("A-B, B-C total {total}");
    assert_marks(
        POINTS,
        None,
        &["4", "3.7", "3.65", "3.6503", "3,65", "≈ 3.65 (2 d.p.)"].map(stating),
    );
    assert_marks(
        POINTS,
        Some(Reason::WrongTotal),
        &["0", "3", "3.6", "3.66", "3.6500", "-3.65"].map(stating),
    );
    assert_marks(POINTS, None, &["A-B 1.4, B-C 2.2, total 3.6", "A-B, B-C total 1.4 + 2.2 = 3.6"]);
}

#[test]
fn trees_that_tie_to_within_rounding_pass() {
    for ties in [
        "name,x,y\nA,0.1,0\nB,0.3,0\nC,0.2,0.2",
        "name,x,y\nA,500000.1,0\nB,500000.3,0\nC,500000.2,0.2",
        "name,longitude,latitude\nA,100.1,50\nB,100.3,50\nC,100.2,50.2",
    ] {
        assert_marks(ties, None, &["A-B, A-C", "A-B, B-C"]);
    }
    assert_marks(
        "name,x,y\nA,0.1,0\nB,0.3,0\nC,0.200000001,0.2",
        Some(Reason::NotBest),
        &["A-B, A-C"],
    );
}

#[test]
fn the_final_answer_is_found() {
    let right = [
        "<think>A-C?</think><answer>A-B, B-C, C-D</answer>",
        "I skip A-C, since it closes a cycle.\n\nThe tree is:\nA-B\nB-C\nC-D\n\nI hope this helps.",
        "**Answer:** AB, BC, CD\nNo other tree is cheaper.",
        r"$\boxed{A\text{-}B,\ B \to C,\ C-D}$",
        "Try A-C.\n#### A-B, B-C, C-D",
        r#"{"answer": ["A-B", "B-C", "C-D"]}"#,
    ];
    assert_marks(LETTERED, None, &right);
    for wrong in [
        "<thinking>A-B, B-C, C-D</thinking>",
        "A-Z\nA-B\nB-C\nC-D",
        "Leeds Bath 5\nA-B\nB-C\nC-D",
        "A-B, B-C, C-D. Then add A-C too.",
        "<answer>A-B, B-C, C-D</answer> or A-B, A-C, C-D",
        "<answer>A-B, A-C, C-D or A-B, B-C, C-D</answer>",
        "Maybe the answer: A-B, B-C, C-D\nNo wait, let me see",
    ] {
        assert!(!mark(&read(LETTERED), wrong).is_correct(), "{wrong}");
    }
}

#[test]
fn no_solution_is_right_only_if_no_tree_meets_the_options() {
    let apart = read("A B 1\nC D 2");
    let mut options = SolveOptions::default();
    options.connected = true;
    let denial = "<answer>no solution</answer>";
    assert!(network::check(&apart, denial, &options, &Budget::default()).unwrap().is_correct());
    assert_eq!(mark(&apart, denial).message, "it says that there is no solution, but there is one");
}

#[test]
fn an_attempt_is_a_spanning_tree() {
    for (answer, is_attempt) in [
        ("AB AC CD", true),
        ("AB BC CD", true),
        ("AB", false),
        ("AB BC AC CD", false),
        ("AB BC AD", false),
    ] {
        assert_eq!(mark(&read(LETTERED), answer).is_attempt(), is_attempt, "{answer}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn printed_trees_read_back_and_no_changed_cost_does(
        names in prop::sample::select(vec![
            ["A", "B", "C", "D"],
            ["1", "2", "3", "4"],
            ["New York", "York", "St-Malo", "Zürich"],
            ["Total", "#7", "Cost", "Answer"],
        ]),
        tenths in prop::collection::vec(-50..20_000i32, 5),
        is_whole: bool,
    ) {
        let ends = [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3)];
        let rows = ends.iter().zip(&tenths).map(|(&(from, to), &tenths)| {
            let cost = if is_whole { f64::from(tenths % 6 + 1) } else { f64::from(tenths) / 10.0 };
            format!("\"{}\",\"{}\",{cost}\n", names[from], names[to])
        });
        let file = format!("from,to,cost\n{}", rows.collect::<String>());
        let (network, tree) = (read(&file), cheapest(&file));
        prop_assert!(mark(&network, &tree.to_string()).is_correct(), "{tree}");
        // The total, and then each cost.
        let amounts: Vec<String> = [tree.total()].into_iter().chain(tree.edges().map(|edge| edge.cost)).map(|cost| cost.to_string()).collect();
        let forms = |amounts: &[String]| {
            let edges = || tree.edges().zip(&amounts[1..]);
            let table: String = edges().map(|(edge, cost)| format!("{:10}  {:10}  {cost:>6}\n", edge.from, edge.to)).collect();
            let json: Vec<_> = edges().map(|(edge, cost)| format!(r#"{{"from":"{}","to":"{}","cost":"{cost}"}}"#, edge.from, edge.to)).collect();
            let csv: String = edges().map(|(edge, cost)| format!("\"{}\",{},{cost}\n", edge.from, edge.to)).collect();
            [
                format!("From        To          Cost\n{table}\nTotal {}, for 3 routes between 4 places.\n", amounts[0]),
                format!(r#"{{"status":"solved","total":"{}","nodes":4,"components":1,"edges":[{}]}}"#, amounts[0], json.join(",")),
                format!("from,to,cost\n{csv}"),
            ]
        };
        let printed = forms(&amounts);
        for text in printed.iter().chain([&tree.csv()]) {
            let verdict = mark(&network, text);
            prop_assert!(verdict.is_correct(), "{text}: {}", verdict.message);
        }
        for (index, amount) in amounts.iter().enumerate() {
            for (at, old) in amount.char_indices().filter(|(_, old)| old.is_ascii_digit()) {
                let mut changed = amounts.clone();
                changed[index].replace_range(at..=at, if old == '2' { "3" } else { "2" });
                for text in forms(&changed).iter().filter(|text| !printed.contains(text)) {
                    prop_assert!(!mark(&network, text).is_correct(), "{text}");
                }
            }
        }
    }
}
