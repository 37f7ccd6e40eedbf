//! Which routes of a working are taken and which rejected. A tick or a word may stand before its
//! route or after it, so the cues of the whole answer are gathered first.

/// What bears on the decisions, in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Route,
    Decision(Decision),
    /// A remark that the last route would close a cycle.
    Cycle,
    And,
    Colon,
    Open,
    Close,
    Comma,
    /// The end of a sentence or a line.
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub accepts: bool,
    /// Whether it usually stands before its route, as "reject" does and a cross does not.
    pub leads: bool,
}

/// How far a decision that stands before its routes carries.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// `reject AB`, or `reject AB and CD`.
    Next,
    /// `(reject AB, CD)`.
    Brackets,
    /// `Rejected: AB, CD`.
    Sentence,
    /// The same, with the routes on the lines below.
    Lines,
}

/// Whether each route is taken. One with no decision is.
pub fn taken(cues: &[Cue]) -> Vec<bool> {
    let mut settler = Settler::default();
    let mut starts_sentence = true;
    for clause in cues.split_inclusive(|cue| matches!(cue, Cue::Comma | Cue::Stop)) {
        settler.clause(clause, starts_sentence);
        starts_sentence = clause.ends_with(&[Cue::Stop]);
    }
    settler.taken
}

#[derive(Default)]
struct Settler {
    taken: Vec<bool>,
    /// The decision for the routes to come.
    ahead: Option<(bool, Reach)>,
    /// The first of the last routes that "and" joins.
    group: usize,
}

impl Settler {
    fn clause(&mut self, cues: &[Cue], starts_sentence: bool) {
        let is_decision = |cue: &Cue| matches!(cue, Cue::Decision(_));
        let first_route = cues.iter().position(|cue| *cue == Cue::Route).unwrap_or(cues.len());
        let last_route = cues.iter().rposition(|cue| *cue == Cue::Route);
        let opens_with_one = cues[..first_route].iter().any(is_decision);
        let closes_with_one = cues[last_route.unwrap_or(0)..].iter().any(is_decision);
        let mut is_joined = false;
        for (at, &cue) in cues.iter().enumerate() {
            match cue {
                Cue::Route => self.route(std::mem::take(&mut is_joined)),
                Cue::And => is_joined = at > first_route,
                Cue::Cycle => self.decide_last(false),
                Cue::Close => self.end(Reach::Brackets),
                Cue::Stop => self.end(Reach::Sentence),
                // Another heading.
                Cue::Colon if at == 0 => self.end(Reach::Lines),
                Cue::Decision(Decision { accepts, leads }) => {
                    is_joined = false;
                    let reach = match (cues[..at].last(), &cues[at + 1..]) {
                        (None, [Cue::Colon, Cue::Stop]) if starts_sentence => Some(Reach::Lines),
                        (None, [Cue::Colon, ..]) if starts_sentence => Some(Reach::Sentence),
                        (_, [Cue::Close, ..]) => None,
                        _ if last_route.is_none_or(|last| at > last) => None,
                        (Some(Cue::Open), _) => Some(Reach::Brackets),
                        _ if !opens_with_one && (closes_with_one || !leads) => None,
                        (_, [Cue::Open, ..]) => Some(Reach::Brackets),
                        _ => Some(Reach::Next),
                    };
                    self.ahead = reach.map(|reach| (accepts, reach));
                    if reach.is_none() {
                        self.decide_last(accepts);
                    }
                }
                Cue::Colon | Cue::Open | Cue::Comma => {}
            }
        }
    }

    fn route(&mut self, is_joined: bool) {
        let decision = match self.ahead {
            Some((accepts, _)) => accepts,
            None if is_joined => self.taken[self.group],
            None => true,
        };
        if !is_joined {
            self.group = self.taken.len();
        }
        self.taken.push(decision);
        self.end(Reach::Next);
    }

    fn decide_last(&mut self, accepts: bool) {
        self.taken[self.group..].fill(accepts);
    }

    fn end(&mut self, reach: Reach) {
        self.ahead.take_if(|(_, own)| *own == reach);
    }
}
