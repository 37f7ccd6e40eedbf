//! A teacher's own puzzles.

use riddlekit::numbers::Game;
use riddlekit_sheet::Request;

use crate::{alphametics, key_texts, listed, networks, numbers, texts};

fn faults(request: &Request, text: &str) -> Vec<String> {
    listed(request, text).unwrap_err().to_string().lines().map(str::to_owned).collect()
}

#[test]
fn hands_are_read_however_they_were_saved() {
    for text in [
        "3 3 8 8\n1 2 3 12\n",
        "\n# Monday\n3, 3, 8, 8 = 24\r\n\r\n[A, 2, 3, Q]  # easy\r\n",
        "Week 3\n1. 3 3 8 8\n2) 1 2 3 12 --target 24",
        "sep=;\nHands;;;\n3;3;8;8;\n;;;;\n\"1\";\"2\";\"3\";\"12\";",
        "3\t3\t8\t8\t24\n1.0\t2.0\t3.0\t12.0\t24.0",
        "#,target,hand,answer\n1,24,\"3, 3, 8, 8\",8/(3-8/3)\n2,24,1 2 3 12,",
        "Q,Card 1,Card 2,Card 3,Card 4,Total\n1,3,3,8,8,24\n2,1,2,3,12,24",
        "puzzle,target,total\n3 3 8 8,24,22\n1 2 3 12,24,18",
        "Question,Result\n3 3 8 8,8/(3-8/3)\n1 2 3 12,24",
        "p,q,r,s\n3,3,8,8\n1,2,3,12",
        "Rank,Puzzles,AMT (s),Solved rate\n1,3 3 8 8,4.4,12%\n2,1 2 3 12,5,99%",
        "Set 2;;\nNums;Make;Comment\n3,3,8,8;24,0;\"two\nlines\"\n[1, 2, 3, 12];24;\nTotal;48;",
        "Hands, week three\n3, 3, 8, 8\n1, 2, 3, 12",
        "\"hand\" \"goal\"\n\"1\" \"3 3 8 8\" 24\n\"2\" \"1 2 3 12\" 24",
        "a) 3 3 8 8\nb) 1 2 3 12",
        ",a,b,c,d\n0,3,3,8,8\n1,1,2,3,12",
        "numbers:24:3,3,8,8=24\nnumbers:24:1,2,3,12=24",
    ] {
        let sheet = listed(&numbers(Game::TwentyFour), text).expect(text);
        assert_eq!(sheet.ids()[0], ["numbers:24:3,3,8,8=24", "numbers:24:1,2,3,12=24"], "{text}");
    }
}

#[test]
fn a_list_with_other_targets_is_not_called_make_24() {
    for text in ["1 2 3 4 -> 10", "Hand,Answer\n1 2 3 4,10"] {
        let sheet = listed(&numbers(Game::TwentyFour), text).unwrap();
        assert_eq!(
            (sheet.title(), &*sheet.ids()[0][0]),
            ("Make the target", "numbers:24:1,2,3,4=10")
        );
    }
    assert!(
        listed(&numbers(Game::Countdown), "1 2 3 4 5 6 --target 120 --rules countdown").is_ok()
    );
}

#[test]
fn every_unfit_hand_is_named_by_its_line() {
    let found = faults(&numbers(Game::TwentyFour), "1 1 1 1\n\n1 2 3 4\n1 2 x 4\n1 2 3 4 5\n");
    assert_eq!(found.len(), 3);
    assert_eq!(found[0], "list, line 1: impossible: 1 1 1 1 cannot make 24; the nearest is 4");
    assert!(found[1].starts_with("list, line 4: `x`"));
    assert!(found[2].starts_with("list, line 5: it has 5 numbers, not 4"));

    assert!(faults(&numbers(Game::Countdown), "1 2 3 4 5 6")[0].contains("no target"));
    assert_eq!(faults(&numbers(Game::Krypto), "\n"), ["list: no line of it is a puzzle"]);
}

#[test]
fn a_broken_cell_is_not_passed_over() {
    let found = faults(&numbers(Game::TwentyFour), "a,b,c,d,target\n#N/A,3,8,8,24\n1,2,3,4,");
    assert!(found[0].starts_with("list, line 2") && found[1].contains("line 3: it has no target"));
}

#[test]
fn a_hand_is_never_judged_against_a_target_that_was_not_meant() {
    let fault = |text| faults(&numbers(Game::TwentyFour), text).remove(0);
    assert!(fault("Hand,Reach\n1 2 3 4,10").contains("\"Reach\" could be the target"));
    assert!(fault("Hand;Goal\n25 50 2 1;1.252").contains("thousands or decimals"));
    assert!(fault("Hand,Goal,Make\n1 2 3 4,10,24").contains("different targets"));
    let sheet = listed(&numbers(Game::TwentyFour), "Hand,Goal\n25 50 2 1,\"1,252\"").unwrap();
    assert_eq!(sheet.ids()[0], ["numbers:24:1,2,25,50=1252"]);
}

#[test]
fn a_slip_in_the_first_hand_does_not_make_it_a_heading() {
    for text in ["x 2 3 4\n1 2 3 4", "1 2 3 four\n1 2 3 4", "l2 2 3 4\n1 2 3 4"] {
        assert!(faults(&numbers(Game::TwentyFour), text)[0].starts_with("list, line 1"), "{text}");
    }
    let sheet = listed(&numbers(Game::TwentyFour), "My hands\n1 2 3 4").unwrap();
    assert_eq!(
        sheet.warnings()[0].to_string(),
        "list, line 1: \"My hands\" is taken for a heading"
    );
}

#[test]
fn a_list_keeps_its_order_unless_it_is_to_rise() {
    let (mut request, text) = (numbers(Game::TwentyFour), "3 3 8 8\n6 6 6 6");
    assert!(listed(&request, text).unwrap().ids()[0][0].contains("3,3,8,8"));
    request.sorts_list = true;
    assert!(listed(&request, text).unwrap().ids()[0][0].contains("6,6,6,6"));
}

#[test]
fn versions_share_a_list_out() {
    let mut request = numbers(Game::TwentyFour);
    request.versions = 2;
    let sheet = listed(&request, "3 3 8 8\n1 3 4 6\n6 6 6 6\n1 1 3 8").unwrap();
    for ids in sheet.ids() {
        assert!(ids[0].contains("6,6,6,6") || ids[0].contains("1,1,3,8"));
    }
    assert!(faults(&request, "3 3 8 8\n6 6 6 6\n1 1 3 8")[0].contains("equal shares"));
    assert_eq!(faults(&request, "3 3 8 8\n8 3 8 3"), ["list, line 2: it repeats line 1"]);
}

#[test]
fn an_alphametic_needs_exactly_one_solution() {
    let found = faults(&alphametics(), "Sums\nSEND+MORE=MONEY\nA+B=C\nAB+AB=A\nSEND+");
    assert_eq!(found.len(), 3);
    assert!(found[0].starts_with("list, line 3: ambiguous: both "));
    assert_eq!(found[1], "list, line 4: impossible: no digits solve AB+AB=A");
    assert!(found[2].starts_with("list, line 5: "));
}

#[test]
fn conditions_and_questions_are_printed_with_their_puzzle() {
    let list = "square(TEN); square(NET); TEN>NET\nTWO+TWO=FOUR; prime(WO)\n\
        alphametic:10,value=F:TWO+TWO=FOUR;T=9";
    let sheet = listed(&alphametics(), list).unwrap();
    let (question, key) = (texts(&sheet)[0].concat(), key_texts(&sheet).concat());
    for says in ["NET is a square.", "TEN &gt; NET.", "WO is prime.", "T = 9.Find the value of F."]
    {
        assert!(question.contains(says), "{says}: {question}");
    }
    assert!(key.contains("F is 1.") && !question.contains("F is 1."), "{key}");
}

#[test]
fn one_sheet_has_one_rule_for_hidden_digits() {
    let found = faults(&alphametics(), "alphametic:10,2:?+2=4\n?+1=9");
    assert_eq!(found, ["list, line 2: its rules are not those of the puzzles above"]);
}

#[test]
fn the_table_of_letters_is_alphabetical_and_only_the_key_fills_it_in() {
    let sheet = listed(&alphametics(), "sénd + moré = monéy,9567+1085=10652").unwrap();
    let [question, key] = [0, 1].map(|page| texts(&sheet)[page].concat());
    assert!(question.contains("SÉND+MORÉMONÉY+DÉMNORSYDigits"), "{question}");
    assert!(key.contains("9567+108510652D7É5M1N6O0R8S9Y2"), "{key}");
}

#[test]
fn products_and_other_equations_are_set_out_too() {
    let key = key_texts(&listed(&alphametics(), "ABCDE*4=EDCBA\nPI*R^2=AREA").unwrap()).concat();
    // The exponent is raised, with no caret.
    assert!(key.contains("21978×487912") && key.contains("96×72=4704"), "{key}");
}

#[test]
fn a_network_must_be_connected() {
    let towns = "from,to,km\nLeeds,York,24\nYork,Stoke-on-Trent,99.5\nLeeds,Stoke-on-Trent,80";
    assert!(
        key_texts(&listed(&networks(), towns).unwrap()).contains(&"Total weight 104".to_owned())
    );

    let fault = |text| faults(&networks(), text).remove(0);
    assert!(fault("A B 1\nC D 2").contains("impossible"));
    assert!(fault("A B 1\nB C 2\nC D 3\nD E x\nE F 4").starts_with("list, line 4"));
}

#[test]
fn places_may_have_any_names() {
    for name in ["<answer>C", r#"",""#, r#""a """" \ b""#, "a-b-c-d-e-f-g-h-i-j-k-l-m-n-o-p-q"] {
        listed(&networks(), &format!("from,to,cost\nA,B,1\nB,{name},2")).expect(name);
    }
}
