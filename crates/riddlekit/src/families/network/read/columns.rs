//! What a table's columns hold, from its headings, its values and the user's options.

use super::amount::{is_integer, is_number};
use super::sample::{Row, Sample};
use super::{Format, ReadError, Reader};
use crate::InputError;
use crate::base::table::{Records, Separator};
use crate::base::text::{either, listed, quoted, span_in};
use crate::network::points::Metric;

const FROM: &str =
    "from source src origin orig start departure u node1 city1 place1 von de desde origine origen";
const TO: &str =
    "to target dst destination dest end arrival v node2 city2 place2 nach vers hasta ziel destino";
const SURE_COST: &str = "cost weight";
const COST: &str = "cost weight distance dist price fare length miles km w kosten preis entfernung coût prix costo";
const TIME: &str = "time minutes mins hours duration";
const NAME: &str = "name place city label iata code id";

const ROW_NUMBER: &str = "id # nr no index";

/// What may stand between two places, and is no column.
const LINKS: [&str; 8] = ["", "-", "–", "--", "->", "<->", "→", "to"];

/// What people write where a cost is missing.
const NO_VALUES: [&str; 9] =
    ["nan", "inf", "-inf", "infinity", "na", "n/a", "#n/a", "null", "none"];

pub enum Layout<'a> {
    Routes(RouteTable<'a>),
    Points(PointTable<'a>),
}

pub struct RouteTable<'a> {
    /// The columns of the two places and of the cost.
    pub columns: [usize; 3],
    /// The most fields that a row may have, or `None` if it is any number of triples.
    pub width: Option<usize>,
    /// The first row of data. Those before it are titles, counts and headings.
    pub first: usize,
    /// The declared counts of places and of routes.
    pub counts: Vec<&'a str>,
    pub records: Records<'a>,
    /// A column of numbers that was passed over for the cost's, and that one.
    pub passed_over: Option<[String; 2]>,
    /// Whether the column after the cost is no place's, and has no other heading than "unit".
    pub may_have_units: bool,
}

pub struct PointTable<'a> {
    pub name: Option<usize>,
    pub axes: Vec<usize>,
    pub metric: Metric,
    /// The heading of a column that would be a cost, if the rows were routes.
    pub cost: Option<&'a str>,
    pub width: usize,
    pub records: Records<'a>,
}

/// The columns whose heading is one of some words, or failing that has one.
fn headed(header: &[&str], words: &str) -> Vec<usize> {
    let is_known = |word: &str| words.split(' ').any(|known| known == word);
    let matching = |test: &dyn Fn(&str) -> bool| {
        (0..header.len()).filter(|&column| test(&header[column].to_lowercase())).collect::<Vec<_>>()
    };
    let exact = matching(&|heading| is_known(&heading.replace([' ', '_'], "")));
    let has_word = |heading: &str| {
        heading
            .split(|symbol: char| !symbol.is_alphanumeric())
            .any(|word| word.len() > 1 && is_known(word))
    };
    if exact.is_empty() { matching(&has_word) } else { exact }
}

fn axes(header: &[&str]) -> Option<(Vec<usize>, Metric)> {
    let starts_with = |words: &str, heading: &&str| {
        let heading = heading.to_lowercase();
        heading
            .split_once([' ', '_', '('])
            .is_some_and(|(start, _)| words.split(' ').any(|word| word == start))
    };
    let first = |words| {
        headed(header, words)
            .first()
            .copied()
            .or(header.iter().position(|it| starts_with(words, it)))
    };
    let on_earth = first("lon long lng longitude")
        .zip(first("lat latitude"))
        .map(|(east, north)| (vec![east, north], Metric::GreatCircle));
    on_earth.or_else(|| {
        Some((
            [first("x easting")?, first("y northing")?].into_iter().chain(first("z")).collect(),
            Metric::Euclidean,
        ))
    })
}

/// A number such as a position is, and a place's is not.
fn is_fraction(field: &str) -> bool {
    field.contains('.') && field.parse::<f64>().is_ok()
}

fn has_number(row: &Row) -> bool {
    row.fields.iter().any(|field| is_number(field))
}

/// Whether a row heads the columns of positions, or of routes.
pub fn is_known_header(row: &Row) -> bool {
    let has = |words| !headed(&row.fields, words).is_empty();
    // A cost may be headed by a year.
    let opens =
        ["from", "source", "origin", "city 1"].contains(&row.fields[0].to_lowercase().as_str());
    (!has_number(row) || opens && headed(&row.fields, TO) == [1])
        && (axes(&row.fields).is_some() || has(FROM) && has(TO) && row.fields.len() > 2)
}

/// The rows of data and the headings over them.
struct Table<'a, 'b> {
    reader: &'b Reader<'a>,
    header: &'b [&'a str],
    rows: &'b [Row<'a>],
    width: usize,
}

pub fn layout<'a>(reader: &Reader<'a>, sample: &Sample<'a>) -> Result<Layout<'a>, ReadError> {
    let (rows, format) = (&sample.rows, reader.options.format);
    // A title may have a number in it, but does not end as the rows under it do.
    let least = if format == Some(Format::Points) { 2 } else { 3 };
    let is_data = |index: usize| {
        let (row, below) = (&rows[index], rows.get(index + 1));
        let is_over_header = below
            .is_some_and(|below| !has_number(below) && below.fields.len() >= 3)
            && rows.len() > index + 2;
        let is_route = row.fields.len() == 3 && is_number(row.fields[2]);
        let is_wordy = sample.separator == Separator::Spaces
            && row.fields.len() > 3
            && !is_number(row.fields[2])
            && (!row.fields[3..].iter().take(2).any(|it| is_number(it))
                || below.is_some_and(|it| it.fields.len() == 3) && !is_number(row.fields[0]));
        row.fields.len() >= least && has_number(row) && !is_wordy && (is_route || !is_over_header)
    };
    let found = (0..rows.len()).find(|&index| is_data(index));
    let titles = found.unwrap_or(rows.len());
    let known = rows[..titles]
        .iter()
        .rposition(is_known_header)
        .or_else(|| (titles..rows.len().min(titles + 3)).find(|&it| is_known_header(&rows[it])));
    let Some(first) = known.map(|header| header + 1).or(found).filter(|&first| first < rows.len())
    else {
        return nothing_found(reader, sample);
    };
    let is_heading =
        |field: &&str| !is_number(field) && !NO_VALUES.contains(&field.to_lowercase().as_str());
    let header = first.checked_sub(1).map(|above| &rows[above].fields[..]);
    let header = header.filter(|it| {
        known.is_some() || it.len() >= rows[first].fields.len() && it.iter().all(is_heading)
    });
    let is_spaced = sample.separator == Separator::Spaces;
    // Words parted by spaces may be a title, or headings of several words.
    let header = header
        .filter(|it| {
            !is_spaced || it.len() == rows[first].fields.len() || known.is_some() && it.len() == 3
        })
        .unwrap_or_default();
    let width = if header.is_empty() { rows[first].fields.len() } else { header.len() };
    let (table, mut records) =
        (Table { reader, header, rows: &rows[first..], width }, sample.records_from(first));

    let options = reader.options;
    let has_ends = !headed(header, FROM).is_empty() && !headed(header, TO).is_empty()
        || options.from.is_some()
        || options.cost.is_some();
    if format == Some(Format::Points) || format.is_none() && !has_ends && axes(header).is_some() {
        return table.points(records).map(Layout::Points);
    }
    let above = rows[..first]
        .iter()
        .map(|row| &row.fields)
        .rfind(|fields| fields.len() <= 2 && fields.iter().all(|it| is_integer(it)));
    let mut counts = above.cloned().unwrap_or_default();
    if let [.., places, routes] = &rows[..first]
        && let ([places], [routes]) = (&places.fields[..], &routes.fields[..])
        && is_integer(places)
        && is_integer(routes)
    {
        counts = vec![places, routes];
    }
    let is_chosen = options.from.is_some() || options.to.is_some() || options.cost.is_some();
    let fields = &rows[first].fields;
    let is_name = known.is_some() && !fields[fields.len() - 1].ends_with([']', ')', '}']);
    if fields[0].starts_with(['[', '(', '{']) && format.is_none() && !is_name {
        return reader.fault(rows[first].line, "a table has no brackets around its rows; if they belong to a name, give --format routes");
    }
    let (leading, triples) = fields.split_at(fields.len() % 3);
    let is_run =
        triples.chunks(3).all(|it| is_number(it[2]) && is_number(it[0]) == is_number(it[1]));
    let has_fractions = triples.chunks(3).any(|it| is_fraction(it[1]));
    let is_plain = !has_fractions
        && header.len() <= 3
        && [(FROM, 0), (COST, 2)]
            .iter()
            .all(|&(words, place)| headed(header, words).iter().all(|&it| it == place));
    let may_lead = leading.is_empty()
        || counts.is_empty()
            && leading.iter().all(|it| is_integer(it))
            && table.rows.get(1).is_none_or(|row| row.fields.len() % 3 == 0);
    if is_spaced && !is_chosen && is_plain && is_run && may_lead {
        if let Some(last) = leading.last() {
            counts = leading.to_vec();
            records.at = span_in(reader.text, last).end;
        }
        return Ok(Layout::Routes(RouteTable {
            columns: [0, 1, 2],
            width: None,
            first,
            counts,
            records,
            passed_over: None,
            may_have_units: false,
        }));
    }
    let columns = table.route_columns()?;
    let mut rivals = headed(header, COST).into_iter().chain(headed(header, TIME));
    let rival = rivals.find(|it| !columns.contains(it) && table.is_numeric(*it));
    let rival = rival.filter(|_| options.cost.is_none());
    Ok(Layout::Routes(RouteTable {
        columns,
        may_have_units: !columns.contains(&(columns[2] + 1))
            && header.get(columns[2] + 1).is_none_or(|it| it.to_lowercase().starts_with("unit")),
        passed_over: rival.map(|rival| [rival, columns[2]].map(|it| table.label(it))),
        width: Some(width),
        first,
        counts,
        records,
    }))
}

fn nothing_found<T>(reader: &Reader, sample: &Sample) -> Result<T, ReadError> {
    sample.rest.clone().next(&mut Vec::new())?;
    match sample
        .rows
        .iter()
        .find(|row| !row.fields.iter().all(|it| is_integer(it)) || row.fields.len() > 1)
        .or(sample.rows.last())
    {
        Some(row) if row.fields.len() == 2 && row.fields.iter().all(|it| is_number(it)) => reader
            .fault(
                row.line,
                "these pairs have no cost; if they are positions, give --format points",
            ),
        Some(row)
            if row.fields.len() == 3
                && headed(&row.fields, FROM).is_empty()
                && axes(&row.fields).is_none() =>
        {
            reader.fault(row.fields[2], format!("{} is not a number", quoted(row.fields[2])))
        }
        Some(row) => reader.fault(
            row.line,
            "there are no routes here: each needs two places and a cost, as in `A B 12`",
        ),
        None => Err(InputError::new("the file has no routes").into()),
    }
}

impl<'a> Table<'a, '_> {
    /// Whether most of a column's values are numbers.
    fn is_numeric(&self, column: usize) -> bool {
        let values = || {
            self.rows
                .iter()
                .filter_map(|row| row.fields.get(column))
                .filter(|field| !field.is_empty())
        };
        let numbers = values().filter(|field| is_number(field)).count();
        numbers > 0 && 2 * numbers >= values().count()
    }

    fn label(&self, column: usize) -> String {
        self.header.get(column).map_or((column + 1).to_string(), |heading| quoted(heading))
    }

    fn chosen(&self, choice: Option<&str>) -> Result<Option<usize>, ReadError> {
        let Some(choice) = choice else { return Ok(None) };
        let by_heading =
            self.header.iter().position(|heading| heading.to_lowercase() == choice.to_lowercase());
        match by_heading.or_else(|| {
            choice.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < self.width)
        }) {
            None => {
                let columns = listed((0..self.width.min(30)).map(|column| self.label(column)));
                Err(InputError::new(format!(
                    "there is no column {}: the columns are {columns}",
                    quoted(choice)
                ))
                .into())
            }
            column => Ok(column),
        }
    }

    fn unclear<T>(&self, message: String) -> Result<T, ReadError> {
        self.reader.fault(self.rows[0].line, message)
    }

    fn route_columns(&self) -> Result<[usize; 3], ReadError> {
        let (options, named) = (self.reader.options, |words| headed(self.header, words));
        let cost = self.chosen(options.cost.as_deref())?;
        let from = self
            .chosen(options.from.as_deref())?
            .or(named(FROM).into_iter().find(|&it| Some(it) != cost));
        let to = self
            .chosen(options.to.as_deref())?
            .or(named(TO).into_iter().find(|&it| ![cost, from].contains(&Some(it))));
        let is_used = |column: &usize| {
            self.rows
                .iter()
                .any(|row| row.fields.get(*column).is_some_and(|it| !LINKS.contains(it)))
                && !self.header.get(*column).is_some_and(|it| {
                    ROW_NUMBER.split(' ').any(|word| it.eq_ignore_ascii_case(word))
                })
        };
        let open: Vec<usize> = (0..self.width)
            .filter(is_used)
            .filter(|&it| ![from, to, cost].contains(&Some(it)))
            .collect();
        let (numeric, textual): (Vec<usize>, Vec<usize>) =
            open.iter().partition(|&&column| self.is_numeric(column));
        let wanted = [from, to].iter().filter(|end| end.is_none()).count();
        let has_fractions =
            self.rows.iter().any(|row| row.fields.get(1).is_some_and(|it| is_fraction(it)));
        let could_be_points =
            textual.len() == 1 && numeric.len() > 1 || textual.is_empty() && has_fractions;
        if wanted == 2 && could_be_points && options.format.is_none() && named(COST).is_empty() {
            return self.unclear("these rows could be routes, or names with positions: give --format routes or --format points".into());
        }
        // Text after the cost is a remark, but before it any column could be a place.
        let early = textual
            .iter()
            .filter(|&column| numeric.last().is_none_or(|last| column < last))
            .count();
        let is_clear = wanted == 0 || early <= wanted || numeric.is_empty();
        let costs = named(COST);
        let unpriced = open.iter().copied().filter(|it| costs.binary_search(it).is_err()).collect();
        let mut spare = if textual.len() >= wanted { textual } else { unpriced }.into_iter();
        let Some((from, to)) =
            from.or_else(|| spare.next()).zip(to.or_else(|| spare.next())).filter(|_| is_clear)
        else {
            return self.unclear(
                "the columns of the two places are not clear: name them with --from and --to, and put a name that has spaces in quotes"
                    .into(),
            );
        };
        let others = |columns: Vec<usize>| {
            columns.into_iter().filter(|column| ![from, to].contains(column)).collect::<Vec<_>>()
        };
        let priced =
            (0..self.header.len()).filter(|&it| !headed(&self.header[it..=it], COST).is_empty());
        let guesses =
            [cost.into_iter().collect(), named(SURE_COST), priced.collect(), numeric, open]
                .map(others);
        match guesses.iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
            Some(&[cost]) if from != to => Ok([from, to, cost]),
            Some(several @ [_, _, ..]) => {
                let columns = either(several.iter().take(30).map(|&column| self.label(column)));
                self.unclear(format!(
                    "the cost could be in column {columns}: choose one with --cost"
                ))
            }
            _ => {
                self.unclear("a route needs three different columns: two places and a cost".into())
            }
        }
    }

    fn points(&self, records: Records<'a>) -> Result<PointTable<'a>, ReadError> {
        let numeric: Vec<usize> =
            (0..self.width).filter(|&column| self.is_numeric(column)).collect();
        let (axes, metric) = match (axes(self.header), &numeric[..]) {
            (Some(named), _) => named,
            (_, &[x, y] | &[0, x, y]) => (vec![x, y], Metric::Euclidean),
            _ => return self.unclear("the positions are not clear: head their columns x and y, or latitude and longitude".into()),
        };
        let mut others = (0..self.width).filter(|column| !axes.contains(column));
        let titled = NAME
            .split(' ')
            .find_map(|word| headed(self.header, word).into_iter().find(|it| !axes.contains(it)));
        let name = titled
            .or(others.clone().find(|it| !numeric.contains(it)))
            .or(others.next().filter(|&it| it == 0));
        let cost = headed(self.header, SURE_COST).first().map(|&column| self.header[column]);
        Ok(PointTable { name, axes, metric, cost, width: self.width, records })
    }
}
