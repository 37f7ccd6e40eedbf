//! Search traces, held to the step checker and to the reward.

use std::collections::HashSet;

use riddlekit::sets::{AnswerStyle, Puzzle, Response};
use riddlekit::steps::{self, Kind, Trace, TraceOptions};
use riddlekit::{Budget, Limit, Status, alphametic, board, numbers};

fn options(seed: u64, wrong_turns: usize) -> TraceOptions {
    let mut options = TraceOptions::default();
    options.seed = seed;
    options.wrong_turns = wrong_turns;
    options.answer_style = [AnswerStyle::Tags, AnswerStyle::Boxed][seed as usize % 2];
    options
}

/// A trace, once every line of it has proved true.
fn checked(puzzle: &Puzzle, seed: u64, wrong_turns: usize) -> Trace {
    let budget = Budget::default();
    let trace = steps::trace(puzzle, &options(seed, wrong_turns), &budget).unwrap();
    let text = trace.text();
    let shown = format!("{}\n{text}", puzzle.id());
    let labels = steps::label_text(puzzle, &text, &budget).unwrap();
    assert_eq!(labels.steps.len(), trace.steps.len() + 1, "{shown}");
    assert!(labels.solved && labels.steps.iter().all(|step| step.legal == Some(true)), "{shown}");
    let reply =
        format!("<think>{}</think>{}", trace.steps.join("\n"), trace.answer.as_ref().unwrap());
    assert!(puzzle.mark(&Response::read(&reply), &budget).correct, "{shown}");
    let last = labels.steps.iter().rev().nth(1).map_or(labels.start, |step| step.outlook);
    assert_eq!(last.distance, (trace.status == Status::Solved).then_some(0), "{shown}");
    let kinds = labels.steps.windows(2).map(|pair| (pair[0].kind, pair[1].kind));
    let retreats = kinds.filter(|&(first, second)| first != Kind::Undo && second == Kind::Undo);
    assert_eq!(retreats.count(), trace.wrong_turns, "{shown}");
    trace
}

fn of(id: &str) -> Puzzle {
    Puzzle::from_id(id).unwrap()
}

#[test]
fn every_trace_of_a_dealt_puzzle_passes() {
    let budget = Budget::default();
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for (game, count) in [
        (numbers::Game::TwentyFour, 60),
        (numbers::Game::Krypto, 10),
        (numbers::Game::Countdown, 4),
    ] {
        let mut deal = numbers::GenerateOptions::from(game);
        deal.selection.sample = Some(count);
        puzzles.extend(
            numbers::generate(&deal).unwrap().iter(&budget).map(|row| row.unwrap().puzzle.into()),
        );
    }
    let mut deal = alphametic::GenerateOptions::default();
    deal.selection.sample = Some(8);
    let mut sums = alphametic::generate(&alphametic::Theme::default().into(), &deal).unwrap();
    puzzles.extend(sums.iter(&budget).map(|row| row.unwrap().puzzle.into()));
    for preset in ["coins", "frogs", "eight", "triangle"] {
        puzzles.push(preset.parse::<board::Preset>().unwrap().puzzle(None).unwrap().into());
    }
    for (seed, puzzle) in (0..).zip(&puzzles) {
        let wanted = seed as usize % 4;
        assert_eq!(checked(puzzle, seed, wanted).wrong_turns, wanted, "{}", puzzle.id());
    }
}

#[test]
fn so_does_that_of_an_unusual_puzzle() {
    let rush = board::Position::parse("oooBoCoooBoCoAADECoooDEoooFFoooooooo", board::Rules::Rush);
    let rush = board::Puzzle::with_usual_goal(rush.unwrap()).unwrap().into();
    let ids = [
        "numbers:24:3,3,8,8=24",
        "numbers:24:24=24",
        "numbers:24:-3,1/2,0,4=-6",
        "numbers:countdown:3,7,100=100",
        "numbers:digits:4,4,4,4=19",
        "numbers:digits:4,4,4,4=43",
        "numbers:digits,in-order,bound=1e18:2,0,2,7=5",
        "alphametic:10:TWO+TWO=FOUR",
        "alphametic:10:ABCD*4=DCBA",
        "alphametic:10:AB/C=D;C+D=EF",
        "alphametic:10:?7*?=1?1",
        "alphametic:16:SEND+MORE=MONEY",
    ];
    for puzzle in ids.map(of).iter().chain([&rush]) {
        (0..3).for_each(|seed| assert_eq!(checked(puzzle, seed, 3).status, Status::Solved));
    }
}

#[test]
fn a_puzzle_with_no_solution_ends_in_saying_so() {
    for id in ["numbers:24:1,1,1,1=24", "alphametic:10:AB+AB=AB"] {
        let trace = checked(&of(id), 0, 2);
        assert_eq!(trace.status, Status::Impossible);
        assert!(trace.text().ends_with("dead end\n<answer>no solution</answer>"));
    }
}

#[test]
fn the_seed_alone_chooses_the_wrong_turns() {
    let puzzle = of("alphametic:10:SEND+MORE=MONEY");
    let traces: Vec<_> = (0..10).map(|seed| checked(&puzzle, seed, 2).steps).collect();
    assert!(traces.iter().collect::<HashSet<_>>().len() > 5);
    assert_eq!(checked(&puzzle, 7, 2).steps, traces[7]);
    assert_eq!(
        checked(&puzzle, 0, 0).steps,
        ["D=7", "E=5", "Y=2", "N=6", "R=8", "O=0", "S=9", "M=1"]
    );
}

#[test]
fn a_search_that_is_stopped_claims_nothing() {
    let budget = Budget::default().with_memory(1);
    let trace =
        steps::trace(&of("numbers:24:2,3,5,7,11,13,17=999983"), &options(0, 2), &budget).unwrap();
    assert_eq!((trace.status, trace.text()), (Status::Incomplete(Limit::Memory), String::new()));
}

#[test]
fn no_wrong_turn_only_changes_a_sign() {
    let trace = checked(&of("numbers:24,negate:3,8,9,9=24"), 1, 5);
    assert!(!trace.text().contains("-("), "{}", trace.text());
}

#[test]
fn a_board_that_starts_at_its_goal_is_refused() {
    let solved = of("board:tiles:[1,2/3,0]=[1,2/3,0]");
    let refusal = steps::trace(&solved, &options(0, 2), &Budget::default()).unwrap_err();
    assert!(refusal.to_string().contains("starts at its goal"));
}
