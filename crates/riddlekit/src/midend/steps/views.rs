//! The result of `label`. What is unknown, or does not apply, is left out.

use super::{Label, Labels, Outlook};
use crate::base::words::counted;
use crate::midend::views::{Marking, outcomes};
use crate::{Status, views};

views! {
    /// It is correct if every step is legal, and wrong if one is not.
    pub struct Labelled {
        #[serde(flatten)]
        pub marking: Marking,
        pub solved: bool,
        pub first_illegal: Option<usize>,
        pub first_losing: Option<usize>,
        pub start: Distance,
        pub steps: Vec<Step>,
    }

    pub struct Distance {
        pub reachable: Option<bool>,
        pub distance: Option<usize>,
    }

    pub struct Step {
        pub text: String,
        pub kind: &'static str,
        pub legal: Option<bool>,
        pub reason: Option<&'static str>,
        pub message: Option<String>,
        #[serde(flatten)]
        pub outlook: Distance,
        pub losing: Option<bool>,
        pub position: String,
    }
}

outcomes!(Labelled: marking);

impl From<Outlook> for Distance {
    fn from(Outlook { reachable, distance, .. }: Outlook) -> Self {
        Self { reachable, distance }
    }
}

impl From<Label> for Step {
    fn from(label: Label) -> Self {
        let Label { text, kind, legal, reason, message, outlook, losing, position } = label;
        let (kind, outlook) = (kind.name(), outlook.into());
        Self { text, kind, legal, reason, message, outlook, losing, position }
    }
}

impl From<Labels> for Labelled {
    fn from(labels: Labels) -> Self {
        let Labels { start, steps, solved, first_illegal, first_losing, limit } = labels;
        let settled = if first_illegal.is_some() { Status::Impossible } else { Status::Solved };
        let reason = first_illegal.and_then(|step| steps[step - 1].reason);
        let clauses = [
            Some(match first_illegal {
                Some(step) => format!("step {step} is the first that is not legal"),
                None if limit.is_some() => "no step is known to be illegal".to_owned(),
                None => format!("it has {}, and none is illegal", counted(steps.len(), "step")),
            }),
            first_losing.map(|step| format!("step {step} is the first that loses")),
            solved.then(|| "the puzzle is solved".to_owned()),
        ];
        let message = clauses.into_iter().flatten().collect::<Vec<_>>().join("; ");
        Self {
            marking: Marking::new(limit.map_or(settled, Status::Incomplete), reason, message),
            solved,
            first_illegal,
            first_losing,
            start: start.into(),
            steps: steps.into_iter().map(Step::from).collect(),
        }
    }
}
