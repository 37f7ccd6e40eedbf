//! Which routes of a working are taken and which rejected. A tick or a word may stand before its
//! route or after it, so the cues of the whole answer are gathered first.

/// What a working does with a route that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Taken,
    Rejected,
    /// It is no step: it is in a list of options, or is named again.
    Mentioned,
}

/// What bears on the decisions, in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Route,
    Decision(Decision),
    /// A remark that the last route would close a cycle.
    Cycle,
    /// The opening of a list of routes that are only in view.
    Options,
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
    pub choice: Choice,
    /// Whether it usually stands before its route, as "reject" does and a cross does not.
    pub leads: bool,
}

/// What is said of a route. Where several are, the last in this order holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    Nothing,
    /// It stands alone in brackets, which is a rejection among routes that do not.
    Brackets,
    Option,
    Cycle,
    Accept,
    Reject,
}

impl Choice {
    pub fn opposite(self) -> Self {
        if self == Self::Accept { Self::Reject } else { Self::Accept }
    }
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
    /// The same, with the routes on the lines below, as far as the next heading or decision.
    Lines,
}

/// The fate of each route. One of which nothing is said is taken.
pub fn fates(cues: &[Cue]) -> Vec<Fate> {
    let mut settler = Settler::default();
    let mut starts_sentence = true;
    for clause in cues.split_inclusive(|cue| matches!(cue, Cue::Comma | Cue::Stop)) {
        settler.clause(clause, starts_sentence);
        starts_sentence = clause.ends_with(&[Cue::Stop]);
    }
    let has_bare = settler.choices.contains(&Choice::Nothing);
    let fate = |choice: &Choice| match choice {
        Choice::Option => Fate::Mentioned,
        Choice::Cycle | Choice::Reject => Fate::Rejected,
        Choice::Brackets if has_bare => Fate::Rejected,
        _ => Fate::Taken,
    };
    settler.choices.iter().map(fate).collect()
}

#[derive(Default)]
struct Settler {
    choices: Vec<Choice>,
    /// What is said of the routes to come.
    ahead: Option<(Choice, Reach)>,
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
            let (before, after) = (cues[..at].last(), &cues[at + 1..]);
            let is_after_routes = last_route.is_none_or(|last| at > last);
            match cue {
                Cue::Route => {
                    self.route(std::mem::take(&mut is_joined));
                    if before == Some(&Cue::Open) && after.first() == Some(&Cue::Close) {
                        self.say_of_last(Choice::Brackets);
                    }
                }
                Cue::And => is_joined = at > first_route,
                Cue::Cycle => self.say_of_last(Choice::Cycle),
                Cue::Options if !is_after_routes => {
                    self.ahead = Some((Choice::Option, Reach::Sentence))
                }
                Cue::Close => self.end(Reach::Brackets),
                Cue::Stop => self.end(Reach::Sentence),
                // Another heading.
                Cue::Colon if at == 0 => self.end(Reach::Lines),
                Cue::Decision(Decision { choice, leads }) => {
                    is_joined = false;
                    let reach = match (before, after) {
                        (None, [Cue::Colon, Cue::Stop]) if starts_sentence => Some(Reach::Lines),
                        (None, [Cue::Colon, Cue::Route, ..]) => Some(Reach::Sentence),
                        (_, [Cue::Close, ..]) => None,
                        _ if is_after_routes => None,
                        (Some(Cue::Open), _) => Some(Reach::Brackets),
                        _ if !opens_with_one && (closes_with_one || !leads) => None,
                        (_, [Cue::Open, ..]) => Some(Reach::Brackets),
                        _ => Some(Reach::Next),
                    };
                    self.ahead = reach.map(|reach| (choice, reach));
                    if reach.is_none() {
                        self.say_of_last(choice);
                    }
                }
                Cue::Options | Cue::Colon | Cue::Open | Cue::Comma => {}
            }
        }
    }

    fn route(&mut self, is_joined: bool) {
        let choice = match self.ahead {
            Some((choice, _)) => choice,
            None if is_joined => self.choices[self.group],
            None => Choice::Nothing,
        };
        if !is_joined {
            self.group = self.choices.len();
        }
        self.choices.push(choice);
        self.end(Reach::Next);
    }

    fn say_of_last(&mut self, choice: Choice) {
        // A route before one that has had as much said of it has too, so a long group is passed once.
        for own in self.choices[self.group..].iter_mut().rev().take_while(|own| **own < choice) {
            *own = choice;
        }
    }

    fn end(&mut self, reach: Reach) {
        self.ahead.take_if(|(_, own)| *own == reach);
    }
}
