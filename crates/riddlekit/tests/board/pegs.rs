//! Peg solitaire: seeded boards against the plain search, and published results.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riddlekit::board::{self, Ground, Position, Preset, Puzzle, Rules, SolveOptions};
use riddlekit::{Budget, Limit, Status, Want};

use crate::{on_threads, puzzle, solve};

const FRENCH: &str = "##ooo##/#ooooo#/ooooooo/ooooooo/ooooooo/#ooooo#/##ooo##";

/// A shape with a comma between its cells.
fn listed(shape: &str) -> String {
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",");
    shape.split('/').map(|cells| row(cells) + "/").collect()
}

/// A shape whose holes are each marked as `mark` says, by their index.
fn marked(shape: &str, mut mark: impl FnMut(usize) -> char) -> String {
    let mut holes = 0..;
    let place = |place| if place == 'o' { mark(holes.next().unwrap()) } else { place };
    listed(&shape.chars().map(place).collect::<String>())
}

fn one_left(shape: &str, gap: usize) -> Puzzle {
    let start = marked(shape, |hole| if hole == gap { '0' } else { 'o' });
    Puzzle::leaving(Position::parse(&start, Rules::Pegs).unwrap(), 1)
}

fn holding(position: &Position, holes: usize) -> Vec<bool> {
    (1..=holes).map(|cell| position.piece(cell).is_some()).collect()
}

type Goal = Box<dyn Fn(&[bool]) -> bool>;

/// A seeded puzzle, its number of holes, and a test of its goal.
fn random(seed: u64) -> (Puzzle, usize, Goal) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    let square = "directions = ['orthogonal']";
    let triangular = "directions = [[0,1], [0,-1], [1,0], [-1,0], [1,1], [-1,-1]]";
    let (shape, jumps) = [
        ("oooo/oooo/oooo/oooo", square),
        ("oooo/oooo/oooo", square),
        ("#ooo#/ooooo/oo#oo/#ooo#", square),
        ("ooo#ooo/ooo#ooo", square),
        ("ooooooooooo", square),
        ("ooo/ooo/ooo/ooo", "directions = ['orthogonal', 'diagonal']"),
        ("oooo/oooo/oooo/oooo", "directions = ['right', 'down', 'up']"),
        ("o####/oo###/ooo##/oooo#/ooooo", triangular),
        ("o###/oo##/ooo#/oooo", triangular),
        ("oooooooooooo", "paths = [[1,2,3,4,5,6,7,8,9,10,11,12,1,2]]"),
        ("oooooooooo", "paths = [[1,6,7,3], [3,8,9,5], [5,10,6,2], [2,7,8,4], [4,9,10,1]]"),
    ][below(11)];
    let holes = shape.matches('o').count();
    let gaps: Vec<usize> = (0..1 + below(3)).map(|_| below(holes)).collect();
    let start = marked(shape, |hole| if gaps.contains(&hole) { '0' } else { 'o' });
    let read = |goal: String| {
        let rule = format!("[[jump]]\ncapture = true\n{jumps}");
        Puzzle::from_toml(&format!("version = 1\nstart = '{start}'\n{goal}\n{rule}")).unwrap()
    };
    let mut end = read("pieces_left = 1".into()).start().clone();
    for _ in 0..2 + below(20) {
        let moves = end.moves();
        end = moves
            .get(below(moves.len().max(1)))
            .map_or(end.clone(), |&step| end.after(step).unwrap());
    }
    let mut wanted: Vec<Option<bool>> = holding(&end, holes).into_iter().map(Some).collect();
    match below(7) {
        0 | 1 => {
            let left = 1 + below(4);
            let leaves = move |pegs: &[bool]| pegs.iter().filter(|&&peg| peg).count() == left;
            return (read(format!("pieces_left = {left}")), holes, Box::new(leaves));
        }
        2 => wanted = (0..holes).map(|hole| Some(gaps.contains(&hole))).collect(),
        3 => (0..below(2 * holes)).for_each(|_| wanted[below(holes)] = None),
        4 => (0..4).for_each(|_| wanted[below(holes)] = [None, Some(true), Some(false)][below(3)]),
        _ => {}
    }
    let goal = marked(shape, |hole| wanted[hole].map_or('?', |peg| if peg { 'o' } else { '0' }));
    let matches = move |pegs: &[bool]| {
        wanted.iter().zip(pegs).all(|(wanted, &peg)| wanted.is_none_or(|wanted| wanted == peg))
    };
    (read(format!("goal = '{goal}'")), holes, Box::new(matches))
}

/// For each length, how many lines of play meet the goal, and the first few of them.
type Lines = BTreeMap<usize, (u128, Vec<String>)>;

/// Tries every move of every position, as `Position` plays them.
fn lines(
    from: &Position,
    holes: usize,
    goal: &Goal,
    seen: &mut HashMap<Vec<bool>, Lines>,
) -> Lines {
    let pegs = holding(from, holes);
    if let Some(known) = seen.get(&pegs) {
        return known.clone();
    }
    let mut found = Lines::new();
    if goal(&pegs) {
        found.insert(0, (1, vec![String::new()]));
    }
    for step in from.moves() {
        for (length, (count, tails)) in lines(&from.after(step).unwrap(), holes, goal, seen) {
            let (total, first) = found.entry(length + 1).or_default();
            *total += count;
            let room = 20 - first.len();
            first.extend(tails.iter().take(room).map(|tail| format!("{step} {tail}")));
        }
    }
    // Only the shortest can be part of a shortest solution.
    let found: Lines = found.into_iter().take(1).collect();
    seen.insert(pegs, found.clone());
    found
}

#[test]
fn seeded_boards_match_a_plain_search() {
    let (mut grounds, mut solved) = (BTreeSet::new(), 0);
    for seed in 0..200 {
        let (puzzle, holes, goal) = random(seed);
        let mut seen = HashMap::new();
        let shortest = lines(puzzle.start(), holes, &goal, &mut seen).pop_first();
        let (first, all) = (solve(&puzzle, Want::First), solve(&puzzle, Want::All));
        let Some((length, (count, wanted))) = shortest else {
            assert_eq!([first.status, all.status], [Status::Impossible; 2], "seed {seed}");
            let ground = first.ground.unwrap();
            assert!(!matches!(ground, Ground::Reachable(states) if states != seen.len() as u64));
            grounds.insert(ground.name());
            continue;
        };
        solved += 1;
        let wanted: Vec<_> = wanted.iter().map(|line| line.trim_end()).collect();
        assert_eq!([first.length, all.length], [Some(length); 2], "seed {seed}");
        assert_eq!(all.count.unwrap().to_string(), count.to_string(), "seed {seed}");
        assert_eq!(first.solutions[0].to_string(), wanted[0], "seed {seed}");
        let listed: Vec<_> = all.solutions.iter().map(ToString::to_string).collect();
        assert_eq!(listed, wanted, "seed {seed}");
    }
    assert!(solved > 70 && grounds.is_superset(&["colouring", "reachable"].into()), "{grounds:?}");
}

/// A peg of a second kind that can never move sends a puzzle to the general search.
#[test]
fn larger_boards_match_the_general_search() {
    let shape = "ooooo#x/ooooo##/ooooo##/ooooo##";
    for (gap, left) in [(0, 1), (2, 1), (7, 2)] {
        let start = marked(shape, |hole| if hole == gap { '0' } else { 'o' });
        let report = |corner: &str, left| {
            let start = Position::parse(&start.replace('x', corner), Rules::Pegs).unwrap();
            let report = solve(&Puzzle::leaving(start, left), Want::All);
            (report.count, report.solutions.iter().map(ToString::to_string).collect::<Vec<_>>())
        };
        assert_eq!(on_threads(3, || report("0", left)), report("x", left + 1));
    }
}

#[test]
fn the_triangle_has_its_published_counts() {
    let triangle = Preset::Triangle.puzzle(None).unwrap();
    let count = |gap| {
        let shape = "o####/oo###/ooo##/oooo#/ooooo";
        let start = marked(shape, |hole| if hole == gap { '0' } else { 'o' });
        let start = start.replace('o', triangle.start().piece(2).unwrap());
        solve(&triangle.starting_at(&start).unwrap(), Want::Count).count.unwrap().to_u64().unwrap()
    };
    assert_eq!([0, 1, 3, 4].map(count), [29_760, 14_880, 85_258, 1_550]);
}

#[test]
#[ignore = "takes several seconds"]
fn english_solitaire_has_its_published_count() {
    let report = solve(&Preset::English.puzzle(None).unwrap(), Want::Count);
    assert_eq!(report.count.unwrap().to_u64(), Some(40_861_647_040_079_968));
}

#[test]
fn counts_pass_64_bits() {
    // Seven rows each allow one line of four jumps, and those interleave in 28! / 4!⁷ ways.
    let rows = |row: &str| listed(&format!("0########{}", format!("/{row}").repeat(7)));
    let start = format!("version = 1\nstart = '{}'", rows("oo0o0o0o0"));
    for goal in ["pieces_left = 7".to_owned(), format!("goal = '{}'", rows("00000000o"))] {
        let file = format!("{start}\n{goal}\n[[jump]]\ncapture = true\ndirections = ['right']");
        let count = solve(&Puzzle::from_toml(&file).unwrap(), Want::Count).count.unwrap();
        assert_eq!(count.to_string(), "66475579247327250000");
    }
}

#[test]
fn a_large_refutation_claims_no_number_of_positions() {
    // The three pegs of the last row can never move, though the colouring counts them as none.
    let boards = "0ooooo/oooooo/oooooo/oooooo/######/ooo###";
    let start = Position::parse(&listed(boards), Rules::Pegs).unwrap();
    let report = solve(&Puzzle::leaving(start, 1), Want::Count);
    assert_eq!((report.ground, report.count), (Some(Ground::Exhausted), Some(0.into())));
}

#[test]
fn the_french_board_is_solved_only_from_some_holes() {
    let centre = solve(&one_left(FRENCH, 18), Want::First);
    assert_eq!(centre.ground, Some(Ground::Colouring));
    let puzzle = one_left(FRENCH, 5);
    let solution = solve(&puzzle, Want::First).solutions[0].to_string();
    assert!(board::replay(&puzzle, &solution).unwrap().is_solved());
}

#[test]
fn the_colouring_applies_to_patterns() {
    let report = solve(&puzzle("o o o 0 0 0 0 /", "0 0 o 0 0 0 ?", Rules::Pegs), Want::First);
    assert_eq!(report.ground, Some(Ground::Colouring));
}

#[test]
fn a_limit_leaves_the_count_unknown_and_still_lists() {
    let english = Preset::English.puzzle(None).unwrap();
    let mut options = SolveOptions::default();
    options.want = Some(Want::All);
    options.limit = Some(2);
    let report = board::solve(&english, &options, &Budget::default().with_memory(1 << 20));
    assert_eq!((report.status, report.count), (Status::Incomplete(Limit::Memory), None));
    assert_eq!(report.solutions.len(), 2);
    assert_eq!(report.solutions[0].moves(), solve(&english, Want::First).solutions[0].moves());
}
