//! Reading puzzles, and refusing bad ones with the place.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riddlekit::alphametic::{Draft, Puzzle, Rules};

use crate::{base, check, puzzle, texts};

#[test]
fn one_sum_in_many_spellings() {
    for text in [
        "send + More == money",
        "ＳＥＮＤ＋ＭＯＲＥ＝ＭＯＮＥＹ",
        "SEND+MORE=MONEY; # Dudeney, 1924",
        "\u{FEFF}SEND +\nMORE = MONEY\n",
        "  SEND\r\n+ MORE\r\n------\r\n MONEY\r\n",
        "S E N D\n+ M O R E\nM O N E Y",
        "SEND\nMORE\nMONEY",
        "SEND +\nMORE =\nMONEY",
        "SEND\n+MORE\n=MONEY",
        "# A title\n\n\tSEND\n+\tMORE\n\t=====\n\tMONEY\n\t=====",
    ] {
        assert_eq!(puzzle(text).to_string(), "SEND+MORE=MONEY", "{text:?}");
    }
}

#[test]
fn signs_and_shapes() {
    for (text, read) in [
        ("AB × C ÷ D − E = F", "AB*C/D-E=F"),
        ("AB x C = X", "AB*C=X"),
        ("AB² = C**D", "AB^2=C^D"),
        ("[A+B]*{C-(D+E)}=(A^B)^C", "(A+B)*(C-(D+E))=(A^B)^C"),
        ("A+B=C=D-E", "A+B=C; C=D-E"),
        ("A+B=C\nD*E=F", "A+B=C; D*E=F"),
        ("A*B=\nCD", "A*B=CD"),
        ("MONEY\n- MORE\n-----\nSEND", "MONEY-MORE=SEND"),
        ("A\n+B\n--\nC\n+D\n--\nE", "A+B=C; C+D=E"),
        ("AB\nx C\nDE", "AB*C=DE"),
        ("A B\nX Y\n+ A B\nC D", "AB+XY+AB=CD"),
        ("ABCD\n  x4\n----\nDCBA", "ABCD*4=DCBA"),
        ("ABCD x\n4\n----\nDCBA", "ABCD*4=DCBA"),
        ("ABCD\n4 ×\n----\nDCBA", "ABCD*4=DCBA"),
        ("ab\nxy\ncd", "AB+XY=CD"),
        ("**\n* **\n--\n***", "??*??=???"),
        ("MONEY\nMORE -\n-----\nSEND", "MONEY-MORE=SEND"),
        ("AB\nXY\nCD", "AB+XY=CD"),
    ] {
        assert_eq!(puzzle(text).to_string(), read, "{text:?}");
    }
}

#[test]
fn letters_of_any_script_and_composition() {
    assert_eq!(texts(&puzzle("tíz+TI\u{301}Z=hu\u{301}sz")), texts(&puzzle("TIZ+TIZ=HUSZ")));
    let letters = |text| puzzle(text).letters().map(str::to_owned).collect::<Vec<_>>().join(" ");
    assert_eq!(letters("maß+MAẞ=σως"), "M A ẞ Σ Ω");
    assert_eq!(letters("q\u{301}+q=数学"), "Q\u{301} Q 数 学");
    assert_eq!(puzzle("数学+A=学学").stacked(), "数 学\n+  A\n-----\n学 学");
}

#[test]
fn faults_are_pointed_at() {
    for (text, says, place) in [
        ("SEND+MORE", "no `=`", "SEND+MORE"),
        ("SEND++MORE=MONEY", "a word is missing", "+"),
        ("SEND MORE=MONEY", "an operator is missing", "MORE"),
        ("SEND+MORE=", "a word is missing", "="),
        ("(A+B=C", "not closed", "("),
        ("A+B)=C", "closes no bracket", ")"),
        ("A@B=C", "not a letter", "@"),
        ("A+B=C, A=D", "`;` joins", ","),
        ("07+A=B", "starts with 0", "07"),
        ("ABCDEF+GHIJK=ABCDEG", "11 different letters", "GHIJK"),
        ("SEND\n+MORE", "total is missing", "MORE"),
        ("SEND\n+MO.RE\nMONEY", "not a letter", "MO.RE"),
        ("AB\nx CD", "product is missing", "CD"),
        ("AB\nx CD\nAB\nAB\nAB\nABCD", "do not line up", "AB\nAB\nAB"),
        ("ABC\n÷ D\nEF", "a division is written", "D"),
        ("?? r 1\n7)???", "remainder", "?? r 1"),
        ("AB)CDE\nAB", "quotient is missing", "AB)CDE"),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert!(error.to_string().contains(says), "{text:?}: {error}");
        assert_eq!(&text[error.span().unwrap()], place, "{text:?}");
    }
    assert!(Puzzle::parse("A+8=B", &base(8)).unwrap_err().to_string().contains("base 8"));
    assert!(Puzzle::parse("A=A", &base(37)).is_err());
    for huge in [
        "(".repeat(900_000),
        "A^".repeat(400_000),
        "A+".repeat(400_000),
        "?".repeat(2000) + "=A",
        "A=A;".repeat(2000),
    ] {
        assert!(huge.parse::<Puzzle>().is_err());
    }
}

#[test]
fn a_line_that_opens_with_a_minus_reads_back_as_its_own_equation() {
    let puzzle: Puzzle = "P+A=-R+A=-RR".parse().unwrap();
    assert_eq!(puzzle.stacked(), "P + A = -R + A;\n-R + A = -RR");
    assert_eq!(puzzle.stacked().parse::<Puzzle>().unwrap().id(), puzzle.id());
}

#[test]
fn an_x_that_could_be_a_letter_is_not_taken_for_times() {
    let turned: Puzzle = "XA=-PR".parse().unwrap();
    assert_eq!(turned.stacked().parse::<Puzzle>().unwrap().stacked(), turned.stacked());
    let stack =
        |second: &str| format!("  T O Y S\n{second}\n---------\nS A N T A").parse::<Puzzle>();
    assert!(stack("  X M A S").unwrap_err().to_string().contains("could be a letter"));
    assert_eq!(stack("+ X M A S").unwrap().to_string(), "TOYS+XMAS=SANTA");
    assert_eq!(stack("X   M A S").unwrap().to_string(), "TOYS*MAS=SANTA");
}

#[test]
fn a_divisor_may_start_with_x() {
    for (text, line) in [("Y\nX|NT", "NT/X=Y"), ("Y\nXA)NTN", "NTN/XA=Y")] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(Puzzle::from_id(&puzzle.id()).unwrap().to_string(), line);
    }
}

#[test]
fn classic_rules() {
    let mut rules = Rules::default();
    rules.classic = true;
    assert!(Puzzle::parse("MONEY=SEND+MORE", &rules).is_ok());
    for (text, says) in [
        ("SATURN+URANUS=PLANETS", "`PLANETS` has 7"),
        ("I+BB=ILL", "1 letter,"),
        ("AB*CD=EF", "one sum"),
        ("A1+BB=CC", "not all letters"),
    ] {
        assert!(Puzzle::parse(text, &rules).unwrap_err().to_string().contains(says), "{text}");
    }
    let mut draft = Draft::new(&rules).unwrap();
    draft.add("planet").unwrap();
    for (word, says) in [
        ("x", "2 to 6"),
        ("r2d2", "`2`"),
        ("two words", "more than one"),
        ("quick", "11 different"),
    ] {
        assert!(draft.add(word).unwrap_err().to_string().contains(says), "{word}");
    }
    assert_eq!(draft.words(), ["PLANET"]);
    assert!(draft.puzzle().is_err());
}

fn soup(most: usize) -> impl Strategy<Value = String> {
    let pieces = &[
        "A", "B", "AB", "é", "\u{301}", "x ", "1", "0", "10", "?", "*", "+", "-", "/", "^", "²",
        "=", ":", "(", ")", "|", "\n", "\n", "\n--\n", " ", "\t", ";", ",", "#", "\\", "数",
    ];
    proptest::collection::vec(proptest::sample::select(pieces), 0..most)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40_000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_a_puzzle_or_an_error_with_a_real_place(text in soup(12)) {
        match text.parse::<Puzzle>() {
            Ok(read) => prop_assert_eq!(puzzle(&read.id()).to_string(), read.to_string()),
            Err(error) => prop_assert!(error.span().is_none_or(|span| text.get(span).is_some())),
        }
    }

    #[test]
    fn nothing_solves_an_impossible_puzzle(answer in soup(12)) {
        prop_assert!(!check(&puzzle("A+1=A"), &answer).is_correct());
    }
}
