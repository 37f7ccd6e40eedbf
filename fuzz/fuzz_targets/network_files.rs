//! Network files of every format, in every encoding.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::encoding;
use riddlekit::network::{self, Format, Network, ReadError, ReadOptions, SolveOptions};
use riddlekit_fuzz::{budget, bytes, read};

fuzz_target!(|data: &[u8]| {
    let Ok(file) = encoding::read(&bytes(data)[..], &Default::default(), 1 << 20) else { return };
    let text = file.text;
    let mut forced = ReadOptions::default();
    forced.format = Format::NAMES[data.len() % Format::NAMES.len()].parse().ok();
    forced.zero_is_none = true;
    forced.cost = (data.len().is_multiple_of(7)).then(|| "3".to_owned());
    forced.latitude = (data.len().is_multiple_of(11)).then(|| "2".to_owned());
    forced.name = (data.len().is_multiple_of(13)).then(|| "1".to_owned());
    for options in [ReadOptions::default(), forced] {
        _ = Network::outline(&text, &options, &budget());
        match Network::parse(&text, &options, &budget()) {
            Ok(network) => solve(&network),
            Err(ReadError::Invalid(error)) => _ = read::<()>(&text, Err(error)),
            Err(_) => {}
        }
    }
});

fn solve(network: &Network) {
    let report = network::solve(network, &SolveOptions::default(), &budget()).unwrap();
    let Some(tree) = report.tree.filter(|tree| tree.nodes() < 200) else { return };
    assert_eq!(tree.edges().len() + tree.components(), network.places().len());
    _ = (tree.dot(), tree.svg());
    if tree.edges().len() > 0 && tree.total().is_exact() {
        let csv = tree.csv();
        let again = match Network::parse(&csv, &ReadOptions::default(), &budget()) {
            // A name such as `Subtotal` leaves a doubt, which an option settles.
            Err(ReadError::Invalid(error)) if !error.remedies().is_empty() => return,
            again => again.expect(&csv),
        };
        let report = network::solve(&again, &SolveOptions::default(), &budget()).unwrap();
        // A guard before a name that a spreadsheet would run may make two names one.
        if let Some(again) = report.tree.filter(|_| !csv.contains('\'')) {
            assert_eq!(again.total().to_string(), tree.total().to_string(), "{csv}");
        }
    }
}
