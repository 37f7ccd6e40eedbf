//! A file with one reading is read, and says how. One with several is refused, with the option that
//! settles it.

use riddlekit::network::{Network, ReadError, ReadOptions, SolveOptions};
use riddlekit::{Budget, Mention};

use crate::{cheapest, read, tree};

#[test]
fn what_was_inferred_is_said() {
    let mut wrong = Vec::new();
    for (text, total, places, says) in [
        ("from,to,cost\nA,B,1\nB,C,2", "3", 3, ""),
        ("A B 1\nB C 2", "3", 3, ""),
        ("1 2 5\n2 3 6\n3 4 7\n4 1 8", "18", 4, ""),
        ("name,x,y\nA,0,0\nB,3,4", "5", 2, ""),
        ("Node,X-Coordinate,Y-Coordinate\n1,0,0\n2,3,4\n3,6,8", "10", 3, ""),
        (",i,j,km\n0,1,4,6\n1,4,2,7", "13", 3, "from `i` to `j`, with the cost in `km`"),
        (",0,1,2\n0,1,4,6\n1,4,2,7\n2,1,2,9", "13", 3, "from `0` to `1`"),
        ("0,1,2\nA,B,6\nB,C,7", "13", 3, "the cost in `2`"),
        ("0,A,B,6\n1,B,C,7", "13", 3, "the cost in column 4"),
        ("R1,A,B,6\nR2,B,C,7", "13", 3, "from column 2 to column 3"),
        ("departure,arrival,origin,dest,fare\n6:00,6:45,A,B,6\n7:00,7:45,B,C,7", "13", 3, "`dest`"),
        ("from_id,from_name,to_id,to_name,km\n1,A,2,B,6\n2,B,3,C,7", "13", 3, "`from_id`"),
        ("from,to,cost,source\nA,B,6,map\nB,C,7,gps", "13", 3, "from `from` to `to`"),
        ("from,to,minutes,cost\nA,B,1,6\nB,C,2,7", "13", 3, "the cost in `cost`"),
        ("A,B,6\nB,C,7\nTotal,,13\n", "13", 3, "line 3 is totals"),
        ("A B 6\nB C 7\nTotal cost 13", "13", 3, "line 3 is totals"),
        ("A,B,6\nTotal,B,7", "13", 3, ""),
        ("name,x,y\nA,0,0\nB,3,4\nTotal,3,4", "5", 2, "line 4 is totals"),
        (",A,B,Total\nA,0,5,5\nB,5,0,5\nTotal,5,5,10", "5", 2, "`Total` is left out"),
        ("#A,B,6\nC,#A,7", "13", 3, "`#A` is a name"),
        ("A,B,6\n# A,C,1\nB,C,7", "13", 3, "line 2 is a comment"),
        ("from,to,km\n1,2.0,6\n2,3.0,7", "13", 3, "`2` and `2.0` are one place"),
        ("from,to,km\n1,2E+00,6\n2,3E+00,7", "13", 3, "are one place"),
        ("```csv\n,A,B,C\nA,0,0,5\nB,0,0,4\nC,5,4,0\n```", "9", 3, "0 is no route"),
        ("| from | to | km |\n|---|---|--:|\n| A | B | 6 |", "6", 2, "the cost in `km`"),
        ("from,to,cost\nA,B,6\nTotal,1 route,6", "6", 2, "line 3 is totals"),
        ("name,x,y\nA,0,0\nA,3,4\nA,0,0", "5", 2, "`A (2)`"),
        ("name,x,y,source\nA,0,0,map\nB,3,4,map", "5", 2, "points at `x` and `y`"),
        ("A;B;1,5\nB;C;2", "3.5", 3, "decimal comma"),
        ("4\n1 2 1", "1", 4, "2 have routes"),
        ("from,to,cost\nA,B,1\nC,,", "1", 3, "`C` on line 3 is a place with no route"),
        (",A,B,C\nA,0,0,5\nB,0,0,4\nC,5,4,0", "9", 3, "0 is no route"),
        (",A,B,C\nA,,0,5\nB,,,4\nC,,,", "9", 3, "0 is no route"),
        (",A,B,C\nA,0,-,5\nB,0,0,4\nC,0,0,0", "9", 3, "the half that is all 0"),
        (",A,B,C\nA,0,0,NA\nB,0,0,4\nC,NA,4,0", "4", 3, "0 is a free route"),
        (",A,B,C\nA,-1,-1,5\nB,-1,-1,4\nC,5,4,-1", "9", 3, "`-1` is no route"),
        (",A,B,C\nA,-,4,9\nB,5,-,2\nC,9,2,-", "6", 3, "the better one counts"),
        ("%%MatrixMarket matrix array real symmetric\n3 3\n0\n0\n5\n0\n4\n0", "9", 3, "no route"),
    ] {
        let found = text.parse::<Network>().map(|network| {
            let reading = network.reading().unwrap_or_default().to_owned();
            (cheapest(text).total().to_string(), network.places().len(), reading)
        });
        let is_right = found.as_ref().is_ok_and(|(found, count, reading)| {
            (found.as_str(), *count) == (total, places)
                && reading.contains(says)
                && reading.is_empty() == says.is_empty()
        });
        wrong.extend((!is_right).then(|| format!("{text:?}: {found:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The options with one remedy taken. `column` is the value of a remedy that comes with none.
fn taking(remedy: &Mention, column: &str) -> ReadOptions {
    let (mut options, value) = (ReadOptions::default(), remedy.value.as_deref().unwrap_or(column));
    match remedy.option {
        "format" => options.format = value.parse().ok(),
        "decimal" => options.decimal = value.parse().ok(),
        "look_alikes" => options.look_alikes = value.parse().ok(),
        "hash" => options.hash = value.parse().ok(),
        "first_row" => options.first_row = value.parse().ok(),
        "cost" => options.cost = Some(value.into()),
        "no_route" => options.no_route = Some(value.into()),
        "zero_is_none" => options.zero_is_none = true,
        "zero_is_free" => options.zero_is_free = true,
        other => panic!("there is no option {other}"),
    }
    options
}

#[test]
fn each_option_that_a_refusal_offers_gives_its_reading() {
    let mut wrong = Vec::new();
    for (text, column, totals) in [
        (",A,B,C\nA,0,0,5\nB,0,0,5\nC,5,5,0", "", &["10", "5"][..]),
        (",A,B,C\nA,NA,0,5\nB,NA,NA,4\nC,NA,NA,NA", "", &["9", "4"]),
        (",A,B,C\nA,0,-1,5\nB,-1,0,4\nC,5,4,0", "", &["9", "3"]),
        ("York,B,1\nyork,C,2\nB,C,4", "", &["3", "7"]),
        ("York,B,1\nY\u{43E}rk,C,2\nB,C,4", "", &["3", "7"]),
        ("Омск,B,1\nOмск,C,2\nB,C,4", "", &["3", "7"]),
        ("O'Hare,B,1\nO’Hare,C,2\nB,C,4", "", &["3", "7"]),
        ("São Paulo,B,1\nSao-Paulo,C,2\nB,C,4", "", &["3", "7"]),
        ("from,to,cost\n1,2,1\nNaN,2,2", "", &["3"]),
        ("Roads,Kent,2026\nA,B,5\nB,C,7", "", &["12", "2038"]),
        ("A,B,5\nSubtotal,x,5\nB,C,7", "", &["17"]),
        ("from,to,cost\nTotal,all,5", "", &["5"]),
        ("Node,E,N\n11,0,0\n12,3,4\n13,6,8", "", &["12", "10"]),
        ("17 0 0\n42 3 4\n23 6 8", "", &["12", "10"]),
        ("007 8 1\n7 9 2\n8 9 4", "", &["3", "7"]),
        ("from,to,cost\n#A,B,1\nB,C,2", "", &["3", "2"]),
        ("0,1,2\n1,4,6\n4,2,7", "", &["13", "15"]),
        ("1 0 0\n2 3 4\n3 6 8", "", &["12", "10"]),
        ("No,Across,Up\n1,0,0\n2,3,4", "", &["5"]),
        ("x,y,weight\n1,2,5\n4,6,7", "", &["12", "5"]),
        ("A\tB\t1.252\nB\tC\t987", "", &["988.252", "2239"]),
        ("From,To,Miles,Minutes\nA,B,1,2", "minutes", &["2"]),
        (",source,target\n0,A,B\n1,B,C", "1", &["1"]),
        ("from,to,capacity\nA,B,5", "capacity", &["5"]),
        ("p max 2 1\na 1 2 5", "", &["5"]),
    ] {
        let Err(ReadError::Invalid(error)) = text.parse::<Network>() else {
            wrong.push(format!("{text:?} was read"));
            continue;
        };
        let total = |remedy| match Network::parse(text, &taking(remedy, column), &Budget::default())
        {
            Ok(network) => tree(&network, &SolveOptions::default()).unwrap().total().to_string(),
            Err(error) => error.to_string(),
        };
        let found: Vec<String> = error.remedies().iter().map(total).collect();
        wrong.extend((found != totals).then(|| format!("{text:?}: {error}: {found:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_no_option_can_mend_is_refused() {
    for (text, says) in [
        ("from,to,price\nA,B,50¢\nB,C,$2", "in $, and others in ¢"),
        ("from,to,price\nA,B,50¢\nB,C,1.25", "others have no currency"),
        (",A,B\nA,0,$5\nB,€5,0", "one currency"),
        ("currency,from,to,price\nPLN,A,B,5\nHUF,B,C,2", "one unit"),
        ("A,B,5,USD\nB,C,2,EUR", "one unit"),
        ("A,B,(4)\nB,C,(7)", "in brackets"),
        ("4\nA B 1\nA B 2", "declares 4 places, and has 2"),
        ("2 5\nA B 1", "declares 5 routes"),
        (",A,B,C,D\nA,0,1,2,3\nB,1,0,4,5", "only 2 rows"),
        (",A,B,C\nA,0,0,5\nB,0,0,4\nC,5,4,0\nFrom an atlas", "has no column"),
        ("start,end,a,b,fare\n600,645,A,B,5\n700,745,B,C,7", "or in `a` and `b`"),
        ("x1,y1,x2,y2,length\n0,0,3,0,3\n3,0,0,4,5", "the two places could be in"),
    ] {
        let error = text.parse::<Network>().expect_err(text).to_string();
        assert!(error.contains(says), "{text:?}: {error}");
    }
}

#[test]
fn a_count_that_is_too_low_loses_nothing() {
    let network = read("2\nA B 1\nB C 2\nA C 3");
    assert_eq!(network.warnings(), ["the file declares 2 places, and has 3, which are all read"]);
}

#[test]
fn the_whole_file_counts_and_not_its_first_rows() {
    let long = |cost: &str, last: &str| {
        let rows: String =
            (1..60_000).map(|place| format!("P{place},P{},{cost}\n", place + 1)).collect();
        let text = rows + last;
        let Err(ReadError::Invalid(error)) = text.parse::<Network>() else { panic!("{last}") };
        error.within(&text).line()
    };
    for (cost, last) in [("$1", "A,B,€1"), ("1,km", "A,B,1,mi"), ("1", "p7,B,1"), ("1", "#A,B,1")]
    {
        assert_eq!(long(cost, last), Some(60_000), "{last}");
    }
}

#[test]
fn a_route_to_a_place_called_total_is_no_row_of_totals() {
    assert_eq!(crate::cheapest("from,to,cost\nA,B,1\n@,Total,7").total().to_string(), "8");
}
