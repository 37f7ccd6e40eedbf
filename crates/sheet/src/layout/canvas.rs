//! The display list. Lengths are in points, across and down from the top left corner.

use super::text::Type;

pub type Point = [f32; 2];

/// Red, green and blue.
pub type Ink = [u8; 3];

pub const BLACK: Ink = [0x14; 3];
pub const DARK: Ink = [0x50; 3];
pub const GREY: Ink = [0x96; 3];
pub const PALE: Ink = [0xC4; 3];
pub const WASH: Ink = [0xF0; 3];
pub const WHITE: Ink = [0xFF; 3];
/// Dark enough to read from a printer that has only black.
pub const RED: Ink = [0xB0, 0x1C, 0x24];

/// How far a cubic curve's handles are from a corner that it rounds, as a share of the radius.
const HANDLE: f32 = 0.4477;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around([x, y]: Point, width: f32, height: f32) -> Self {
        Self { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

/// An ink and the width of its line.
pub type Pen = (Ink, f32);

#[derive(Clone, Debug)]
pub enum Mark {
    Shape {
        path: Vec<Segment>,
        fill: Option<Ink>,
        pen: Option<Pen>,
    },
    /// `at` is on the baseline.
    Text {
        at: Point,
        text: String,
        style: Type,
    },
}

impl Mark {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 24;
        let heap = match self {
            Self::Shape { path, .. } => size_of_val(&path[..]),
            Self::Text { text, .. } => text.len(),
        };
        size_of::<Self>() + heap + ALLOCATOR_OVERHEAD
    }
}

/// One page's marks, from the bottom up.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    pub marks: Vec<Mark>,
}

impl Canvas {
    pub fn text(&mut self, at: Point, text: &str, style: Type) {
        self.marks.push(Mark::Text { at, text: text.to_owned(), style });
    }

    /// Text whose capitals are centred on a point.
    pub fn label(&mut self, [x, y]: Point, text: &str, style: Type) {
        self.text([x, y + 0.365 * style.size], text, style.centred());
    }

    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let path = vec![Segment::Move(from), Segment::Line(to)];
        self.marks.push(Mark::Shape { path, fill: None, pen: Some(pen) });
    }

    pub fn fill(&mut self, path: Vec<Segment>, ink: Ink) {
        self.marks.push(Mark::Shape { path, fill: Some(ink), pen: None });
    }

    pub fn rounded(&mut self, area: Area, radius: f32, fill: Option<Ink>, pen: Option<Pen>) {
        let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
        let (r, h) = (radius, radius * HANDLE);
        let path = vec![
            Segment::Move([left + r, top]),
            Segment::Line([right - r, top]),
            Segment::Curve([[right - h, top], [right, top + h], [right, top + r]]),
            Segment::Line([right, bottom - r]),
            Segment::Curve([[right, bottom - h], [right - h, bottom], [right - r, bottom]]),
            Segment::Line([left + r, bottom]),
            Segment::Curve([[left + h, bottom], [left, bottom - h], [left, bottom - r]]),
            Segment::Line([left, top + r]),
            Segment::Curve([[left, top + h], [left + h, top], [left + r, top]]),
            Segment::Close,
        ];
        self.marks.push(Mark::Shape { path, fill, pen });
    }

    pub fn disc(&mut self, centre: Point, radius: f32, fill: Ink, pen: Option<Pen>) {
        self.rounded(Area::around(centre, 2.0 * radius, 2.0 * radius), radius, Some(fill), pen);
    }
}
