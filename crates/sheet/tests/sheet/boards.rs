//! Sheets of boards.

use riddlekit::board::{self, CheckOptions, Preset, Puzzle};
use riddlekit::{Budget, Grade};
use riddlekit_sheet::{Boards, Paper, Puzzles, Request, Sheet};

use crate::{dealt, key_texts, listed, refusal, texts};

fn of(preset: Preset, change: impl FnOnce(&mut Boards)) -> Request {
    let mut boards = Boards::from(preset);
    change(&mut boards);
    Request::new(Puzzles::Board(boards))
}

/// What follows each number such as `3)`, puzzle by puzzle.
fn numbered(texts: &[String]) -> Vec<Vec<&str>> {
    let mut puzzles: Vec<Vec<&str>> = Vec::new();
    for pair in texts.windows(2) {
        match pair[0].strip_suffix(')').and_then(|number| number.parse().ok()) {
            Some(1) => puzzles.push(vec![&pair[1]]),
            Some(_) => puzzles.last_mut().unwrap().push(&pair[1]),
            None => {}
        }
    }
    puzzles
}

/// The printed moves are a shortest solution, and the pupil has a line for each.
fn assert_sound(sheet: &Sheet) {
    let has_spare_lines = texts(sheet)[0].join(" ").contains("not need every line");
    let (key, mut page) = (key_texts(sheet), texts(sheet)[..sheet.puzzle_pages()].concat());
    page.push(String::new());
    let (keys, blanks, ids) = (numbered(&key), numbered(&page), sheet.ids().concat());
    assert_eq!((keys.len(), blanks.len()), (ids.len(), ids.len()));
    let mut options = CheckOptions::default();
    options.shortest = true;
    for ((id, moves), lines) in ids.iter().zip(keys).zip(blanks) {
        let labelled: String =
            (1..).zip(&moves).map(|(line, text)| format!("{line}) {text} ")).collect();
        let tight = labelled.replace(") ", ")");
        let mut answers = vec![moves.join(" "), moves.join(", "), moves.join("\n"), labelled];
        answers.extend([",", "\n"].map(|between| {
            (1..).zip(&moves).map(|(line, text)| format!("{line}){text}{between}")).collect()
        }));
        for answer in answers.into_iter().chain([tight]) {
            let puzzle = Puzzle::from_id(id).unwrap();
            let verdict = board::check(&puzzle, &answer, &options, &Budget::default());
            assert!(verdict.is_correct(), "{id} {answer}: {}", verdict.message);
        }
        assert_eq!(lines.len().cmp(&moves.len()), has_spare_lines.cmp(&false), "{id}");
    }
}

#[test]
fn the_printed_key_solves_each_preset_in_the_fewest_moves() {
    use Preset::*;
    for preset in [Coins, Toads, Guarini, Eight, Fifteen, Triangle, English, Rush] {
        let mut request = of(preset, |boards| boards.moves = Some(4));
        (request.count, request.paper) = (2, Paper::Letter);
        assert_sound(&dealt(&request));
    }
}

#[test]
fn classic_frogs_rise_by_one_a_side() {
    let mut request = of(Preset::Toads, |boards| boards.is_classic = true);
    let sheet = dealt(&request);
    assert_sound(&sheet);
    let lengths: Vec<_> = numbered(&key_texts(&sheet)).iter().map(Vec::len).collect();
    assert_eq!(lengths, [3, 8, 15, 24]);
    let pages: Vec<_> = texts(&sheet).iter().map(|page| page.join(" ")).collect();
    assert!(pages[1].contains("n × (n + 2)") && !pages[0].contains("shortest way"));
    assert_eq!((sheet.title(), sheet.puzzle_pages()), ("Frogs and toads", 1));

    request.count = 500;
    assert!(refusal(&request).contains("at most 31 rows and columns"));
    (request.count, request.versions) = (2, 2);
    assert!(refusal(&request).contains("one version"));
}

#[test]
fn versions_have_the_grades_that_were_asked_for_and_share_nothing() {
    let mut request = of(Preset::Coins, |_| {});
    (request.count, request.versions) = (2, 2);
    request.grades = Some(Grade::Easy..=Grade::Medium);
    let sheet = dealt(&request);
    assert_sound(&sheet);
    let grade = |id: &String| board::grade(&Puzzle::from_id(id).unwrap(), &Budget::default()).grade;
    for ids in sheet.ids() {
        assert_eq!(
            ids.iter().map(grade).collect::<Vec<_>>(),
            [Grade::Easy, Grade::Medium].map(Some)
        );
    }
    assert!(sheet.ids()[0].iter().all(|id| !sheet.ids()[1].contains(id)));
}

#[test]
fn a_list_may_have_ids_starts_rows_or_a_table() {
    let (request, id) = (of(Preset::Eight, |_| {}), "board:eight:[1,0,3/4,2,6/7,5,8]");
    for text in [
        format!("Week 3\n# from the book\n{id}\n"),
        "[1,0,3/4,2,6/7,5,8]  # 5-2 8-5 9-8".to_owned(),
        "1 _ 3 / 4 2 6 / 7 5 8".to_owned(),
        format!(r#"{{"id":"{id}","length":3}}"#),
        format!("name,id\nfirst,\"{id}\"\n"),
        "id;start\n1;1 _ 3 / 4 2 6 / 7 5 8\n".to_owned(),
    ] {
        assert_eq!(listed(&request, &text).unwrap().ids(), [[id]], "{text}");
    }
    let unfit = "2 1 3 / 4 5 6 / 7 8 _\n1 2 3 / 4 5 6 / 7 8 _\n1 2 _\n";
    let faults = listed(&request, unfit).unwrap_err().to_string();
    let faults: Vec<_> = faults.lines().collect();
    assert!(faults[0].contains("line 1") && faults[0].contains("parity"), "{faults:?}");
    assert!(
        faults[1].contains("at the goal already") && faults[2].contains("line 3"),
        "{faults:?}"
    );
}

#[test]
fn boards_with_different_rules_each_state_their_own() {
    let ids = "board:blocks:[A,A,B,0/A,0,B,0/C,C,#,0]=[?,A,A,?/?,A,?,?/?,?,#,?]\n\
               board:pegs:[o,o,0,o]=1\n\
               board:tiles:[a,a/0,b]=[?,b/?,?]\n";
    let request = Request::new(Puzzles::Board(Boards::default()));
    let sheet = listed(&request, ids).unwrap();
    assert_sound(&sheet);
    let page = texts(&sheet)[0].join(" ");
    for rule in ["its own rules", "never turns", "Leave 1 piece", "a place marked ?"] {
        assert!(page.contains(rule), "{rule}");
    }
}

#[test]
fn a_worked_key_has_each_move_and_the_example_is_no_question() {
    let mut request = of(Preset::Toads, |boards| boards.is_classic = true);
    (request.count, request.is_worked, request.has_example) = (6, true, true);
    let sheet = dealt(&request);
    let key = key_texts(&sheet);
    let is_caption = |text: &&String| text.contains(") ") && text.contains('-');
    assert_eq!(key.iter().filter(is_caption).count(), 3 + 8 + 15 + 24 + 35 + 48);
    assert!(key.contains(&"cont.".to_owned()));
    let page = texts(&sheet)[0].join(" ");
    let (example, _) = page.split_once("5 moves").unwrap();
    assert!(example.contains("Goal") && !page.contains("a × b"), "{page}");
}

#[test]
fn a_length_that_is_out_of_reach_is_refused_with_advice() {
    use Preset::*;
    for (preset, moves, advice) in [
        (Rush, 70, "ask for 35 or fewer"),
        (Fifteen, 81, "ask for fewer"),
        (Triangle, 14, "no such puzzle exists: ask for fewer moves"),
        (Coins, 0, "ask for more moves"),
    ] {
        let why = refusal(&of(preset, |boards| boards.moves = Some(moves)));
        assert!(why.contains(advice), "{why}");
    }
    let mut cramped = Boards::from(&Puzzle::from_id("board:rush:[A,A,0/0,0,0]").unwrap());
    cramped.moves = Some(20);
    let why = refusal(&Request::new(Puzzles::Board(cramped)));
    assert!(why.contains("in 4 tries: ask for fewer moves, as the longest took"), "{why}");
}

#[test]
fn the_sample_move_of_the_rules_suits_the_board() {
    use Preset::*;
    for (preset, sample) in [
        (Triangle, "4-6 means"),
        (English, "a line for each jump"),
        (Guarini, "1-6 means"),
        (Rush, "A right 2"),
    ] {
        let mut request = of(preset, |boards| boards.moves = Some(3));
        request.count = 2;
        let page = texts(&dealt(&request))[0].join(" ");
        assert!(page.contains(sample) && page.matches("Write each").count() == 1, "{page}");
    }
}
