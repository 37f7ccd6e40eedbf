//! Names in other programs' formats.

use riddlekit::Budget;
use riddlekit::network::{Network, Tree};

fn tree(from: &str, to: &str) -> Tree {
    let network = Network::from_routes([(from, to, 1i64)], &Budget::default()).unwrap();
    crate::tree(&network, &Default::default()).unwrap()
}

#[test]
fn dot_hides_what_graphviz_would_act_on() {
    for (name, written) in [
        ("%1", r#""&#37;1""#),
        ("&#37;1", r#""&amp;#37;1""#),
        ("5%", r#""5%""#),
        (r"\N", r#""\\N""#),
        (r#"\""#, r#""\\\"""#),
    ] {
        assert!(tree(name, "z").dot().contains(&format!("  {written} -- \"z\"")), "{name}");
    }
}

#[test]
fn csv_keeps_apart_names_that_differ_by_its_own_guard() {
    assert_eq!(tree("'=x", "=x").csv(), "from,to,cost\n''=x,'=x,1\n");
}
