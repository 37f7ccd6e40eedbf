//! A network as it is drawn, with its tree in heavy lines in the key.

use super::map::{COST, Map, NAME, RADIUS};
use crate::entry::Figure;
use crate::layout::{Area, BLACK, Canvas, DARK, GREY, Point, Type, WASH, WHITE};

/// Points to a unit of the map: the most, what reads with ease, and the least.
const MOST_SCALE: f32 = 0.72;
const AMPLE_SCALE: f32 = 0.44;
const KEY_SCALE: f32 = 0.40;
const LEAST_SCALE: f32 = 0.34;

pub struct Drawing {
    pub map: Map,
    pub is_key: bool,
}

impl Drawing {
    fn ample_scale(&self) -> f32 {
        if self.is_key { KEY_SCALE } else { AMPLE_SCALE }
    }
}

impl Figure for Drawing {
    fn least_width(&self) -> f32 {
        self.map.bounds().width * LEAST_SCALE
    }

    fn ample_width(&self) -> f32 {
        self.map.bounds().width * self.ample_scale()
    }

    fn height(&self, width: f32) -> f32 {
        let bounds = self.map.bounds();
        bounds.height * self.ample_scale().min(width / bounds.width)
    }

    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (bounds, is_key) = (self.map.bounds(), self.is_key);
        let scale = (area.width / bounds.width).min(area.height / bounds.height).min(MOST_SCALE);
        let (from, to) = (bounds.centre(), area.centre());
        let point = |at: Point| [0, 1].map(|axis| to[axis] + (at[axis] - from[axis]) * scale);
        let scaled = |part: Area| {
            Area::around(point(part.centre()), part.width * scale, part.height * scale)
        };
        for route in &self.map.routes {
            let [from, to] = route.ends.map(|end| point(self.map.places[end].area.centre()));
            let pen = match (is_key, route.is_chosen) {
                (true, true) => (BLACK, 3.0),
                (true, false) => (GREY, 0.5),
                (false, _) => (GREY, 0.9),
            };
            canvas.line(from, to, pen);
        }
        for route in &self.map.routes {
            let (label, size) = (scaled(route.label), COST.size * scale);
            let (style, rim) = match (is_key, route.is_chosen) {
                (true, true) => (Type::bold(size), Some((BLACK, 0.8))),
                (true, false) => (Type::regular(size).inked(DARK), None),
                (false, _) => (Type::regular(size), None),
            };
            canvas.rounded(label, 0.3 * label.height, Some(WHITE), rim);
            canvas.label(label.centre(), &route.cost, style.within(&route.cost, label.width - 2.0));
        }
        for place in &self.map.places {
            let area = scaled(place.area);
            canvas.rounded(area, RADIUS * scale, Some(WASH), Some((BLACK, 1.1)));
            canvas.label(area.centre(), &place.name, Type::bold(NAME.size * scale));
        }
    }
}
