//! Blocks, apart from their search: reading, moving, naming, checking and drawing them.

use std::collections::{HashSet, VecDeque};

use riddlekit::board::{
    self, CheckOptions, Metric, Position, Preset, Puzzle, Reason, Rules, Verdict,
};
use riddlekit::{Budget, InputError, Want};

use super::{puzzle, solve};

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

/// The message of an error in a text, and the part of the text that it marks.
#[track_caller]
fn refusal<T: std::fmt::Debug>(
    text: &str,
    read: impl Fn(&str) -> Result<T, InputError>,
) -> (String, usize) {
    let error = read(text).unwrap_err();
    (error.to_string(), error.span().map_or(usize::MAX, |span| span.start))
}

#[test]
fn faults_in_a_start_name_the_piece_and_the_place() {
    let faults = [
        ("A.A/...", Rules::Blocks, "`A` is in more than one part", 2),
        ("A./.A", Rules::Blocks, "`A` is in more than one part", 4),
        ("BAACBAACDEEFDGHFI..J", Rules::Blocks, "put `/` between the rows", 4),
        ("AA/BB", Rules::Blocks, "no empty cell", 0),
        ("AA./B.", Rules::Blocks, "row 2 of the start is 2 wide", 4),
        ("A?./...", Rules::Blocks, "`?` cannot be a piece's name", 1),
        ("AA./.B.", Rules::Rush, "`B` is no car", 5),
        ("AA./A..", Rules::Rush, "`A` is no car", 0),
        (&ONE_TRUCK[1..], Rules::Rush, "35 cells", 0),
    ];
    for (start, rules, words, place) in faults {
        let (message, marked) = refusal(start, |start| Position::parse(start, rules));
        assert!(message.contains(words) && marked == place, "{start}: {message} at {marked}");
    }
    let unruled = |start| Position::parse(start, None).unwrap_err().to_string();
    assert!(unruled("BAAC/BAAC/DEEF/DGHF/I..J").ends_with("give rules=blocks"));
    assert!(unruled(ONE_TRUCK).ends_with("give rules=rush"));
    let tiles = Position::parse("1 2 / 3 _", Rules::Tiles).unwrap();
    assert!(tiles.metric().is_none() && tiles.with_metric(Metric::Step).is_err());
}

#[test]
fn a_goal_has_each_piece_whole_and_in_its_shape() {
    let start = Position::parse("AAB/..B", Rules::Blocks).unwrap();
    let faults = [
        ("A??/A??", "`A` has another shape", 4),
        ("???/?A?", "`A` has 1 cell, and in the start it has 2", 5),
        ("???/aa?", "if it is the start's `A`", 4),
        ("???/??Z", "`Z`, which the start lacks", 6),
        ("??/??", "the board has 2 rows of 3", 0),
    ];
    for (goal, words, place) in faults {
        let (message, marked) = refusal(goal, |goal| Puzzle::new(start.clone(), goal));
        assert!(message.contains(words) && marked == place, "{goal}: {message} at {marked}");
    }
    for (cars, words) in [("BB./...", "no car `A`"), ("A../A..", "stands upright")] {
        let error = Puzzle::with_usual_goal(Position::parse(cars, Rules::Rush).unwrap());
        assert!(error.unwrap_err().message().contains(words));
    }
    let walled = rush("AA.x/....");
    assert!(!board::replay(&walled, "A+1").unwrap().is_solved());
}

#[test]
fn a_preset_lends_its_goal_to_other_blocks() {
    let rush = Preset::Rush.puzzle(None).unwrap().with_metric(Metric::Step).unwrap();
    assert_eq!(rush.starting_at(ONE_TRUCK).unwrap().id(), format!("board:rush,step:[{ONE_TRUCK}]"));
    let klotski = Preset::Klotski.puzzle(None).unwrap();
    let other = klotski.starting_at(".AA./.AA./ZZYY/..../....").unwrap();
    assert_eq!((other.goal(), other.preset()), (klotski.goal(), Some((Preset::Klotski, None))));
    assert!(klotski.starting_at(".AA./..../ZZYY/..../....").is_err());
    assert_eq!("frogs".parse::<Preset>().unwrap(), Preset::Toads);
}

#[test]
fn files_state_blocks_and_their_metric() {
    let file = |rest: &str| Puzzle::from_toml(&format!("version = 1\nstart = \"AA./...\"\n{rest}"));
    assert_eq!(
        file("rules = 'rush'\nmetric = 'step'").unwrap().id(),
        "board:rush,step:[A,A,0/0,0,0]"
    );
    let blocks = file("rules = 'blocks'\ngoal = '???/?AA'").unwrap();
    assert_eq!(blocks.id(), "board:blocks:[A,A,0/0,0,0]=[?,?,?/?,A,A]");
    for (rest, words) in [
        ("rules = 'blocks'", "no `goal`"),
        ("rules = 'rush'\npieces_left = 1", "no block is ever removed"),
        ("rules = 'rush'\nmetric = 'hop'", "not a metric"),
        ("rules = 'rush'\nslanted = true", "no slanted board"),
    ] {
        assert!(file(rest).unwrap_err().message().contains(words), "{rest}");
    }
}

fn mark(puzzle: &Puzzle, answer: &str) -> Verdict {
    let mut options = CheckOptions::default();
    options.compare = false;
    board::check(puzzle, answer, &options, &Budget::default())
}

#[test]
fn the_moves_of_cars_are_read_as_people_write_them() {
    let after = |rows: &str| format!("....../....../{rows}/..B.../..B.../..B...");
    let answers = [
        "B+3 A+4",
        "B+3, A+4.",
        "b+3 a+4",
        "B + 3 → A ＋4",
        "B+3→A+4",
        "B down 3, A right 4",
        "B down 3 A right 4",
        "BD3 AR4",
        "B D 3 A R 4",
        "B↓3 A→4",
        "B:D3 A:R4",
        "B 3 down, A 4 right",
        "1. Move B down 3\n2. Move car A right by four spaces.",
        "1. B+3 2. A+4 (2 moves)",
        "Slide truck B three cells down, then drive A 4 squares to the right.",
        "- **B+3**\n- **A+4**",
        r#"["B+3", "A+4"]"#,
        r#"[("B", "down", 3), ("A", "right", 4)]"#,
        r"\boxed{\text{B+3}, \text{A+4}}",
        "B is in the way, so it goes first.\n\nB+3 A+4",
        "I think A+4 fails.\n<answer>B+3 A+4</answer>",
        "3-21 13-17",
        "15-33 14-18",
        r#"{"length":2,"moves":[{"from":3,"to":21,"piece":"B"},{"from":13,"to":17,"piece":"A"}]}"#,
        &format!("{}\n{}", after("AA...."), after("....AA")),
        &format!("{ONE_TRUCK}\n{}\n{}", after("AAoooo"), after("ooooAA")),
    ];
    let puzzle = rush(ONE_TRUCK);
    let by_steps = puzzle.with_metric(Metric::Step).unwrap();
    for answer in answers {
        let verdict = mark(&puzzle, answer);
        assert!(verdict.is_correct() && verdict.length == Some(2), "{answer}: {verdict:?}");
        assert_eq!(mark(&by_steps, answer).length, Some(7), "{answer}");
    }
    assert_eq!(mark(&puzzle, "B+3 A+3 A−1 A right A right").length, Some(5));
}

#[test]
fn an_illegal_move_names_what_is_in_the_way() {
    let puzzle = rush("..B.../..B.../AAB.../....../....../x..CC.");
    for (answer, step, words) in [
        ("A+4", 1, "`A` cannot go 4 cells right: `B` is in the way"),
        ("13-17", 1, "`B` is in the way"),
        ("B+3 A+5", 2, "it would leave the board"),
        ("C-3", 1, "a wall is in the way"),
        ("B+3 A down", 2, "it slides only left and right"),
        ("B+0", 1, "ends where it started"),
        ("B+99999999999", 1, "it would leave the board"),
        ("B", 1, "could mean B+1 or B+2"),
    ] {
        let verdict = mark(&puzzle, answer);
        assert_eq!(
            (verdict.reason, verdict.step),
            (Some(Reason::IllegalMove), Some(step)),
            "{answer}"
        );
        assert!(verdict.message.contains(words), "{answer}: {}", verdict.message);
    }
    for answer in ["B3 A4", "B 3 A 4", "Z+1", "B+3 A", "down 3", "B+3 A+4 (5 moves)", "B+3 not A+4"]
    {
        assert_eq!(mark(&puzzle, answer).reason, Some(Reason::Unreadable), "{answer}");
    }
}

#[test]
fn a_way_round_a_corner_is_counted_in_the_metric() {
    // The piece `D` has the name of a direction.
    let corner = puzzle("G..D/##../##..", "???./##?D/##G?", Rules::Blocks);
    let answers = [
        "G:R2D2 D:D",
        "G RRDD D D",
        "GR2D2, DD",
        "G right 2, down 2; D down",
        "G 2 right and 2 down\nD down",
        "1. G right 2 down 2 2. D down",
        "G→→↓↓ D↓",
        "1-7 4-6",
        "[0,0,0,D/#,#,0,0/#,#,G,0]\n[0,0,0,0/#,#,0,D/#,#,G,0]",
    ];
    for (metric, length) in [(Metric::Move, 2), (Metric::Slide, 3), (Metric::Step, 5)] {
        for answer in answers {
            let verdict = mark(&corner.with_metric(metric).unwrap(), answer);
            assert!(
                verdict.is_correct() && verdict.length == Some(length),
                "{answer}: {verdict:?}"
            );
        }
    }
    // Its end is free, and the way that it states is not.
    assert!(mark(&corner, "G:D2R2").message.contains("a wall is in the way"));
    assert_eq!(mark(&corner, "G+2").reason, Some(Reason::Unreadable));
}

#[test]
fn spelled_moves_read_back_whatever_the_pieces_are_called() {
    let boards = [
        ("D.L./.UU./R..d", Rules::Blocks),
        ("1.2./.33./4...", Rules::Blocks),
        ("up . A1 . / . car car . / A . . AD", Rules::Blocks),
        ("+.-./.::./=...", Rules::Blocks),
        ("曹曹../.卒../....", Rules::Blocks),
        ("DD.L/...L/RR../U.../U.dd", Rules::Rush),
        ("11.2/...2/AA../3.../3...", Rules::Rush),
    ];
    for (start, rules) in boards {
        for metric in [Metric::Step, Metric::Slide, Metric::Move] {
            let start = Position::parse(start, rules).unwrap().with_metric(metric).unwrap();
            let (mut position, mut spelled) = (start.clone(), Vec::new());
            for turn in 0..60 {
                let moves = position.moves();
                let step = moves[(turn * turn + 7 * turn / 3) % moves.len()];
                spelled.push(position.spell(step));
                position = position.after(step).unwrap();
            }
            let puzzle = Puzzle::new(start, &position.to_string()).unwrap();
            let verdict = mark(&puzzle, &spelled.join(" "));
            assert!(verdict.is_correct() && verdict.length == Some(60), "{spelled:?}: {verdict:?}");
        }
    }
}

#[test]
fn a_prompt_gives_the_rules_and_the_notation() {
    let cars = rush("AA.B/x..B/....").prompt(false);
    for words in ["A A . B\n# . . B\n", "A # is a wall", "car A to the right edge", "Z+3"] {
        assert!(cars.contains(words), "{cars}");
    }
    let klotski = Preset::Klotski.puzzle(None).unwrap().prompt(true);
    for words in ["I . . J\n", "? A A ?\n", "round corners", "Z:D2", "no solution"] {
        assert!(klotski.contains(words), "{klotski}");
    }
}

#[test]
fn a_block_is_drawn_as_one_shape() {
    let solution = &solve(&rush("AA./x.."), Want::First).solutions[0];
    let expected = [
        " Start           1. A+1",
        "┌───────┬───┐   ┌───┬───────┐",
        "│ A   A │ . >   │( )│[A] [A]>",
        "├───┬───┘   │   ├───┼───────┤",
        "│###│ .   . │   │###│ .   . │",
        "└───┴───────┘   └───┴───────┘",
    ];
    assert_eq!(solution.drawn(80), expected.join("\n"));
    assert_eq!(solution.svg().matches(">A</text>").count(), 2);
}

#[test]
fn slides_and_jumps_are_counted_where_there_are_both() {
    let counts = |preset: Preset| {
        solve(&preset.puzzle(None).unwrap(), Want::First).solutions[0].slides_and_jumps()
    };
    assert_eq!(counts(Preset::Toads), Some((6, 9)));
    assert_eq!([Preset::Guarini, Preset::Triangle, Preset::Rush].map(counts), [None; 3]);
}
