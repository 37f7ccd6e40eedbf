//! Places, routes and their labels once each has its position, and the SVG of each.

use super::geometry::{Area, Point, Segment};
use super::text::{LINE, Text};
use crate::base::text::escaped_xml;
use crate::network::graph::{Graph, Route};

/// A figure with more places has no room for the labels of a map, and gives its routes no titles.
pub const MOST_LABELLED: usize = 5000;

#[derive(Clone)]
pub struct Label {
    pub text: Text,
    pub area: Area,
    /// The thin line to what it labels, if that is some way off.
    pub leader: Option<Segment>,
}

impl Label {
    pub fn at(centre: Point, text: Text) -> Self {
        Self { area: Area::around(centre, text.size), text, leader: None }
    }

    /// A name in a box, which is a disc for one letter.
    pub fn boxed(centre: Point, text: Text) -> Self {
        let [width, height] = text.size;
        let size = [(width + 12.0).max(26.0), height + 10.0];
        Self { area: Area::around(centre, size), text, leader: None }
    }

    fn svg(&self, frame: &str, class: &str) -> String {
        let ([x, y], content) = (self.area.centre(), &self.text.content);
        let baseline = y + 4.5 - LINE * content.matches('\n').count() as f64 / 2.0;
        let span = |(index, line): (usize, &str)| {
            let drop = if index == 0 { 0.0 } else { LINE };
            format!("<tspan x=\"{x:.1}\" dy=\"{drop}\">{}</tspan>", escaped_xml(line))
        };
        let text = match content.contains('\n') {
            true => content.lines().enumerate().map(span).collect(),
            false => escaped_xml(content),
        };
        let leader = self.leader.map(|segment| path("leader", segment, "")).unwrap_or_default();
        let frame = rectangle(frame, &self.area);
        format!(
            "{leader}{frame}<text class=\"{class}\" x=\"{x:.1}\" y=\"{baseline:.1}\">{text}</text>\n"
        )
    }

    pub fn cost_svg(&self) -> String {
        self.svg("tag", "cost")
    }
}

pub struct Place {
    pub at: Point,
    pub name: Option<Box<Label>>,
}

pub struct Line {
    pub route: Route,
    /// Its corners, from the route's first place on.
    pub bends: Vec<Point>,
    pub cost: Option<Box<Label>>,
}

impl Line {
    pub fn straight(route: Route) -> Self {
        Self { route, bends: Vec::new(), cost: None }
    }
}

#[derive(Clone, Copy)]
pub enum Marker {
    /// A dot of this radius, with its name beside it.
    Dot(f64),
    /// A box with its name in it.
    Box,
}

pub struct Figure<'a> {
    pub graph: &'a Graph,
    pub marker: Marker,
    /// In the order of their names.
    pub places: Vec<Place>,
    pub lines: Vec<Line>,
}

impl Figure<'_> {
    pub fn ends(&self, route: &Route) -> Segment {
        [route.from, route.to].map(|place| self.places[place as usize].at)
    }

    /// The corners of a line, with its ends.
    pub fn course(&self, line: &Line) -> Vec<Point> {
        let [from, to] = self.ends(&line.route);
        [&[from], &line.bends[..], &[to]].concat()
    }

    /// What a place's dot or box covers.
    pub fn spot(&self, place: &Place) -> Area {
        match (self.marker, &place.name) {
            (Marker::Dot(radius), _) => Area::at(place.at).grown(radius),
            (Marker::Box, Some(name)) => name.area,
            (Marker::Box, None) => Area::at(place.at),
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        let names = self.places.iter().filter_map(|place| place.name.as_deref());
        names.chain(self.lines.iter().filter_map(|line| line.cost.as_deref()))
    }

    pub fn unnamed(&self) -> usize {
        self.places.iter().filter(|place| place.name.is_none()).count()
    }

    /// How many names and costs found no room.
    pub fn left_out(&self) -> usize {
        self.places.len() + self.lines.len() - self.labels().count()
    }

    pub fn bounds(&self) -> Area {
        let spots = self.places.iter().map(|place| self.spot(place));
        Area::holding(spots.chain(self.labels().map(|label| label.area)))
    }

    pub fn line_svg(&self, line: &Line, class: &str) -> String {
        let is_labelled = line.cost.as_ref().is_some_and(|cost| !cost.text.is_cut);
        let mut title = String::new();
        if !is_labelled && self.places.len() <= MOST_LABELLED {
            let edge = self.graph.edge(&line.route);
            title = format!("{}–{}: {}", edge.from, edge.to, self.graph.amount(&edge.cost));
        }
        path(class, self.course(line), &title)
    }

    /// The places with their names. A name that is not shown whole is a title.
    pub fn places_svg(&self) -> String {
        let place_svg = |(place, name): (&Place, &str)| {
            let title = format!("<title>{}</title>", escaped_xml(name));
            match (self.marker, place.name.as_deref()) {
                (Marker::Box, Some(label)) if label.text.is_cut => {
                    format!("<g>{title}{}</g>", label.svg("box", "name"))
                }
                (Marker::Box, label) => {
                    label.map(|label| label.svg("box", "name")).unwrap_or_default()
                }
                (Marker::Dot(radius), label) => {
                    let label = label.map(|label| label.svg("tag", "name")).unwrap_or_default();
                    let [x, y] = place.at;
                    format!(
                        "{label}<circle class=\"dot\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\">{title}</circle>\n"
                    )
                }
            }
        };
        self.places.iter().zip(self.graph.names.iter()).map(place_svg).collect()
    }
}

/// With round corners.
pub fn rectangle(class: &str, area: &Area) -> String {
    let ([x, y], [width, height]) = (area.low, area.size());
    let radius = if class == "tag" { 3.0 } else { (height / 2.0).min(17.0) };
    format!(
        "<rect class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius:.1}\"/>"
    )
}

fn path(class: &str, corners: impl IntoIterator<Item = Point>, title: &str) -> String {
    let corners: Vec<_> = corners.into_iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
    let end = match title {
        "" => "/>".to_owned(),
        _ => format!("><title>{}</title></path>", escaped_xml(title)),
    };
    format!("<path class=\"{class}\" d=\"M{}\"{end}\n", corners.join("L"))
}
