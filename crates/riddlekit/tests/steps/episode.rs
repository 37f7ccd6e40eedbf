use std::collections::HashSet;

use riddlekit::Budget;
use riddlekit::steps::{Episode, EpisodeOptions, Kind, Transition};

use crate::{Dice, labeller, puzzle};

const IDS: [&str; 8] = [
    "numbers:24:1,5,7,9=24",
    "numbers:countdown:2,3,7,25,100=675",
    "numbers:24,negate:2,3,4=10",
    "alphametic:10:TO+GO=OUT",
    "board:coins,2:[1,1,0,10,10]",
    "board:tiles:[4,1,3/2,5,0]=[1,2,3/4,5,0]",
    "board:pegs:[x,x,0,x,0,x]=1",
    "network:AB3,AC3,BC3,BD2,CD9",
];

fn episode(id: &str, change: impl Fn(&mut EpisodeOptions)) -> Episode {
    let mut options = EpisodeOptions::default();
    change(&mut options);
    Episode::new(&puzzle(id), &options).unwrap()
}

fn play(mut episode: Episode, actions: &[impl AsRef<str>]) -> Vec<Transition> {
    let step = |action: &str| episode.step(action, &Budget::default()).ok();
    actions.iter().map(AsRef::as_ref).map_while(step).collect()
}

fn rewards(id: &str, actions: &[String]) -> Vec<f64> {
    let transitions = play(episode(id, |options| options.dense = true), actions);
    transitions.iter().map(|transition| transition.reward).collect()
}

fn discounted(rewards: &[f64], discount: f64) -> f64 {
    rewards.iter().rfold(0.0, |later, reward| reward + discount * later)
}

fn shortest(id: &str) -> Vec<String> {
    let (mut labeller, budget) = (labeller(id), Budget::default());
    while labeller.is_solved(&budget) == Ok(false) {
        let successors = labeller.successors(&budget).into_iter();
        let open = successors.filter(|next| next.outlook.distance.is_some());
        let best = open.min_by_key(|next| next.outlook.distance);
        labeller.label(&best.unwrap().step, &budget);
    }
    labeller.standing().map(str::to_owned).collect()
}

/// Moves, undoing, clearing, repeating, claims and nonsense, with a lean towards the goal.
fn wandering(id: &str, dice: &mut Dice) -> Vec<String> {
    let (mut labeller, budget, mut actions) = (labeller(id), Budget::default(), Vec::new());
    while actions.len() < 30 && labeller.is_solved(&budget) == Ok(false) {
        let mut successors = labeller.successors(&budget);
        successors.sort_by_key(|next| next.outlook.distance.unwrap_or(usize::MAX));
        let last = labeller.standing().last().unwrap_or("hmm").to_owned();
        let action = match dice.below(10) {
            0..3 if !successors.is_empty() => successors.swap_remove(0).step,
            3..5 if !successors.is_empty() => dice.pick(&successors).step,
            5 => "dead end".to_owned(),
            6 => last,
            7 => format!("{}=?", &last[..1]),
            _ => "undo".to_owned(),
        };
        labeller.label(&action, &budget);
        actions.push(action);
    }
    actions
}

#[test]
fn going_round_in_circles_earns_nothing() {
    let (mut dice, mut revisits, mut solved) = (Dice(6), 0, 0);
    for id in IDS {
        let straight = rewards(id, &shortest(id));
        assert!(straight.iter().all(|&reward| reward > 0.0), "{id}");
        for _ in 0..6 {
            let actions = wandering(id, &mut dice);
            let (earned, mut labeller) = (rewards(id, &actions), labeller(id));
            let mut seen = HashSet::from([labeller.key()]);
            for (action, &reward) in actions.iter().zip(&earned) {
                labeller.label(action, &Budget::default());
                // With no penalty to escape, ending early never pays.
                assert!(reward >= 0.0, "{id}: {actions:?}");
                if !seen.insert(labeller.key()) {
                    assert_eq!(reward, 0.0, "{id}: {actions:?}");
                    revisits += 1;
                }
            }
            let total: f64 = earned.iter().sum();
            if labeller.is_solved(&Budget::default()) == Ok(true) {
                assert!((total - 1.0).abs() < 1e-12, "{id}: {actions:?}");
                solved += 1;
            } else {
                assert!(total < 0.5, "{id}: {actions:?}");
            }
            for discount in [0.3, 0.9, 0.99, 1.0] {
                let excess = discounted(&earned, discount) - discounted(&straight, discount);
                assert!(excess < 1e-12, "{id} at {discount}: {actions:?}");
            }
        }
    }
    assert!(revisits > 200 && solved > 5, "{revisits} revisits, {solved} solved");
}

#[test]
fn neither_dense_rewards_nor_labels_change_what_the_player_sees() {
    let mut dice = Dice(7);
    for id in IDS {
        let actions = wandering(id, &mut dice);
        let plain = play(episode(id, |_| {}), &actions);
        let full =
            play(episode(id, |options| (options.dense, options.labels) = (true, true)), &actions);
        assert_eq!(plain.len(), actions.len());
        for (plain, full) in plain.iter().zip(&full) {
            assert_eq!(
                (&plain.observation, plain.legal, plain.solved),
                (&full.observation, full.legal, full.solved)
            );
            assert_eq!(plain.reward, f64::from(plain.solved));
            assert!(plain.label.is_none() && full.label.is_some());
        }
    }
}

#[test]
fn a_lost_position_looks_like_any_other() {
    let actions = ["1 + 1 = 2", "dead end", "undo", "dead end"];
    let [open, lost] = ["numbers:24:1,1,3,4=24", "numbers:24:1,1,3,4=997"]
        .map(|id| play(episode(id, |_| {}), &actions));
    assert_eq!(open, lost);
    assert!(open.len() == 4 && open.iter().all(|transition| !transition.terminated));
}

#[test]
fn a_final_answer_ends_the_episode_and_the_steps_run_out() {
    for (answer, reward) in
        [("Answer: (7-1)*(9-5)", 1.0), ("Answer: 1+5+7+9", 0.0), ("no solution", 0.0)]
    {
        let transitions = play(episode(IDS[0], |options| options.dense = true), &[answer, "7-1=6"]);
        let [only] = &transitions[..] else { panic!("{answer} did not end it") };
        assert_eq!((only.reward, only.terminated, only.truncated), (reward, true, false));
    }
    assert_eq!(play(episode("numbers:24:1,1,1,1=24", |_| {}), &["no solution"])[0].reward, 1.0);
    let transitions = play(episode(IDS[0], |options| options.max_steps = 2), &["what?"; 3]);
    let endings: Vec<_> =
        transitions.iter().map(|step| (step.terminated, step.truncated)).collect();
    assert_eq!(endings, [(false, false), (false, true)]);
}

#[test]
fn the_step_is_found_in_a_whole_reply() {
    for (reply, step, kind) in [
        (
            "<think>7 + 1 = 8?\nundo</think>\nI subtract.\n\n**Step:** 7 − 1 = 6\nThat helps.",
            "**Step:** 7 − 1 = 6",
            Kind::Move,
        ),
        ("Not 9 + 5 = 14, but <step>7-1=6</step>\n9 - 5 = 4", "7-1=6", Kind::Move),
        ("My move is $\\boxed{7 - 1 = 6}$", "7 - 1 = 6", Kind::Move),
        ("<answer>undo</answer>", "undo", Kind::Undo),
        ("7 - 1 = 6\n```\n7 - 1 = 5\n```", "7 - 1 = 5", Kind::Move),
        ("\\boxed{(7-1)*(9-5) = 24}", "<answer>(7-1)*(9-5) = 24</answer>", Kind::Answer),
        ("The answer is 24, so I subtract.\n7 - 1 = 6", "7 - 1 = 6", Kind::Move),
        ("<think>7 - 1 = 6", "", Kind::Move),
        ("7 - 1 = 6\nNo wait, that is wrong.", "", Kind::Move),
        ("(7-1)*(9-5) = 24\nWait, let me double ch", "", Kind::Move),
        ("7 - 1 = \\boxed{6}", "7 - 1 = 6", Kind::Move),
        ("Final answer: 7 - 1 = 6", "7 - 1 = 6", Kind::Move),
        ("\\boxed{1+5+7+9 = 24}", "<answer>1+5+7+9 = 24</answer>", Kind::Answer),
    ] {
        let transition = play(episode(IDS[0], |_| {}), &[reply]).remove(0);
        assert_eq!((transition.step.as_str(), transition.kind), (step, kind), "{reply}");
    }
}

#[test]
fn a_move_beside_a_guess_does_not_make_the_guess_free() {
    let kind = |id, reply| play(episode(id, |_| {}), &[reply]).remove(0).kind;
    for reply in [
        "\\boxed{1 + 1 = 2}\nAnswer: no solution",
        "Answer: no solution\nHmm.\n1 + 1 = 2",
        "<answer>no solution</answer> <step>1 + 1 = 2</step>",
    ] {
        assert_eq!(kind("numbers:24:1,1,3,4=24", reply), kind("numbers:24:1,1,3,4=997", reply));
    }
    let asks_value = "alphametic:10,value=T:TO+GO=OUT";
    assert_eq!(kind(asks_value, "\\boxed{T=2}"), kind(asks_value, "\\boxed{T=3}"));
}

#[test]
fn reasoning_can_be_required_to_close() {
    let strict = episode(IDS[0], |options| options.require_closed_reasoning = true);
    let transitions = play(strict, &["(7-1)*(9-5) = 24", "Hm.</think>(7-1)*(9-5) = 24"]);
    assert_eq!([transitions[0].reward, transitions[1].reward], [0.0, 1.0]);
}

#[test]
fn impossible_after_a_move_does_not_end_the_episode() {
    let last = play(episode(IDS[0], |_| {}), &["7 * 9 = 63", "Impossible."]).remove(1);
    assert_eq!((last.kind, last.terminated), (Kind::DeadEnd, false));
}
