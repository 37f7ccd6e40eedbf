//! Blocks, apart from their search: reading, moving, naming, checking and drawing them.

use std::collections::{HashSet, VecDeque};

use riddlekit::board::{Metric, Position, Preset, Puzzle, Rules};

use super::puzzle;

/// `B` stands in the way of `A`.
const ONE_TRUCK: &str = "ooBoooooBoooAABooooooooooooooooooooo";

fn rush(start: &str) -> Puzzle {
    Puzzle::with_usual_goal(Position::parse(start, Rules::Rush).unwrap()).unwrap()
}

/// The fewest moves after which `A` covers all of some cells. `kind` tells which pieces are alike.
fn fewest(start: &Position, goal: &[usize], kind: fn(u8) -> u8) -> Option<usize> {
    let cells = 1..=start.layout().len();
    let key = |position: &Position| -> Vec<u8> {
        let letter = |cell| position.piece(cell).map_or(0, |name| kind(name.as_bytes()[0]));
        cells.clone().map(letter).collect()
    };
    let mut seen = HashSet::from([key(start)]);
    let mut pending = VecDeque::from([(start.clone(), 0)]);
    while let Some((position, depth)) = pending.pop_front() {
        if goal.iter().all(|&cell| position.piece(cell) == Some("A")) {
            return Some(depth);
        }
        let next = position.moves().into_iter().map(|step| position.after(step).unwrap());
        pending.extend(next.filter(|next| seen.insert(key(next))).map(|next| (next, depth + 1)));
    }
    None
}

#[test]
fn klotski_takes_its_published_lengths() {
    let kind = |letter| match letter {
        b'B' | b'C' | b'D' | b'F' => b'B',
        b'G'..=b'J' => b'G',
        other => other,
    };
    let klotski = Preset::Klotski.puzzle(None).unwrap();
    for (metric, length) in [(Metric::Move, 81), (Metric::Slide, 90), (Metric::Step, 116)] {
        let start = klotski.start().with_metric(metric).unwrap();
        assert_eq!(fewest(&start, &[14, 19], kind), Some(length), "{metric}");
    }
}

#[test]
fn moves_come_in_order_and_are_spelled() {
    let spelled = |start: &Position| {
        start.moves().into_iter().map(|step| start.spell(step)).collect::<Vec<_>>().join(" ")
    };
    let cars = rush(ONE_TRUCK);
    assert_eq!(spelled(cars.start()), "B+1 B+2 B+3");
    assert_eq!(spelled(cars.with_metric(Metric::Step).unwrap().start()), "B+1");
    assert_eq!(fewest(cars.start(), &[17, 18], |letter| letter), Some(2));
    let corner = Position::parse("G../##.", Rules::Blocks).unwrap();
    assert_eq!(spelled(&corner), "G:R G:R2 G:R2D");
    assert_eq!(spelled(&corner.with_metric(Metric::Slide).unwrap()), "G:R G:R2");
    // The first cell of this piece is not its leftmost, and a wall shifts the cells' numbers.
    let hook = Position::parse("#.A/.AA/...", Rules::Blocks).unwrap();
    assert_eq!(spelled(&hook), "A:L A:LD A:D");
    assert_eq!(hook.after(hook.moves()[1]).unwrap().to_string(), "[#,0,0/0,A,0/A,A,0]");
}

#[test]
fn a_board_of_cars_is_read_however_it_is_typed() {
    let expected = rush(ONE_TRUCK).id();
    assert_eq!(expected, format!("board:rush:[{ONE_TRUCK}]"));
    let rows = ["..B...", "..B...", "AAB...", "......", "......", "......"];
    let spaced: Vec<String> = ONE_TRUCK.chars().map(String::from).collect();
    let typed = ["/", " / ", "\n", "\r\n", " ", ""].map(|separator| rows.join(separator));
    let others = [format!("{rows:?}"), spaced.join(" "), format!("02 {ONE_TRUCK} 14")];
    for text in typed.iter().chain(&others) {
        assert_eq!(rush(text).id(), expected, "{text}");
    }
    assert_eq!(rush("aab./..b./...x").goal().unwrap(), "[?,?,a,a/?,?,?,?/?,?,?,#]");
}

#[test]
fn positions_and_ids_read_back() {
    let puzzles = [
        rush("AA.../"),
        rush("AA.x/...."),
        rush(ONE_TRUCK).with_metric(Metric::Step).unwrap(),
        puzzle("AA./B../B..", ".AA/???/???", Rules::Rush),
        puzzle("big big . / big big s", ". big big / ? big big", Rules::Blocks),
        puzzle("up,/up,/.", "./up,/up,", Rules::Blocks),
        puzzle("AAB./A.B./CC#.", "?AA?/?A??/????", Rules::Blocks),
        Preset::Klotski.puzzle(None).unwrap().with_metric(Metric::Slide).unwrap(),
        Preset::Rush.puzzle(None).unwrap(),
    ];
    for puzzle in puzzles {
        let (id, printed) = (puzzle.id(), puzzle.start().to_string());
        let again = Puzzle::from_id(&id).unwrap();
        assert_eq!((again.id(), again.goal()), (id, puzzle.goal()));
        assert_eq!(again.start().metric(), puzzle.start().metric());
        assert_eq!(Position::parse(&printed, puzzle.rules()).unwrap().to_string(), printed);
        assert_eq!(puzzle.start().rearranged(&printed).unwrap().to_string(), printed);
    }
}
