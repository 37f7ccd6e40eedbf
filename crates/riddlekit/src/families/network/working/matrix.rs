//! Prim's algorithm on a matrix of costs. As each place joins the tree, its column is numbered and its
//! row is struck out. The best entry that is left in a numbered column is ringed, and its row joins next.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Method, Working};
use crate::InputError;
use crate::network::plane::MOST_PLACES;
use crate::network::{Puzzle, draw};

const NO_ROUTE: &str = "–";

/// A matrix of costs, with the marks that Prim's algorithm leaves on it. Rows and columns are counted
/// from 0, in the order of the places. `Display` draws it in text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matrix<'a> {
    /// The names of the rows, and of the columns.
    pub places: Vec<&'a str>,
    /// The cost in each row and column, or a dash. Long decimals are rounded, and marked so.
    pub entries: Vec<Vec<String>>,
    /// The places in the order that they join, each with the column of the entry that is ringed in its
    /// row. A start has none.
    pub order: Vec<(usize, Option<usize>)>,
    pub(in crate::network) title: String,
}

impl Puzzle {
    /// Whether its matrix is small enough to set out.
    pub fn fits_matrix(&self) -> bool {
        self.graph().names.len() <= MOST_PLACES
    }

    /// The costs as a matrix with no marks. The error is for more than 26 places.
    pub fn matrix(&self) -> Result<Matrix<'_>, InputError> {
        let graph = self.graph();
        let places = graph.names.len();
        if !self.fits_matrix() {
            let message = format!("a matrix is set out for at most {MOST_PLACES} places");
            return Err(InputError::new(message).about("matrix"));
        }
        let mut entries = vec![vec![NO_ROUTE.to_owned(); places]; places];
        for route in self.terms().choices(graph).unwrap_or_default() {
            let cost = draw::label(&graph.scale.cost(route.cost));
            entries[route.from as usize][route.to as usize] = cost.clone();
            entries[route.to as usize][route.from as usize] = cost;
        }
        let places = graph.names.iter().collect();
        Ok(Matrix { places, entries, order: Vec::new(), title: String::new() })
    }
}

impl<'a> Matrix<'a> {
    pub(super) fn of(working: &'a Working) -> Result<Self, InputError> {
        if working.method != Method::Prim {
            let error = InputError::new("only Prim's algorithm is worked on a matrix");
            return Err(error.about("matrix").give_as("method", "prim"));
        }
        let mut matrix = Self { title: working.title(), ..working.puzzle.matrix()? };
        matrix.order.push((working.start as usize, None));
        for turn in &working.turns {
            let column = turn.from as usize;
            if matrix.number(column).is_none() {
                matrix.order.push((column, None));
            }
            matrix.order.push((turn.to() as usize, Some(column)));
        }
        Ok(matrix)
    }

    /// The number over a place's column, counted from 1. Its row is struck out if it has one.
    pub fn number(&self, place: usize) -> Option<usize> {
        self.order.iter().position(|&(joined, _)| joined == place).map(|index| index + 1)
    }

    /// Whether an entry is ringed.
    pub fn is_ringed(&self, row: usize, column: usize) -> bool {
        self.order.contains(&(row, Some(column)))
    }

    /// What is done to the matrix as each place of [`Matrix::order`] joins: a sentence on how it is
    /// chosen, and one on how it is marked.
    pub fn instructions(&self) -> Vec<[String; 2]> {
        let instruction = |(index, &(row, column)): (usize, &(usize, Option<usize>))| {
            let place = self.places[row];
            let choice = match column {
                Some(column) => {
                    format!("Ring {} in column {}.", self.entries[row][column], self.places[column])
                }
                None => format!("Start at {place}."),
            };
            [choice, format!("Strike out row {place}, and write {} over its column.", index + 1)]
        };
        self.order.iter().enumerate().map(instruction).collect()
    }

    /// An SVG picture with the matrix after each step.
    pub fn svg(&self) -> String {
        draw::matrix(self)
    }
}

impl fmt::Display for Matrix<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.places.len();
        let margin = self.places.iter().map(|name| name.width()).max().unwrap_or(0);
        // A column has room for the brackets of a ring, and for a gap.
        let width = |column: usize| {
            let entries = self.entries.iter().map(|row| row[column].width());
            entries.fold(self.places[column].width().max(2), usize::max) + 3
        };
        let widths: Vec<usize> = (0..size).map(width).collect();
        let line = |name: &str, fill: &str, cell: &dyn Fn(usize) -> String| {
            let mut line = format!("{name}{} ", " ".repeat(margin - name.width()));
            for (column, width) in widths.iter().enumerate() {
                let cell = cell(column);
                line += &(fill.repeat(width - cell.width()) + &cell);
            }
            line.trim_end().to_owned()
        };
        let number =
            |column| self.number(column).map_or(String::new(), |number| format!("{number} "));
        writeln!(f, "{}", line("", " ", &number))?;
        write!(f, "{}", line("", " ", &|column| format!("{} ", self.places[column])))?;
        for (row, entries) in self.entries.iter().enumerate() {
            let is_struck = self.number(row).is_some();
            let entry = |column: usize| match &*entries[column] {
                // A dash would be lost in the line anyway.
                NO_ROUTE if is_struck => String::new(),
                entry if self.is_ringed(row, column) => format!("({entry})"),
                entry => format!(" {entry} "),
            };
            let fill = if is_struck { "─" } else { " " };
            write!(f, "\n{}", line(self.places[row], fill, &entry))?;
        }
        Ok(())
    }
}
