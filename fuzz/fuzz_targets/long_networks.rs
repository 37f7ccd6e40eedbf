//! The last lines of a list of routes that is long enough to be read in pieces.

#![no_main]

use std::io::Cursor;
use std::sync::{LazyLock, Mutex};

use libfuzzer_sys::fuzz_target;
use riddlekit::Budget;
use riddlekit::encoding::{self, FileOptions, LongText};
use riddlekit::network::{Network, ReadOptions};
use riddlekit_fuzz::bytes;

const OPENING_ROWS: usize = 14_500;

/// Lines that more than fill the head of a file, which is all that its shape is judged by.
static OPENINGS: LazyLock<[String; 4]> = LazyLock::new(|| {
    let opening = |(heading, separator): (&str, char)| {
        let row = |row: usize| {
            let (from, to, cost) = (row % 7, 7 + row % 5, row % 97);
            format!("n{from}{separator}n{to}{separator}{cost}\n")
        };
        heading.to_owned() + &(0..OPENING_ROWS).map(row).collect::<String>()
    };
    [("", ' '), ("from,to,cost\n", ','), ("from;to;km\n", ';'), ("", '\t')].map(opening)
});

fuzz_target!(|data: &[u8]| {
    let whole = [OPENINGS[data.len() % OPENINGS.len()].as_bytes(), &bytes(data)].concat();
    let (file, options) = (Mutex::new(Cursor::new(&whole)), ReadOptions::default());
    let long = LongText::open(&file, &FileOptions::default()).expect("the opening is plain text");
    let Ok(Some(pieced)) = Network::parse_long(&long, &options, &Budget::default()) else { return };
    let decoded = encoding::decode(whole.clone(), &FileOptions::default(), usize::MAX).unwrap();
    let network = Network::parse(&decoded.text, &options, &Budget::default()).unwrap();
    assert_eq!(decoded.note, None);
    assert!(pieced.places().eq(network.places()));
    assert_eq!((pieced.reading(), pieced.warnings()), (network.reading(), network.warnings()));
    let last_routes = |network: &Network| -> Vec<String> {
        network.routes().skip(OPENING_ROWS - 10).map(|route| route.to_string()).collect()
    };
    assert_eq!(last_routes(&pieced), last_routes(&network));
});
