//! The results of the verbs of networks.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::midend::views::{Ending, Listing, Marking, outcomes};
use crate::network::{self, Cost, Report, Tree, Working};
use crate::{Count, views};

views! {
    /// What `solve` and `explain` both say of a tree.
    pub struct Summary {
        #[serde(flatten)]
        pub ending: Ending,
        pub total: Option<String>,
        pub nodes: Option<usize>,
        pub components: Option<usize>,
        /// Why there is no tree, or several.
        pub message: Option<String>,
    }

    pub struct Solved {
        #[serde(flatten)]
        pub summary: Summary,
        /// How many trees are as good.
        #[cfg_attr(feature = "typescript", ts(skip))]
        pub count: Option<Count>,
        #[cfg_attr(feature = "typescript", ts(skip))]
        pub solutions: Option<Vec<Solution>>,
        #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Edge>>"))]
        pub edges: Option<Edges>,
        #[cfg_attr(feature = "typescript", ts(skip))]
        pub neighbours: Option<IndexMap<String, Vec<String>>>,
    }

    pub struct Solution {
        #[cfg_attr(feature = "typescript", ts(as = "Vec<Edge>"))]
        pub edges: Edges,
    }

    pub struct Edge {
        pub from: String,
        pub to: String,
        pub cost: String,
    }

    pub struct Pair {
        pub from: String,
        pub to: String,
    }

    pub struct Checked {
        #[serde(flatten)]
        pub marking: Marking,
        pub total: Option<String>,
        /// The first wrong step of a working, counted from 1.
        pub step: Option<usize>,
        /// What kind of step that is.
        pub slip: Option<&'static str>,
        pub remove: Option<Pair>,
        pub add: Option<Pair>,
    }

    pub struct Explained {
        #[serde(flatten)]
        pub summary: Summary,
        /// Whether no other tree is as good.
        pub unique: Option<bool>,
        pub edges: Option<Vec<Chosen>>,
        pub rejected: Option<Vec<Rejected>>,
        /// How many more routes are left out of the tree.
        pub unlisted: Option<usize>,
        #[serde(flatten)]
        #[cfg_attr(feature = "typescript", ts(skip))]
        pub worked: Option<Worked>,
    }

    /// What `explain` adds for a method.
    pub struct Worked {
        pub working: Vec<Step>,
        /// The working on one line.
        pub text: String,
        /// The matrix with its marks, drawn in text.
        pub matrix: Option<String>,
        #[serde(skip)]
        pub source: Arc<Working>,
    }

    pub struct Step {
        #[serde(flatten)]
        pub edge: Edge,
        pub accepted: bool,
        pub cycle: Option<Vec<String>>,
    }

    pub struct Chosen {
        #[serde(flatten)]
        pub edge: Edge,
        pub required: bool,
        pub bridge: bool,
        pub replacement: Option<Edge>,
        pub margin: Option<String>,
    }

    pub struct Rejected {
        #[serde(flatten)]
        pub edge: Edge,
        pub cycle: Vec<String>,
        pub rival: Option<Edge>,
    }
}

outcomes!(Summary: ending, Solved: summary, Checked: marking, Explained: summary);

impl From<&Report> for Summary {
    fn from(Report { status, tree, message }: &Report) -> Self {
        Self {
            ending: (*status).into(),
            total: tree.as_ref().map(|tree| tree.total().to_string()),
            nodes: tree.as_ref().map(Tree::nodes),
            components: tree.as_ref().map(Tree::components),
            message: message.clone(),
        }
    }
}

impl From<network::Edge<'_>> for Edge {
    fn from(edge: network::Edge) -> Self {
        Self { from: edge.from.to_owned(), to: edge.to.to_owned(), cost: edge.cost.to_string() }
    }
}

impl std::fmt::Display for Edge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}–{} ({})", self.from, self.to, self.cost)
    }
}

impl From<network::Chosen<'_>> for Chosen {
    fn from(chosen: network::Chosen) -> Self {
        Self {
            edge: chosen.edge.into(),
            required: chosen.is_required,
            bridge: chosen.replacement.is_none(),
            replacement: chosen.replacement.map(Edge::from),
            margin: chosen.margin.as_ref().map(Cost::to_string),
        }
    }
}

impl From<network::Rejected<'_>> for Rejected {
    fn from(rejected: network::Rejected) -> Self {
        Self {
            edge: rejected.edge.into(),
            cycle: rejected.cycle.into_iter().map(str::to_owned).collect(),
            rival: rejected.rival.map(Edge::from),
        }
    }
}

impl Step {
    pub(super) fn new(step: &network::Step, names_cycle: bool) -> Self {
        let [from, to] = step.ends().map(str::to_owned);
        let cycle = names_cycle.then(|| step.cycle()).flatten();
        Self {
            edge: Edge { from, to, cost: step.cost().to_string() },
            accepted: step.is_accepted(),
            cycle: cycle.map(|places| places.into_iter().map(str::to_owned).collect()),
        }
    }
}

impl Worked {
    /// The working step by step as an SVG picture, on the matrix if it is set out on one.
    pub fn svg(&self) -> Result<String, crate::InputError> {
        match self.matrix {
            Some(_) => Ok(self.source.matrix()?.svg()),
            None => self.source.svg(),
        }
    }
}

/// The routes of a tree, which may be millions.
#[derive(Clone, Debug)]
pub struct Edges(pub Tree);

/// An [`Edge`] that copies nothing.
#[derive(Serialize)]
struct BorrowedEdge<'a> {
    from: &'a str,
    to: &'a str,
    #[serde(serialize_with = "as_text")]
    cost: Cost,
}

fn as_text<S: Serializer>(cost: &Cost, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(cost)
}

impl Listing for Edges {
    fn count(&self) -> usize {
        self.0.edges().len()
    }

    fn item(&self, index: usize) -> impl Serialize {
        let edge = self.0.edge(index).expect("the index is below the count");
        BorrowedEdge { from: edge.from, to: edge.to, cost: edge.cost }
    }
}

impl Serialize for Edges {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write(serializer)
    }
}
