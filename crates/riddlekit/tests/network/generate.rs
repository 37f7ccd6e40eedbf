//! Exercises.

use riddlekit::network::{self, GenerateOptions, Generated, Puzzle};
use riddlekit::{Budget, Grade, InputError};

fn deal(
    grade: Option<Grade>,
    places: Option<usize>,
    routes: Option<usize>,
) -> Result<Vec<Generated>, InputError> {
    let mut options = GenerateOptions::default();
    options.grade = grade;
    options.places = places;
    options.routes = routes;
    options.selection.sample = Some(20);
    Ok(network::generate(&options)?.iter(&Budget::default()).map(Result::unwrap).collect())
}

/// The routes that are left out, though the tree has one that costs more.
fn rejections(row: &Generated) -> usize {
    let last = row.tree.edges().last().unwrap().cost.to_f64();
    row.puzzle.network().routes().filter(|route| route.cost.to_f64() <= last).count()
        - row.tree.edges().len()
}

#[test]
fn each_grade_has_its_size_and_more_rejections_than_the_last() {
    let grades = [
        (Grade::Easy, 5, 1..=1),
        (Grade::Medium, 7, 2..=3),
        (Grade::Hard, 10, 4..=5),
        (Grade::Expert, 13, 6..=11),
    ];
    for (grade, usual, wanted) in grades {
        for places in [None, Some(8)] {
            let rows = deal(Some(grade), places, None).unwrap();
            assert_eq!(rows.len(), 20);
            for row in rows {
                let opened = Puzzle::from_id(&row.puzzle.id()).unwrap();
                let grading = network::grade(&opened, &Budget::default());
                assert_eq!(
                    (row.grade, grading.grade, grading.score),
                    (grade, Some(grade), Some(row.score))
                );
                assert_eq!((opened.id(), opened.spots()), (row.puzzle.id(), row.puzzle.spots()));
                assert_eq!(row.tree.nodes(), places.unwrap_or(usual));
                assert!(wanted.contains(&rejections(&row)), "{}", opened.id());
            }
        }
    }
}

#[test]
fn every_spare_route_forces_a_rejection() {
    for (places, routes) in [(4, 4), (4, 6), (7, 7), (7, 21), (12, 12)] {
        let rows = deal(None, Some(places), Some(routes)).unwrap();
        assert!(
            rows.len() == 20 && rows.iter().all(|row| rejections(row) > 0),
            "{places} {routes}"
        );
    }
    assert_eq!(deal(None, Some(6), Some(5)).unwrap().len(), 20);
}

#[test]
fn options_that_nothing_fits_are_refused_with_the_cause() {
    for (grade, places, routes, says) in [
        (None, 3, Some(3), "3 places are too few"),
        (Some(Grade::Expert), 5, None, "at least 6 routes"),
        (Some(Grade::Hard), 10, Some(11), "11 routes between 10 places are too few"),
        (Some(Grade::Easy), 26, None, "no easy exercise has 26 places"),
    ] {
        let error = deal(grade, Some(places), routes).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}
