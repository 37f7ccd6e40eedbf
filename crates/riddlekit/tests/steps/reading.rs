//! What steps can say in every family.

use riddlekit::Budget;
use riddlekit::steps::{self, Kind};

use crate::{labels, puzzle, summary};

const HAND: &str = "numbers:24:1,5,7,9=24";

/// A puzzle, a move that loses it, and a right answer.
const SEARCHES: [(&str, &str, &str); 4] = [
    (HAND, "7 * 9 = 63", "(7 - 1) * (9 - 5)"),
    ("alphametic:10:TO+GO=OUT", "T=3", "21+81=102"),
    ("board:pegs:[x,x,0,x,0]=[0,0,0,0,x]", "", "1x3 3x5"),
    ("network:AB3,AC1,BC7", "B-C", "A-C, A-B"),
];

#[test]
fn a_search_with_a_wrong_turn_is_legal_line_by_line() {
    for (id, wrong_turn, answer) in SEARCHES.into_iter().filter(|search| !search.1.is_empty()) {
        let text = format!(
            "<think>\n{wrong_turn}\nDead end.\n**Backtrack**\n</think>\n<answer>{answer}</answer>"
        );
        let labels = labels(id, &text);
        let kinds: Vec<Kind> = labels.steps.iter().map(|step| step.kind).collect();
        assert_eq!(kinds, [Kind::Move, Kind::DeadEnd, Kind::Undo, Kind::Answer], "{id}");
        assert_eq!(
            (labels.first_illegal, labels.first_losing, labels.solved),
            (None, Some(1), true)
        );
        assert_eq!(labels.steps[2].outlook, labels.start);
    }
}

#[test]
fn claims_and_undoing_can_be_false() {
    for (id, _, answer) in SEARCHES {
        let text = format!("undo\ndead end\nAnswer: no solution\n\\boxed{{{answer}}}\nback");
        assert_eq!(summary(id, &text), "nothing_to_undo false_step gave_up 0 finished", "{id}");
    }
    let labels = labels("numbers:24:1,1,1,1=24", "dead end\n1 + 1 = 2\nThere is no solution.");
    assert_eq!((labels.first_illegal, labels.first_losing, labels.solved), (None, None, true));
    assert_eq!(labels.steps[2].outlook.reachable, Some(false));
}

#[test]
fn undo_passes_over_an_illegal_step() {
    assert_eq!(
        summary(HAND, "7 - 1 = 6\n6 + 6 = 12\nundo\nundo"),
        "2 wrong_numbers 3 nothing_to_undo"
    );
}

#[test]
fn a_final_answer_is_marked_from_the_start() {
    let steps = "7 - 1 = 6\n9 - 5 = 4\n";
    for (ending, expected) in [
        ("6 * 4 = 24\nAnswer: (7 - 1) * (9 - 5) = 24", "0 0"),
        ("6 * 4 = 24\nAnswer: 6 * 4 = 24", "0 wrong_numbers"),
        ("6 * 4 = 24\n\\boxed{24}", "0 0"),
        ("6 \\times 4 = \\boxed{24}", "0"),
        ("\\boxed{24}", "wrong_numbers"),
        ("<answer>\n(7 - 1) * (9 - 5)\n</answer>", "0"),
        ("**Final answer:**\n\n(7 - 1) * (9 - 5)", "0"),
        ("(7 - 1) * (9 - 5) = 24", "wrong_numbers"),
    ] {
        assert_eq!(
            summary(HAND, &format!("{steps}{ending}")),
            format!("2 1 {expected}"),
            "{ending}"
        );
    }
}

#[test]
fn an_item_of_a_list_has_one_label_whatever_it_holds() {
    let items = ["", "7-1=6, 9-5=5", "7-1=6, 9-5=4", "undo"];
    let labels = steps::label(&puzzle(HAND), &items, &Budget::default()).unwrap();
    let found: Vec<_> =
        labels.steps.iter().map(|step| (step.reason, step.position.as_str())).collect();
    let start = "1 5 7 9";
    assert_eq!(
        found,
        [(Some("unreadable"), start), (Some("false_step"), start), (None, "4 6"), (None, start)]
    );
}

#[test]
fn too_many_steps_are_refused() {
    let label =
        |count| steps::label_text(&puzzle(HAND), &"undo\n".repeat(count), &Budget::default());
    assert_eq!(label(10_000).unwrap().steps.len(), 10_000);
    assert!(label(10_001).unwrap_err().to_string().contains("10,000"));
}

#[test]
fn talk_of_an_answer_hides_no_step() {
    let steps = "7-1=6\n9-5=3\n9-5=4\n<answer>(7-1)*(9-5)</answer>";
    assert_eq!(summary(HAND, &format!("Let me find the answer:\n{steps}")), "2 false_step 1 0");
    assert_eq!(
        summary(HAND, &format!("Use <answer> tags.\n{steps}")),
        "unreadable 2 false_step 1 0"
    );
    assert_eq!(
        summary(HAND, "Input: 1 5 7 9\nSteps:\n7-1=6\n\\boxed{\n(7-1)\\times(9-5)\n}"),
        "2 0"
    );
}

#[test]
fn a_step_is_read_among_a_few_words_and_in_any_wrapper() {
    for step in [
        "Try 7 - 1 = 6.",
        "7 - 1 = 6 (too small)",
        "Take 1 from 7: 7 - 1 = 6",
        "I try 7 - 1 = 6 (left: 5 6 9) sure",
        "<step>7-1=6</step>",
        r"\boxed{7-1=6}",
        r"7 - 1 = \boxed{6}",
    ] {
        assert_eq!(summary(HAND, step), "2", "{step}");
    }
    assert_eq!(summary(HAND, "Try 7 - 1 = 5 (too small)"), "false_step");
    assert_eq!(summary(HAND, "Do not try 7 - 1 = 6"), "unreadable");
    assert_eq!(summary("alphametic:10:TO+GO=OUT", "O = 1, since there is a carry"), "3");
}

#[test]
fn after_a_move_impossible_claims_a_dead_end() {
    assert_eq!(summary(HAND, "7 * 9 = 63\nimpossible"), "lost lost");
    assert_eq!(summary(HAND, "7 - 1 = 6\nimpossible"), "2 false_step");
}

#[test]
fn a_wrong_last_answer_is_not_a_solution() {
    assert!(!labels(HAND, "7-1=6\n9-5=4\n6*4=24\nAnswer: 1+5+7+9").solved);
    assert!(!labels(HAND, "Answer: (7-1)*(9-5)\nAnswer: 1+5+7+9").solved);
    assert!(labels(HAND, "Answer: 1+5+7+9\n7-1=6\n9-5=4\n6*4=24\nDone!").solved);
}
