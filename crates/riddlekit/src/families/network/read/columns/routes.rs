//! The columns that could be the two places and the cost of each route.

use rustc_hash::FxHashMap;

use super::{List, MOST_CANDIDATES};
use crate::InputError;
use crate::base::table::number::is_number;
use crate::base::table::{Heading, Separator};
use crate::base::text::{either, listed};
use crate::network::account::Shape;
use crate::network::read::ReadError;
use crate::network::read::frame::offer_points;
use crate::network::read::profile::{Column, Content, cost_candidates};
use crate::network::read::sample::Row;

impl List<'_, '_> {
    pub(super) fn routes(&self) -> Result<[usize; 3], ReadError> {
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
                    offer_points(error, self.rows)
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
        self.unclear(message).give("from").give("to")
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
                let mut pairs: Vec<_> =
                    froms.iter().zip(&tos).map(|(&from, &to)| [from, to]).collect();
                open.retain(|&index| {
                    !self.columns[index].is_numeric()
                        && !froms.contains(&index)
                        && !tos.contains(&index)
                });
                let may_be_times = |end: &usize| self.columns[*end].may_be_times() && is_free(end);
                if let (true, [from, to, ..]) = (pairs[0].iter().all(may_be_times), &open[..]) {
                    pairs.push([*from, *to]);
                }
                return Ok(pairs);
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
            return Ok(textual.len() + numeric.len() > 2);
        }
        if self.frame.counts.len() == 2 || self.rows.len() < 3 {
            return Ok(false);
        }
        let (id, first) = (numeric[0], &self.columns[numeric[0]]);
        let number = |row: &Row, index: usize| row.fields.get(index)?.parse::<usize>().ok();
        // Numbered rows are routes only if they lead to one another, as those of a path or a tree do.
        if self.is_counted(id)? {
            let start = number(&self.rows[0], id).unwrap_or(0);
            let places = start.saturating_sub(2)..=start + self.rows.len();
            let leads_on = |row: &Row| {
                number(row, x).is_some_and(|to| places.contains(&to) && number(row, id) != Some(to))
            };
            return Ok(!self.rows.iter().all(leads_on));
        }
        // Nor is it a network where no two rows have a place in common, unless those count from 1.
        let is_small = |row: &Row| number(row, id).max(number(row, x)) <= Some(2 * self.rows.len());
        let is_apart =
            !first.has_repeats() && !column.has_repeats() && !first.shares_places_with(column);
        let mut count = 0..self.rows.len();
        Ok(is_apart
            && !self.rows.iter().all(is_small)
            && self.all_rows(|_| count.next().is_some())?)
    }

    /// The columns that could be the cost of routes between two others.
    fn costs(&self, places: [usize; 2]) -> Result<Vec<usize>, ReadError> {
        let is_open = |column: &Column| !column.is_key && column.content != Content::Nothing;
        let mut open = self.those(is_open);
        open.retain(|index| !places.contains(index));
        if open.first() == Some(&0) && !self.columns[0].is_measure() && self.is_counted(0)? {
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
        // Other names for the places come in other columns.
        let shared = first[..2].iter().filter(|end| second.contains(end)).count();
        if shared > 0 && first[..2] != second[..2] {
            return Ok(false);
        }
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
    }

    pub(super) fn told_routes(&self, [from, to, cost]: [usize; 3]) -> Shape {
        let is_headed = self.columns[from].named == Some(Heading::From)
            && self.columns[to].named == Some(Heading::To)
            && self.columns[cost].named.is_some_and(Heading::is_measure);
        let is_in_order = self.frame.headings.is_empty() && [from, to, cost] == [0, 1, 2];
        let options = self.reader.options;
        let is_stated = options.from.is_some() && options.to.is_some() && options.cost.is_some();
        let [from, to, cost] = [from, to, cost].map(|index| self.label(index));
        Shape {
            text: format!("routes from {from} to {to}, with the cost in {cost}"),
            is_plain: is_stated || self.columns.len() == 3 && (is_headed || is_in_order),
        }
    }
}
