//! The rows of reasoning-gym and Enigmata, and another scorer's rewards.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riddlekit::Budget;
use riddlekit::numbers::{self, CheckOptions, SolveOptions};
use riddlekit::sets::{Audit, Entry, FullReward, Puzzle, Response};

fn gym(task: &str, cells: &str) -> Puzzle {
    let metadata = format!(r#"{{"source_dataset": "{task}", "source_index": 0, {cells}}}"#);
    Puzzle::from_row([("metadata", &*metadata)]).unwrap()
}

fn enigmata(task: &str, cells: &str) -> Puzzle {
    Puzzle::from_row([("task_name", task), ("meta", &format!("{{{cells}}}"))]).unwrap()
}

fn reason(puzzle: &Puzzle, response: &str) -> Option<&'static str> {
    puzzle.mark(&Response::read(response), &Budget::default()).reason
}

const EIGHT: &str = r#""question": [[1, 2, 3], [4, 0, 6], [7, 5, 8]]"#;

#[test]
fn each_task_has_the_rules_of_its_prompt() {
    let sum = r#""words_letters": ["TO", "GO"], "result_letters": "OUT""#;
    for (puzzle, id) in [
        (gym("countdown", r#""numbers": [9, 2], "target": 7"#), "numbers:24,negate:2,9=7"),
        (gym("puzzle24", r#""numbers": [4, 6], "target": null"#), "numbers:24,negate:4,6=24"),
        (gym("cryptarithm", sum), "alphametic:10:TO+GO=OUT"),
        (enigmata("game24", r#""question": [4, 6, 1, 1, 1]"#), "numbers:24:1,1,1,4,6=24"),
        (
            enigmata("countdown", r#""question": [9, 2], "target": 7"#),
            "numbers:all,positive,+-*/:2,9=7",
        ),
        (
            enigmata("eight_puzzle", EIGHT),
            "board:tiles+piece-directions:[1,2,3/4,0,6/7,5,8]=[1,2,3/4,5,6/7,8,0]",
        ),
    ] {
        assert_eq!(puzzle.id(), id);
        assert_eq!(Puzzle::from_id(id).unwrap().id(), id);
    }
}

#[test]
fn a_name_alone_changes_no_plain_row() {
    for (heading, cell) in [
        ("data_source", "countdown"),
        ("task_name", "countdown"),
        ("task_name", "my own"),
        ("source_dataset", "my own"),
        ("extra_info", r#"{"rules": "be brief", "steps": "positive", "tokens": 9, "target": 5}"#),
        ("meta", "not JSON"),
        ("metadata", r#"{"\u0067rade": {"target": 5}}"#),
    ] {
        let puzzle = Puzzle::from_row([("nums", "9 2"), ("target", "7"), (heading, cell)]);
        assert_eq!(puzzle.unwrap().id(), "numbers:24:2,9=7", "{heading}");
    }
}

#[test]
fn a_row_that_lacks_what_its_task_needs_is_refused() {
    for (row, cause) in [
        (r#"{"source_dataset": "countdown", "numbers": [1, 2, 3, 4]}"#, "needs its `target`"),
        (r#"{"source_dataset": "gcd", "source_index": 0, "numbers": [8, 6, 4, 2]}"#, "the rules"),
        (r#"{"data_source": "reasoning_gym/lcm", "numbers": [8, 6, 4, 2]}"#, "the rules"),
        (r#"{"source_dataset": "rush_hour", "board_config": "AAo"}"#, "36 cells"),
        (r#"{"source_dataset": "cryptarithm", "words_letters": ["A"]}"#, "`result_letters`"),
        (r#"{"dataset_name": "countdown", "question": [1, 2, 3, 4]}"#, "needs its `target`"),
        (r#"{"task_name": "game24", "prompt": "1,2,3,4"}"#, "needs its `meta`"),
        (r#"{"task_name": "eight_puzzle", "question": [[1, 2], [3, 0]]}"#, "each of 0 to 8"),
        (r#"{"task_name": "nine_puzzle", "question": [[1, 2], [3, 4]]}"#, "the rules"),
    ] {
        let error = Puzzle::from_row([("ground_truth", row)]).unwrap_err().to_string();
        assert!(error.contains(cause), "{row}: {error}");
    }
}

#[test]
fn cars_have_the_letters_that_the_prompt_draws() {
    let puzzle = gym("rush_hour", r#""board_config": "ooooooooooGoAAooGooooooooooooooooxoo""#);
    assert_eq!(reason(&puzzle, "B-1 A+4"), None);
    assert_eq!(reason(&puzzle, "G-1 A+4"), Some("unreadable"));
    assert_eq!(reason(&puzzle, "A+4 B-1 A+4"), Some("illegal_move"));
}

#[test]
fn a_letter_moves_a_tile_unless_the_row_says_the_gap() {
    let by_tile = enigmata("eight_puzzle", EIGHT);
    let by_gap = enigmata("eight_puzzle", &format!(r#"{EIGHT}, "directions": "gap""#));
    assert_eq!(["UL", "DR"].map(|moves| reason(&by_tile, moves)), [None, Some("unfinished")]);
    assert_eq!(["DR", "UL"].map(|moves| reason(&by_gap, moves)), [None, Some("unfinished")]);
    assert_eq!(reason(&by_tile, "UU"), Some("illegal_move"));
}

#[test]
fn the_last_block_of_code_is_the_answer() {
    let puzzle = enigmata("game24", r#""question": [3, 3, 8, 8]"#);
    for (response, expected) in [
        ("```\n8/(3-8/3)\n```", None),
        ("So: ```8/(3-8/3)```", None),
        ("```python\n8/(3-8/3)\n```\nHere 8/3 is a fraction, and 3 - 8/3 = 1/3.\nDone: 24", None),
        ("Answer: 3*8\nThat leaves two out. In a block (```):\n```\n8/(3-8/3)\n```", None),
        ("```\n3+3+8+8\n```\nThat makes 22. Better:\n```\n<result>8/(3-8/3)</result>\n```", None),
        ("<answer>\n```\n8/(3-8/3)\n```\n</answer>", None),
        ("The answer is: 8/(3-8/3) = 24", None),
        ("```\n8/(3-8/3)\n```\nLet me try again.\n```\n3+3+8+8\n```", Some("wrong_value")),
        ("```\n3+3+8+8\n```\nor\n```\n8/(3-8/3)\n```", Some("several_answers")),
        ("<think>```\n8/(3-8/3)\n```", Some("no_answer")),
        ("```\n-8/(8/3-3)\n```", Some("forbidden_operation")),
        ("```\ncannot form 24\n```", Some("gave_up")),
    ] {
        assert_eq!(reason(&puzzle, response), expected, "{response}");
    }
}

#[test]
fn no_solution_is_said_in_the_prompts_words() {
    let hand = enigmata("countdown", r#""question": [3, 3, 8, 8], "target": 24"#);
    for right in ["```\ncannot form 24\n```", "```\n\"Cannot form 24\"\n```", "no solution"] {
        assert_eq!(reason(&hand, right), None, "{right}");
        assert!(hand.searches_to_mark(&Response::read(right)));
    }
    for wrong in ["```\ncannot form 240\n```", "```\n8/(3-8/3)\ncannot form 24\n```"] {
        assert!(reason(&hand, wrong).is_some(), "{wrong}");
    }
    let denial = "```\nNo feasible move path exists.\n```";
    let swapped = enigmata("eight_puzzle", r#""question": [[2, 1, 3], [4, 5, 6], [7, 8, 0]]"#);
    assert_eq!(reason(&swapped, denial), None);
    assert_eq!(reason(&enigmata("eight_puzzle", EIGHT), denial), Some("gave_up"));
}

/// Under `negate` alone, marks and proofs take short cuts that the full reader and search do not.
#[test]
fn the_short_cuts_for_a_minus_agree_with_the_long_ways() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(1), Budget::default());
    let mut below = |end: usize| random.next_u32() as usize % end;
    let mut strict = CheckOptions::default();
    strict.strict = true;
    let mut unsolvable = 0;
    for _ in 0..400 {
        let hand = [(); 3].map(|()| (below(10) as i64 - 1).to_string());
        let id = format!("numbers:24,negate:{}={}", hand.join(","), below(23) as i64 - 3);
        let puzzle = numbers::Puzzle::from_id(&id).unwrap();
        let mut pick = |choices: &[&'static str]| choices[below(choices.len())];
        let [a, b, c, d] = [(); 4].map(|()| pick(&["", "-"]));
        let [first, second] = [(); 2].map(|()| pick(&["+", " - ", "*", "/"]));
        let answer = format!("{a}({b}{}{first}{c}{}){second}{d}{}", hand[0], hand[1], hand[2]);
        let [quick, full] = [CheckOptions::default(), strict]
            .map(|options| numbers::check(&puzzle, &answer, &options, &budget));
        assert_eq!((quick.reason, quick.value), (full.reason, full.value), "{id} {answer}");

        let is_solved =
            numbers::solve(&puzzle, &SolveOptions::default(), &budget).status.is_solved();
        let is_denied = reason(&puzzle.into(), "no solution").is_none();
        assert_eq!(is_solved, Ok(!is_denied), "{id}");
        unsolvable += usize::from(is_denied);
    }
    assert!((50..350).contains(&unsolvable));
}

#[test]
fn another_scorer_is_blamed_only_where_the_mark_is_settled() {
    let hand = Puzzle::from_id("numbers:24:4,6=24").unwrap();
    let endless = "4*6".to_owned() + &"*1".repeat(600_000);
    let results = [
        (&hand, "4*6", Some(1.0)),
        (&hand, "4+6", Some(1.0)),
        (&hand, "4*6", Some(0.1)),
        (&hand, "4+6", Some(0.1)),
        (&hand, "4*6", None),
        (&hand, &endless, Some(1.0)),
        (&enigmata("eight_puzzle", EIGHT), "```\nDR\n```", Some(1.0)),
    ];
    let entries = (1..).zip(results).map(|(row, (puzzle, answer, reward))| {
        let mut entry = Entry::new(row, puzzle.clone());
        entry.answer = Some(answer.to_owned());
        entry.reward = reward;
        entry
    });
    let mut audit = Audit::of_scorer(FullReward::default());
    audit.examine(&entries.collect::<Vec<_>>(), &Budget::default()).unwrap();
    let found = audit.finish();
    assert_eq!((found.compared, found.unscored), (5, vec![5]));
    let ([sum, tiles], [product]) = (&found.overpaid[..], &found.underpaid[..]) else {
        panic!("{:?} {:?}", found.overpaid, found.underpaid)
    };
    assert_eq!(
        (sum.row, sum.reason, &*sum.message),
        (2, Some("wrong_value"), "it makes 10, not 24")
    );
    assert_eq!((product.row, product.reward, product.reason), (3, 0.1, None));
    assert!(tiles.message.contains("as moves of the gap"), "{}", tiles.message);
}
