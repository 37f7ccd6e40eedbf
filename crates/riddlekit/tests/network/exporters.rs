//! One network, as each program writes it, gives the same tree or a refusal, and never another tree.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riddlekit::Budget;
use riddlekit::network::{Network, ReadError, SolveOptions};

use crate::tree;

const TOWNS: [&str; 9] = ["Ash", "Birch", "Dale", "Elm", "Fir", "Gorse", "Holt", "Ivy", "Larch"];

/// Whether a layout is so ordinary that it must be read, and its text.
type Export = (bool, String);

#[derive(Debug)]
struct Sample {
    names: Vec<String>,
    routes: Vec<(usize, usize, i64)>,
}

impl Sample {
    /// A heading, then a pattern for each route, with `{0}` and `{1}` for the row's number.
    fn list(&self, heading: &str, pattern: &str, footer: &str) -> String {
        let row = |(row, &(from, to, cost)): (usize, &(usize, usize, i64))| {
            let filled =
                pattern.replace("{0}", &row.to_string()).replace("{1}", &(row + 1).to_string());
            let filled = filled.replace("{a}", &self.names[from]).replace("{b}", &self.names[to]);
            filled
                .replace("{lower b}", &self.names[to].to_lowercase())
                .replace("{c}", &cost.to_string())
                + "\n"
        };
        format!("{heading}{}{footer}", self.routes.iter().enumerate().map(row).collect::<String>())
    }

    fn lists(&self) -> Vec<Export> {
        let total: i64 = self.routes.iter().map(|route| route.2).sum();
        let totals = format!("Total;;{total}\n");
        let graphml = r#"<graphml><key id="d0" for="edge" attr.name="weight"/><graph>"#;
        let edge = r#"<edge source="{a}" target="{b}"><data key="d0">{c}</data></edge>"#;
        let has_words = self.names[0] == TOWNS[0];
        [
            (true, "from,to,cost\n", "{a},{b},{c}", ""),
            (has_words, "", "{a} {b} {c}", ""),
            (true, ",source,target,weight\n", "{0},{a},{b},{c}", ""),
            (true, ",i,j,distance\n", "{0},{a},{b},{c}.0", ""),
            (true, "Unnamed: 0,u,v,w\n", "{0},{a},{b},{c}", ""),
            (true, "\"\",\"V1\",\"V2\",\"weight\"\n", "\"{1}\",\"{a}\",\"{b}\",{c}", ""),
            (true, "\"\";\"V1\";\"V2\";\"km\"\n", "\"{1}\";\"{a}\";\"{b}\";{c},0", ""),
            (true, "\"from\" \"to\" \"weight\"\n", "\"{1}\" \"{a}\" \"{b}\" {c}", ""),
            (true, "  source target weight\n", "{0}  {a}  {b}  {c}", ""),
            (true, "Source,Target,Type,Id,Label,Weight\n", "{a},{b},Undirected,{0},,{c}", ""),
            (true, "OID,INPUT_FID,NEAR_FID,DISTANCE\n", "{1},{a},{b},{c}", ""),
            (true, "sep=;\nRoads 2026;;\n;;\nvon;nach;km\n", "{a};{b};{c}", &totals),
            (true, "start,end,origin,destination,fare\n", "{0}:00,{1}:00,{a},{b},${c}", ""),
            (true, "", "{a} {b} {'weight': {c}}", ""),
            (true, graphml, edge, "</graph></graphml>"),
            (has_words, "0,1,2\n", "{a},{b},{c}", ""),
            (has_words, ",0,1,2\n", "{0},{a},{b},{c}", ""),
            (has_words, "", "{0},{a},{b},{c}", ""),
            (false, "", "{1}\t{a}\t{b}\t{c}", ""),
            (false, "", "{1} {a} {b} {c}", ""),
            (false, "line,a,b,c\n", "7{0},{a},{b},{c}", ""),
            (false, "from,to,cost\n", "{a},{lower b},{c}", ""),
            (false, "from,to,lanes,toll\n", "{a},{b},{1},{c}", ""),
        ]
        .map(|(is_ordinary, heading, pattern, footer)| {
            (is_ordinary, self.list(heading, pattern, footer))
        })
        .into()
    }

    /// A row's label is a pattern, as in [`Self::list`].
    fn matrix(
        &self,
        heading: &str,
        label: &str,
        separator: &str,
        none: &str,
        is_half: bool,
    ) -> String {
        let cell = |row: usize, column: usize| {
            let joins = |route: &&(usize, usize, i64)| {
                (route.0.min(route.1), route.0.max(route.1)) == (row.min(column), row.max(column))
            };
            match self.routes.iter().find(joins) {
                _ if row == column => "0".to_owned(),
                Some(route) if !is_half || row < column => route.2.to_string(),
                _ => none.to_owned(),
            }
        };
        let size = self.names.len();
        let row = |row: usize| {
            let cells: Vec<_> = (0..size).map(|column| cell(row, column)).collect();
            let label = label.replace("{a}", &self.names[row]).replace("{0}", &row.to_string());
            label.replace("{1}", &(row + 1).to_string()) + &cells.join(separator) + "\n"
        };
        heading.to_owned() + &(0..size).map(row).collect::<String>()
    }

    fn matrices(&self) -> Vec<Export> {
        let joined = |name: &dyn Fn(usize) -> String, separator| {
            (0..self.names.len()).map(name).collect::<Vec<_>>().join(separator) + "\n"
        };
        let names = joined(&|place| self.names[place].clone(), ",");
        let numbers = joined(&|place| place.to_string(), ",");
        let of_r = |separator| joined(&|place| format!("\"V{}\"", place + 1), separator);
        let mut exports = Vec::new();
        for (heading, label, separator) in [
            (String::new(), "", " "),
            ("Distances\n\n".to_owned(), "", "\t"),
            (format!(",{names}"), "{a},", ","),
            (format!("Town,{}", names.to_uppercase()), "{a},", ","),
            (names.clone(), "", ","),
            (format!(",{numbers}"), "{0},", ","),
            (numbers.clone(), "", ","),
            (String::new(), "{0},", ","),
            (format!("\"\",{}", of_r(",")), "\"{1}\",", ","),
            (of_r(" "), "\"{1}\" ", " "),
        ] {
            for (none, is_half) in
                [("0", false), ("0", true), ("NA", false), ("inf", false), ("", false)]
            {
                if !none.is_empty() || separator == "," {
                    let text = self.matrix(&heading, label, separator, none, is_half);
                    exports.push((!none.is_empty() && self.names.len() > 3, text));
                }
            }
        }
        exports
    }
}

/// A connected network whose costs all differ, so that they identify its tree whatever the names.
fn sample() -> impl Strategy<Value = Sample> {
    let pairs = prop::collection::vec((0..9usize, 0..9usize), 0..12);
    let costs = Just((1..60i64).collect::<Vec<_>>()).prop_shuffle();
    (3..=9usize, 0..3usize, any::<[usize; 9]>(), pairs, costs).prop_map(
        |(size, naming, parents, pairs, costs)| {
            let mut ends: Vec<_> = (1..size).map(|place| (place, parents[place] % place)).collect();
            for (a, b) in pairs.into_iter().map(|(a, b)| (a % size, b % size)) {
                if a != b && !ends.contains(&(a, b)) && !ends.contains(&(b, a)) {
                    ends.insert(a.min(ends.len()), (a, b));
                }
            }
            let name = |place: usize| {
                if naming == 2 { TOWNS[place].into() } else { (place + naming).to_string() }
            };
            let routes = ends.into_iter().zip(costs).map(|((a, b), cost)| (a, b, cost)).collect();
            Sample { names: (0..size).map(name).collect(), routes }
        },
    )
}

fn outline(network: &Network) -> (usize, Vec<String>) {
    let tree = tree(network, &SolveOptions::default()).unwrap();
    (tree.nodes(), tree.edges().map(|edge| edge.cost.to_string()).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_layout_gives_the_same_tree_or_a_refusal(sample in sample()) {
        let wanted = outline(&Network::from_routes(sample.routes.clone(), &Budget::default()).unwrap());
        let mut wrong = Vec::new();
        for (is_ordinary, text) in sample.lists().into_iter().chain(sample.matrices()) {
            match text.parse::<Network>() {
                Ok(network) if outline(&network) == wanted => {}
                Err(ReadError::Invalid(_)) if !is_ordinary => {}
                other => wrong.push(format!("{text:?}: {:?}", other.map(|network| outline(&network)).map_err(|error| error.to_string()))),
            }
        }
        prop_assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
