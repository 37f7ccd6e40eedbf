//! Pictures of trees and workings, measured from their SVG.

use riddlekit::Budget;
use riddlekit::network::{self, Method, Puzzle, SolveOptions};

use super::{cheapest, dice, read};

const PHONE: [f64; 2] = [314.0, 640.0];
const DESKTOP: [f64; 2] = [542.0, 700.0];

const TOWNS: [&str; 14] = [
    "Newcastle upon Tyne",
    "Wolverhampton",
    "Stoke-on-Trent",
    "Birmingham",
    "Manchester",
    "Southampton",
    "Kingston upon Hull",
    "Nottingham",
    "Liverpool",
    "Peterborough",
    "Leeds",
    "York",
    "Middlesbrough",
    "Cambridge",
];

const ODD_NAMES: [&str; 6] = [
    "Петропавловск-Камчатский",
    "東京都千代田区",
    "القاهرة",
    "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch",
    "<b>&",
    "Q",
];

type Point = [f64; 2];

/// Left, top, right and bottom.
type Area = [f64; 4];

#[derive(Default)]
struct Picture {
    size: Point,
    origin: Point,
    /// Each with the class of its text.
    labels: Vec<(Area, String)>,
    dots: Vec<Area>,
    routes: Vec<Vec<Point>>,
    leaders: Vec<Vec<Point>>,
}

fn attribute<'a>(tag: &'a str, name: &str) -> &'a str {
    let value = tag.split_once(&format!(" {name}=\"")).map_or("", |(_, rest)| rest);
    value.split('"').next().unwrap()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(['M', 'L', ' ', '(', ')']).filter_map(|word| word.parse().ok()).collect()
}

fn contains([left, top, right, bottom]: Area, [x, y]: Point) -> bool {
    left < x && x < right && top < y && y < bottom
}

fn overlap(one: Area, other: Area) -> bool {
    one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3]
}

/// It walks the line a pixel at a time. To touch the edge is not to cross.
fn crosses(line: &[Point], [left, top, right, bottom]: Area) -> bool {
    let inner = [left + 0.3, top + 0.3, right - 0.3, bottom - 0.3];
    line.windows(2).any(|pair| {
        let ([x1, y1], [x2, y2]) = (pair[0], pair[1]);
        let steps = (x2 - x1).hypot(y2 - y1).ceil().max(1.0);
        let mut shares = (0..=steps as usize).map(|step| step as f64 / steps);
        overlap([x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)], inner)
            && shares.any(|share| contains(inner, [x1 + share * (x2 - x1), y1 + share * (y2 - y1)]))
    })
}

impl Picture {
    fn of(svg: &str) -> Self {
        let mut picture = Self::default();
        for tag in svg.split('<') {
            let number = |name| attribute(tag, name).parse::<f64>().unwrap();
            let line = || numbers(attribute(tag, "d")).chunks(2).map(|at| [at[0], at[1]]).collect();
            match (tag.split(' ').next().unwrap(), attribute(tag, "class")) {
                ("svg", _) => picture.size = ["width", "height"].map(number),
                ("g", _) => {
                    picture.origin = numbers(attribute(tag, "transform")).try_into().unwrap()
                }
                ("rect", "tag" | "box") => {
                    let [x, y, width, height] = ["x", "y", "width", "height"].map(number);
                    picture.labels.push(([x, y, x + width, y + height], String::new()));
                }
                ("text", class @ ("name" | "cost")) => {
                    picture.labels.last_mut().unwrap().1 = class.to_owned()
                }
                ("circle", _) => {
                    let [x, y, radius] = ["cx", "cy", "r"].map(number);
                    picture.dots.push([x - radius, y - radius, x + radius, y + radius]);
                }
                ("path", "route" | "taken" | "new" | "open") => picture.routes.push(line()),
                ("path", "leader") => picture.leaders.push(line()),
                _ => {}
            }
        }
        picture
    }

    fn count(&self, class: &str) -> usize {
        self.labels.iter().filter(|(_, own)| own == class).count()
    }

    /// How far it is shrunk to fit a box.
    fn scale_in(&self, room: Point) -> f64 {
        (room[0] / self.size[0]).min(room[1] / self.size[1])
    }

    /// A name may lie only on the routes that end in it, and a cost only on one route.
    fn collision(&self) -> Option<String> {
        let [x, y] = self.origin;
        let page = [-x, -y, self.size[0] - x, self.size[1] - y];
        self.labels.iter().enumerate().find_map(|(index, (area, class))| {
            let earlier = self.labels[..index].iter().map(|(other, _)| other);
            let ends_in_it = |line: &&Vec<Point>| {
                contains(*area, line[0]) || contains(*area, line[line.len() - 1])
            };
            let crossing = self.routes.iter().filter(|line| crosses(line, *area));
            let foreign = crossing.filter(|line| !self.dots.is_empty() || !ends_in_it(line));
            let fault = if earlier.chain(&self.dots).any(|other| overlap(*area, *other)) {
                "a label or a place"
            } else if foreign.count() > usize::from(class == "cost") {
                "a route"
            } else if self.leaders.iter().any(|line| crosses(line, *area)) {
                "a leader"
            } else if !contains(page, [area[0], area[1]]) || !contains(page, [area[2], area[3]]) {
                "the edge"
            } else {
                return None;
            };
            Some(format!("the {class} at {area:?} meets {fault}"))
        })
    }
}

#[track_caller]
fn tidy(svg: &str, text: &str) -> Picture {
    let picture = Picture::of(svg);
    assert_eq!(picture.collision(), None, "{text}");
    picture
}

fn name(place: usize, has_odd_names: bool) -> String {
    let odd = ODD_NAMES.iter().filter(|_| has_odd_names);
    let names: Vec<&str> = odd.chain(&TOWNS).copied().collect();
    match place / names.len() {
        0 => names[place].to_owned(),
        round => format!("{} {round}", names[place % names.len()]),
    }
}

/// A path, a star, or anything between, with `extra` routes beyond its tree.
fn routes(seed: u64, places: usize, extra: usize, has_odd_names: bool) -> String {
    let mut below = dice(seed);
    let mut pairs: Vec<_> = (1..places)
        .map(|place| match seed % 5 {
            0 => (place - 1, place),
            1 => (below(place.min(2)), place),
            2 => (place - 1 - below(place.min(3)), place),
            _ => (below(place), place),
        })
        .collect();
    pairs.extend((0..extra).map(|_| (below(places), below(places))));
    let row = |(from, to)| {
        let [from, to] = [from, to].map(|place| name(place, has_odd_names));
        format!("{from},{to},{}\n", 1 + below(400))
    };
    "from,to,cost\n".to_owned() + &pairs.into_iter().map(row).collect::<String>()
}

/// Points that are spread, in clusters, on a line, or on a few positions.
fn points(seed: u64, places: usize) -> String {
    let mut below = dice(seed);
    let row = |place: usize| {
        let [x, y] = match seed % 4 {
            0 => [below(1000), below(1000)],
            1 => [place % 3 * 400 + below(40), place % 2 * 700 + below(40)],
            2 => [below(1000), 0],
            _ => [below(3) * 100, below(3) * 100],
        };
        format!("{},{},{}\n", name(place, seed.is_multiple_of(3)), x as f64 / 70.0, y as f64 / 70.0)
    };
    let heading = if seed % 8 < 4 { "name,x,y\n" } else { "name,lon,lat\n" };
    heading.to_owned() + &(0..places).map(row).collect::<String>()
}

#[test]
fn a_tree_without_positions_has_every_label_and_none_collides() {
    for seed in 0..150 {
        let places = 2 + dice(seed)(60);
        let network = read(&routes(seed, places, 0, seed % 2 == 0));
        let mut options = SolveOptions::default();
        options.clusters = Some(1 + seed as usize % 3 * places / 8);
        let tree = super::tree(&network, &options).unwrap();
        for svg in [tree.svg(), tree.drawings(PHONE).remove(0).svg] {
            let picture = tidy(&svg, &format!("seed {seed}"));
            assert_eq!(
                (picture.count("name"), picture.count("cost")),
                (places, tree.edges().len())
            );
        }
    }
}

#[test]
fn fourteen_towns_are_legible_on_a_desktop_and_on_a_phone() {
    for seed in 0..200 {
        let tree = cheapest(&routes(seed, 14, seed as usize % 3 * 6, false));
        for (room, least) in [(DESKTOP, 0.9), (PHONE, 0.78)] {
            let scale = Picture::of(&tree.drawings(room)[0].svg).scale_in(room);
            assert!(scale >= least, "seed {seed} is shrunk to {scale} in {room:?}");
        }
    }
}

#[test]
fn no_label_of_a_map_collides_and_every_place_keeps_its_name_as_a_title() {
    for seed in 0..96 {
        let places = 1 + dice(seed)(if seed < 80 { 30 } else { 300 });
        let mut options = SolveOptions::default();
        options.max = seed % 7 == 0;
        let tree = super::tree(&read(&points(seed, places)), &options).unwrap();
        for drawing in tree.drawings(if seed % 3 == 1 { PHONE } else { DESKTOP }) {
            let picture = tidy(&drawing.svg, &format!("seed {seed}"));
            assert_eq!(picture.labels.len() + drawing.left_out, 2 * places - 1);
            assert_eq!(drawing.svg.matches("</title></circle>").count(), places);
            let titled = drawing.svg.matches("</title></path>").count();
            assert_eq!(picture.count("cost") + titled, places - 1);
        }
    }
}

#[test]
fn a_map_of_fourteen_towns_fits_its_box_and_has_nearly_all_its_labels() {
    let mut shown = 0;
    for seed in (0..400).step_by(4).filter(|seed| seed % 3 != 0) {
        let tree = cheapest(&points(seed, 14));
        let picture = Picture::of(&tree.drawings(DESKTOP)[0].svg);
        assert!(picture.scale_in(DESKTOP) > 0.98);
        assert_eq!(Picture::of(&tree.svg()).count("name"), 14, "seed {seed}");
        shown += picture.labels.len();
    }
    assert!(shown * 100 >= 97 * 66 * 27, "{shown} labels");
}

#[test]
fn no_label_of_a_working_collides() {
    for seed in 0..40 {
        let places = 3 + dice(seed)(if seed < 32 { 12 } else { 40 });
        let text = match seed % 3 {
            0 => points(seed, places.min(20)),
            1 => routes(seed, places, places, seed % 2 == 0),
            _ => super::tied(seed, 9, 20).0.to_string() + "A B 1\n",
        };
        let mut options = SolveOptions::default();
        options.method = Some(if seed % 4 == 0 { Method::Prim } else { Method::Kruskal });
        let puzzle = Puzzle::new(read(&text), options).unwrap();
        let working = network::working(&puzzle, &Budget::default()).unwrap();
        let drawings = working.drawings(if seed % 2 == 0 { PHONE } else { DESKTOP }).unwrap();
        assert_eq!(drawings.len(), working.steps().len() + 1);
        for (done, drawing) in drawings.iter().enumerate() {
            tidy(&drawing.svg, &format!("seed {seed}, step {done}"));
            let taken = working.steps().take(done).filter(|step| step.is_accepted()).count();
            let lines = |class| drawing.svg.matches(&format!("class=\"{class}\"")).count();
            assert_eq!(lines("taken") + lines("new"), taken);
            assert_eq!(lines("rejected") + lines("refused"), done - taken);
        }
    }
}

#[test]
fn a_map_rounds_its_costs_and_keeps_neighbours_across_the_date_line_together() {
    let svg =
        cheapest("name,lat,lon\nSuva,-18.1,178.4\nApia,-13.8,-171.8\nNoumea,-22.3,166.5").svg();
    assert!(svg.contains(">1151</text>") && svg.contains(" km</title>"), "{svg}");
    let [apia, noumea, suva] = Picture::of(&svg).dots[..] else { panic!("{svg}") };
    assert!(noumea[0] < suva[0] && suva[0] < apia[0]);
}

/// Work that grew with the square of the places, or a recursion, would not come to an end here.
#[test]
fn very_deep_and_very_crowded_trees_are_drawn() {
    let comb = (1..60_000).map(|place| format!("n{},n{place},1\n", (place - 1) / 2 * 2));
    assert_eq!(cheapest(&comb.collect::<String>()).svg().matches("class=\"box\"").count(), 60_000);
    assert_eq!(cheapest(&points(3, 5000)).svg().matches("<circle").count(), 5000);
}
