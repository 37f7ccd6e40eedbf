//! Ids, splits and prompts.

use riddlekit::board::{self, GenerateOptions, Preset, Puzzle, Rules};
use riddlekit::{Budget, Split, Want};

use crate::properties::puzzles;
use crate::{puzzle, solve};

/// Reads a puzzle's id back, and compares all that can be seen of the two.
#[track_caller]
fn reopen(puzzle: &Puzzle) -> String {
    let id = puzzle.id();
    assert!(!id.contains(char::is_whitespace), "{id}");
    let opened = Puzzle::from_id(&id).unwrap_or_else(|error| panic!("{error}: {id}"));
    let seen = |puzzle: &Puzzle| {
        let report = solve(puzzle, Want::All);
        let solutions: Vec<_> = report.solutions.iter().map(ToString::to_string).collect();
        let start = puzzle.start();
        (puzzle.id(), start.to_string(), start.layout(), start.moves(), report.count, solutions)
    };
    assert_eq!(seen(&opened), seen(puzzle));
    id
}

#[test]
fn any_board_reads_back_from_its_id_before_and_after_some_moves() {
    for (_, mut puzzle) in puzzles(400) {
        reopen(&puzzle);
        for _ in 0..3 {
            let Some(step) = puzzle.start().moves().pop() else { break };
            puzzle = board::replay(&puzzle, &step.to_string()).unwrap();
        }
        reopen(&puzzle);
    }
}

#[test]
fn a_presets_board_has_a_short_id_however_it_was_stated() {
    for (puzzle, id) in [
        (puzzle("1 0 10 1 10", "10 10 0 1 1", Rules::Row), "board:coins,2:[1,0,10,1,10]"),
        (puzzle("T T _ F", "F _ T T", Rules::RowForward), "board:toads,2,1:[T,T,0,F]"),
        (
            puzzle("1 2 3/4 5 6/7 _ 8", "1 2 3/4 5 6/7 8 _", Rules::Tiles),
            "board:eight:[1,2,3/4,5,6/7,0,8]",
        ),
        (
            Puzzle::from_toml(&Preset::Triangle.toml(None).unwrap()).unwrap(),
            "board:triangle:[0,#,#,#,#/o,o,#,#,#/o,o,o,#,#/o,o,o,o,#/o,o,o,o,o]",
        ),
    ] {
        assert_eq!(reopen(&puzzle), id);
    }
    let onward = Puzzle::from_id(&Preset::Coins.forward_only(None).unwrap().id()).unwrap();
    assert_eq!(onward.preset(), Some((Preset::Coins, Some((2, 2)))));
    assert_eq!(onward.rules(), Some(Rules::RowForward));
    assert_eq!(puzzle("1 _ 10", "1 10 _", Rules::Row).preset(), None);
}

#[test]
fn other_ids_spell_out_their_rules() {
    let turned = puzzle("a a _ b", "b _ a a", Rules::RowForward).starting_at("b a _ a").unwrap();
    let file = |rest: &str| Puzzle::from_toml(&format!("version = 1\n{rest}")).unwrap();
    let lost = file("start = 'o ? _ _'\ngoal = '* * * ?'\nrules = 'pegs'");
    for (puzzle, id) in [
        (turned, "board:row-forward[a]:[b,a,0,a]=[b,0,a,a]"),
        (puzzle("x:+ (=) _", "? ? x:+", Rules::Row), "board:row:[x:+,(=),0]=[?,?,x:+]"),
        (board::replay(&lost, "1x3").unwrap(), "board:pegs:[0,0,o,0]=[?,?,?,'?']"),
        (
            file(
                "start = 'a b _ _'\npieces_left = 1\nrules = 'row'\n[[slide]]\npaths = [[1, 4]]\none_way = true\npieces = ['b']\n[[jump]]\npaths = [[4, 2, 1]]\nover = ['a']\ncapture = true\npieces = ['a']",
            ),
            "board:row+slide,one-way[1,4],pieces[b]+capture,path[1,2,4],pieces[a],over[a]:[a,b,0,0]=1",
        ),
        (
            file(
                "slanted = true\nstart = 'a #/_ _'\ngoal = '_ #/_ a'\n[[slide]]\ndirections = ['down-left', 'right', [2, 1]]",
            ),
            "board:slanted+slide,right,down-left,step[2,1]:[a,#/0,0]=[0,#/0,a]",
        ),
    ] {
        assert_eq!(reopen(&puzzle), id);
    }
}

#[test]
fn bad_ids_are_refused_with_the_cause() {
    for (id, says) in [
        ("coins", "must be"),
        ("board:eight:[1,2]", "2 cells"),
        ("board:coins,0:[0]", "from 1 to"),
        ("board:chess:[a,0]=1", "choose from"),
        ("board:row:[a,0]", "a goal"),
        ("board:row+tiles:[a,0]=1", "more than one"),
        ("board:slide,north:[a,0]=1", "`north`"),
        ("board:slide,path[1,3]:[a,0]=1", "no cell 3"),
        ("board:slide,left,pieces[b]:[a,0]=1", "no piece `b`"),
    ] {
        let error = Puzzle::from_id(id).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn renamed_and_mirrored_boards_stay_in_their_split() {
    let starts = |start: &str, goal: &str, split| {
        let mut options = GenerateOptions::default();
        options.moves = Some(12);
        options.selection.split = Some(split);
        let mut set = board::generate(&puzzle(start, goal, Rules::Row), &options).unwrap();
        let budget = Budget::default();
        let mut starts: Vec<_> =
            set.iter(&budget).map(|row| row.unwrap().puzzle.start().to_string()).collect();
        starts.sort();
        starts
    };
    let goal = "a a a a _ b b b c";
    for split in [Split::Train, Split::Test] {
        let wanted = starts(goal, goal, split);
        assert!(wanted.len() > 10);
        let mut renamed = starts("y x x x _ z z z z", "z z z z _ x x x y", split);
        renamed
            .iter_mut()
            .for_each(|start| *start = start.replace('z', "a").replace('x', "b").replace('y', "c"));
        renamed.sort();
        assert_eq!(renamed, wanted);
        let mirror = |start: &String| {
            format!("[{}]", start[1..start.len() - 1].chars().rev().collect::<String>())
        };
        let mut mirrored: Vec<_> =
            starts(goal, "c b b b _ a a a a", split).iter().map(mirror).collect();
        mirrored.sort();
        assert_eq!(mirrored, wanted);
    }
}

#[test]
fn a_prompt_states_the_cells_the_goal_and_the_rules() {
    let prompt = Preset::Triangle.puzzle(None).unwrap().prompt(false);
    for part in [
        "\n     4   5   6\n",
        "\no   o   o   o   o\n",
        "exactly 1 piece",
        "up-left",
        "is removed",
        "from-to",
    ] {
        assert!(prompt.contains(part), "{part:?} in {prompt}");
    }
    assert!(prompt.ends_with("inside <answer></answer> tags.") && !prompt.contains("no solution"));
    let prompt = puzzle("a _ b", "b ? ?", Rules::RowForward).prompt(true);
    for part in ["\n1 2 3\n", "\na . b\n", "marked ?", "named a moves only right", "no solution"] {
        assert!(prompt.contains(part), "{part:?} in {prompt}");
    }
}
