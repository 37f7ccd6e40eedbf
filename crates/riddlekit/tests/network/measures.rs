//! Units, rounding, the columns of points, and the whole account of a reading.

use riddlekit::Budget;
use riddlekit::network::{Format, Network, ReadError, ReadOptions};

use super::{read, tree};

fn total(network: &Network) -> String {
    network.amount(&tree(network, &Default::default()).unwrap().total())
}

fn parse(text: &str, stated: &[(&str, &str)]) -> Result<Network, ReadError> {
    let mut options = ReadOptions::default();
    for &(option, value) in stated {
        let column = Some(value.to_owned());
        match option {
            "format" => options.format = Some(value.parse::<Format>().unwrap()),
            "cost" => options.cost = column,
            "name" => options.name = column,
            "x" => options.x = column,
            "y" => options.y = column,
            "latitude" => options.latitude = column,
            "longitude" => options.longitude = column,
            other => panic!("there is no option {other}"),
        }
    }
    Network::parse(text, &options, &Budget::default())
}

#[test]
fn a_total_is_rounded_only_if_it_is_a_distance_and_has_the_unit_that_is_stated() {
    for (text, amount) in [
        ("lat,lon\n0,0\n0,1", "111.20 km"),
        ("x,y\n0,0\n1,1", "1.41"),
        ("x,y\n0,0\n3,4", "5"),
        ("x,y\n0,0\n0.001,0.001", "0.00141"),
        ("x,y\n0,0\n1e30,1e30", "1.41e30"),
        ("x (m),y (m)\n0,0\n1000,1000", "1414.21 m"),
        ("x (m),y (km)\n0,0\n3,4", "5"),
        ("A B 0.123456789012345", "0.123456789012345"),
        ("from,to,cost\nA,B,£2.5\nB,C,£10", "£12.50"),
        ("from,to,cost\nA,B,-$3", "-$3"),
        ("from,to,cost,unit\nA,B,2,km\nB,C,3,km", "5 km"),
        (",A,B\nA,,€4\nB,€4,", "€4"),
        ("A B {'km': 3}", "3 km"),
    ] {
        assert_eq!(total(&read(text)), amount, "{text}");
    }
}

#[test]
fn a_heading_gives_its_unit_only_where_that_is_certain() {
    for (heading, unit) in [
        ("Miles", Some("miles")),
        ("Distance (km)", Some("km")),
        ("length_m", Some("m")),
        ("Travel time in min", Some("min")),
        ("Fare (£)", Some("£")),
        ("Price [EUR]", Some("EUR")),
        ("cost", None),
        ("cost per km", None),
        ("Cost (m)", None),
        ("cost_min", None),
        ("Cost (£m)", None),
        ("Cost (£ million)", None),
        ("Cost (1000 EUR)", None),
        ("Cost in thousands of dollars", None),
    ] {
        let network = parse(&format!("from,to,{heading}\nA,B,5"), &[("cost", "3")]).unwrap();
        assert_eq!(network.unit(), unit, "{heading}");
    }
}

#[test]
fn the_columns_of_points_can_be_chosen() {
    let bare = "Here,60.0,0.5\nThere,60.0,1.5";
    let wide = "code,town,a,b,people\nH,Here,60,0,5\nT,There,60,1,9";
    let both = "name,x,y,lat,lon\nHere,0,0,60,0\nThere,3,4,60,1";
    for (text, stated, amount) in [
        (bare, &[("format", "lat-lon")][..], "55.60 km"),
        (bare, &[("format", "points")], "1"),
        (bare, &[("longitude", "2")], "111.20 km"),
        ("name,x,y\nHere,0,60\nThere,1,60", &[("format", "lat-lon")], "55.60 km"),
        (wide, &[("latitude", "a"), ("longitude", "b")], "55.60 km"),
        (wide, &[("x", "a"), ("y", "people")], "4"),
        (both, &[], "55.60 km"),
        (both, &[("x", "x")], "5"),
    ] {
        assert_eq!(total(&parse(text, stated).unwrap()), amount, "{text} with {stated:?}");
    }
    let coded = parse(wide, &[("name", "code"), ("x", "a"), ("y", "b")]).unwrap();
    assert!(coded.places().eq(["H", "T"]));
    for (text, stated, says) in [
        (bare, &[][..], "format=lat-lon"),
        (wide, &[("format", "lat-lon")], "give `longitude` or `latitude`"),
        (wide, &[("x", "a"), ("y", "a")], "two different columns"),
        (wide, &[("x", "a"), ("latitude", "b")], "or else latitude"),
        (wide, &[("x", "a"), ("cost", "b")], "both routes and points"),
        ("A,95.5,0\nB,1,1", &[("format", "lat-lon")], "more than 90 degrees"),
    ] {
        let error = parse(text, stated).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn the_full_reading_says_what_was_plain_to_see() {
    for (text, says) in [
        ("from,to,km\nA,B,1", "read as routes from `from` to `to`, with the cost in `km`"),
        ("x,y\n0,0\n1,1", "read as points at `x` and `y`; distances are straight lines"),
        ("p sp 2 1\na 1 2 5", "read as routes in the DIMACS format"),
    ] {
        let network = read(text);
        assert_eq!((network.reading(), &*network.full_reading()), (None, says));
    }
}

#[test]
fn each_column_of_an_outline_can_be_chosen_by_its_key() {
    let text = "Roads\nfrom,to,miles,time,time\nA,B,1,2,3\nB,C,10,20,30";
    assert!(text.parse::<Network>().is_err());
    let outline = Network::outline(text, &ReadOptions::default(), &Budget::default());
    let labels: Vec<&str> = outline.columns.iter().map(|column| &*column.label).collect();
    assert_eq!(labels, ["from", "to", "miles", "Column 4: 2", "Column 5: 3"]);
    let totals = outline.columns[2..]
        .iter()
        .map(|column| total(&parse(text, &[("cost", &column.key)]).unwrap()));
    assert!(totals.eq(["11 miles", "22", "33"]));
}
