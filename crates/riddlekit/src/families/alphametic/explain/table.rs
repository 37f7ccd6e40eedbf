//! A short table of cases: each row is followed through a few columns, until it fails or they end.

use smallvec::SmallVec;

use super::board::{Board, Var};
use super::line::Line;
use super::moves::{Facts, MOST_CONDITION_TRIES};
use super::values::Values;
use super::ways::{Ways, open_in_condition};

const MOST_ROWS: usize = 8;
const MOST_STAGES: usize = 3;

/// The most letters and carries that head a table.
const MOST_HEADINGS: usize = 5;

/// The most choices that a person tries for the first stage, and for a later one in one row.
const MOST_FIRST_TRIES: usize = 20;
const MOST_LATER_TRIES: usize = 3;

/// What the rows must fit next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Column(usize),
    Condition(usize),
}

/// How a table is made.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The rows start as the digits of this letter, or else as the ways to fill the first stage.
    pub start: Option<Var>,
    pub stages: SmallVec<[Stage; MOST_STAGES]>,
}

pub struct Table<'a> {
    pub plan: Plan,
    /// The letters and guessed carries that head the table, each with the stage that gave it.
    pub vars: SmallVec<[(Var, Option<Stage>); 6]>,
    pub rows: Vec<Row<'a>>,
    /// How many sums a person does to fill it in.
    pub sums: usize,
}

#[derive(Clone)]
pub struct Row<'a> {
    pub board: Board<'a>,
    pub failed: Option<Stage>,
}

impl<'a> Table<'a> {
    pub fn of(board: &Board<'a>, plan: &Plan) -> Option<Self> {
        plan.stages.iter().try_fold(Self::started(board, plan.start)?, Self::extended)
    }

    fn started(board: &Board<'a>, start: Option<Var>) -> Option<Self> {
        let row = |board| Row { board, failed: None };
        let rows = match start {
            None => vec![row(board.clone())],
            Some(var) if !(2..=MOST_ROWS).contains(&board.values(var).count()) => return None,
            Some(var) => {
                board.values(var).iter().map(|value| row(board.supposing(var, value))).collect()
            }
        };
        let vars = start.map(|var| (var, None)).into_iter().collect();
        Some(Self { plan: Plan { start, stages: SmallVec::new() }, vars, rows, sums: 0 })
    }

    fn extended(mut self, &stage: &Stage) -> Option<Self> {
        let is_first = self.vars.is_empty();
        let mut index = 0;
        while let Some(row) = self.rows.get(index) {
            if row.failed.is_some() {
                index += 1;
                continue;
            }
            let (ways, tries) =
                stage.ways(&row.board, is_first, MOST_ROWS + 1 - self.rows.len())?;
            self.sums += ways.list.len().max(1) + tries / 3;
            for &var in ways.vars.iter().filter(|&&var| !stage.carries_out(var)) {
                if self.vars.iter().all(|(shown, _)| *shown != var) {
                    self.vars.push((var, Some(stage)));
                }
            }
            match &ways.list[..] {
                [] => self.rows[index].failed = Some(stage),
                [way] => ways
                    .vars
                    .iter()
                    .zip(way)
                    .for_each(|(&var, &value)| self.rows[index].board.fix(var, value)),
                list => {
                    let board = row.board.clone();
                    let rows = list
                        .iter()
                        .map(|way| Row { board: ways.filled(&board, way), failed: None });
                    self.rows.splice(index..=index, rows);
                }
            }
            index += ways.list.len().max(1);
        }
        self.plan.stages.push(stage);
        (self.vars.len() <= MOST_HEADINGS).then_some(self)
    }

    /// The rows that have not failed.
    pub fn cases(&self) -> impl Iterator<Item = &Board<'a>> {
        self.rows.iter().filter(|row| row.failed.is_none()).map(|row| &row.board)
    }

    /// What each variable is in some row that has not failed.
    pub fn facts(&self, board: &Board) -> Facts {
        let carries_out = self.plan.stages.iter().filter_map(|stage| match stage {
            Stage::Column(place) => Some(Var::Carry(place + 1)),
            Stage::Condition(_) => None,
        });
        let shown = self.vars.iter().map(|(var, _)| *var);
        let vars =
            shown.clone().chain(carries_out.filter(|carry| shown.clone().all(|var| var != *carry)));
        let fact = |var| {
            let values = self.cases().filter_map(|case| case.known(var));
            (var, values.fold(board.values(var).none(), Values::with))
        };
        vars.map(fact).collect()
    }

    /// The stage that the table has done the most to fill in, and that has the least left open.
    fn next_stage(&self, board: &Board) -> Option<Stage> {
        let case = self.cases().next()?;
        let unused = Stage::all(board).filter(|stage| !self.plan.stages.contains(stage));
        let open = unused.map(|stage| (stage.openness(case), stage));
        let touched =
            open.filter(|&(open, stage)| open <= MOST_OPEN && open < stage.openness(board));
        touched.min_by_key(|(open, _)| *open).map(|(_, stage)| stage)
    }
}

/// Two letters, by [`Stage::openness`].
const MOST_OPEN: usize = 6;

impl Stage {
    pub fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        let conditions = (0..board.sheet.conditions.len()).map(Self::Condition);
        (0..board.sheet.columns.len()).map(Self::Column).chain(conditions)
    }

    fn carries_out(self, var: Var) -> bool {
        matches!(self, Self::Column(place) if var == Var::Carry(place + 1))
    }

    /// Three for each open letter, and two for an open carry in.
    fn openness(self, board: &Board) -> usize {
        match self {
            Self::Condition(index) => 3 * open_in_condition(board, index).count(),
            Self::Column(place) => {
                let multiplier = board.multiplier().unwrap_or(1);
                let unknowns = board.sheet.columns[place].unknowns.iter();
                let open = unknowns.filter(|&&(unknown, sides)| {
                    sides.balance(multiplier) != 0 && board.known(Var::Unknown(unknown)).is_none()
                });
                3 * open.count() + 2 * usize::from(board.known(Var::Carry(place)).is_none())
            }
        }
    }

    /// The ways to fill it in, if there are at most `most`, and the choices that are tried for them.
    fn ways(self, board: &Board, is_first: bool, most: usize) -> Option<(Ways, usize)> {
        match self {
            Self::Column(place) => {
                let line = Line::column(board, place)?;
                let most_tries = if is_first { MOST_FIRST_TRIES } else { MOST_LATER_TRIES };
                let tries = Some(line.tries(board)).filter(|&tries| tries <= most_tries)?;
                Some((line.ways(board, most)?, tries))
            }
            Self::Condition(index) => {
                // A person does not try digits for a square, but goes through the squares.
                let most_tries = if is_first { MOST_CONDITION_TRIES } else { MOST_FIRST_TRIES };
                let ways = Ways::of_condition(board, index, most_tries)?;
                let tries = ways.vars.len();
                (ways.list.len() <= most).then_some((ways, tries))
            }
        }
    }
}

/// Hands over the tables that are worth a look: those whose last stage is the first, or fails a row.
pub fn each_table<'a>(board: &Board<'a>, mut each: impl FnMut(&Table<'a>)) {
    let open_stages = Stage::all(board).filter(|stage| stage.openness(board) > 3);
    let from_ways = open_stages.filter_map(|stage| Table::started(board, None)?.extended(&stage));
    let from_digits = board.open_unknowns().filter_map(|var| Table::started(board, Some(var)));
    for mut table in from_ways.chain(from_digits).filter(|table| table.rows.len() > 1) {
        if !table.plan.stages.is_empty() {
            each(&table);
        }
        while table.plan.stages.len() < MOST_STAGES
            && let Some(stage) = table.next_stage(board)
            && let Some(longer) = table.extended(&stage)
        {
            table = longer;
            if table.rows.iter().any(|row| row.failed == Some(stage)) {
                each(&table);
            }
        }
    }
}
