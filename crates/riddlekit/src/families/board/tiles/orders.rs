//! The orders in which a group's tiles can be met, reading the board.
//!
//! A tile's place in that order is its slot. A move sideways keeps the order. A move up or down
//! takes one tile to another slot, past the tiles that lie between its two cells: that is a shift.

/// The most tiles in a group, so that the number of an order fits 16 bits.
pub const MOST_TILES: usize = 8;

pub fn count(tiles: usize) -> usize {
    (1..=tiles).product()
}

/// The number of an order, which lists the group's members slot by slot. The rising one is 0.
pub fn rank(members: &[u8]) -> u16 {
    let digit =
        |slot: usize| members[slot..].iter().filter(|&&later| later < members[slot]).count();
    (0..members.len()).fold(0, |rank, slot| rank * (members.len() - slot) + digit(slot)) as u16
}

fn unrank(mut rank: usize, tiles: usize) -> [u8; MOST_TILES] {
    let mut members = std::array::from_fn(|member| member as u8);
    for slot in 0..tiles {
        let block = count(tiles - 1 - slot);
        members[slot..=slot + rank / block].rotate_right(1);
        rank %= block;
    }
    members
}

pub struct Orders {
    pub count: usize,
    /// The number of the shift from one slot to another. Shift 0 changes nothing.
    pub shifts: [[u8; MOST_TILES]; MOST_TILES],
    /// For each shift in turn, what becomes of each order.
    pub shifted: Vec<u16>,
    /// For each order, the slot of each member.
    pub slots: Vec<[u8; MOST_TILES]>,
}

impl Orders {
    pub fn new(tiles: usize, columns: usize) -> Self {
        let count = count(tiles);
        let all: Vec<_> = (0..count).map(|rank| unrank(rank, tiles)).collect();
        let mut shifts = [[0; MOST_TILES]; MOST_TILES];
        let mut shifted: Vec<u16> = (0..count).map(|order| order as u16).collect();
        for (low, high) in (0..tiles).flat_map(|high| (0..high).map(move |low| (low, high))) {
            if high - low >= columns {
                continue;
            }
            let forth = shifted.len();
            let back = forth + count;
            shifts[low][high] = (forth / count) as u8;
            shifts[high][low] = (back / count) as u8;
            shifted.resize(back + count, 0);
            for (order, mut members) in all.iter().copied().enumerate() {
                members[low..=high].rotate_left(1);
                let after = rank(&members[..tiles]);
                shifted[forth + order] = after;
                shifted[back + usize::from(after)] = order as u16;
            }
        }
        let invert = |members: [u8; MOST_TILES]| {
            let mut slots = [0; MOST_TILES];
            (0..MOST_TILES).for_each(|slot| slots[usize::from(members[slot])] = slot as u8);
            slots
        };
        Self { count, shifts, shifted, slots: all.into_iter().map(invert).collect() }
    }
}
