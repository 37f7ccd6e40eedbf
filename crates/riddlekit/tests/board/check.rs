//! Marking answers.

use riddlekit::Budget;
use riddlekit::board::{CheckOptions, Preset, Puzzle, Reason, Rules, Verdict, check};

use crate::puzzle;

fn mark(puzzle: &Puzzle, answer: &str) -> Verdict {
    check(puzzle, answer, &CheckOptions::default(), &Budget::default())
}

#[test]
fn the_usual_spellings() {
    let swap = puzzle("a _ b", "b _ a", Rules::Row);
    for answer in [
        "1-2 3-1 2-3",
        "1→2, 3→1, 2→3",
        "1. 1 -> 2\n2. 3 -> 1\n3. 2 -> 3",
        "Move 1: a from 1 to 2\nMove 2: b from cell 3 to cell 1\nMove 3: a from 2 to 3",
        "(1,2) (3,1) (2,3)",
        "[[1,2],[3,1],[2,3]]",
        r#"[{"from":1,"to":2,"piece":"a"},{"from":3,"to":1},{"from":2,"to":3}]"#,
        r#"{"solutions":[{"moves":[{"from":3,"to":2}]}],"moves":[{"to":2,"from":1},{"to":1,"from":3},{"to":3,"from":2}]}"#,
        "1: 1-2, 2: 3-1, 3: 2-3 (3 moves)",
        "1. 1-2, 2. 3-1, 3. 2-3",
        "to 2 from 1, to 1 from 3, to 3 from 2",
        "a b a",
        "a, b, a.",
        "a from 1 to 2, b jumps over a from 3 to 1, a from 2 to 3",
        "To solve it in 3 moves: from 1 to 2, from 3 to 1, from 2 to 3",
        "(1) to (2), (3) to (1), (2) to (3)",
        "[a,0,b]\n[0,a,b]\n[b,a,0]\n[b,0,a]",
        "_ a b; b a _; b _ a",
        "a . b -> . a b -> b a . -> b . a",
        "I think so. <answer>1-2 3-1 2-3</answer>",
    ] {
        let verdict = mark(&swap, answer);
        assert_eq!(
            (verdict.reason, verdict.length),
            (None, Some(3)),
            "{answer}: {}",
            verdict.message
        );
    }
    assert!(mark(&puzzle("o o _ o _", "_ _ _ _ o", Rules::Pegs), "1x3x5").is_correct());
    let tiles = puzzle("1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 8 0", Rules::Tiles);
    for answer in
        ["5 8", "5, 8.", "8-5 9-8", "[[8,5],[9,8]]", "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0"]
    {
        assert!(mark(&tiles, answer).is_correct(), "{answer}");
    }
}

#[test]
fn the_first_illegal_move_is_named() {
    let (toads, pegs) =
        (Preset::Toads.puzzle(None).unwrap(), Preset::Triangle.puzzle(None).unwrap());
    for (puzzle, answer, step, says) in [
        (&toads, "3-4 4-3 9-9", 2, "`T` may not move from cell 4 to cell 3"),
        (&toads, "4-3", 1, "cell 4 is empty"),
        (&toads, "1-2", 1, "cell 2 is not empty"),
        (&toads, "3-8", 1, "there is no cell 8"),
        (&toads, "T", 1, "could mean 2-4 or 3-4"),
        (&toads, "F F F _ T T T", 1, "no one move"),
        (&pegs, "4x1 1x4", 2, "no piece in cell 2"),
        (&pegs, "o / o o / _ o o / o o o o / o o o o o", 1, "must be removed"),
    ] {
        let verdict = mark(puzzle, answer);
        assert_eq!(
            (verdict.reason, verdict.step),
            (Some(Reason::IllegalMove), Some(step)),
            "{answer}"
        );
        assert!(verdict.message.contains(says), "{}", verdict.message);
    }
    for answer in ["3-4 5", "it cannot be done", "T T _", "T T _ T F F Q"] {
        assert_eq!(mark(&toads, answer).reason, Some(Reason::Unreadable), "{answer}");
    }
}

#[test]
fn a_move_in_words_must_be_true_in_each() {
    let swap = puzzle("a _ b", "b _ a", Rules::Row);
    for answer in
        ["b from 1 to 2, a from 3 to 1, b from 2 to 3", "to 1 from 2, to 3 from 1, to 2 from 3"]
    {
        assert_eq!(mark(&swap, answer).reason, Some(Reason::IllegalMove), "{answer}");
    }
}

#[test]
fn how_far_from_shortest() {
    let (swap, detour) = (puzzle("a _ b", "b _ a", Rules::Row), "1-2 2-1 1-2 3-1 2-3");
    let verdict = mark(&swap, detour);
    assert_eq!((verdict.is_correct(), verdict.length, verdict.shortest), (true, Some(5), Some(3)));
    let mut options = CheckOptions::default();
    options.shortest = true;
    assert_eq!(
        check(&swap, detour, &options, &Budget::default()).reason,
        Some(Reason::NotShortest)
    );
    for (answer, remaining) in [("", 3), ("1-2", 2)] {
        let verdict = mark(&swap, answer);
        assert_eq!(
            (verdict.reason, verdict.remaining),
            (Some(Reason::Unfinished), Some(remaining))
        );
    }
}

#[test]
fn the_gap_may_move() {
    let tiles = puzzle("1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 8 0", Rules::Tiles);
    for answer in
        ["D R", "DR", "d, r.", "down, right", "<answer>U D D R</answer>", "The gap goes:\n\nD R"]
    {
        assert!(mark(&tiles, answer).is_correct(), "{answer}");
    }
    let verdict = mark(&tiles, "U U");
    assert_eq!((verdict.step, verdict.detail()), (Some(2), "the gap, in cell 2, cannot go up"));
    let lettered = puzzle("D R/_ L", "_ R/D L", Rules::Tiles);
    assert!(mark(&lettered, "D").is_correct() && mark(&lettered, "U").is_correct());
    assert_eq!(mark(&puzzle("a _ _", "_ _ a", Rules::Row), "L L").reason, Some(Reason::Unreadable));
}

#[test]
fn the_final_answer_is_found() {
    let swap = puzzle("a _ b", "b _ a", Rules::Row);
    for (answer, is_correct) in [
        ("First I tried 3-2, which is slow.\n\nThe moves are 1-2 3-1 2-3.", true),
        ("<think>3-2</think>Answer: a b a\nThat swaps them.", true),
        (r"\boxed{1 \to 2,\ 3 \to 1,\ 2 \to 3}", true),
        ("1-2 3-1 2-3\nThe answer is 3.", true),
        ("1-2 3-1 2-3\nThe answer is 4.", false),
        ("<thinking>1-2 3-1 2-3</thinking>", false),
        ("Answer: 1-2 3-1 2-3\nor 3-2", false),
        ("3-2 or 1-2 3-1 2-3", false),
        ("1-2 3-1 2-3 (4 moves)", false),
        ("1.2 3-1 2-3", false),
        ("-1-2 3-1 2-3", false),
        ("from 1 to 2, 9-9, from 3 to 1, from 2 to 3", false),
        (r#"[{"from":1,"to":2,"piece":"b"},{"from":3,"to":1},{"from":2,"to":3}]"#, false),
    ] {
        assert_eq!(mark(&swap, answer).is_correct(), is_correct, "{answer}");
    }
}

#[test]
fn an_attempt_gets_somewhere() {
    let coins = Preset::Coins.puzzle(None).unwrap();
    for (answer, is_attempt) in [
        ("2-3 4-2 5-4", true),
        ("2-3", false),
        ("2-3 3-2 2-3 3-2 2-3", false),
        ("2-3 4-2 5-4 1-5", false),
    ] {
        assert_eq!(mark(&coins, answer).is_attempt(), is_attempt, "{answer}");
    }
}

#[test]
fn without_a_comparison_nothing_is_searched() {
    let mut options = CheckOptions::default();
    options.compare = false;
    let swap = puzzle("a _ b", "b _ a", Rules::Row);
    let budget = Budget::default().with_stop(|| panic!("a search was started"));
    let verdict = check(&swap, "1-2 3-1 2-3", &options, &budget);
    assert_eq!((verdict.is_correct(), verdict.shortest), (true, None));
    assert_eq!(check(&swap, "1-2", &options, &budget).remaining, None);
}

#[test]
fn printed_solutions_read_back_and_no_changed_digit_does() {
    let mut options = CheckOptions::default();
    options.compare = false;
    for preset in [Preset::Coins, Preset::Toads, Preset::Triangle, Preset::Guarini] {
        let puzzle = preset.puzzle(None).unwrap();
        let is_correct =
            |answer: &str| check(&puzzle, answer, &options, &Budget::default()).is_correct();
        let solution = crate::solve(&puzzle, riddlekit::Want::First).solutions.remove(0);
        let positions: Vec<_> = solution.positions().map(|position| position.to_string()).collect();
        for printed in [solution.to_string(), positions.join("\n")] {
            assert!(is_correct(&printed), "{printed}");
            for (at, old) in printed.char_indices().filter(|(_, old)| old.is_ascii_digit()) {
                for new in ('0'..='9').filter(|&new| new != old) {
                    let changed = format!("{}{new}{}", &printed[..at], &printed[at + 1..]);
                    assert!(!is_correct(&changed), "{changed}");
                }
            }
        }
    }
}

#[test]
fn no_part_of_a_prompt_solves_a_puzzle_of_one_move() {
    let step = puzzle("a _", "_ a", Rules::Row);
    let prompt = step.prompt(true);
    let ends = prompt.match_indices(['\n', '.']).map(|(at, _)| at + 1);
    for echo in ends.map(|end| &prompt[..end]) {
        assert!(!mark(&step, echo).is_attempt(), "{echo}");
    }
}
