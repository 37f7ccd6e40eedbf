//! What a list's columns hold. The readings that fit are listed: one is taken, and several are
//! refused with the option that settles them, unless they give the same network.

use rustc_hash::FxHashMap;

use super::frame::Frame;
use super::profile::{Column, Content, cost_candidates, counts_up};
use super::sample::{Row, Sample};
use super::{Format, PACE, ReadError, Reader};
use crate::InputError;
use crate::base::table::number::is_number;
use crate::base::table::{Heading, Separator, same_heading};
use crate::base::text::{either, listed, quoted};
use crate::network::points::Metric;

/// More columns than this are not named in a message, nor tried in pairs.
const MOST_CANDIDATES: usize = 30;

pub enum Layout {
    Routes(RouteColumns),
    Points(PointColumns),
}

pub struct RouteColumns {
    /// The columns of the two places and of the cost.
    pub columns: [usize; 3],
    /// The most fields that a row may have, or `None` if it is any number of triples.
    pub width: Option<usize>,
    /// The column that is headed as the costs' unit or currency, or else that follows them unheaded.
    pub unit: Option<usize>,
}

pub struct PointColumns {
    pub name: Option<usize>,
    pub axes: Vec<usize>,
    pub metric: Metric,
    pub width: usize,
}

struct List<'a, 'b> {
    reader: &'b Reader<'a>,
    frame: &'b Frame<'a>,
    rows: &'b [Row<'a>],
    columns: Vec<Column<'a>>,
}

/// The layout, and how it is told to the user if it was not plain to see.
pub fn layout<'a>(
    reader: &Reader<'a>,
    sample: &Sample<'a>,
    frame: &Frame<'a>,
) -> Result<(Layout, Option<String>), ReadError> {
    let rows = &sample.rows[frame.first..];
    let width = match frame.headings.len() {
        0 if frame.is_triples => 3,
        0 => rows[0].fields.len(),
        headed => headed,
    };
    let triples = || Layout::Routes(RouteColumns { columns: [0, 1, 2], width: None, unit: None });
    if frame.is_triples && rows[0].fields.len() > 3 {
        return Ok((triples(), None));
    }
    let columns = (0..width).map(|index| Column::of(index, &frame.headings, rows)).collect();
    let list = List { reader, frame, rows, columns };
    if let Some(points) = list.points()? {
        let reading = list.told_points(&points);
        return Ok((Layout::Points(points), reading));
    }
    let columns = list.routes()?;
    if frame.is_triples && columns == [0, 1, 2] {
        return Ok((triples(), list.told_routes(columns)));
    }
    let after_cost = Some(columns[2] + 1)
        .filter(|&after| {
            after < width && !columns.contains(&after) && !list.columns[after].is_numeric()
        })
        .filter(|&after| frame.headings.get(after).is_none_or(|heading| heading.is_empty()));
    let is_unit =
        |column: &Column| column.roles.last() == Some(&Heading::Unit) && !column.is_numeric();
    let unit = list.those(is_unit).first().copied().or(after_cost);
    let table = RouteColumns { columns, width: Some(width), unit };
    Ok((Layout::Routes(table), list.told_routes(columns)))
}

impl<'a> List<'a, '_> {
    fn those(&self, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        (0..self.columns.len()).filter(|&index| test(&self.columns[index])).collect()
    }

    /// The columns that pass a test and have a role: by their whole heading, or else by a word of it.
    fn headed(&self, role: Heading, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        let whole = self.those(|column| column.named == Some(role) && test(column));
        if whole.is_empty() { self.those(|column| column.has(role) && test(column)) } else { whole }
    }

    fn label(&self, index: usize) -> String {
        match self.columns[index].heading {
            "" => format!("column {}", index + 1),
            heading => quoted(heading),
        }
    }

    fn labels(&self, indices: &[usize]) -> impl Iterator<Item = String> {
        indices.iter().take(MOST_CANDIDATES).map(|&index| self.label(index))
    }

    fn unclear(&self, message: impl Into<String>) -> InputError {
        self.reader.error(self.rows[0].line, message)
    }

    fn routes_or_points(&self) -> ReadError {
        let error = self.unclear("these rows could be routes, or places with positions");
        error.give_as("format", Format::Routes).give_as("format", Format::Points).into()
    }

    /// The column that an option names.
    fn chosen(
        &self,
        option: &'static str,
        choice: &Option<String>,
    ) -> Result<Option<usize>, ReadError> {
        let Some(choice) = choice else { return Ok(None) };
        let by_number = choice.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let exact = self.those(|column| column.heading == choice);
        let alike = self.those(|column| same_heading(column.heading, choice));
        match (&exact[..], &alike[..], by_number) {
            (&[column], ..) | ([], &[column], _) => Ok(Some(column)),
            (.., Some(column)) if column < self.columns.len() => Ok(Some(column)),
            _ => {
                let (choice, all) = (quoted(choice), listed(self.labels(&self.those(|_| true))));
                let message = match alike.len() {
                    0 => format!("there is no column {choice}: the table has {all}"),
                    _ => format!("several columns are headed {choice}: name one by its number"),
                };
                Err(InputError::new(message).about(option).into())
            }
        }
    }

    /// Whether a test holds for every row of the file, and not just of the sample.
    fn all_rows(&self, mut test: impl FnMut(&[&'a str]) -> bool) -> Result<bool, ReadError> {
        let (mut records, mut fields) = (self.frame.records.clone(), Vec::new());
        for count in 1usize.. {
            if records.next(&mut fields)?.is_none() {
                break;
            }
            if !test(&fields) {
                return Ok(false);
            }
            if count.is_multiple_of(PACE) {
                self.reader.meter.check()?;
            }
        }
        Ok(true)
    }

    /// Whether the first column numbers the rows, through the whole file.
    fn is_counted(&self) -> Result<bool, ReadError> {
        let values = &self.columns[0].values;
        let mut wanted = usize::from(values.first() == Some(&"1"))..;
        Ok(counts_up(values.iter().copied())
            && self.all_rows(|fields| fields[0].parse().ok() == wanted.next())?)
    }

    /// The columns that could be one end of each route, to judge by their headings.
    fn ends(&self, role: Heading) -> Vec<usize> {
        self.headed(role, |column| {
            let is_other = |role: &Heading| role.is_measure() || role.is_axis();
            !matches!(column.content, Content::Moments) && !column.roles.iter().any(is_other)
        })
    }

    /// The columns of the positions, if the rows are points.
    fn points(&self) -> Result<Option<PointColumns>, ReadError> {
        let options = self.reader.options;
        let is_stated = options.format == Some(Format::Points);
        let has_ends = !self.ends(Heading::From).is_empty() && !self.ends(Heading::To).is_empty();
        if !is_stated && (options.format.is_some() || options.names_columns() || has_ends) {
            return Ok(None);
        }
        let axis = |role| self.headed(role, |column| column.is_numeric());
        let on_earth = [Heading::Longitude, Heading::Latitude].map(axis);
        let flat = [Heading::X, Heading::Y].map(axis);
        let numeric = self.those(|column| column.is_numeric());
        let (axes, metric) = match (&on_earth[0][..], &on_earth[1][..], &flat[0][..], &flat[1][..])
        {
            (&[east], &[north], ..) if east != north => (vec![east, north], Metric::GreatCircle),
            (.., &[x], &[y]) if x != y => (
                [x, y].into_iter().chain(axis(Heading::Z).first().copied()).collect(),
                Metric::Euclidean,
            ),
            _ if !is_stated => return Ok(None),
            _ => match numeric[..] {
                [x, y] => (vec![x, y], Metric::Euclidean),
                [0, x, y] if !self.columns[0].has_decimals() => (vec![x, y], Metric::Euclidean),
                [x, y, z] => (vec![x, y, z], Metric::Euclidean),
                _ => {
                    let advice = "head their columns x and y, or latitude and longitude";
                    return Err(self
                        .unclear(format!("the positions are not clear: {advice}"))
                        .into());
                }
            },
        };
        let others = |indices: Vec<usize>| indices.into_iter().find(|index| !axes.contains(index));
        let name = others(self.headed(Heading::Name, |column| column.content != Content::Nothing))
            .or_else(|| others(self.those(|column| column.named == Some(Heading::Id))))
            .or_else(|| others(self.those(|column| column.content == Content::Text)))
            .or_else(|| others(vec![0]).filter(|&first| self.is_label(first)));
        // `x,y,weight` is how some write the two ends of a route.
        let could_be_routes = metric == Metric::Euclidean
            && name.is_none_or(|name| self.columns[name].heading.is_empty())
            && !self.those(|column| column.is_measure() && !column.roles[0].is_axis()).is_empty()
            && !axes.iter().any(|&axis| self.columns[axis].has_decimals());
        if could_be_routes && !is_stated {
            return Err(self.routes_or_points());
        }
        Ok(Some(PointColumns { name, axes, metric, width: self.columns.len() }))
    }

    fn is_label(&self, index: usize) -> bool {
        let column = &self.columns[index];
        column.is_numeric() && !column.is_measure() && !column.has_decimals()
    }

    fn routes(&self) -> Result<[usize; 3], ReadError> {
        let options = self.reader.options;
        let cost = self.chosen("cost", &options.cost)?;
        let (from, to) = (self.chosen("from", &options.from)?, self.chosen("to", &options.to)?);
        let pairs = self.pairs(from, to, cost)?;
        let mut readings = Vec::new();
        for &[from, to] in &pairs {
            let costs = cost.map_or_else(|| self.costs([from, to]), |cost| Ok(vec![cost]))?;
            readings.extend(costs.into_iter().map(|cost| [from, to, cost]));
        }
        readings.retain(|[from, to, cost]| from != to && from != cost && to != cost);
        let Some((&first, others)) = readings.split_first() else {
            let error =
                self.unclear("a route needs three different columns: two places and a cost");
            return Err(match self.those(|column| column.is_numeric() && !column.is_key).len() {
                2 if options.format.is_none() && self.ends(Heading::From).is_empty() => {
                    error.give_as("format", Format::Points)
                }
                _ if self.columns.len() > 2 => error.give("cost"),
                _ => error,
            }
            .into());
        };
        for &other in others {
            if self.agree(first, other)? {
                continue;
            }
            let error = if readings.iter().all(|reading| reading[..2] == first[..2]) {
                let costs: Vec<usize> = readings.iter().map(|reading| reading[2]).collect();
                self.unclear(format!("the cost could be in {}", either(self.labels(&costs))))
                    .give("cost")
            } else {
                self.unclear_places(&pairs)
            };
            return Err(error.into());
        }
        Ok(first)
    }

    fn unclear_places(&self, pairs: &[[usize; 2]]) -> InputError {
        let shown: Vec<_> = pairs.iter().take(4).map(|pair| listed(self.labels(pair))).collect();
        let mut message = match shown.len() {
            0 | 1 => "the columns of the two places are not clear".to_owned(),
            _ => format!("the two places could be in {}", shown.join(", or in ")),
        };
        if self.frame.records.separator == Separator::Spaces {
            message += " (a name that has spaces needs quotes)";
        }
        self.unclear(message).about("from").about("to")
    }

    /// The pairs of columns that could be the two places.
    fn pairs(
        &self,
        from: Option<usize>,
        to: Option<usize>,
        cost: Option<usize>,
    ) -> Result<Vec<[usize; 2]>, ReadError> {
        let is_free = |index: &usize| ![from, to, cost].contains(&Some(*index));
        let end = |chosen: Option<usize>, role| match chosen {
            Some(index) => vec![index],
            None => self.ends(role).into_iter().filter(is_free).take(MOST_CANDIDATES).collect(),
        };
        let (froms, tos) = (end(from, Heading::From), end(to, Heading::To));
        let mut open = self.those(|column| {
            matches!(column.content, Content::Text | Content::Numbers)
                && !column.is_key
                && !column.is_measure()
                && !matches!(
                    column.named,
                    Some(Heading::Capacity | Heading::Unit | Heading::Remark)
                )
        });
        open.retain(is_free);
        open.truncate(MOST_CANDIDATES);
        let crossed = |froms: &[usize], tos: &[usize]| -> Vec<[usize; 2]> {
            let all = froms.iter().flat_map(|&from| tos.iter().map(move |&to| [from, to]));
            all.filter(|[from, to]| from != to).collect()
        };
        let mut pairs = match (&froms[..], &tos[..]) {
            ([_, ..], [_, ..]) if froms.len() == tos.len() && froms != tos => {
                return Ok(froms.iter().zip(&tos).map(|(&from, &to)| [from, to]).collect());
            }
            ([_, ..], [_, ..]) if froms != tos => crossed(&froms, &tos),
            ([_, ..], []) if from.is_some() => crossed(&froms, &open),
            ([], [_, ..]) if to.is_some() => crossed(&open, &tos),
            _ => return self.unheaded_pairs(&open, cost),
        };
        let is_alike = |&[a, b]: &[usize; 2]| self.columns[a].content == self.columns[b].content;
        for test in [&is_alike as &dyn Fn(&[usize; 2]) -> bool, &|pair| self.shares_places(pair)] {
            if pairs.iter().any(test) {
                pairs.retain(test);
            }
        }
        Ok(pairs)
    }

    fn shares_places(&self, &[a, b]: &[usize; 2]) -> bool {
        self.columns[a].shares_places_with(&self.columns[b])
    }

    /// The pairs that could be the places, to judge by their values. Names are places sooner than
    /// numbers are, text after the last number is a remark, and numbered places stand side by side.
    fn unheaded_pairs(
        &self,
        open: &[usize],
        cost: Option<usize>,
    ) -> Result<Vec<[usize; 2]>, ReadError> {
        let (numeric, mut textual): (Vec<usize>, Vec<usize>) =
            open.iter().partition(|&&index| self.columns[index].is_numeric());
        let last_number = self.columns.iter().rposition(Column::is_numeric).unwrap_or(usize::MAX);
        let early = textual.iter().filter(|&&index| index < last_number).count();
        let is_priced = cost.is_some() || self.columns.iter().any(Column::is_measure);
        if early >= 2 || numeric.len() + usize::from(is_priced) >= 3 {
            textual.truncate(early);
        }
        if let [_, _, ..] = textual[..] {
            let mut pairs = Vec::new();
            for (index, &from) in textual.iter().enumerate() {
                pairs.extend(textual[index + 1..].iter().map(|&to| [from, to]));
            }
            // One more column is a label, unless spaces cut a name in two.
            let is_cut = self.frame.records.separator == Separator::Spaces;
            if textual.len() == 3 && !is_cut && pairs.iter().any(|pair| self.shares_places(pair)) {
                pairs.retain(|pair| self.shares_places(pair));
            }
            return Ok(pairs);
        }
        if self.reader.options.format.is_none()
            && !is_priced
            && self.could_be_points(&textual, &numeric)?
        {
            return Err(self.routes_or_points());
        }
        let mut places: Vec<usize> = numeric.iter().chain(&textual).copied().collect();
        places.sort_unstable();
        if !is_priced && textual.first().is_none_or(|first| Some(first) != places.last()) {
            places.pop();
        }
        Ok(places.windows(2).map(|pair| [pair[0], pair[1]]).collect())
    }

    fn could_be_points(&self, textual: &[usize], numeric: &[usize]) -> Result<bool, ReadError> {
        let [.., x, _] = *numeric else { return Ok(false) };
        let column = &self.columns[x];
        if !column.values.iter().all(|value| is_number(value)) {
            return Ok(false);
        }
        if !textual.is_empty() || numeric.len() == 2 || column.has_decimals() {
            return Ok(true);
        }
        // Numbered rows are routes only if they lead to one another, as those of a path or a tree do.
        let most = self.rows.len() + 1;
        let leads_on = |row: &Row| {
            let to = row.fields.get(x).and_then(|to| to.parse::<usize>().ok());
            to.is_some_and(|to| to <= most && row.fields[0].parse() != Ok(to))
        };
        let is_declared = self.frame.counts.len() == 2;
        Ok(!is_declared
            && self.rows.len() > 2
            && !self.rows.iter().all(leads_on)
            && self.is_counted()?)
    }

    /// The columns that could be the cost of routes between two others.
    fn costs(&self, places: [usize; 2]) -> Result<Vec<usize>, ReadError> {
        let is_open = |column: &Column| !column.is_key && column.content != Content::Nothing;
        let mut open = self.those(is_open);
        open.retain(|index| !places.contains(index));
        if open.first() == Some(&0) && !self.columns[0].is_measure() && self.is_counted()? {
            open.remove(0);
        }
        let with_headings = |test: &dyn Fn(&Column) -> bool| -> Vec<(usize, &str)> {
            let columns = open.iter().map(|&index| (index, &self.columns[index]));
            columns
                .filter(|(_, column)| test(column))
                .map(|(index, column)| (index, column.heading))
                .collect()
        };
        // A column of costs that are not numbers is still it, so that the first of them is pointed at.
        let is_cost = |column: &Column| {
            column.is_numeric()
                || column.content == Content::Text
                    && column
                        .named
                        .is_some_and(|named| named.is_measure() && named != Heading::Duration)
        };
        let costs = cost_candidates(&with_headings(&is_cost));
        Ok(match open[..] {
            [only] if !self.columns[only].is_numeric() => vec![only],
            _ => costs,
        })
    }

    /// Whether two readings give the same network, but for what they call its places.
    fn agree(&self, first: [usize; 3], second: [usize; 3]) -> Result<bool, ReadError> {
        let (mut forward, mut backward) = (FxHashMap::default(), FxHashMap::default());
        self.all_rows(|fields| {
            let [a, b] =
                [first, second].map(|columns| columns.map(|index| fields.get(index).copied()));
            let mut is_renamed = |end: usize| {
                *forward.entry(a[end]).or_insert(b[end]) == b[end]
                    && *backward.entry(b[end]).or_insert(a[end]) == a[end]
            };
            a[2] == b[2] && is_renamed(0) && is_renamed(1)
        })
        .map(|agree| {
            agree
                && (first[..2] == second[..2] || !first[..2].iter().any(|end| second.contains(end)))
        })
    }

    fn told_routes(&self, [from, to, cost]: [usize; 3]) -> Option<String> {
        let is_headed = self.columns[from].named == Some(Heading::From)
            && self.columns[to].named == Some(Heading::To)
            && self.columns[cost].named.is_some_and(Heading::is_measure);
        let is_in_order = self.frame.headings.is_empty() && [from, to, cost] == [0, 1, 2];
        let options = self.reader.options;
        let is_stated = options.from.is_some() && options.to.is_some() && options.cost.is_some();
        let [from, to, cost] = [from, to, cost].map(|index| self.label(index));
        (!(is_stated || self.columns.len() == 3 && (is_headed || is_in_order)))
            .then(|| format!("routes from {from} to {to}, with the cost in {cost}"))
    }

    fn told_points(&self, points: &PointColumns) -> Option<String> {
        let is_headed = points.axes.iter().all(|&axis| self.columns[axis].named.is_some());
        let is_all = points.axes.len() + usize::from(points.name.is_some()) == points.width;
        let names = points.name.map(|name| format!(", named by {}", self.label(name)));
        (!is_headed || !is_all).then(|| {
            format!("points at {}{}", listed(self.labels(&points.axes)), names.unwrap_or_default())
        })
    }
}
