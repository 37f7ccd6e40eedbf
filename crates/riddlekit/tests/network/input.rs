//! Files as people save them, and bad ones refused with the place.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riddlekit::Budget;
use riddlekit::network::{DecimalMark, Format, Network, ReadError, ReadOptions, SolveOptions};

use crate::{cheapest, edges, tree};

fn total_with(text: &str, set: impl FnOnce(&mut ReadOptions)) -> String {
    let mut options = ReadOptions::default();
    set(&mut options);
    tree(&Network::parse(text, &options, &Budget::default()).unwrap(), &SolveOptions::default())
        .unwrap()
        .total()
        .to_string()
}

#[track_caller]
fn assert_all(texts: &[&str], wanted: &[&str]) {
    let found =
        texts.iter().map(|text| (text, text.parse::<Network>().map(|_| edges(&cheapest(text)))));
    let wrong: Vec<_> =
        found.filter(|(_, found)| found.as_ref().map_or(true, |it| it != wanted)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn one_list_of_routes_in_many_forms() {
    let texts = [
        "A B 1.5\nB C 2000\nA C 3000\n",
        "3\nA B 1.5 B C 2e3 A C 3000",
        "3 3 A B 1.5 B C 2000\rA C 3000",
        "My routes for 2026\n\n# from to cost\nA\tB\t1.5\nB\tC\t2000\n\t\t\nA\tC\t3000",
        "from to cost\nA  B  1.5 # cheap\nB\u{A0}C 2000\nC A +3000",
        "cost from to\n1.5 A B\n2000 B C\n3000 A C",
        "A B 1.5 bus\nB C 2000 air\nA C 3000 air",
        "A,B,1.5\nB,C,2000\nA,C,3000",
        "1.5,A,B\n2000,B,C\n3000,A,C",
        "\u{FEFF}\"From\", \"To\" , \"Cost\"\r\n\"A\", B ,\"$1.50\"\r\nB,C,\"$2,000.00\"\r\nA,C,\"3,000\"\r\n,,\r\n",
        "sep=;\nRouten;;\nStand 2026;;\nvon;nach;Preis\nA;B;1,50 €\nB;C;2.000,00 €\nA;C;3 000 €",
        "#,note,Fare (USD),Destination,Origin\n1,\"two\nlines\",1.5,B,A\n2,,2000,C,B\n3,\"a \"\"b\"\"\",3000,C,A",
        "Report,2026,\nsource,target,id,weight\nA,B,7,1.5\nB,C,8,2000\nA,C,9,3000",
        ",here,there,euros\n,A,B,1.5\n,B,C,2'000\n,A,C,3000",
        "A -> B 1.5\nB -> C 2000\nA -> C 3000",
        "City 1,City 2,2024\nA,B,1.5\nB,C,2000",
        ",A,B,C,Remarks\nA,0,1.5,3000,near\nB,1.5,0E+00,2000,\nC,3000,2000,0,far",
        "A to B: 1.5 miles\nB to C: 2000 miles\nA to C: 3000 mi",
        "A to B, 1.5\nB to C, 2000\nA to C, 3000",
        "Distances,,\nA,,\n1.5,B,\n3000,2000,C",
        "A\n1.5 B\n3000 2000 C",
        "from,to,cost,traffic\nA,B,1.5,h\nB,C,2000,m",
        "from to cost date\nA B 1.5 3/4\nB C 2000 5/6",
        "A|B|1.5\nB|C|2000\nA|C|3000",
        ",A,B,C\nA,0,1.5,3000\nB,1.5,0,2000\nC,3000,2000,0",
        "Distances;;;\nTown;A;B;C\nA;;1,5;3000\nB;;;2000\nC;;;",
        "\tA\tB\tC\nA\nB\t1.5\nC\t3000\t2000",
        "A B C\nA - 1.5 3000\nB 1.5 - 2000\nC 3000 2000 -",
        "A B C\nA 0 1.5 3000\nB 0 2000\nC 0",
        "A B C\nA 1.5 3000\nB 2000\nC",
        "My routes for 2026\nA B 1.5\nB C 2000\nA C 3000",
        "3\nA\nB 1.5\nC 3000 2000",
        "A 0\nB 1.5 0\nC 3000 2000 0",
        "A 0 1.5 3000\nB 1.5 0 2000\nC 3000 2000 0",
        "A,B,C\n-,1.5,3000\n1.5,-,2000\n3000,2000,-",
    ];
    assert_all(&texts, &["A–B (1.5)", "B–C (2000)"]);
    let charts = [
        ",A,B,C\nB,5,,\nC,9,7,\nD,1,2,3",
        ",B,C,D\nA,5,9,1\nB,,7,2\nC,,,3",
        "A B C\nB 5\nC 9 7\nD 1 2 3",
    ];
    assert_all(&charts, &["A–D (1)", "B–D (2)", "C–D (3)"]);
    assert_all(&["a:: b:: 4\nc b:: 2"], &["b::–c (2)", "a::–b:: (4)"]);
    assert_all(&["New  York,A,1\nNew York,A,2"], &["A–New York (1)"]);
    assert_all(&["from,to,cost\n#1,B,5\n# a note"], &["#1–B (5)"]);
    assert_all(
        &["New York  São Paulo  5\nSa\u{303}o Paulo  Lima  7\n"],
        &["New York–São Paulo (5)", "Lima–São Paulo (7)"],
    );
}

#[test]
fn numbered_places_in_many_forms() {
    let explicit = |form, cells| {
        format!(
            "NAME: t\nDIMENSION : 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {form}\nEDGE_WEIGHT_SECTION\n{cells}\nEOF"
        )
    };
    let texts = [
        "1 2 1\n2 3 2\n3 4 3\n1 4 9",
        "4 4\n1 2 1\n2 3 2\n3 4 3\n1 4 9",
        "u,v,w\n1,2,1\n2,3,2\n3,4,3",
        "0 1 8 9\n1 0 2 7\n8 2 0 3\n9 7 3 0",
        "4\n0,1,-,9\n1,0,2,-\n-,2,0,3\n9,-,3,0",
        ",1,2,3,4\n1,,1,8,9\n2,,,2,7\n3,,,,3\n4,,,,",
        "99 1 8 9\n1 99 2 7\n8 2 99 3\n9 7 3 99",
        "1\n8 2\n9 7 3",
        "4\n3\n1 2 1\n2 3 2\n3 4 3",
        "id,x_coord,Y (m)\n1,0,0\n2,1,0\n3,3,0\n4,3,3",
        "0\n1 0\n8 2 0\n9 7 3 0",
        "1 8 9\n2 7\n3",
        "c a note\np sp 4 3\na 1 2 1\na 3 2 2\na 3 4 3",
        "%%MatrixMarket matrix coordinate integer symmetric\n% a note\n4 4 3\n2 1 1\n3 2 2\n4 3 3",
        "%%MatrixMarket matrix array real symmetric\n4 4\n0\n1\n8\n9\n0\n2\n7\n0\n3\n0",
        &explicit("UPPER_ROW", "1 8 9 2\n7 3"),
        &explicit("UPPER_COL", "1 8 2 9 7 3"),
        &explicit("LOWER_DIAG_ROW", "0 1 0 8 2 0 9 7 3 0"),
        "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 0.6 0\n3 3 0\n4 5.5 0",
        "x y\n0 0\n1 0\n3 0\n3 3",
        "id;Y;X;note\n1;0;0\n2;0;1,0\n3;0;3;far\n4;3;3",
    ];
    assert_all(&texts, &["1–2 (1)", "2–3 (2)", "3–4 (3)"]);
}

#[test]
fn tsplib_rounds_in_its_own_ways() {
    let total = |kind, a, b| {
        cheapest(&format!(
            "DIMENSION: 2\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n1 {a}\n2 {b}\n"
        ))
        .total()
        .to_string()
    };
    let flat =
        ["EUC_2D", "CEIL_2D", "ATT", "MAN_2D", "MAX_2D"].map(|kind| total(kind, "0 0", "10 20"));
    assert_eq!(flat, ["22", "23", "8", "30", "20"]);
    // One degree and thirty minutes of a meridian, on TSPLIB's globe, and one more.
    assert_eq!(total("GEO", "10.00 5.00", "11.30 5.00"), "167");
}

#[test]
fn under_headings_a_name_may_open_with_a_bracket() {
    assert_all(&["from,to,cost\n(1.5)one,A,-1.5"], &["(1.5)one–A (-1.5)"]);
}

#[test]
fn headings_tell_the_separator_where_a_name_holds_another() {
    assert_all(&["from,to,cost\nn,a||,1"], &["a||–n (1)"]);
}

#[test]
fn control_codes_alone_are_no_name() {
    let error = "from,to,cost\n\x0E,A,41".parse::<Network>().unwrap_err();
    assert_eq!(error.to_string(), "a route needs two places and a cost");
}

#[test]
fn a_table_with_no_places_is_refused() {
    assert!("x y\n0".parse::<Network>().is_err());
}

#[test]
fn a_table_may_have_thousands_of_other_columns() {
    let others: String = (0..10_000).map(|column| format!(",c{column}")).collect();
    assert_all(&[&format!("from,to,cost{others}\nA,B,1{}", ",2".repeat(10_000))], &["A–B (1)"]);
}

#[test]
fn a_name_is_the_same_on_plain_lines_and_on_others() {
    assert_all(&["A B\x7F 1\nB C 2\nA C 9\n"], &["A–B (1)", "B–C (2)"]);
}

#[test]
fn only_the_first_line_can_name_the_separator() {
    assert_all(&["from,to,cost\nsep=,A,0.5"], &["A–sep= (0.5)"]);
}

#[test]
fn a_long_number_is_never_cut_short() {
    let text = format!("A B 1\nB C 1e{}5", "0".repeat(2500));
    assert_eq!(cheapest(&text).total().to_string(), "100001");
}

#[test]
fn every_cost_that_is_read_prints_so_that_it_reads_back() {
    for cost in ["9e999", "1e-999", "1.5e-998", "-12.5e998"] {
        let tree = cheapest(&format!("A B {cost}"));
        assert_eq!(cheapest(&tree.csv()).total().to_string(), tree.total().to_string());
    }
    for cost in ["19e999", "1e-1000", "1.5e-999", "1.e1000"] {
        let error = format!("A B 1\nA D {cost}").parse::<Network>().unwrap_err();
        assert!(error.to_string().contains("more than 1000 digits"), "{cost}: {error}");
    }
    assert!("A  D 19e999 99D91e999999".parse::<Network>().is_err());
}

#[test]
fn costs_are_exact() {
    assert_eq!(cheapest("A B 0.1\nB C 0.2\nC D -0.30").total().to_string(), "0");
    let close = cheapest(
        "A B 1.00000000000000000000000002\nB C 1.00000000000000000000000001\nA C 1\nC D 1e30",
    );
    assert_eq!(
        close.total().to_string(),
        "1000000000000000000000000000002.00000000000000000000000001"
    );
    assert_eq!(cheapest("from,to,cost\nA,B,(5)\nB,C,−$2.5").total().to_string(), "-7.5");
}

#[test]
fn faults_are_pointed_at() {
    for (text, says, place) in [
        ("A B 1\nB C NaN", "not a number", "NaN"),
        ("A B NaN\nC D 1", "not a number", "NaN"),
        ("A,B,inf\nB,C,1", "not a number", "inf"),
        ("A B\nB C 1", "missing", "A B"),
        ("A B 1\nB C\nC D 2", "no cost", "B C"),
        ("A B 1\nB\nC D 2", "two places", "B"),
        ("from,to,cost\nA,B,\nB,C,1", "no cost", "A,B,"),
        ("from,to,cost\nA,B,1\nB,C,2,704", "needs quotes", "B,C,2,704"),
        ("A,B,1\n\"B,C,2", "never closed", "\""),
        ("A B 1e999999999", "more than 1000 digits", "1e999999999"),
        ("A B 4 km\nB C 900 m", "one unit", "m"),
        ("from,to,cost,unit\nA,B,4,km\nB,C,9,miles", "one unit", "miles"),
        ("from,to,distance\nA,B,5 km\nB,C,4 km", "column of its own", "5 km"),
        ("A B 1 1/2\nB C 2", "a decimal", "1/2"),
        ("A\n1 B\n2 3 C\n4 5 D", "3 costs", "4 5 D"),
        ("A;B;1,5\nB;C;2.5", "decimal comma", "2.5"),
        ("A;B;1,500\nB;C;2", "decimal=comma", "1,500"),
        ("from,to,miles,fare\nA,B,1,2", "give `cost`", "A,B,1,2"),
        ("A 0 0\nB 3 4\nC 3 10", "format=", "A 0 0"),
        ("999 5 9\n5 999 7\n9 7 999", "format=", "999 5 9"),
        ("0 1 2\n1 0 3\n2 3 0", "format=", "0 1 2"),
        (",A,B,C\nA,0,1,?\nB,1,0,2\nC,3,2,0", "not a number", "?"),
        ("R1,A,B,5\nR2,C,D,7", "give `from` or `to`", "R1,A,B,5"),
        ("1 0.0 0.0\n2 3.0 4.0", "format=", "1 0.0 0.0"),
        ("id,from,to\n1,A,B", "a cost", "1,A,B"),
        ("from,to,cost\nA,B,5\nfrom,to,cost\nC,D,3", "not a number", "cost"),
        (",A,B,C\nA,0,5,9\nB,5,7\nC,9,7,0", "2 cells", "B,5,7"),
        ("name,lat,lon\nA,91,0", "90 degrees", "91"),
        ("p sp 2 1\na 1 3 5", "not a place", "3"),
        ("p sp 1000000000000 1", "count of places", "1000000000000"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 1", "square", "2 3 1"),
    ] {
        let Err(ReadError::Invalid(error)) = text.parse::<Network>() else {
            panic!("{text:?} was read")
        };
        assert!(error.to_string().contains(says), "{text:?}: {error}");
        assert_eq!(&text[error.span().unwrap()], place, "{text:?}");
    }
}

#[test]
fn options_settle_what_is_unclear() {
    assert_eq!(total_with("A;B;1,500\nB;C;2", |it| it.decimal = Some(DecimalMark::Comma)), "3.5");
    assert_eq!(total_with("A;B;1,500\nB;C;2", |it| it.decimal = Some(DecimalMark::Point)), "1502");
    assert_eq!(total_with("from,to,miles,fare\nA,B,1,2", |it| it.cost = Some("FARE".into())), "2");
    assert_eq!(total_with("A B 1 2\nB C 3 4", |it| it.cost = Some("4".into())), "6");
    assert_eq!(total_with("A 0 0\nB 3 4\nC 3 10", |it| it.format = Some(Format::Points)), "11");
    assert_eq!(total_with("0 1 2\n1 0 3\n2 3 0", |it| it.format = Some(Format::Matrix)), "3");
    assert_eq!(total_with("0 1 2\n1 0 3\n2 3 0", |it| it.format = Some(Format::Routes)), "2");
    assert_eq!(total_with(",A,B,C\nA,0,0,5\nB,0,0,4\nC,5,4,0", |it| it.zero_is_none = true), "9");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30_000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_a_network_or_an_error_with_a_real_place(format in 0..12usize, pieces in proptest::collection::vec(proptest::sample::select(&[
        "A", "B", "é", "x", "y", "from", "0", "1", "2", "3", "-", ".", ",", ",", ";", " ", " ", " ", "\t", "\u{A0}", "\n", "\n", "\n", "\r", "\"", "#", "A B 1\n", "p sp 2 1\n",
    ]), 0..20)) {
        let (text, mut options) = (pieces.concat(), ReadOptions::default());
        options.format = Format::NAMES.get(format).map(|name| name.parse().unwrap());
        match Network::parse(&text, &options, &Budget::default()) {
            Ok(network) => prop_assert!(tree(&network, &SolveOptions::default()).is_some()),
            Err(ReadError::Invalid(error)) => prop_assert!(error.span().is_none_or(|span| text.get(span).is_some())),
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn a_first_route_with_a_spaced_name_is_not_lost_as_a_title() {
    let read = |first: &str| {
        format!("{first}\nBoston Albany 3\nAlbany Troy 1\nTroy Boston 7")
            .parse::<riddlekit::network::Network>()
    };
    assert!(read("New York Boston 4").is_err() && read("Boston New York 4").is_err());
    assert!(read("New York San Jose 4").is_err());
    assert_eq!(read("Roads that lead to Boston").unwrap().reading(), Some("line 1 is a title"));
}
