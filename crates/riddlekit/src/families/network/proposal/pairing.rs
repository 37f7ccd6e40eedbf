//! Which of the places on a line make routes.

/// What a line is made of.
#[derive(Clone, Copy)]
pub enum Item {
    Place(u32),
    /// Textbooks write a route between one-letter places as `AB`.
    Pair(u32, u32),
    /// A dash, an arrow or "to".
    Link,
    /// A comma, a cost or a word, after which no chain goes on.
    Gap,
    Space,
}

/// How far a line has got with its present route.
#[derive(Clone, Copy)]
pub enum State {
    Between,
    /// A place waits for its partner.
    Open {
        from: u32,
        is_linked: bool,
    },
    /// A route with a link has ended here, so that a chain may go on.
    Ended(u32),
    /// Another link has followed that.
    Chained(u32),
}

impl State {
    /// The next state and any route that the item completes, unless it cannot stand here.
    pub fn after(self, item: Item) -> Option<(Self, Option<(u32, u32)>)> {
        Some(match (self, item) {
            (Self::Open { from, is_linked }, Item::Place(to)) => {
                (if is_linked { Self::Ended(to) } else { Self::Between }, Some((from, to)))
            }
            (Self::Chained(from), Item::Place(to)) if from != to => {
                (Self::Ended(to), Some((from, to)))
            }
            (_, Item::Place(from)) => (Self::Open { from, is_linked: false }, None),
            (Self::Open { .. }, Item::Pair(..)) => return None,
            (_, Item::Pair(from, to)) => (Self::Between, Some((from, to))),
            (Self::Open { from, .. }, Item::Link) => (Self::Open { from, is_linked: true }, None),
            (Self::Ended(from), Item::Link) => (Self::Chained(from), None),
            (Self::Ended(_) | Self::Chained(_), Item::Gap) => (Self::Between, None),
            _ => (self, None),
        })
    }
}
