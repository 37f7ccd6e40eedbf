//! Surveys: published totals, and every game of small deals against the plain solver.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use riddlekit::Want;
use riddlekit::numbers::{Deal, Distinct, Game, Pool, Puzzle, Rules, Steps, Survey, survey};
use riddlekit::{Budget, Limit, Status};

use crate::oracle::Oracle;
use crate::{rules, solve};

fn deal(pool: Pool, size: usize, targets: std::ops::RangeInclusive<i64>) -> Deal {
    let mut deal = Deal::from(Game::TwentyFour);
    (deal.pool, deal.size, deal.targets) = (pool, size, targets);
    deal
}

fn run(deal: &Deal, rules: Rules) -> Survey {
    survey(deal, rules, &Budget::default()).unwrap()
}

fn every_rule_set() -> impl Iterator<Item = Rules> {
    let with = |usage| {
        Steps::NAMES
            .iter()
            .flat_map(move |steps| ["+-*/", "+-*", "-/", "*/"].map(|ops| rules(usage, steps, ops)))
    };
    with("all").chain(with("any"))
}

/// Holds a survey's two tables against `made`, which gives the targets that a hand makes.
fn assert_tables(deal: &Deal, rules: Rules, mut made: impl FnMut(Puzzle) -> Vec<i64>) {
    let found = run(deal, rules);
    let mut by_target: BTreeMap<i64, u64> =
        deal.targets.clone().map(|target| (target, 0)).collect();
    for (hand, solvable) in found.by_hand() {
        let made =
            made(Puzzle::new(hand.iter().map(|&n| n.into()).collect(), 0.into(), rules).unwrap());
        assert_eq!(solvable, made.len() as u64, "{hand:?} under {rules:?}");
        made.iter().for_each(|target| *by_target.get_mut(target).unwrap() += 1);
    }
    assert_eq!(found.by_target().collect::<BTreeMap<_, _>>(), by_target);
    assert_eq!(found.by_hand().count() as u64, found.hands());
}

#[test]
fn published_totals() {
    let totals = |deal: Deal, game: Game| {
        let found = run(&deal, game.rules());
        (found.hands(), found.games(), found.solvable())
    };
    let cards =
        |size, highest| totals(deal(Pool::Range(1..=highest), size, 24..=24), Game::TwentyFour);
    assert_eq!(cards(4, 13), (1820, 1820, 1362));
    assert_eq!(cards(4, 10), (715, 715, 566));
    assert_eq!(cards(5, 13), (6188, 6188, 6104));
    assert_eq!(totals(Game::Countdown.into(), Game::Countdown), (13_243, 11_918_700, 10_871_986));
    assert_eq!(totals(Game::Krypto.into(), Game::Krypto), (118_755, 2_968_875, 2_906_965));
}

#[test]
fn small_deals_agree_with_the_plain_solver() {
    let mut oracles = HashMap::new();
    let deals = [
        deal(Pool::Range(1..=4), 4, -2..=70),
        deal(Pool::Range(-1..=2), 3, -5..=5),
        deal(Pool::Tiles, 3, 100..=300),
    ];
    for (deal, rules) in
        deals.iter().flat_map(|deal| every_rule_set().map(move |rules| (deal, rules)))
    {
        assert_tables(deal, rules, |hand| {
            let oracle =
                oracles.entry(hand.numbers().to_vec()).or_insert_with(|| Oracle::new(&hand));
            let made: BTreeSet<i64> =
                oracle.allowed_by(rules).filter_map(|tree| tree.integer()).collect();
            made.range(deal.targets.clone()).copied().collect()
        });
    }
}

#[test]
fn deals_of_six_agree_with_the_solver() {
    let deal = deal(Pool::Range(6..=8), 6, 380..=400);
    for rules in every_rule_set() {
        assert_tables(&deal, rules, |hand| {
            let solvable = |&target: &i64| {
                let game = Puzzle::new(hand.numbers().into(), target.into(), rules).unwrap();
                solve(&game, Want::Count, Distinct::Tree).status == Status::Solved
            };
            deal.targets.clone().filter(solvable).collect()
        });
    }
}

/// What a hand makes with all its numbers, by every step that gives a whole number of `least` or
/// more.
fn whole_values(
    hand: &[i64],
    (least, ops): (i64, &str),
    known: &mut HashMap<Vec<i64>, Vec<i64>>,
) -> Vec<i64> {
    if let Some(values) = known.get(hand) {
        return values.clone();
    }
    let mut values = HashSet::new();
    values.extend(hand.first().filter(|_| hand.len() == 1));
    let all = (1 << hand.len()) - 1;
    let splits: HashSet<_> =
        (1..all).map(|mask| (part(hand, mask), part(hand, all ^ mask))).collect();
    for (left, right) in splits {
        let rights = whole_values(&right, (least, ops), known);
        for a in whole_values(&left, (least, ops), known) {
            for &b in &rights {
                let step = |op| match op {
                    '+' => Some(a + b),
                    '-' => Some(a - b),
                    '*' => Some(a * b),
                    _ => (b != 0 && a % b == 0).then(|| a / b),
                };
                values.extend(ops.chars().filter_map(step).filter(|&value| value >= least));
            }
        }
    }
    known.entry(hand.to_vec()).or_insert(values.into_iter().collect()).clone()
}

fn part(hand: &[i64], mask: usize) -> Vec<i64> {
    (0..hand.len()).filter(|place| mask >> place & 1 == 1).map(|place| hand[place]).collect()
}

#[test]
fn larger_deals_agree_with_plain_tables_of_whole_numbers() {
    let deals = [
        deal(Pool::Range(1..=2), 7, 1..=130),
        deal(Pool::Range(2..=3), 7, 118..=121),
        deal(Pool::Range(1..=4), 6, 1..=300),
        deal(Pool::Range(11..=13), 6, 70..=2200),
        deal(Pool::Range(1..=6), 5, 24..=24),
        deal(Pool::Range(64..=66), 5, 1..=200),
    ];
    for ops in ["+-*/", "+-*", "+*/", "-*/", "+-/", "-/", "*/", "+"] {
        for (steps, least) in [("whole", 0), ("positive", 1)] {
            let mut known = HashMap::new();
            for (deal, usage) in deals.iter().flat_map(|deal| [(deal, "all"), (deal, "any")]) {
                assert_tables(deal, rules(usage, steps, ops), |hand| {
                    let hand: Vec<i64> =
                        hand.numbers().iter().map(|n| n.to_i64().unwrap()).collect();
                    let all = (1 << hand.len()) - 1;
                    let masks = if usage == "all" { all..=all } else { 1..=all };
                    let parts: HashSet<_> = masks.map(|mask| part(&hand, mask)).collect();
                    let values =
                        parts.iter().flat_map(|part| whole_values(part, (least, ops), &mut known));
                    let made: BTreeSet<i64> =
                        values.filter(|value| deal.targets.contains(value)).collect();
                    made.into_iter().collect()
                });
            }
        }
    }
}

#[test]
fn a_stopped_survey_claims_only_the_hands_that_it_settled() {
    let budget = Budget::default().with_stop(|| Some(Limit::Cancelled));
    let found = survey(&Game::Krypto.into(), Game::Krypto.rules(), &budget).unwrap();
    assert_eq!(found.status, Status::Incomplete(Limit::Cancelled));
    assert_eq!((found.hands(), found.settled(), found.solvable()), (118_755, 0, 0));
}

#[test]
fn deals_that_are_empty_or_vast_are_refused() {
    let refusal =
        |deal| survey(&deal, Rules::default(), &Budget::default()).unwrap_err().to_string();
    assert!(refusal(deal(Pool::Tiles, 25, 1..=1)).contains("fewer than 25"));
    assert!(refusal(deal(Pool::Tiles, 0, 1..=1)).contains("at least one"));
    assert!(refusal(deal(Pool::Range(1..=1000), 1000, 1..=1)).contains("100 million"));
    assert!(refusal(deal(Pool::Range(i64::MIN..=i64::MAX), 1, 1..=1)).contains("the pool"));
    assert!(refusal(deal(Pool::Tiles, 2, 0..=i64::MAX)).contains("the targets"));
}
