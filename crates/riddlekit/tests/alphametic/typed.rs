//! Text that could be misread is read as it was meant, or refused.

use riddlekit::Budget;
use riddlekit::alphametic::{self, Draft, GenerateOptions, Puzzle, Rules, WordList};

use crate::{check, puzzle, texts};

#[track_caller]
fn refusal(text: &str) -> (String, &str) {
    let error = text.parse::<Puzzle>().unwrap_err();
    (error.message().to_owned(), &text[error.span().unwrap()])
}

#[test]
fn an_x_between_words_multiplies() {
    for (typed, meant) in [
        ("ABCDx4=DCBA", "ABCD*4=DCBA"),
        ("abcdx4=dcba", "ABCD*4=DCBA"),
        ("4XABCD=DCBA", "4*ABCD=DCBA"),
        ("TwoxTwo=Square", "TWO*TWO=SQUARE"),
        ("twoXtwo=square # times", "TWO*TWO=SQUARE"),
        ("SIXxTWO=TWELVE", "SIX*TWO=TWELVE"),
        ("AB xC=DE", "AB*C=DE"),
        ("(A+B)xC=DE", "(A+B)*C=DE"),
        ("AxB+C=DE", "A*B+C=DE"),
        ("AXB=CXD", "A*B=C*D"),
        ("ABCDXE=FGHIJ", "ABCD*E=FGHIJ"),
        ("ДВАхДВА=ЧЕТЫРЕ", "ДВА*ДВА=ЧЕТЫРЕ"),
        ("ДВА х ДВА = ЧЕТЫРЕ", "ДВА*ДВА=ЧЕТЫРЕ"),
        ("ДВА\nх ДВА\n---\nЧЕТЫРЕ", "ДВА*ДВА=ЧЕТЫРЕ"),
        ("ABCDx\n4\n----\nDCBA", "ABCD*4=DCBA"),
        ("TWO\nXTWO\n---\nSQUARE", "TWO*TWO=SQUARE"),
    ] {
        assert_eq!(puzzle(typed).to_string(), meant, "{typed:?}");
    }
}

#[test]
fn an_x_in_a_word_is_a_letter() {
    for text in
        ["forty+ten+ten=sixty", "FORTY+TEN+TEN=SIxTY", "TEXAS+OHIO=IOWA", "X+X=Y", "1X2+X=14X"]
    {
        assert_eq!(puzzle(text).to_string(), text.to_uppercase());
    }
    assert_eq!(puzzle("alphametic:10:AXB=CD").to_string(), "AXB=CD");
}

#[test]
fn an_x_that_could_be_either_is_refused() {
    for text in
        ["sixxtwo=twelve", "axb+c=de", "AxB+CD=EFG", "TWOXTWO+ONE=SWEET", "abcd\nx4\n----\ndcba"]
    {
        let (message, place) = refusal(text);
        assert!(message.contains("a letter or a times sign"), "{text}: {message}");
        assert!(place.eq_ignore_ascii_case("x"));
    }
}

#[test]
fn a_question_mark_or_a_raised_letter_is_no_place() {
    assert_eq!(refusal("SEND+MORE=MONEY?").1, "?");
    assert_eq!(puzzle("AB+CD=EF?").to_string(), "AB+CD=EF?");
    assert!(refusal("Aⁿ=CD").0.contains("write a power with ^"));
}

#[test]
fn a_letter_from_another_script_is_named() {
    for (text, script, word) in [
        ("SEND+M\u{41E}RE=MONEY", "is Cyrillic", "M\u{41E}RE"),
        ("send+m\u{43E}re=m\u{43E}ney", "is Cyrillic", "m\u{43E}re"),
        ("S\u{395}ND+MORE=MONEY", "is Greek", "S\u{395}ND"),
        ("УДАP+УДАР=ДРАКА", "is Latin", "УДАP"),
        ("A+\u{410}=B", "is Cyrillic", "\u{410}"),
    ] {
        let (message, place) = refusal(text);
        assert!(message.contains(script), "{message}");
        assert_eq!(place, word);
    }
    assert_eq!(texts(&puzzle("удар+удар=драка")), ["8126+8126=16252"]);
    for text in ["ΑΒ+ΒΑ=ΓΓ", "A+Ω=ЖЖ", "ו+ן=א", "alphametic:10:A+\u{410}=B"] {
        assert!(!texts(&puzzle(text)).is_empty());
    }
    let mut draft = Draft::new(&Rules::default()).unwrap();
    draft.add("money").unwrap();
    assert!(draft.add("\u{43E}").unwrap_err().message().contains("Cyrillic"));
    let words = WordList::parse("send m\u{43E}re money");
    let error = alphametic::generate(&words, &GenerateOptions::default()).unwrap_err();
    assert!(error.message().contains("Cyrillic"));
}

#[test]
fn turkish_has_two_letters_i() {
    for text in ["ıi+i=iı", "Iİ+İ=İI", "II\u{307}+i=iI"] {
        let sum = puzzle(text);
        assert_eq!(sum.to_string(), "Iİ+İ=İI");
        assert_eq!(texts(&puzzle(&sum.id())), ["89+9=98"]);
        for answer in ["ı=8, i=9", "I=8, İ=9", "ı is 8, i is 9", "ıi=89", "i=8, i\u{307}=9"] {
            assert!(check(&sum, answer).is_correct(), "{answer}");
        }
        assert!(!check(&sum, "ı=9, i=8").is_correct());
    }
    let words = WordList::parse("ıi\ni");
    let mut options = GenerateOptions::default();
    options.include = vec!["iI".to_owned()];
    let made = alphametic::generate(&words, &options).unwrap().next(&Budget::default());
    assert!(made.unwrap().unwrap().puzzle.letters().all(|letter| ["I", "İ"].contains(&letter)));
    let mut draft = Draft::new(&Rules::default()).unwrap();
    ["i", "ıi", "iı"].into_iter().try_for_each(|word| draft.add(word)).unwrap();
    assert_eq!(draft.puzzle().unwrap().to_string(), "İ+Iİ=İI");
}

#[test]
fn other_small_letters_keep_their_place_and_read_back() {
    for (text, letters) in [("aß+ẞ=ßa", 2), ("ας+σ=Σα", 2), ("îi+ı=iî", 3)] {
        let sum = puzzle(text);
        assert_eq!(sum.letters().count(), letters, "{text}");
        assert_eq!(puzzle(&sum.id()).to_string(), sum.to_string());
    }
}
