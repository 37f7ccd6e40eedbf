//! Marking a class: tables as teachers save them, and the marks that come of them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riddlekit::marking::{self, Class, MarkStatus, Marks, Paper};
use riddlekit::{Budget, InputError, Limit, Status};

const PUZZLES: &str = "numbers:24:1,5,7,9=24\nalphametic:10:TO+GO=OUT";
const VERSIONS: &str = r#"{"versions": [["numbers:24:1,5,7,9=24"], ["alphametic:10:TO+GO=OUT"]]}"#;

/// In a table, `<1>` and `<2>` stand for the right answers, and `<x>` for a wrong one to the first.
fn marks(puzzles: &str, table: &str) -> Result<Marks, InputError> {
    let table =
        table.replace("<1>", "(7-1)*(9-5)").replace("<2>", "21+81=102").replace("<x>", "7+9+5+1");
    let budget = Budget::default();
    let paper = Paper::read(puzzles, &budget)?;
    Ok(marking::mark(&Class::read(&paper, &table, &budget)?, &budget))
}

/// Each pupil's name and score, or else the error.
fn scores(puzzles: &str, table: &str) -> String {
    let listed = |marks: Marks| {
        let pupils = marks.pupils.iter().map(|pupil| format!("{} {}", pupil.name, pupil.score));
        pupils.collect::<Vec<_>>().join(" / ")
    };
    marks(puzzles, table).map_or_else(|error| error.to_string(), listed)
}

#[test]
fn one_class_in_many_layouts() {
    for table in [
        "Ann Lee,<1>,<2>\nBo,<x>,<2>",
        "Class 7b;;\r\nAnn Lee;=<1>;<2>\r\nBo;<x>;t=2, o=1, g=8, u=0\r\n;;\r\n",
        "Friday quiz\n\nAnn Lee\t'<1>\t<2>\t\t\nBo\t\t<2>",
        "\u{FEFF}sep=;\nName;Q2;Q1\nAnn Lee;<2>;<1>\nBo;<2>",
        "Teacher:,Mrs Ray,\nName:,Quiz,\nPupil,2,1\nAnn Lee,<2>,<1>\nBo,<2>,\nTotal,2,1",
        "Name,First,Second\nAnn Lee,\"7-1=6\n9-5=4\n6*4=24\",<2>\nBo,,<2>",
        "Name;TO+GO=OUT;1 5 7 9\nAnn Lee;<2>;<1>\nBo;<2>;",
        "Name;House points;Solve TO + GO = OUT;Make 24 from 9, 7, 5 and 1\nAnn Lee;3;<2>;<1>\nBo;4;<2>;",
        "Name;Make 24 from 1, 5, 7, 9;Solve TO+GO=OUT\nAnn Lee;<1>;<2>\nBo;;<2>",
        "Name,Question two,1st puzzle\nAnn Lee,<2>,<1>\nBo,<2>,",
        "Name,Second,First\nAnn Lee,<2>,<1>\nBo,<2>,",
        "Name,Question 1,Response 1,Right answer 1,Question 2,Response 2\n\
         Ann Lee,Make 24,<1>,<1>,Solve,<2>\nBo,Make 24,-,<1>,Solve,<2>",
        "Timestamp,1. Name,2. Class,3. Cards,4. Letters\nx,Ann Lee,7b,<1>,<2>\nx,Bo,7b,,<2>",
        "1. Your name,2. Second puzzle,3. First puzzle\nAnn Lee,<2>,<1>\nBo,<2>,",
        "Name,Q1,Q2\nAnn Lee,<1>,<2>\nBo,,<2>\nClass average,0.5,#DIV/0!\nTotal,1,2\n% correct,50%,100%",
        "Respondent ID,First name,Q1,Q2\n,,Open-Ended Response,Open-Ended Response\n\
         1,Ann Lee,<1>,<2>\n2,Bo,,<2>",
        "Name;;\nAnn Lee;<1>;<2>\nBo;;<2>",
        "Surname,First name,Class,Q1,Q2,Notes\nLee,Ann,7b,<1>,<2>,ok\n,Bo,7b,,<2>",
        "First,Last,Answer 1,Answer 2\nAnn,Lee,<1>,<2>\nBo,,,<2>",
        ",Name,Q1,Q2\n0,Ann Lee,<1>,<2>\n,Name,Q1,Q2\n1,Bo,,<2>\n2,,,",
        "| Name | Q1 | Q2 |\n|---|---|---|\n| Ann Lee | <1> | <2> |\n| Bo | | <2> |",
        "Timestamp,Email Address,Score,What is your name?,1. Make 24,2. TO+GO=OUT\n\
         2027/01/31 10:00,a@example.org,0 / 2,Ann Lee,<1>,<2>\n\
         2027/01/31 10:01,b@example.org,0 / 2,Bo,,<2>",
        "Timestamp,Username,Make 24,Find the digits\n10:00,Ann Lee,<1>,<2>\n10:01,Bo,,<2>",
        "ID,Start time,Email,Name,Name2,Q1,Points - Q1,Q2,Feedback - Q2\n\
         1,10:00,anonymous,,Ann Lee,<1>,,<2>,\n2,10:01,anonymous,,Bo,,,<2>,",
    ] {
        assert_eq!(scores(PUZZLES, table), "Ann Lee 2 / Bo 1", "{table}");
    }
}

#[test]
fn no_pupil_is_dropped_or_taken_for_a_heading() {
    for (table, wanted) in [
        ("Bo;;\nAnn;<1>;<2>", "Bo 0 / Ann 2"),
        ("Bo\nAnn;<1>;<2>", "Bo 0 / Ann 2"),
        ("Student;<x>;\nAnn;<1>;<2>", "Student 0 / Ann 2"),
        ("Zed;banana;\nStudent;;\nAnn;<1>;<2>", "Zed 0 / Student 0 / Ann 2"),
        ("Ada;#NAME?;\nBo;;who?\nStudent 1;<1>;", "Ada 0 / Bo 0 / Student 1 1"),
        ("Name,Q1,Q2\n,no solution,no solution\nMax,24,1", " 0 / Max 0"),
        ("Group 1;;\nGroup 2;<1>;", "Group 1 0 / Group 2 1"),
        ("Lee, Ann;<1>;<2>\nLee, Ann;<1>;", "Lee, Ann 2 / Lee, Ann 1"),
        ("Name,Q1,Q2\n# 3,<1>,\n%,,<2>\nName,,\nSum,<1>,", "# 3 1 / % 1 / Name 0 / Sum 1"),
        ("Ann,7-1=6; 9-5=4; 6*4=24,<2>\n,<1>,", "Ann 2 /  1"),
    ] {
        assert_eq!(scores(PUZZLES, table), wanted, "{table}");
    }
}

#[test]
fn a_doubtful_table_is_refused_with_its_line() {
    for (table, line, cause) in [
        ("Ann,<1>", 1, "1 column of answers for 2 puzzles"),
        ("Ann,<1>,<2>\n\nBo,Ray,<1>,<2>", 3, "3 columns of answers for 2 puzzles"),
        ("Ann,Lee,<1>\nBo,Ray,<x>", 1, "could be names or answers"),
        ("<x>,<2>,Bo\n<1>,<2>,Ann", 2, "is an answer, and not a name"),
        ("Friday,,\n,,\nAnn,<1>,<2>", 1, "could be a pupil or a title"),
        ("Kid,One,Two\nAnn,<1>,<2>", 1, "could be a pupil or the headings"),
        ("Name,Q1,Q3\nAnn,<1>,<2>", 1, "`Q3` is not a question"),
        ("Name,Q1,Question 1\nAnn,<1>,<2>", 1, "are both question 1"),
        ("Name,Q1 working,Q1 answer,Q2\nAnn,x,<1>,<2>", 1, "not to be marked `Notes`"),
        ("Name,Q1,A1,Q2,A2\nAnn,Make 24,<1>,Solve,<2>", 1, "are both question 1"),
        ("Name,1. Solve TO + GO = OUT,2. Cards\nAnn,<2>,<1>", 1, "is puzzle 2"),
        (
            "Name,Question 1,Response 1,Response 2\nAnn,Make 24,<1>,\nBo,TO+GO=OUT,<2>,",
            3,
            "is puzzle 2",
        ),
        ("Name,Q1,Q2\nAnn,\"<1>,<2>\nBen,<1>,<2>\nCleo,<1>\",<2>", 2, "rows of other pupils"),
        ("Name,Q1,Q2\n,Question 2,Question 1\nBo,<2>,<1>", 2, "second row of headings"),
        ("Name,Q2\nAnn,<2>", 1, "no column has question 1"),
        ("Name,TO+GO=OUT,Cards\nAnn,<2>,<1>", 1, "is puzzle 2, but stands in place 1"),
        ("Name,Q1,Q2\nAnn,7-1=6,6*(9-5)=24,<2>", 2, "has no heading"),
        ("Name,Q1,Q2\nAnn,7-1=6, 6*(9-5)=24,", 2, "more cells than the headings"),
        ("Name,Q1,Q2\nAnn,\"7-1,\nBo,<1>,<2>\nCy,\"x\",", 2, "quotation mark"),
        ("Name,Q1,Q2\nAnn,<1>,<2>\nName,Q2,Q1\nBo,<2>,<1>", 3, "second row of headings"),
        (",Ann,Bo\nQ1,<1>,<x>\nQ2,<2>,", 2, "a row for each question"),
        ("Name,Question,Answer\nAnn,1,<1>\nAnn,2,<2>", 1, "1 column of answers"),
        ("Name,Version,Q1,Q2\nAnn,A,<1>,\nBo,B,<1>,", 3, "different versions"),
    ] {
        let error = marks(PUZZLES, table).expect_err(table);
        assert!(error.line() == Some(line) && error.message().contains(cause), "{table}: {error}");
    }
    assert!(scores("numbers:24:4,6=24", "Lee, Ann;4*6").contains("could be separated by"));
    assert!(scores(PUZZLES, "Name,Q1,Q2\n").contains("there are no pupils"));
}

#[test]
fn each_pupil_is_marked_on_their_own_version() {
    let table = "Name,Version,Q1\nAnn,b,<2>\nBo,Version A,<1>\nCy,B,<1>\nAbsent,,";
    assert_eq!(scores(VERSIONS, table), "Ann 1 / Bo 1 / Cy 0 / Absent 0");
    let questions = marks(VERSIONS, table).unwrap().questions;
    let counts: Vec<_> =
        questions.iter().map(|one| (one.label(), one.correct, one.wrong)).collect();
    assert_eq!(counts, [("A1".into(), 1, 0), ("B1".into(), 1, 1)]);
    for (table, cause) in [
        ("Ann,<1>", "add a column headed `version`"),
        ("Name,Version,Q1\nAnn,,<1>", "line 2: the pupil's version is missing"),
        ("Name,Version,Q1\nAnn,C,<1>", "line 2: `C` is not a version: write A or B"),
        ("Name,Version,Version,Q1\nAnn,A,B,<1>", "two columns"),
    ] {
        assert!(scores(VERSIONS, table).contains(cause), "{table}");
    }
}

#[test]
fn a_pupil_with_no_version_is_left_unmarked() {
    let marks = marks(VERSIONS, "Name,Version,Q1\nAnn,,<1>\nBo,A,<1>\nCy,C,<2>").unwrap();
    let points: Vec<_> = marks.pupils.iter().map(|pupil| pupil.marks[0].correct).collect();
    assert_eq!(points, [None, Some(true), None]);
    assert_eq!(marks.pupils[0].marks[0].status, MarkStatus::NoVersion);
    assert!(marks.warnings[0].starts_with("line 2 is not marked") && marks.warnings.len() == 2);
}

#[test]
fn headings_that_give_hands_or_targets_are_matched_by_them() {
    let hands = "numbers:24:1,5,7,9=24\nnumbers:24:2,3,4,6=24";
    let table = "Name;Make 24 from 2, 3, 4, 6;Make 24 from 1, 5, 7, 9\nAnn;6*4*(3-2);<1>";
    assert_eq!(scores(hands, table), "Ann 2");
    let targets = "numbers:24:1,1=2\nnumbers:24:2,3=1";
    assert_eq!(scores(targets, "Name,Make 1,Make 2\nAnn,3-2,1+1"), "Ann 2");
}

#[test]
fn a_table_of_one_hand_is_numbered_by_its_targets() {
    let puzzles = "numbers:24:1,2=1\nnumbers:24:1,2=2\nnumbers:24:1,2=3";
    assert_eq!(scores(puzzles, "Name,Q1,Q2,Q3,Q4\nAnn,2-1,2*1,2+1,"), "Ann 3");
    let puzzles = "numbers:24:2,4=2\nnumbers:24:2,4=6\nnumbers:24:2,4=8";
    for table in [
        "Name,Q2,Q6,Q8\nAnn,4-2,4+2,4*2",
        "Name,1,2,3,4,5,6,7,8\nAnn,,4-2,,,,4+2,,4*2",
        "Name,Make 8,Make 7,Make 6,Make 2\nAnn,4*2,,4+2,4-2",
    ] {
        let marks = marks(puzzles, table).unwrap();
        assert_eq!((marks.pupils[0].score, marks.numbers().collect()), (3, vec![2, 6, 8]));
        assert_eq!(scores(puzzles, &marks.csv()), "Ann 3");
    }
    assert!(scores(puzzles, "Name,Q1,Q2,Q3\nAnn,,4-2,").contains("no column has the target 6"));
    let puzzles = "numbers:24:2,4=6\nnumbers:24:2,4=8";
    assert_eq!(scores(puzzles, "Name,Q1,Q2\nAnn,4+2,4*2"), "Ann 2");
    let puzzles = "numbers:24:1,2=-2\nnumbers:24:1,2=-1";
    assert!(scores(puzzles, "Name,Q-2,Q-1\nAnn,,1-2").contains("as `Make -2`"));
    assert_eq!(scores(puzzles, "Name,Make -1,Make -2\nAnn,1-2,"), "Ann 1");
}

#[test]
fn a_guess_at_the_layout_is_told() {
    let budget = Budget::default();
    let paper = Paper::read(PUZZLES, &budget).unwrap();
    let class = Class::read(&paper, "Name,Colour,Cards\nAnn,Red,1+2", &budget).unwrap();
    assert!(class.reading().unwrap().contains("`Colour` as question 1"));
    let warnings = |table| marks(PUZZLES, table).unwrap().warnings;
    assert!(warnings("Name,Q1,Q2\nAnn,\"<1>\nBen,<1>\",<2>")[0].contains("rows of other pupils"));
    assert!(warnings("Name,Q1,Q2\nAnn,<1>,\"T=2, O=1\nG=8, U=0\"").is_empty());
}

#[test]
fn a_dash_or_absent_is_not_answered() {
    let marks = marks(PUZZLES, "Name,Q1,Q2\nA,-,N/A\nB,?,Absent\nC,\u{200B},—\n,-,-").unwrap();
    assert!(marks.questions.iter().all(|one| one.not_answered == 3 && one.slip.is_none()));
    assert_eq!(marks.pupils[1].marks[1].answer, "Absent");
}

#[test]
fn puzzles_in_each_form() {
    for puzzles in [
        "# Friday\r\n\"numbers:24:1,5,7,9=24\",\r\n\r\nalphametic:10:TO+GO=OUT\r\n",
        "{\"numbers\": [1, 5, 7, 9]}\n{\"id\": 17, \"puzzle\": \"TO+GO=OUT\"}",
        "[\n\"numbers:24:1,5,7,9=24\", {\"puzzle\": \"TO+GO=OUT\"}]",
        "{\n\"versions\": [[\"numbers:24:1,5,7,9=24\", \"alphametic:10:TO+GO=OUT\"]]}",
        "grade;id\neasy;numbers:24:1,5,7,9=24\neasy;alphametic:10:TO+GO=OUT",
    ] {
        assert_eq!(scores(puzzles, "Ann,<1>,<2>"), "Ann 2", "{puzzles}");
    }
    assert!(
        scores("numbers:24:4,6=24\n\n1 5 7 9", "").starts_with("line 3: `1 5 7 9` is not the id")
    );
    assert_eq!(scores("", ""), "there are no puzzles");
}

#[test]
fn only_wrong_answers_are_slips() {
    let table =
        "Name,Q1,Q2\nA,<x>,\nB,1+5,\nC,,\nD,,\nE,03-Feb,\nF,#NAME?,\nG,2027-02-03T00:00:00,";
    let marks = marks(PUZZLES, table).unwrap();
    let first = &marks.questions[0];
    assert_eq!([first.correct, first.wrong, first.not_answered, first.undecided], [0, 2, 2, 3]);
    let slip = first.slip.as_ref().unwrap();
    assert_eq!((slip.reason, slip.count), ("wrong_numbers", 1), "a tie goes by the alphabet");
    assert!(marks.questions[1].slip.is_none());
    assert_eq!(marks.pupils[4].marks[0].status, MarkStatus::Lost);
    assert!(marks.warnings[0].starts_with("line 6, question 1: `03-Feb`"));
}

#[test]
fn a_working_counts_by_the_kind_of_its_slip() {
    let table = "Name,Q1\nAnn,AB AC BC CD\nBo,AC AB CD\nCy,AB AC BC\nDi,AB AC";
    let marks = marks("network:AB1,AC2,BC3,CD4:method=kruskal", table).unwrap();
    let kinds: Vec<_> = marks.pupils.iter().filter_map(|pupil| pupil.marks[0].slip).collect();
    assert_eq!(kinds, ["took_cycle", "passed_over", "took_cycle", "stopped_early"]);
    let slip = marks.questions[0].slip.as_ref().unwrap();
    assert_eq!((slip.reason, slip.count), ("took_cycle", 2));
}

#[test]
fn answers_that_fit_no_puzzle_draw_a_warning() {
    let warnings = marks(PUZZLES, "A,<2>,\nB,<2>,\nC,<2>,").unwrap().warnings;
    assert!(warnings.len() == 1 && warnings[0].starts_with("no answer to question 1 fits"));
    assert!(marks(PUZZLES, "A,<x>,\nB,<x>,\nC,<x>,").unwrap().warnings.is_empty());
}

#[test]
fn a_stopped_check_is_neither_right_nor_wrong() {
    let paper = Paper::read(PUZZLES, &Budget::default()).unwrap();
    let class = Class::read(&paper, "Ann,no solution,", &Budget::default()).unwrap();
    let marks = marking::mark(&class, &Budget::default().with_stop(|| Some(Limit::Time)));
    assert_eq!(marks.status, Status::Incomplete(Limit::Time));
    assert_eq!((marks.pupils[0].marks[0].correct, marks.questions[0].undecided), (None, 1));
}

#[test]
fn the_csv_keeps_text_as_text() {
    let guarded =
        ["=1+1", "+4", "-4", "@x", "'=x", "2/3", "1-2", "Mar 3", "007", "1e5", "(4)", "true"];
    let plain = ["Zoë", "24", "7+9", "O'Neil", "'t Hooft", "May", "E5", "AB, BC"];
    let cases = guarded.map(|name| (name, "'")).into_iter().chain(plain.map(|name| (name, "")));
    for (name, guard) in cases {
        let csv = marks(PUZZLES, &format!("Name;Q1;Q2\n{name};<1>;")).unwrap().csv();
        assert!(csv.starts_with('\u{FEFF}'));
        let row = csv::Reader::from_reader(csv.as_bytes()).records().next().unwrap().unwrap();
        assert_eq!([&row[0], &row[1]], [&format!("{guard}{name}"), "1"]);
    }
}

#[test]
fn limits_are_stated() {
    assert!(scores(&"numbers:24:4,6=24\n".repeat(10_001), "").contains("more than 10,000 puzzles"));
    let table = format!("Name,Q1\n{}", "A,\n".repeat(1001));
    assert!(scores(&"numbers:24:4,6=24\n".repeat(1000), &table).starts_with("line 1002: a class"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn under_headings_every_cell_comes_through(
        rows in prop::collection::vec(["[a-c#%\"][a-c,;|\t\"\n ]{0,5}[a-c]"; 3], 1..5),
        separator in prop::sample::select(&b",;|\t"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["Name", "Q1", "Q2"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let table = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let cells = |pupil: marking::Pupil| {
            [pupil.name, pupil.marks[0].answer.clone(), pupil.marks[1].answer.clone()]
        };
        let read: Vec<_> = marks(PUZZLES, &table).unwrap().pupils.into_iter().map(cells).collect();
        prop_assert_eq!(read, rows);
    }
}
