//! Sheets that ask for a method, set a matrix, or have several best trees.

use riddlekit::network::{self, Method, Puzzle};
use riddlekit::{Budget, Grade};
use riddlekit_sheet::{List, NetworkForm, Request, Sheet};

use crate::{dealt, key_texts, networks, texts};

fn listed(request: &Request, text: &str) -> Sheet {
    Sheet::from_lists(request, &[List::new("list", text)], &Budget::default()).unwrap()
}

#[test]
fn the_key_has_a_working_that_the_id_accepts() {
    for method in [Method::Kruskal, Method::Prim] {
        for form in [NetworkForm::Drawing, NetworkForm::Matrix] {
            let mut request = networks();
            request.method = Some(method);
            request.network_form = Some(form);
            request.grades = Some(Grade::Easy..=Grade::Expert);
            let sheet = dealt(&request);
            assert_eq!(sheet.title(), method.title());
            assert!(sheet.command().contains(&format!("--method {method} --form {form}")));
            let keys = key_texts(&sheet).join("\n");
            for (id, key) in sheet.ids()[0].iter().zip(keys.split("Total weight").skip(1)) {
                let steps: Vec<_> =
                    key.lines().skip(1).take_while(|line| line.contains('(')).collect();
                let puzzle = Puzzle::from_id(id).unwrap();
                assert_eq!(puzzle.options().method, Some(method));
                let answer = steps.join(", ");
                let verdict =
                    network::check(puzzle.network(), &answer, puzzle.options(), &Budget::default());
                assert!(verdict.unwrap().is_correct(), "{id}: {answer}");
                assert_eq!(answer.contains("reject"), method == Method::Kruskal);
            }
        }
    }
}

#[test]
fn a_matrix_stays_a_matrix_unless_a_drawing_is_asked_for() {
    let mut request = networks();
    let copies = |request: &Request| {
        let sheet = listed(request, ",A,B,C\nA,-,71,83\nB,71,-,95\nC,83,95,-");
        texts(&sheet)[0].iter().filter(|text| *text == "95").count()
    };
    assert_eq!(copies(&request), 2);
    request.network_form = Some(NetworkForm::Drawing);
    assert_eq!(copies(&request), 1);
}

#[test]
fn the_key_says_how_many_trees_are_as_good() {
    let says = |text| key_texts(&listed(&networks(), text)).join(" ").contains("One of 2 minimum");
    assert!(says("A B 1\nB C 2\nA C 2"));
    assert!(!says("A B 1\nB C 1\nA C 2"));
}
