//! Headings, and the rows under them.

use std::io::BufReader;

use riddlekit::table::{Heading, Table};

fn table(text: &str) -> Table<&[u8]> {
    crate::headed(text.as_bytes(), &[Heading::Numbers, Heading::Puzzle]).unwrap().expect(text)
}

/// The cells under a heading.
fn column(text: &str, wanted: Heading) -> Vec<String> {
    let table = table(text);
    let column = table.headings().iter().position(|name| Heading::of(name) == Some(wanted));
    table.map(|row| row.expect(text).cells.remove(column.expect(text))).collect()
}

#[test]
fn headings_are_known_however_they_are_written() {
    for (wanted, spellings) in [
        (
            Some(Heading::Target),
            &["target", "GOAL", " Make: ", "target_number", "Target Value"][..],
        ),
        (Some(Heading::X), &["x", "X-Coordinate", "x (m)", "x_km"]),
        (Some(Heading::Distance), &["Distance [km]", "length_m", "distance in miles", "Länge"]),
        (Some(Heading::RowNumber), &["#", "No.", "Unnamed: 0"]),
        (Some(Heading::Card), &["Card 1", "n4"]),
        (None, &["", "target audience", "x1", "numbers used", "Solved rate"]),
    ] {
        for spelling in spellings {
            assert_eq!(Heading::of(spelling), wanted, "{spelling}");
        }
    }
}

#[test]
fn one_table_in_many_layouts() {
    for text in [
        "numbers,target\n1 2,3\n4 5,9",
        "sep=;\r\nPuzzles;\r\n;\r\nHand;Goal\r\n1 2;3\r\n;\r\n4 5;9\r\n",
        "Week 3, set 2\n# a note\nmake\tnums\n3\t1 2\n#another\n9\t4 5\n",
        ",numbers,target\n0,1 2,3\n1,4 5,9\nTotal,,12",
        "\"numbers\" \"target\"\n\"1\" \"1 2\" 3\n\"2\" \"4 5\" 9",
        "#|numbers|target\r#1|1 2|3\r#|numbers|target\r#2|4 5|9",
    ] {
        assert_eq!(column(text, Heading::Numbers), ["1 2", "4 5"], "{text}");
        assert_eq!(column(text, Heading::Target), ["3", "9"], "{text}");
    }
    assert_eq!(column("numbers\n1,2\n[4; 5]", Heading::Numbers), ["1,2", "[4; 5]"]);
    assert_eq!(column("nums,target\n[1, 2],3", Heading::Numbers), ["[1, 2]"]);
}

#[test]
fn rows_keep_their_lines_and_a_bad_one_stops_nothing() {
    let text = "nums,response\r\n\r\n1,\"a\r\n\"\"b\"\"\"\r\n2,x,y\r\n3,\"open\r\n4,";
    let rows: Vec<_> = table(text)
        .map(|row| row.map(|row| (row.line, row.cells[1].clone())).map_err(|error| error.line()))
        .collect();
    assert_eq!(rows, [Ok((3, "a\n\"b\"".into())), Err(Some(5)), Err(Some(6)), Ok((7, "".into()))]);
}

#[test]
fn a_long_table_is_read_in_pieces() {
    let row = |number: usize| format!("{number},\"é\r\n{}\"\r\n", "北".repeat(number % 50));
    let text: String =
        ["nums,response\r\n".into()].into_iter().chain((0..40_000).map(row)).collect();
    let source = BufReader::with_capacity(1000, text.as_bytes());
    let rows = crate::headed(source, &[Heading::Numbers]).unwrap().unwrap().map(Result::unwrap);
    let wanted = |number: usize| {
        let response = format!("é\n{}", "北".repeat(number % 50));
        (2 + 2 * number, vec![number.to_string(), response.trim().to_owned()])
    };
    assert!(rows.map(|row| (row.line, row.cells)).eq((0..40_000).map(wanted)));
}

#[test]
fn a_number_is_read_rightly_or_refused() {
    for (text, cell, wanted) in [
        ("nums;target\n1 2;1.252", "1.252", None),
        ("nums;target;rate\n1 2;1.252;0,5", "1.252", Some("1252")),
        ("nums;target;rate\n1 2;1.252;0.5", "1.252", Some("1.252")),
        ("nums;target\n1 2;-0,05", "-0,05", Some("-0.05")),
        ("nums,target\n1 2,\"1,252\"", "1,252", Some("1252")),
        ("nums\ttarget\n1,2\t1,252", "1,252", None),
        ("nums,target\n1 2,8/3", "8/3", Some("8/3")),
    ] {
        assert_eq!(table(text).number_style().plain(cell).ok().as_deref(), wanted, "{text}");
    }
}
