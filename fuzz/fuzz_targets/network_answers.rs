//! Proposed trees and workings. The setting is a network.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::network::{self, Method, Network, SolveOptions};
use riddlekit_fuzz::{budget, setting_and_body, text};

const NETWORKS: [&str; 3] = [
    "A,B,1\nB,C,2\nA,C,3\nC,D,4",
    "p sp 4 4\na 1 2 1\na 2 3 2\na 1 3 3\na 3 4 4",
    "from,to,cost\nNew York,St-Malo,1.5\nSt-Malo,Zürich,2\nNew York,York,3\nYork,Zürich,4",
];

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let (setting, answer) = setting_and_body(&text);
    for file in setting.map_or(NETWORKS.to_vec(), |file| vec![file]) {
        let Ok(network) = Network::parse(file, &Default::default(), &budget()) else { return };
        for method in [None, Some(Method::Kruskal), Some(Method::Prim)] {
            let mut options = SolveOptions::default();
            options.method = method;
            // A working takes only so many points.
            let Ok(verdict) = network::check(&network, answer, &options, &budget()) else { return };
            if verdict.is_correct()
                && let Some(tree) = network::solve(&network, &options, &budget()).unwrap().tree
                && network.has_exact_costs()
            {
                assert_eq!(verdict.total.unwrap().to_string(), tree.total().to_string());
            }
        }
    }
});
