//! Making one sheet after another, without dealing again when only the pages change.

use riddlekit::Budget;

use crate::command::Command;
use crate::lineup::Lineup;
use crate::numbers::table::Table;
use crate::{Error, List, Paper, Puzzles, Request, Sheet, Source, Words};

/// Makes sheets, and keeps the puzzles of the last one, or the reason that it had none. Every sheet
/// must have the same budget.
#[derive(Default)]
pub struct Press {
    kept: Option<Kept>,
}

struct Kept {
    recipe: Recipe,
    paper: Paper,
    contents: Result<Contents, Error>,
}

enum Contents {
    Puzzles(Box<Lineup>),
    Table(Table),
}

/// All that decides which puzzles a sheet has.
#[derive(PartialEq)]
struct Recipe {
    /// The command for the sheet, without the options that change only its pages.
    command: String,
    takes_fewer: bool,
    /// The command has only the names of these.
    lists: Vec<List>,
    words: Option<String>,
}

impl Press {
    /// The same sheet as a new press would make.
    pub fn sheet(
        &mut self,
        request: &Request,
        source: &Source,
        budget: &Budget,
    ) -> Result<Sheet, Error> {
        request.check(if matches!(source, Source::Deal) { request.count } else { 1 })?;
        let (recipe, paper) = (Recipe::of(request, source), request.paper);
        self.kept.take_if(|kept| !kept.serves(&recipe, paper));
        let kept = self.kept.get_or_insert_with(|| Kept {
            recipe,
            paper,
            contents: Contents::new(request, source, budget),
        });
        match &mut kept.contents {
            Ok(Contents::Puzzles(lineup)) => Sheet::of_puzzles(request, source, lineup, budget),
            Ok(Contents::Table(table)) => Sheet::of_table(request, source, table, budget),
            Err(error) => Err(error.clone()),
        }
    }
}

impl Kept {
    fn serves(&self, recipe: &Recipe, paper: Paper) -> bool {
        // A line of a list that was too large may fit other paper.
        let may_fit_now = matches!(self.contents, Err(Error::Refused(_))) && paper != self.paper;
        self.recipe == *recipe && !may_fit_now
    }
}

impl Contents {
    fn new(request: &Request, source: &Source, budget: &Budget) -> Result<Self, Error> {
        let lineup = match (source, &request.puzzles) {
            (Source::Deal, _) => Lineup::dealt(request, budget)?,
            (Source::Lists(lists), _) => Lineup::listed(request, lists, budget)?,
            (Source::Table(hand), Puzzles::Numbers(options)) => {
                return Table::new(hand, options, budget).map(Self::Table);
            }
            (Source::Table(_), _) => {
                return Err(Error::invalid("only number puzzles make a table"));
            }
        };
        Ok(Self::Puzzles(Box::new(lineup)))
    }
}

impl Recipe {
    fn of(request: &Request, source: &Source) -> Self {
        let plain = Request {
            paper: Paper::default(),
            title: None,
            instructions: None,
            is_worked: false,
            has_example: false,
            starters: 0,
            ..request.clone()
        };
        Self {
            command: Command::of(&plain, source).to_string(),
            takes_fewer: request.takes_fewer,
            lists: source.lists().to_vec(),
            words: match &request.puzzles {
                Puzzles::Alphametic(Words::File(_, words), _) => Some(format!("{words:?}")),
                _ => None,
            },
        }
    }
}
