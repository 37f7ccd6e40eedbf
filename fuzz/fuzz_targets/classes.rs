//! The puzzles and the answers of a class, as far as the CSV of its marks.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::marking::{self, Class, Marks, Paper};
use riddlekit::{Budget, Status};
use riddlekit_fuzz::{budget, read, setting_and_body, text};

const PUZZLES: &str = "numbers:24:1,5,7,9=24\nalphametic:10:TO+GO=OUT";

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let (puzzles, table) = setting_and_body(&text);
    let Ok(paper) = Paper::read(puzzles.unwrap_or(PUZZLES), &budget()) else { return };
    let Some(class) = read(table, Class::read(&paper, table, &budget())) else { return };
    let marks = marking::mark(&class, &budget());
    assert!(marks.pupils.is_sorted_by(|a, b| a.line < b.line));
    assert!(marks.pupils.iter().all(|pupil| pupil.marks.len() == paper.questions()));
    assert!(!marks.warnings.concat().contains(char::is_control));

    // An answer may lose a control code or an apostrophe each time that it is read.
    let csv = marks.csv();
    let is_plain =
        !table.contains(|symbol: char| symbol == '\'' || symbol.is_control() && symbol != '\n');
    if puzzles.is_none() && is_plain && marks.status == Status::Solved {
        let again = Class::read(&paper, &csv, &Budget::default());
        let total = |marks: &Marks| marks.pupils.iter().map(|pupil| pupil.score).sum::<usize>();
        let again = marking::mark(&again.expect(&csv), &Budget::default());
        assert_eq!(total(&again), total(&marks), "{csv}");
    }
});
