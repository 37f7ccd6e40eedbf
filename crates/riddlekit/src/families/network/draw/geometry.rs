//! Points and rectangles of a picture, in pixels across and down.

pub type Point = [f64; 2];

/// A width and a height.
pub type Size = [f64; 2];

pub type Segment = [Point; 2];

/// The point at a share of the way along a segment.
pub fn along([from, to]: Segment, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub fn length([from, to]: Segment) -> f64 {
    libm::hypot(to[0] - from[0], to[1] - from[1])
}

pub fn moved(point: Point, by: Point) -> Point {
    [point[0] + by[0], point[1] + by[1]]
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    /// The top left corner.
    pub low: Point,
    pub high: Point,
}

impl Area {
    pub fn around(centre: Point, size: Size) -> Self {
        let corner = |sign: f64| [0, 1].map(|axis| centre[axis] + sign * size[axis] / 2.0);
        Self { low: corner(-1.0), high: corner(1.0) }
    }

    pub fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    /// The least area that holds all of some others.
    pub fn holding(areas: impl IntoIterator<Item = Self>) -> Self {
        let join = |one: Self, other: Self| Self {
            low: [0, 1].map(|axis| one.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| one.high[axis].max(other.high[axis])),
        };
        areas.into_iter().reduce(join).unwrap_or_default()
    }

    pub fn size(&self) -> Size {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub fn centre(&self) -> Point {
        along([self.low, self.high], 0.5)
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { low: moved(self.low, [-by; 2]), high: moved(self.high, [by; 2]) }
    }

    /// Its point that is nearest to another.
    pub fn nearest(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis].clamp(self.low[axis], self.high[axis]))
    }

    pub fn contains(&self, point: Point) -> bool {
        self.nearest(point) == point
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis])
    }

    pub fn is_crossed_by(&self, segment @ [from, to]: Segment) -> bool {
        // They are apart if they are so across, down, or at right angles to the segment.
        let (run, rise) = (to[0] - from[0], to[1] - from[1]);
        let ([x, y], [width, height]) = (self.centre(), self.size());
        let offset = (x - from[0]) * rise - (y - from[1]) * run;
        self.overlaps(&Self::holding(segment.map(Self::at)))
            && 2.0 * offset.abs() <= width * rise.abs() + height * run.abs()
    }
}
