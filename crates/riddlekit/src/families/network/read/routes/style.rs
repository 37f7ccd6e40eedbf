//! What the rows of a list of routes must have in common: their punctuation, currency and unit.

use crate::base::table::Separator;
use crate::base::text::quoted;
use crate::network::read::amount::Costs;
use crate::network::read::columns::RouteColumns;
use crate::network::read::frame::Frame;
use crate::network::read::sample::Row;
use crate::network::read::units::{is_fraction, measure};

/// How the rows are written, as far as they have been read.
#[derive(Clone)]
pub struct Style {
    pub costs: Costs,
    /// Whether they are phrases, as in `Leeds to York: 5`.
    is_punctuated: bool,
    /// The column that could change what a cost means.
    pub unit_column: Option<usize>,
    /// Whether that is headed so, and whatever it holds is a unit.
    is_unit_headed: bool,
    unit: Option<String>,
}

const PUNCTUATION: [char; 2] = [':', ','];

impl Style {
    pub fn of(rows: &[Row], frame: &Frame, table: &RouteColumns, costs: Costs) -> Self {
        let [from, to, _] = table.columns;
        let is_spaced = !matches!(frame.records.separator, Separator::Byte(_));
        let is_stopped = |row: &Row, end| {
            row.fields.get(end).is_some_and(|field: &&str| field.ends_with(PUNCTUATION))
        };
        let is_phrase = |row: &Row| is_stopped(row, to) && !is_stopped(row, from);
        let heading = table.unit.and_then(|column| frame.headings.get(column));
        Self {
            costs,
            is_punctuated: is_spaced && rows.iter().all(is_phrase),
            unit_column: table.unit,
            is_unit_headed: heading.is_some_and(|heading| !heading.is_empty()),
            unit: None,
        }
    }

    /// The currency or the unit that the rows have.
    pub fn unit(&self) -> Option<String> {
        self.costs.currency.map(str::to_owned).or_else(|| self.unit.clone())
    }

    /// Whether a row has nothing to strip from its names, and no unit to compare.
    pub fn is_plain(&self) -> bool {
        !self.is_punctuated && self.unit_column.is_none()
    }

    #[inline(always)]
    pub fn place<'f>(&self, field: &'f str) -> &'f str {
        if self.is_punctuated { field.trim_end_matches(PUNCTUATION) } else { field }
    }

    /// Why the field in the column of units cannot be passed over.
    pub fn objection(&mut self, field: &str) -> Option<String> {
        if is_fraction(field) {
            return Some("a cost with a fraction is written as a decimal, such as 1.5".into());
        }
        let own = measure(field).or((self.is_unit_headed && !field.is_empty()).then_some(field))?;
        let usual = self.unit.get_or_insert_with(|| own.to_owned());
        (!usual.eq_ignore_ascii_case(own)).then(|| {
            format!(
                "this cost is in {}, and others in {}: give all in one unit",
                quoted(own),
                quoted(usual)
            )
        })
    }

    /// Takes over the currency and the unit of a later piece, and tells whether they agree.
    pub fn absorb(&mut self, later: &Self) -> bool {
        self.costs.currency = self.costs.currency.or(later.costs.currency);
        self.unit = self.unit.take().or_else(|| later.unit.clone());
        later.costs.currency.is_none_or(|own| Some(own) == self.costs.currency)
            && (later.unit.is_none() || later.unit == self.unit)
    }
}
