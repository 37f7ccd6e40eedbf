//! `riddlekit alphametic`.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{finish, run, run_on, spawn};

#[test]
fn the_shortcut_takes_spaces_and_options() {
    for arguments in ["TO+GO=OUT --json", "to + go = out --json", "--json --base 10 TO+GO=OUT"] {
        let solution = json!({"letters": {"T": 2, "O": 1, "G": 8, "U": 0}, "text": "21+81=102"});
        assert_eq!(
            run(arguments).json(),
            json!({"status": "solved", "count": 1, "unique": true, "solutions": [solution]})
        );
    }
    assert!(run("SEND+MORE").err.contains("no `=`"));
    assert!(run("alphametc solve A+B=C").err.contains("'alphametic'"));
}

#[test]
fn exits() {
    for (arguments, exit) in [
        ("A=B", 1),
        ("A+=B", 2),
        ("A+B=C --base 37", 2),
        ("ABCDEF+GHIJKL=MNOPQR --base 36 --count --timeout 0", 3),
        ("alphametic check A+B=C --answer 1+2=4", 1),
        ("alphametic check 9^9^9^9=A^8^8^8 --answer A=7", 3),
        ("alphametic explain AB*CD=EFG", 2),
        ("alphametic explain TO+GO=OUT --given T=3", 1),
        ("alphametic explain TO+GO=OUT --given T=0", 2),
        ("alphametic generate --theme space --include zzzzzzzzzzzzzz", 1),
        ("alphametic generate --addends 1", 2),
    ] {
        assert_eq!(run(arguments).exit, exit, "{arguments}");
    }
}

#[test]
fn a_fault_in_a_file_has_its_line() {
    let run = run_on("alphametic solve --file -", "\r\n  SEND\r\n+ MO%E\r\n MONEY\r\n");
    assert!(run.exit == 2 && run.err.contains("line 3: `%`"), "{}", run.err);
}

#[test]
fn a_batch_takes_each_puzzles_options() {
    let lines = "TWO+TWO=FOUR\nTWO+TWO=FOUR --base 8\n\n{\"puzzle\": \"?+?=?\", \"hidden_digits\": 24}\nA+\n";
    let run = run_on("alphametic solve --count --batch -", lines);
    let rows = run.json_lines();
    assert_eq!(
        [&rows[0]["count"], &rows[1]["count"], &rows[2]["count"], &rows[3]["line"]],
        [7, 5, 1, 5]
    );
    assert_eq!(run.exit, 2);
}

#[test]
fn endless_lists_stream_and_end_with_their_reader() {
    for arguments in ["ABCDEF+GHIJKL=MNOPQR --base 36", "alphametic generate --addends 9"] {
        let mut child = spawn(arguments);
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
        let run = finish(child);
        assert_eq!((run.exit, run.err.as_str()), (0, ""));
    }
}

#[test]
fn create_names_each_bad_word_and_goes_on() {
    let run =
        run_on("alphametic create --classic --json", "base\nbaseballs\nb4ll\n\nball\ngames\n");
    assert_eq!(run.json()["solutions"][0]["text"], "7483+7455=14938");
    assert!(
        run.err.contains("line 2: `BASEBALLS` has 9 letters") && run.err.contains("line 3: `B4LL`")
    );
    assert_eq!(run_on("alphametic create", "base\nball\n").exit, 2);
    assert_eq!(run_on("alphametic create", "forty\nt3n\nten\nsixty\n").exit, 2);
    assert_eq!(run_on("alphametic create --addends 2 --count", "to\ngo\nout\nextra\n").exit, 0);
}

#[test]
fn generate_says_what_it_left_out_and_when_it_ran_short() {
    let run =
        run_on("alphametic generate --words - -n 5 --json", "Send\nit's\nMORE\nmoney\nsend\n");
    assert_eq!(run.json()["solution"], "9567+1085=10652");
    assert!(run.err.contains("line 2") && run.err.contains("only 1 such puzzle"));
}

#[test]
fn a_heading_over_the_words_is_no_word() {
    let run = run_on("alphametic generate --words -", "Words\nsend\nmore\nmoney");
    assert_eq!(run.out, "SEND+MORE=MONEY\n");
    assert!(run.err.contains("under `Words`"), "{}", run.err);
}

#[test]
fn a_teaser_is_shown_with_its_conditions_and_its_answer() {
    let run = run_on("TWO+TWO=FOUR;even(W) --clue T=8 --maximize TWO", "");
    assert!(run.out.contains("F O U R      1 7 3 4\neven(W)      even(6)\n"), "{}", run.out);
    assert!(run.out.contains("The greatest value of TWO is 867."), "{}", run.out);
    let lines = "A<B --digits 1..3 --value -A\n{\"puzzle\": \"A<B\", \"digits\": [4, 5], \"value\": \"B/A\"}";
    let run = run_on("alphametic solve --batch - --count", lines);
    assert!(run.out.contains(r#"["-2","-1"]"#) && run.out.contains(r#"["5/4"]"#), "{}", run.out);
}

#[test]
fn options_must_agree_with_an_id_and_with_each_other() {
    let id = "alphametic:10,maximize=A:A<B";
    assert_eq!(run_on(&format!("{id} --maximize a"), "").exit, 0);
    for option in ["--minimize A", "--repeats", "--leading-zeros", "--digits 1..9", "--clue A=1"] {
        assert!(run_on(&format!("{id} {option}"), "").err.contains("disagrees"), "{option}");
    }
    assert_eq!(run_on("A<B --value A --maximize B", "").exit, 2);
}

#[test]
fn random_letters_make_lines_and_rows_that_solve_reads() {
    for rules in ["", "--base 7 --digits 1..6", "--leading-zeros", "--repeats"] {
        for form in ["", "--json"] {
            let deal =
                format!("alphametic generate --random-letters --letters 4 -n 3 {rules} {form}");
            let made = run(deal.split_whitespace().collect::<Vec<_>>().join(" ").as_str());
            let solved = run_on("alphametic solve --batch -", &made.out);
            assert_eq!(solved.out.matches(r#""unique":true"#).count(), 3, "{deal}: {}", solved.err);
        }
    }
    assert!(run("alphametic generate --letters 4").err.contains("give --random-letters"));
}

#[test]
fn a_batch_line_may_have_numbers_in_quotes() {
    let solved = run_on(
        "alphametic solve --batch -",
        "ab * '10' + c = abc && a = '1' && b = a * '2' && c = '3'",
    );
    assert_eq!(solved.json()["solutions"][0]["letters"], json!({"A": 1, "B": 2, "C": 3}));
}

#[test]
fn a_doubtful_clue_is_pointed_out() {
    assert!(run_on("TWO+TWO=FOUR;T=10 --base 12", "").err.contains("--clue T=10"));
    let stray = run_on("TWO+TWO=FOUR;Z=3 --count", "");
    assert!(stray.exit == 0 && stray.err.contains("Z is set equal"), "{}", stray.err);
}
