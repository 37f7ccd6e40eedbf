//! `riddlekit play`, through a pipe.

use crate::{run, run_on};

const CARDS: &str = "play numbers:24:4,6,7,8=24";

/// What the game says to each line.
fn replies(arguments: &str, lines: &[&str]) -> Vec<String> {
    let run = run_on(arguments, lines.join("\n"));
    assert_eq!((run.exit, &*run.err), (0, ""));
    let turns = run.out.split("\n> ").skip(1);
    turns.map(|turn| turn.split_once('\n').unwrap_or_default().1.to_owned()).collect()
}

/// Plays lines, each with words that its reply must have.
fn expect(arguments: &str, turns: &[(&str, &str)]) {
    let lines: Vec<&str> = turns.iter().map(|&(line, _)| line).collect();
    let replies = replies(arguments, &lines);
    assert!(replies.len() >= turns.len());
    for ((line, words), reply) in turns.iter().zip(replies) {
        assert!(reply.contains(words), "{line}: {reply}");
    }
}

#[test]
fn a_wrong_answer_is_told_why_and_may_be_tried_again() {
    expect(
        CARDS,
        &[
            ("4*6", "Wrong:"),
            ("3*8", "3 was not dealt"),
            ("7+4+6+8", "it makes 25, not 24"),
            ("8-7=2", "is 1, not 2"),
            ("7+4+6+8=25", "it makes 25, not 24"),
            ("4 x 6 x (8 - 7)", "Correct: it makes 24.\nScore: 1 of 1 solved.\n\nFinal score"),
        ],
    );
    expect(
        "play --seed 7",
        &[("SKIP", "0 of 1 solved.\n\nRound 2"), ("quit", "Final score: 0 of 1")],
    );
}

#[test]
fn steps_can_be_made_and_taken_back_and_hints_follow_them() {
    expect(
        CARDS,
        &[
            ("undo", "nothing to take back"),
            ("hint", "Hint 1 of 6"),
            ("hint", "Hint 2 of 6"),
            ("7*8=56", "Make 24 from 4, 6, 56."),
            ("hint", "Take back your last step"),
            ("undo", "Make 24 from 4, 6, 7, 8."),
            ("4*6=24", "Every number must be used."),
            ("oops", "`oops`"),
            ("8-7=1", "Make 24 from 1, 24."),
            ("24+1=25", "it makes 25, not 24"),
            ("24*1", "Score: 1 of 1 solved, with 3 hints."),
        ],
    );
    expect(CARDS, &[("7*8=56", "4, 6, 56"), ("4*6*(8-7)", "Correct")]);
}

#[test]
fn what_solve_shows_is_accepted() {
    for game in ["24 --ops '+-*' --steps whole", "24 --grade expert", "countdown", "krypto"] {
        let arguments = format!("play {game} --seed 3 -n 3");
        let shown = replies(&arguments, &["solve"; 3]);
        let answers: Vec<_> = shown.iter().map(|reply| reply.lines().next().unwrap()).collect();
        assert!(shown[2].contains("Final score: 0 of 3 solved."));
        assert!(replies(&arguments, &answers)[2].contains("Final score: 3 of 3 solved."));
    }
}

#[test]
fn an_alphametic_is_filled_in_by_letters_or_at_once() {
    expect(
        "play alphametic:10:RED+SEED=HOUSE",
        &[
            ("r=1 e=1", "R and E share the digit 1"),
            ("R=8, e: 5", "D=_ E=5 H=_ O=_ R=8 S=_ U=_"),
            ("hint", "No solution has"),
            ("hint", "Think again about E."),
            ("E=?", "D=_ E=_ H=_ O=_ R=8"),
            ("e=4 d=7 s=9 o=0 h=1 u=3", "the hundreds column does not add up"),
            ("e=4 d=7 s=9 o=0 h=1 u=2", "Correct"),
        ],
    );
    expect("play alphametic:10:ON+SO=SEE", &[("82 + 18 = 100", "Score: 1 of 1 solved")]);
}

#[test]
fn a_board_is_played_move_by_move() {
    expect(
        "play board:coins,2:[1,10,1,10,0]",
        &[
            ("1-2", "Wrong: cell 2 is not empty."),
            ("4-5", "Move 1"),
            ("hint", "The goal is 6 moves away."),
            ("5-4 3-5 1-3", "Move 4"),
            ("2-1 4-2 3-4", "the goal is reached in 7 moves; it can be done in 5"),
        ],
    );
}

#[test]
fn klotski_is_played_from_its_classic_start() {
    let top = "┌───┬───────┬───┐";
    expect(
        "play klotski",
        &[
            ("show", top),
            ("hint", "The goal is 81 moves away."),
            ("A down", "`E` is in the way"),
            ("G down 1 right 1", "Move 1"),
            ("undo", "Start"),
            ("solve", "81. A:"),
        ],
    );
    expect("play frogs", &[("hint", "The goal is 15 moves away.")]);
}

/// The id of a board on which `B` must go down two cells to let `A` out.
fn cars(metric: &str) -> String {
    use riddlekit::board::{Position, Puzzle, Rules};

    let start = Position::parse("...B/AA.B/#.../....", Rules::Rush).unwrap();
    let puzzle = Puzzle::with_usual_goal(start).unwrap();
    format!("play {}", puzzle.with_metric(metric.parse().unwrap()).unwrap().id())
}

#[test]
fn cars_are_drawn_whole_and_their_moves_count_in_the_metric() {
    let picture = " Start
┌───────────┬───┐
│ .   .   . │ B │
├───────┐   │   │
│ A   A │ . │ B >
├───┬───┘   └───┤
│###│ .   .   . │
├───┘           │
│ .   .   .   . │
└───────────────┘";
    expect(
        &cars("slide"),
        &[
            ("show", picture),
            ("hint", "The goal is 2 moves away."),
            ("hint", "Move B."),
            ("hint", "Play B+2."),
            ("B left", "it slides only up and down"),
            ("B+2", "Move 1"),
            ("A right 2", "the goal is reached in 2 moves, the fewest possible"),
        ],
    );
    expect(&cars("step"), &[("B+2", "Move 2"), ("A+2", "in 4 moves, the fewest possible")]);
    let saved = &replies(&cars("step"), &["B down 2", "save"])[1];
    expect(saved.trim().strip_prefix("riddlekit ").unwrap(), &[("A+2", "in 4 moves")]);
}

#[test]
fn a_network_is_played_route_by_route() {
    expect(
        "play network:AB3,AC1,BC7,BD2,CD9",
        &[
            ("A-D", "Wrong: there is no route between `A` and `D`."),
            ("c-a", "[x] A-C  1"),
            ("B-D C-D", "Not yet: it has enough routes, but a cheaper way exists."),
            ("hint", "No cheapest tree has all of your routes."),
            ("C-D", "Cost so far: 3"),
            ("AB", "Correct: it spans the network and is the cheapest, at 6."),
        ],
    );
}

#[test]
fn the_command_that_save_prints_goes_on_from_there() {
    for (game, first, last) in [
        (CARDS, "8 - 7=1", "4*6*1"),
        ("play alphametic:10:ON+SO=SEE", "o=8 n=2", "s=1 e=0"),
        ("play board:eight:[1,2,3/4,0,6/7,5,8]", "5", "8"),
        ("play network:AB3,AC1,BC7", "A C", "A B"),
    ] {
        let saved = &replies(game, &[first, "save"])[1];
        expect(saved.trim().strip_prefix("riddlekit ").unwrap(), &[(last, "Correct")]);
    }
}

#[test]
fn every_game_ends_cleanly_with_its_input() {
    let boards = ["coins", "eight", "triangle", "guarini", "rush", "fifteen"]
        .map(|name| format!("board --preset {name}"));
    for game in ["", "countdown", "alphametic", "network"]
        .into_iter()
        .chain(boards.iter().map(String::as_str))
    {
        let run = run_on(&format!("play {game} --seed 1"), b"help\r\n\n\xFF\nhint\nsolve\nhint");
        assert!(run.exit == 0 && run.out.contains("Final score: 0 of 1 solved"), "{}", run.out);
    }
}

#[test]
fn options_that_deal_nothing_are_bad_input() {
    for options in [
        "--ops + --targets 99 --grade expert",
        "board --ops +",
        "--preset eight",
        "-n 0",
        "--json",
        "chess",
        "network:AB1 --seed 1",
    ] {
        assert_eq!(run(&format!("play {options}")).exit, 2, "{options}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_game_with_the_score() {
    use std::io::Read;

    let mut child = crate::spawn(CARDS);
    let _open_input = child.stdin.take();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let run = crate::finish(child);
    assert!(run.exit == 0 && run.out.contains("Final score: 0 of 0 solved."));
}

#[test]
fn a_digit_puzzle_goes_on_through_steps_of_one_number() {
    expect(
        "play numbers:digits:4,4,9=24",
        &[
            ("sqrt(9)=3", "Make 24 from 3, 4, 4."),
            ("hint", "24 can still be made"),
            ("34", "Wrong:"),
            ("4/4=1", "Make 24 from 1, 3."),
            ("1+3=4", "Make 24 from 4."),
            ("4!", "Correct: it makes 24."),
        ],
    );
    expect("play numbers:digits:4,4=48", &[("solve", "= 48")]);
}

#[test]
fn no_step_gets_round_order_brackets_or_a_bound() {
    expect(
        "play numbers:24,in-order,no-brackets,bound=50:9,2,3,8=23",
        &[
            ("#3*#1", "must stay in their order"),
            ("9*3=27", "Wrong:"),
            ("9+2=11", "Make 23 from 11, 3, 8."),
            ("11*3=33", "Wrong:"),
            ("undo", "Make 23 from 9, 2, 3, 8."),
            ("9*2=18", "Make 23 from 18, 3, 8."),
            ("18*3=54", "Wrong:"),
            ("18-3+8", "Correct"),
        ],
    );
}

#[test]
fn a_narrow_deal_is_played_at_every_grade() {
    let young = "--ops +- --steps whole --pool 1..9 --size 3 --targets 5..20";
    for game in [young, "network --places 5 --routes 7"] {
        for grade in ["easy", "medium", "hard", "expert"] {
            let run = run_on(&format!("play {game} --grade {grade} --seed 1"), "skip");
            assert!(run.out.contains(&format!("Round 2 ({grade})")), "{}{}", run.out, run.err);
        }
    }
    assert!(run("play --targets 99999").err.contains("no such puzzle exists: allow more"));
}

#[test]
fn a_young_class_is_told_nothing_that_its_rules_leave_out_or_have_said() {
    let told = replies("play numbers:all,whole,+-:2,6,9=13", &["help", "hint", "hint"]).concat();
    assert!(told.contains("below 0") && told.contains("take away 2"), "{told}");
    assert!(!told.contains("(7-1)*(9-5)") && !told.contains("takes only"), "{told}");
}
