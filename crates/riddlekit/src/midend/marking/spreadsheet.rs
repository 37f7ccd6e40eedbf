//! The marks as CSV for a spreadsheet.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::{Marks, Pupil};
use crate::base::table::guard_text;

/// Without this mark, Excel reads the file in the encoding of its own country.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

const ABOUT_AN_ANSWER: [&str; 3] = ["answer", "reason", "message"];

impl Marks {
    /// A row for each pupil: the score, a 1 or a 0 for each question, and then each answer with its
    /// reason and message. A text that a spreadsheet would rewrite or run gets a `'` in front.
    pub fn csv(&self) -> String {
        let has_versions = self.questions.iter().any(|question| question.version.is_some());
        let mut headings = vec!["Name".to_owned()];
        headings.extend(has_versions.then(|| "Version".to_owned()));
        headings.extend(["Score", "Out of"].map(str::to_owned));
        headings.extend(self.numbers().map(|number| format!("Q{number} mark")));
        for number in self.numbers() {
            headings.extend(ABOUT_AN_ANSWER.map(|what| format!("Q{number} {what}")));
        }
        // Text is always quoted, since a spreadsheet may also cut at a semicolon or a tab.
        let mut writer = WriterBuilder::new()
            .quote_style(QuoteStyle::NonNumeric)
            .terminator(Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        let rows = self.pupils.iter().map(|pupil| self.row(pupil, has_versions));
        for row in [headings].into_iter().chain(rows) {
            writer.write_record(row).expect("the rows are equally long");
        }
        let bytes = writer.into_inner().expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("the cells are text")
    }

    fn row(&self, pupil: &Pupil, has_versions: bool) -> Vec<String> {
        let mut row = vec![guard_text(&pupil.name).into_owned()];
        row.extend(has_versions.then(|| pupil.version.into_iter().collect()));
        row.extend([pupil.score, self.out_of].map(|count| count.to_string()));
        let points = pupil.marks.iter().map(|mark| mark.correct.map(u8::from));
        row.extend(points.map(|point| point.map_or(String::new(), |point| point.to_string())));
        for mark in &pupil.marks {
            let texts = [&mark.answer, mark.reason.unwrap_or_default(), &mark.message];
            row.extend(texts.map(|text| guard_text(text).into_owned()));
        }
        row
    }
}
