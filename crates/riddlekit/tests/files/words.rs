//! A word list's titles, headings and other columns are no words.

use riddlekit::alphametic::WordList;

#[test]
fn only_the_words_are_read() {
    for (text, is_plain) in [
        ("send\nmore\nmoney\nword", true),
        ("send more\nmoney word", true),
        ("send,more\nmoney,word", true),
        ("1. send\n2. more\n3. money\n4. word", true),
        ("word\nsend\nmore\nmoney\nword", false),
        ("Name\nsend\nmore\nmoney\nword", false),
        ("Week 3\n\nSpelling list\nsend\nmore\nmoney\nword", false),
        ("To learn:\nsend, more, money, word", false),
        ("sep=;\nWeek 3;\nWord;Meaning\nsend;to post\nmore;extra\nmoney;cash\nword;\"a;b\"", false),
        (",0\n0,send\n1,more\n2,money\n3,word", true),
        (",term,letters\n0,send,4\n1,more,4\n2,money,5\n3,word,4\nTotal,,17", false),
    ] {
        let list = WordList::read(text).expect(text);
        assert_eq!(list.words().collect::<Vec<_>>(), ["SEND", "MORE", "MONEY", "WORD"], "{text}");
        assert!(is_plain || list.reading().is_some(), "{text}");
    }
}

#[test]
fn what_could_be_a_title_or_words_is_refused() {
    for text in ["Farm animals\ncow\nhen\npig", "animal,home,legs\ncow,barn,4\nhen,coop,2"] {
        assert_eq!(WordList::read(text).expect_err(text).line(), Some(1));
    }
}
