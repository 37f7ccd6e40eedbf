//! Workbooks become CSV whose lines are their rows.

use std::io::{Cursor, Write};

use riddlekit::encoding::{FileError, FileOptions};
use riddlekit::table::Heading;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{streamed, whole};

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A workbook of sheets, each with cells such as `("B2", "7")`.
fn xlsx(sheets: &[(&str, &[(&str, &str)])]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, to: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{to}"/>"#)
    };
    let cell = |(at, value): &(&str, &str)| match value.parse::<f64>() {
        _ if value.starts_with("<f>") => format!(r#"<row><c r="{at}">{value}</c></row>"#),
        Ok(_) => format!(r#"<row><c r="{at}"><v>{value}</v></c></row>"#),
        Err(_) => format!(r#"<row><c r="{at}" t="inlineStr"><is><t>{value}</t></is></c></row>"#),
    };
    let (mut parts, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, cells)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        let rows: String = cells.iter().map(cell).collect();
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/worksheets/{id}.xml"), sheet));
    }
    let book = format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{names}</sheets></workbook>"#);
    let root = link(0, "officeDocument", "xl/workbook.xml");
    parts.push(("xl/workbook.xml".into(), book));
    for (name, links) in [("xl/_rels/workbook.xml.rels", links), ("_rels/.rels", root)] {
        parts.push((name.into(), format!("<Relationships>{links}</Relationships>")));
    }
    zipped(&parts)
}

#[test]
fn each_row_is_one_line() {
    let cells =
        [("B2", "numbers"), ("C2", "response"), ("B3", "1, 2"), ("C3", "a\nb"), ("B5", "0.5")];
    let book = xlsx(&[("Empty", &[]), ("Hands", &cells)]);
    let text = whole(&book, &FileOptions::default()).unwrap().text;
    assert_eq!(streamed(&book[..], &FileOptions::default()).0, text);
    let table = crate::headed(text.as_bytes(), &[Heading::Numbers]).unwrap().unwrap();
    let rows: Vec<_> =
        table.map(Result::unwrap).map(|row| (row.line, row.cells.join("|"))).collect();
    assert_eq!(rows, [(3, "1, 2|a\nb".into()), (5, "0.5|".into())]);
}

#[test]
fn one_of_several_sheets_must_be_chosen() {
    let book = xlsx(&[("Roads", &[("A1", "1")]), ("Rails", &[("A1", "2")])]);
    let text = |sheet: Option<&str>| {
        let mut options = FileOptions::default();
        options.sheet = sheet.map(str::to_owned);
        whole(&book, &options).map_or_else(|error| error.to_string(), |file| file.text)
    };
    assert_eq!(text(None), "the workbook has the sheets `Roads` and `Rails`: give `sheet`");
    assert_eq!([text(Some("rails")), text(Some("1"))], ["2\n", "1\n"]);
    assert!(text(Some("Ferries")).contains("there is no sheet `Ferries`"));
}

/// An OpenDocument workbook of one sheet, whose second row has these cells.
fn ods(cells: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet>
        <table:table table:name="Roads"><table:table-row><table:table-cell/></table:table-row><table:table-row>{cells}</table:table-row></table:table>
        </office:spreadsheet></office:body></office:document-content>"#
    );
    zipped(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), content),
    ])
}

#[test]
fn an_open_document_sheet_is_read() {
    let book = ods(
        r#"<table:table-cell office:value-type="string"><text:p>Köln</text:p></table:table-cell><table:table-cell office:value-type="float" office:value="1.5"/>"#,
    );
    assert_eq!(whole(&book, &FileOptions::default()).unwrap().text, "\nKöln,1.5\n");
}

#[test]
fn a_formula_that_uses_no_other_cell_can_be_read_as_typed() {
    let excel = xlsx(&[(
        "Class",
        &[("B2", "7"), ("C2", "<f>(7-1)*(9-5)</f><v>24</v>"), ("D2", "<f>B2+1</f><v>8</v>")],
    )]);
    let cell = |formula: &str, value: u32| {
        format!(r#"<table:table-cell {formula} office:value-type="float" office:value="{value}"/>"#)
    };
    let open = ods(&[
        "<table:table-cell/>".into(),
        cell("", 7),
        cell(r#"table:formula="of:=(7-1)*(9-5)""#, 24),
        cell(r#"table:formula="of:=[.B2]+1""#, 8),
    ]
    .concat());
    let mut typed = FileOptions::default();
    typed.formulas = true;
    for book in [excel, open] {
        assert_eq!(whole(&book, &typed).unwrap().text, "\n7,=(7-1)*(9-5),8\n");
        assert_eq!(whole(&book, &FileOptions::default()).unwrap().text, "\n7,24,8\n");
    }
}

#[test]
fn a_sheet_stays_within_the_limit() {
    let far: Vec<String> = (1..2000).map(|row| format!("XFD{row}")).collect();
    let cells: Vec<_> = far.iter().map(|at| (at.as_str(), "1")).chain([("A9", "1")]).collect();
    let result = whole(&xlsx(&[("Wide", &cells)]), &FileOptions::default());
    assert!(matches!(result, Err(FileError::TooLong)));
}
