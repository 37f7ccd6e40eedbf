//! TSPLIB, DIMACS and Matrix Market, as their own documents define them.

use riddlekit::Budget;
use riddlekit::network::{Network, ReadOptions};

use crate::{cheapest, edges, read};

#[track_caller]
fn assert_reads(text: &str, tree: &[&str], remark: Option<&str>) {
    assert_eq!(edges(&cheapest(text)), tree, "{text}");
    let network = read(text);
    let said = network.warnings().concat() + network.reading().unwrap_or_default();
    assert!(remark.map_or(said.is_empty(), |remark| said.contains(remark)), "{text}: {said}");
}

#[track_caller]
fn assert_refused(text: &str, says: &str) {
    let error = text.parse::<Network>().expect_err(text).to_string();
    assert!(error.contains(says), "{text}: {error}");
}

const PATH: [&str; 3] = ["1–2 (1)", "2–3 (2)", "3–4 (3)"];
const PLAIN_PATH: [&str; 2] = ["1–2 (1)", "2–3 (1)"];

fn explicit(kind: &str, form: &str, data: &str) -> String {
    format!(
        "TYPE: {kind}\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {form}\nEDGE_WEIGHT_SECTION\n{data}\n"
    )
}

fn pair(kind: &str, a: &str, b: &str) -> String {
    format!("DIMENSION: 2\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n1 {a}\n2 {b}\n")
}

#[test]
fn tsplib_matrices_of_every_form() {
    for (form, data) in [
        ("FULL_MATRIX", "0 1 8 9 1 0 2 7 8 2 0 3 9 7 3 0"),
        ("UPPER_ROW", "1 8 9 2 7 3"),
        ("LOWER_COL", "1 8 9 2 7 3"),
        ("LOWER_ROW", "1 8 2 9 7 3"),
        ("UPPER_COL", "1 8 2 9 7 3"),
        ("UPPER_DIAG_ROW", "0 1 8 9 0 2 7 0 3 0"),
        ("LOWER_DIAG_COL", "0 1 8 9 0 2 7 0 3 0"),
        ("LOWER_DIAG_ROW", "0 1 0 8 2 0 9 7 3 0"),
        ("UPPER_DIAG_COL", "0 1 0 8 2 0 9 7 3 0"),
    ] {
        assert_reads(&explicit("TSP", form, data), &PATH, None);
    }
    let one_way = "99 1 8 9 5 99 6 7 8 2 99 3 9 7 4 99";
    assert_reads(&explicit("ATSP", "FULL_MATRIX", one_way), &PATH, Some("the better one"));
}

#[test]
fn tsplib_distances_of_every_type() {
    for (kind, a, b, distance) in [
        ("EUC_2D", "0 0", "1.5 2", "3"),
        ("EUC_2D", "0 0", "3.0e+00 0.4D1", "5"),
        ("EUC_3D", "0 0 0", "2 3 6.4", "7"),
        ("CEIL_2D", "0 0", "3 4", "5"),
        ("CEIL_2D", "0 0", "3 4.1", "6"),
        // The sum is rounded, and not its terms.
        ("MAN_2D", "0 0", "1.4 -1.4", "3"),
        ("MAN_3D", "0 0 0", "1.4 1.4 1.4", "4"),
        ("MAX_2D", "0 0", "-2.5 1", "3"),
        ("MAX_3D", "0 0 0", "1 2 3.4", "3"),
        ("ATT", "0 0", "30 10", "10"),
        ("ATT", "0 0", "30 11", "11"),
        // Degrees are cut off towards zero, so these lie 100 minutes apart.
        ("GEO", "-0.50 0", "0.50 0", "186"),
        ("GEO", "60.00 0", "60.00 2.00", "112"),
    ] {
        assert_eq!(cheapest(&pair(kind, a, b)).total().to_string(), distance, "{kind} {b}");
    }
}

#[test]
fn tsplib_keywords_and_optional_sections() {
    let half = explicit("TSP (by someone)", "UPPER_ROW", "1 8 9 2 7 3");
    for text in [
        half.replace(':', " :"),
        half.replace(':', ""),
        half.replace("SECTION\n", "SECTION : "),
        format!("NAME: four\nCOMMENT: one\nCOMMENT: EDGE_WEIGHT_TYPE: GEO\n{half}"),
        format!("{half}DISPLAY_DATA_SECTION\n1 0 0\n2 0 1\n3 1 0\n4 1 1\n EOF\n"),
        format!("{half}DEMAND_SECTION\n1 0\n2 5\n3 5\n4 5\nDEPOT_SECTION\n1\n-1\n"),
        format!("{half}EOF\nDIMENSION: 9\nEDGE_WEIGHT_FORMAT: LOWER_ROW\n"),
    ] {
        assert_reads(&text, &PATH, None);
    }
    assert_reads(&format!("{half}FIXED_EDGES_SECTION\n1 4\n-1\n"), &PATH, Some("fixed edges"));
}

#[test]
fn tsplib_graphs_that_are_not_complete() {
    for (form, data) in [("EDGE_LIST", "1 2\n3 2\n-1"), ("ADJ_LIST", "2 1 3 -1\n3 2 -1\n-1")] {
        let text =
            format!("TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_FORMAT: {form}\nEDGE_DATA_SECTION\n{data}");
        assert_reads(&text, &PLAIN_PATH, Some("each route costs 1"));
    }
}

#[test]
fn tsplib_that_is_not_supported_is_refused() {
    assert_refused(&explicit("SOP", "FULL_MATRIX", &"-1 ".repeat(16)), "SOP");
    assert_refused(&explicit("TSP", "FUNCTION", "1"), "not a form of matrix");
    assert_refused("TYPE: TOUR\nDIMENSION: 3\nTOUR_SECTION\n1 2 3\n-1", "a tour");
    for kind in ["XRAY1", "XRAY2", "SPECIAL"] {
        assert_refused(&pair(kind, "0 0 0", "1 1 1"), "not supported");
    }
    let flat = pair("EUC_2D", "0 0", "1 1");
    assert_refused(&format!("{flat}EDGE_DATA_SECTION\n1 2\n-1"), "not supported");
    assert_refused(&format!("{flat}{flat}"), "given twice");
    assert_refused(&pair("EUC_2D", "0 0 0", "1 1 1"), "2 coordinates");
}

#[test]
fn a_place_may_be_named_like_a_keyword() {
    assert_reads("from,to,cost\nEDGE_WEIGHT_SECTION,A,2", &["A–EDGE_WEIGHT_SECTION (2)"], None);
}

#[test]
fn dimacs_problems_of_every_kind() {
    assert_reads("c---\np sp 4 3\na 1 2 1\ncomment\na 3 2 2\na 3 4 3", &PATH, None);
    assert_reads("p asn 4 3\nn 1\nn 3\na 1 2 1\na 3 2 2\na 3 4 3", &PATH, None);
    assert_reads("p min 4 3\nn 1 5\nn 4 -5\na 1 2 0 9 1\na 2 3 0 9 2\na 3 4 0 9 3", &PATH, None);
    assert_refused("p max 4 3\nn 1 s\nn 4 t\na 1 2 1\na 2 3 2\na 3 4 3", "give cost=capacity");
    let drawn = "p edge 3 2\nd 2 L2\nv 0 0\nv 0 1\nv 0 2\nx MAXLENGTH 1\nn 2 7\ne 1 2\ne 2 3";
    assert_reads(drawn, &PLAIN_PATH, Some("each route costs 1"));

    assert_refused("p min 2 1\na 1 2 5", "LOW CAP COST");
    assert_refused("p cnf 3 1\n1 -2 0", "a formula");
    assert_refused("p aux sp co 2\nv 1 5 7\nv 2 6 8", "the .gr file");
    assert_refused("p geom 2 2\nv 5 7\nv 6 8", "not supported");
}

#[test]
fn matrix_market_in_every_form() {
    for text in [
        "%%MATRIXMARKET Matrix COORDINATE Real GENERAL\n%\n\n 4 4 4 \n1 2 1.\n\n3 2 .2E1\n3 4 30e-1\n4 4 0",
        "%%MatrixMarket matrix coordinate real symmetric\n4 4 3\n2 1 1.0D+00\n3 2 0.2d1\n4 3 +3",
        "%MatrixMarket matrix coordinate integer general\n4 4 3\n1 2 1\n2 3 2\n3 4 3",
        "%%MatrixMarket matrix array integer general\n4 4\n0\n1\n8\n9\n1\n0\n2\n7\n8\n2\n0\n3\n9\n7\n3\n0",
    ] {
        assert_reads(text, &PATH, None);
    }
    let pattern = "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2";
    assert_reads(pattern, &PLAIN_PATH, Some("each route costs 1"));

    for (banner, says) in [
        ("matrix coordinate complex hermitian", "complex"),
        ("matrix coordinate real skew-symmetric", "opposite costs"),
        ("matrix array pattern general", "cannot be an array"),
        ("vector array real general", "a Matrix Market matrix"),
    ] {
        assert_refused(&format!("%%MatrixMarket {banner}\n1 1\n1"), says);
    }
}

#[test]
fn a_stored_zero_is_a_free_route_unless_it_is_none() {
    let text = "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 0.0";
    assert_reads(text, &["1–2 (0)"], None);
    let mut options = ReadOptions::default();
    options.zero_is_none = true;
    let network = Network::parse(text, &options, &Budget::default()).unwrap();
    assert_eq!((network.routes().len(), network.warnings().len()), (0, 0));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    assert_refused("p sp 3 3\na 1 2 5\na 2 3 7", "declares 3 routes, and has 2");
    assert_refused("%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 5", "2 entries");
    assert_refused(&pair("EUC_2D", "0 0", "1 1").replace(": 2", ": 3"), "declares 3 places");
    assert_refused("<graphml><graph><node id='A'/>", "cut short");
}

#[test]
fn networkx_edge_lists() {
    let text = "1 2 {'road': 'A, B: {1}', 'weight': np.float64(1.0)}\n2 3 {'weight': 2, 'id': 9}\n3 4 {'weight': 3}";
    assert_reads(text, &PATH, Some("the cost in `weight`"));
    assert_reads("1,2,{}\n2,3,{}", &PLAIN_PATH, Some("each route costs 1"));
    assert_reads("(0, 0) (0, 1) {'km': 4}", &["(0, 0)–(0, 1) (4)"], Some("`km`"));
    assert_refused("A B {'weight': 1}\nB C {}", "from `B` to `C` has no `weight`");
    assert_refused("A B {'km': 1, 'minutes': 2}", "give `cost`");
    assert_refused("New York Boston {'weight': 1}", "no separator inside a name");
}

#[test]
fn what_cannot_be_seen_at_the_ends_of_a_name_makes_no_other_place() {
    for unseen in ['\x01', '\u{200B}', '\u{FEFF}'] {
        let table = format!("from,to,cost\nA,B,1\nB{unseen},C,1");
        let edge_list = format!("A B {{}}\nB{unseen} C {{}}");
        let graphml = format!(
            "<graphml><graph><edge source='A' target='B'/><edge source='{unseen}B' target='C'/></graph></graphml>"
        );
        for text in [table, edge_list, graphml] {
            assert_eq!(edges(&cheapest(&text)), ["A–B (1)", "B–C (1)"], "{text:?}");
        }
        assert_refused(&format!("A {unseen} {{'weight': 12}}"), "a place has no name");
    }
}

#[test]
fn graphml_with_defaults_labels_and_lone_places() {
    let text = r#"<?xml version="1.0"?><graphml>
        <key id="n" for="node" attr.name="name"/>
        <key id="w" for="edge" attr.name="length"><default>2</default></key>
        <graph><edge source="n0" target="n1"><data key="w"> 1.5 </data></edge>
        <node id="n0"><data key="n">A &amp; E</data></node><node id="n1"><data key="n">B</data></node>
        <node id="n2"><data key="n">C</data></node><node id="n3"><data key="n">D</data></node>
        <edge source="n1" target="n2"/></graph></graphml>"#;
    assert_reads(text, &["A & E–B (1.5)", "B–C (2)"], Some("GraphML, with the cost in `length`"));
    assert_eq!(read(text).places().len(), 4);
}

#[test]
fn geojson_points_lie_on_the_globe() {
    let collection = |kind: &str, positions: [&str; 2]| {
        let features = [0, 1].map(|index| {
            let shape = format!(r#"{{"type": "{kind}", "coordinates": {}}}"#, positions[index]);
            format!(r#"{{"type": "Feature", "properties": {{"NAME": "P{index}"}}, "geometry": {shape}}}"#)
        });
        format!(r#"{{"type": "FeatureCollection", "features": [{}]}}"#, features.join(","))
    };
    assert_eq!(
        edges(&cheapest(&collection("Point", ["[10, 60]", "[12, 61, 300]"]))),
        edges(&cheapest("name,lat,lon\nP0,60,10\nP1,61,12"))
    );
    assert_refused(&collection("Point", ["[0, 0]", "[500000, 4000]"]), "not a longitude");
    assert_refused(&collection("LineString", ["[[0, 0], [1, 1]]"; 2]), "feature 1 is a LineString");
}

#[test]
fn other_graph_formats_are_named() {
    for (text, format) in [
        ("*Vertices 2\n1 \"A\"\n2 \"B\"\n*Edges\n1 2 4", "Pajek"),
        ("graph [\n  node [\n id 0\n ]\n]", "GML"),
        ("Creator \"igraph\"\nVersion 1\ngraph\n[\n]", "GML"),
        ("<?xml version='1.0'?>\n<gexf></gexf>", "GEXF"),
        ("strict graph {\nA -- B [weight=4];\n}", "DOT"),
        ("{\n \"nodes\": [], \"links\": []\n}", "node-link JSON"),
        ("LEDA.GRAPH\nstring\nint\n-2", "LEDA"),
    ] {
        assert_refused(text, format);
    }
}
