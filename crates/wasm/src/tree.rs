//! A network's tree, cut down to what a page can show. Its file may be long, so it is read once.

use riddlekit::midend::network::views::{Edge, Explained, Summary};
use riddlekit::midend::network::{Explain, PuzzleSpec, Solve};
use riddlekit::midend::options::{FileName, TableDecoding};
use riddlekit::midend::play::Game;
use riddlekit::midend::{Context, Error, Outcome, Verb};
use riddlekit::network::{Puzzle, Tree};
use riddlekit::{Status, options, views};

/// A larger tree is neither explained nor listed whole.
const MOST_LISTED: usize = 200;

/// A larger tree is not drawn.
const MOST_DRAWN: usize = 1500;

/// A file up to this size goes back to the page as text, where a link can hold it.
const MOST_ECHOED_BYTES: usize = 8000;

/// A workbook with that much text unpacks to less than this.
const MOST_PACKED_BYTES: usize = 1 << 20;

options! {
    pub struct Present {}

    pub struct Echo {
        /// The file
        file: Option<FileName>,
        ..decoding: TableDecoding,
    }
}

views! {
    pub struct Presented {
        #[serde(flatten)]
        pub summary: Summary,
        pub edges: Vec<Edge>,
        pub explained: Option<Explained>,
        /// As SVG.
        pub picture: Option<String>,
        /// The puzzle's id, if it can be played.
        pub id: Option<String>,
    }

    pub struct Echoed {
        pub text: Option<String>,
    }
}

impl Outcome for Presented {
    fn status(&self) -> Status {
        self.summary.status()
    }
}

impl Outcome for Echoed {
    fn status(&self) -> Status {
        Status::Solved
    }
}

impl Verb for Present {
    type Spec = PuzzleSpec;
    type Outcome = Presented;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Presented, Error> {
        let solved = Solve::default().run(puzzle, context)?;
        let tree = solved.edges.as_ref().map(|edges| &edges.0);
        let within = |most: usize| tree.filter(|tree| tree.nodes() <= most);
        let explain = Explain { limit: Some(0), ..Explain::default() };
        let explained = within(MOST_LISTED).map(|_| explain.run(puzzle, context)).transpose()?;
        context.notes.warnings.dedup();
        let is_small = puzzle.network().routes().len() <= MOST_LISTED;
        let playable = within(MOST_LISTED).filter(|_| is_small);
        let game = playable.and_then(|_| Game::new(&puzzle.clone().into(), context.budget).ok());
        Ok(Presented {
            edges: tree
                .iter()
                .flat_map(|tree| tree.edges())
                .take(MOST_LISTED)
                .map(Edge::from)
                .collect(),
            explained,
            picture: within(MOST_DRAWN).map(Tree::svg),
            id: game.map(|game| game.id().to_owned()),
            summary: solved.summary,
        })
    }
}

impl Verb for Echo {
    type Spec = ();
    type Outcome = Echoed;

    fn run(&self, (): &(), context: &mut Context) -> Result<Echoed, Error> {
        let name = self.file.as_ref().map_or("", |FileName(name)| name);
        let file = context.read_within(name, &self.decoding.options(), MOST_PACKED_BYTES)?;
        Ok(Echoed {
            text: file.map(|file| file.text).filter(|text| text.len() <= MOST_ECHOED_BYTES),
        })
    }
}
