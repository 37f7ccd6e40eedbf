//! A network's tree, cut down to what a page can show. Costs are as people read them.

pub mod source;
pub mod working;

use riddlekit::midend::network::views::{Chosen, Edge};
use riddlekit::midend::network::{Explain, MethodSpec, PuzzleSpec, Solve};
use riddlekit::midend::play::Game;
use riddlekit::midend::views::Ending;
use riddlekit::midend::{Context, Error, Outcome, Verb};
use riddlekit::network::{Drawing, Network, Puzzle, Tree};
use riddlekit::{Status, options, views};

pub use self::source::Echo;
use self::working::ShownWorking;

/// A larger tree is neither explained nor listed whole.
const MOST_LISTED: usize = 200;

/// A larger tree is not drawn.
const MOST_DRAWN: usize = 3000;

/// A larger tree is not sent as CSV.
const MOST_SAVED: usize = 200_000;

options! {
    pub struct Present {
        /// The width of the box for the picture, in pixels
        width: Option<usize>,
        /// Its height
        height: Option<usize>,
        ..method: MethodSpec,
    }
}

views! {
    pub struct Presented {
        #[serde(flatten)]
        pub ending: Ending,
        /// Why there is no tree, or several.
        pub message: Option<String>,
        /// How the text was read, even if that was plain to see.
        pub read_as: String,
        /// The format of table that would hold the network.
        pub kind: String,
        pub tree: Option<FoundTree>,
    }

    pub struct FoundTree {
        /// With its unit.
        pub total: String,
        pub unit: Option<String>,
        pub is_rounded: bool,
        pub is_maximum: bool,
        pub places: usize,
        pub routes: usize,
        /// Whether no other tree is as good, if it is small enough to be explained.
        pub unique: Option<bool>,
        pub listed: Vec<ListedRoute>,
        /// For the box, and then for a viewer that has zoomed in. A large tree has none.
        pub pictures: Vec<Picture>,
        /// The files that the command would write.
        pub svg: Option<String>,
        pub csv: Option<String>,
        pub working: Option<ShownWorking>,
        /// The puzzle's id, if it can be played.
        pub id: Option<String>,
    }

    pub struct ListedRoute {
        #[serde(flatten)]
        pub edge: Edge,
        pub replacement: Option<Edge>,
    }

    pub struct Picture {
        pub svg: String,
        pub width: f64,
        pub height: f64,
        /// How many names and costs found no room.
        pub left_out: usize,
    }
}

impl Outcome for Presented {
    fn status(&self) -> Status {
        self.ending.status()
    }
}

impl From<Drawing> for Picture {
    fn from(Drawing { svg, size: [width, height], left_out }: Drawing) -> Self {
        Self { svg, width, height, left_out }
    }
}

impl Verb for Present {
    type Spec = PuzzleSpec;
    type Outcome = Presented;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Presented, Error> {
        let solved = Solve::default().run(puzzle, context)?;
        let tree = solved.edges.map(|edges| self.found(&edges.0, puzzle, context)).transpose()?;
        context.notes.warnings.dedup();
        Ok(Presented {
            ending: solved.summary.ending,
            message: solved.summary.message,
            read_as: puzzle.network().full_reading(),
            kind: puzzle.network().kind().to_string(),
            tree,
        })
    }
}

impl Present {
    fn found(
        &self,
        tree: &Tree,
        puzzle: &Puzzle,
        context: &mut Context,
    ) -> Result<FoundTree, Error> {
        let (network, places) = (puzzle.network(), tree.nodes());
        let room = [self.width, self.height].map(|length| length.unwrap_or(600) as f64);
        let working = working::shown(&self.method, puzzle, room, context)?;
        let explain = Explain { limit: Some(0), ..Explain::default() };
        let explained =
            (places <= MOST_LISTED).then(|| explain.run(&puzzle.without_method(), context));
        let (unique, chosen) =
            explained.transpose()?.map_or((None, None), |all| (all.unique, all.edges));
        let is_playable = places <= MOST_LISTED && network.routes().len() <= MOST_LISTED;
        let game = is_playable.then(|| Game::new(&puzzle.clone().into(), context.budget).ok());
        let is_drawn = places <= MOST_DRAWN;
        let pictures = if is_drawn && working.is_none() { tree.drawings(room) } else { Vec::new() };
        Ok(FoundTree {
            total: network.amount(&tree.total()),
            unit: network.unit().map(str::to_owned),
            is_rounded: !network.has_exact_costs(),
            is_maximum: puzzle.options().max,
            places,
            routes: tree.edges().len(),
            unique,
            listed: listed(tree, chosen, network),
            pictures: pictures.into_iter().map(Picture::from).collect(),
            svg: is_drawn.then(|| tree.svg()),
            csv: (places <= MOST_SAVED).then(|| tree.csv()),
            working,
            id: game.flatten().map(|game| game.id().to_owned()),
        })
    }
}

fn listed(tree: &Tree, chosen: Option<Vec<Chosen>>, network: &Network) -> Vec<ListedRoute> {
    let rounded = |edge: Edge| Edge { cost: network.rounded(&edge.cost), ..edge };
    let route = |edge: Edge, replacement: Option<Edge>| ListedRoute {
        edge: rounded(edge),
        replacement: replacement.map(rounded),
    };
    match chosen {
        Some(chosen) => chosen.into_iter().map(|own| route(own.edge, own.replacement)).collect(),
        None => tree.edges().take(MOST_LISTED).map(|edge| route(edge.into(), None)).collect(),
    }
}
