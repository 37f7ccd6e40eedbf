//! Grades.

use riddlekit::network::{self, Network, Puzzle};
use riddlekit::{Budget, Grade, Grading, Status};

fn grade(id: &str) -> Grading {
    network::grade(&Puzzle::from_id(id).unwrap(), &Budget::default())
}

#[test]
fn rejections_and_near_ties_are_counted() {
    let grading = grade("network:AB1,BC2,AC3,CD20,BD21,DE11");
    let wanted = [
        "has 4 routes to choose",
        "makes Kruskal's method reject 1 route",
        "has 2 near ties, where a chosen route is only just better than its replacement",
    ];
    assert_eq!((grading.grade, grading.score), (Some(Grade::Easy), Some(5.3)));
    assert_eq!(grading.reasons, wanted);
    assert!(grade("network:AB1,BC2,AC30,CD20,BD40,DE11").score < grading.score);
    assert!(grade("network:AB1,BC1,AC1,CD1").reasons[1].contains("without rejecting"));
    assert!(grade("network:AB9,BC8,AC7,CD1:max").reasons[1].contains("reject 1 route"));
    assert!(grade("network:AB1,BC2,AC3,CD9,DE8:clusters=2").reasons[1].contains("reject 1 route"));
    assert_eq!(grade("network:AB1,CD1:connected").status, Status::Impossible);
}

#[test]
fn large_networks_are_counted_or_estimated() {
    let budget = Budget::default();
    let reason = |network| {
        network::grade(&Puzzle::new(network, Default::default()).unwrap(), &budget)
            .reasons
            .remove(1)
    };
    // The far place comes last, so every route between the others is weighed before it.
    let line = |count: usize| {
        let points: Vec<_> = (0..count).map(|x| [x as f64, 0.0]).chain([[1e6, 0.0]]).collect();
        Network::from_points(&points, 0..=count, &budget).unwrap()
    };
    assert_eq!(reason(line(500)), "makes Kruskal's method reject 124,251 routes");
    assert!(reason(line(4000)).starts_with("makes Kruskal's method reject about 7,9"));
    let pairs = (0..500).flat_map(|a| (0..a).map(move |b| (a, b, 1i64))).chain([(0, 500, 2)]);
    assert_eq!(
        reason(Network::from_routes(pairs, &budget).unwrap()),
        "makes Kruskal's method reject 124,251 routes"
    );
}
