//! A long file that is read in pieces gives the network that its whole text does, or none.

use std::io::Cursor;
use std::sync::Mutex;

use riddlekit::encoding::{self, FileOptions, LongText};
use riddlekit::network::{Network, ReadOptions};
use riddlekit::{Budget, Limit};

use super::dice;

const ROWS: usize = 36_000;

/// Rows after a pattern, in which `<` and `>` stand for the numbers of two places and `?` for a cost.
fn rows(pattern: &str, count: usize) -> String {
    let mut below = dice(count as u64);
    let mut text = String::new();
    for symbol in std::iter::repeat_n(pattern, count).flat_map(str::chars) {
        match symbol {
            '<' | '>' | '?' => text += &(1 + below(900)).to_string(),
            _ => text.push(symbol),
        }
    }
    text
}

fn in_pieces(bytes: &[u8], budget: &Budget) -> Result<Option<Network>, Limit> {
    let file = Mutex::new(Cursor::new(bytes));
    let long = LongText::open(&file, &FileOptions::default()).expect("it starts as plain text");
    Network::parse_long(&long, &ReadOptions::default(), budget)
}

/// Whether the file was read in pieces. If so, it is held to the whole text.
#[track_caller]
fn is_read_in_pieces(bytes: impl Into<Vec<u8>>) -> bool {
    let file = bytes.into();
    let Some(network) = in_pieces(&file, &Budget::default()).unwrap() else { return false };
    let whole = encoding::decode(file, &FileOptions::default(), usize::MAX).unwrap();
    let expected = super::read(&whole.text);
    let routes = |network: &Network| -> Vec<String> {
        network.routes().map(|route| route.to_string()).collect()
    };
    assert!(network.places().eq(expected.places()) && routes(&network) == routes(&expected));
    assert_eq!((network.reading(), network.warnings()), (expected.reading(), expected.warnings()));
    assert_eq!(whole.note, None);
    true
}

#[test]
fn lists_of_every_usual_shape_are_read_in_pieces() {
    for (top, pattern, bottom) in [
        ("", "n< n> ?\n", "n1 last 5"),
        ("# a comment\n# from\tto\tcost\n", "<\t>\t?\n", "# the end\n"),
        ("\u{FEFF}from,to,cost\r\n", "Station <,\"Upper Hall, >\",?.?\r\n", "\r\n\r\n"),
        ("Fares\nfrom;to;cost;unit\n", "Zürich <;Bern >;-?,5;km\n", ""),
        ("900 72000\n", "a< a> ? a< a> ?.5\n", ""),
    ] {
        assert!(is_read_in_pieces([top, &rows(pattern, ROWS), bottom].concat()), "{pattern}");
    }
}

#[test]
fn a_late_line_that_bears_on_the_whole_file_has_it_read_whole() {
    let lines: [(&str, &[u8]); 10] = [
        ("n< n> ?\n", b"n1 n2 many\n"),
        ("n< n> ?\n", b"n1 n2 1,5\n"),
        ("n< n> ?\n", b"n1 n2 1,500\n"),
        ("n< n> ?\n", b"#n1 n2 5\n"),
        ("n< n> ?\n", b"# n1 n2 5\n"),
        ("n< n> ?\n", b"n1 Z\xFCrich 5\n"),
        ("n< n> ?\n", "n1 n2 5¢\n".as_bytes()),
        ("n<;n>;?\n", b"n1;n2;1.500\n"),
        ("n<,n>,?\n", b"alone,,\n"),
        ("n<,n>,?\n", b"n1,\"open,5\n"),
    ];
    for (pattern, line) in lines {
        let (before, after) = (rows(pattern, ROWS), rows(pattern, 10));
        assert!(!is_read_in_pieces([before.as_bytes(), line, after.as_bytes()].concat()));
    }
    assert!(!is_read_in_pieces(rows("n<,n>,?\n", ROWS) + "Total,all,5\n"));
    assert!(!is_read_in_pieces("x,y\n".to_owned() + &rows("?.?,?.?\n", ROWS)));
}

#[test]
fn no_line_is_lost_or_doubled_wherever_the_pieces_meet() {
    let even = "left right 1234\n".repeat(28_000);
    for padding in 0..16 {
        let odd = format!("a{} b 1\n", "a".repeat(padding));
        assert!(is_read_in_pieces([&even[..16 * 20_000], &odd, &even[16 * 8_000..]].concat()));
    }
    let long_line = format!("left {} 1\n", "a".repeat(600_000));
    assert!(is_read_in_pieces([&even[..], &long_line, &even].concat()));
}

#[test]
fn the_routes_count_against_the_memory_and_the_text_does_not() {
    let pattern = format!("n<,n>,?,{}\n", "remark".repeat(20));
    let file = format!("from,to,cost,note\n{}", rows(&pattern, 2 * ROWS)).into_bytes();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let within = |bytes| pool.install(|| in_pieces(&file, &Budget::default().with_memory(bytes)));
    assert!(file.len() > 9 << 20 && within(5 << 20).unwrap().is_some());
    assert_eq!(within(3 << 20).unwrap_err(), Limit::Memory);
}
