//! Models' responses and steps, and the rows of other people's sets. The setting is a puzzle's id.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::sets::{Puzzle, Response};
use riddlekit::steps::{self, Episode, EpisodeOptions};
use riddlekit_fuzz::{budget, setting_and_body, text};

const IDS: [&str; 4] = [
    "numbers:24:3,3,8,8=24",
    "alphametic:10:SEND+MORE=MONEY",
    "board:coins,1:[1,0,10]",
    "network:AB3,AC1,BC7,CD2",
];

const FOREIGN_ROWS: [&str; 3] = [
    r#"{"source_dataset": "countdown", "numbers": [3, 3, 8, 8], "target": 24}"#,
    r#"{"dataset_name": "game24", "question": [3, 3, 8, 8]}"#,
    r#"{"dataset_name": "eight_puzzle", "question": [[1, 2, 3], [4, 0, 6], [7, 5, 8]]}"#,
];

/// The heading that names a task, the task, and a heading whose cell it parses.
const FOREIGN_CELLS: [(&str, &str, &str); 5] = [
    ("source_dataset", "puzzle24", "question"),
    ("source_dataset", "cryptarithm", "words_letters"),
    ("source_dataset", "rush_hour", "board_config"),
    ("task_name", "countdown", "question"),
    ("task_name", "eight_puzzle", "question"),
];

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let (setting, body) = setting_and_body(&text);
    let response = Response::read(body);
    for id in setting.map_or(IDS.to_vec(), |id| vec![id]) {
        let Ok(puzzle) = Puzzle::from_id(id) else { continue };
        let mark = puzzle.mark(&response, &budget());
        assert_eq!(mark.correct, mark.reason.is_none());
        assert!(mark.distance.is_none_or(|distance| distance >= 0.0));
        assert!(!(mark.correct && response.gives_up() && IDS.contains(&id)));
        read_steps(&puzzle, body);
    }
    for row in FOREIGN_ROWS {
        let puzzle = Puzzle::from_row([("meta", row)]).expect(row);
        let mark = puzzle.mark(&response, &budget());
        assert_eq!(mark.correct, mark.reason.is_none());
    }
    for (naming, task, heading) in FOREIGN_CELLS {
        read_row([(naming, task), (heading, body), ("target", "24"), ("result_letters", "AB")]);
    }
    // As a row of a table: each line is a heading and its cell.
    read_row(body.lines().filter_map(|line| line.split_once(' ')));
    for heading in ["id", "numbers", "puzzle", "start", "routes", "ground_truth", "meta"] {
        read_row([(heading, body)]);
    }
});

/// As a text of steps, and as one reply in an episode.
fn read_steps(puzzle: &Puzzle, text: &str) {
    let Ok(labels) = steps::label_text(puzzle, text, &budget()) else { return };
    for step in &labels.steps {
        assert_eq!(step.legal == Some(false), step.reason.is_some());
        assert!(step.outlook.distance.is_none() || step.outlook.reachable == Some(true));
    }
    for pair in labels.steps.windows(2).filter(|pair| pair[1].legal != Some(true)) {
        assert_eq!(pair[0].position, pair[1].position);
    }
    let mut options = EpisodeOptions::default();
    options.dense = true;
    let mut episode = Episode::new(puzzle, &options).expect("its steps were labelled");
    let transition = episode.step(text, &budget()).expect("the episode is new");
    assert!(transition.solved || (0.0..=0.5).contains(&transition.reward));
}

fn read_row<'a>(cells: impl IntoIterator<Item = (&'a str, &'a str)>) {
    if let Ok(puzzle) = Puzzle::from_row(cells) {
        let id = puzzle.id();
        assert_eq!(Puzzle::from_id(&id).expect(&id).id(), id);
    }
}
