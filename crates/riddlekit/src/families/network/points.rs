//! Places with positions, any two of which have a route.

use super::cost::Scale;

/// The mean radius, in kilometres.
const EARTH: f64 = 6371.0088;

/// How distance is measured. All but the first two are TSPLIB's, and give whole numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metric {
    Euclidean,
    /// Positions are longitude and latitude in degrees.
    GreatCircle,
    Rounded,
    Ceiling,
    Att,
    /// Positions are latitude and longitude, as degrees and minutes.
    Geo,
    Manhattan,
    Maximum,
}

#[derive(Clone, Debug)]
pub struct Points {
    pub positions: Vec<[f64; 3]>,
    pub metric: Metric,
}

/// TSPLIB fixes its own value of π.
fn geo_radians(value: f64) -> f64 {
    const PI: f64 = 3_141_592.0 / 1e6;
    PI * (value.trunc() + 5.0 * value.fract() / 3.0) / 180.0
}

impl Points {
    pub fn scale(&self) -> Scale {
        if matches!(self.metric, Metric::Euclidean | Metric::GreatCircle) {
            Scale::Double
        } else {
            Scale::Places(0)
        }
    }

    /// The distance between two places, as a key of the scale.
    #[inline]
    pub fn cost(&self, from: u32, to: u32) -> i64 {
        let (a, b) = (self.positions[from.min(to) as usize], self.positions[from.max(to) as usize]);
        let [x, y, z] = [0, 1, 2].map(|axis| (a[axis] - b[axis]).abs());
        let square = x * x + y * y + z * z;
        match self.metric {
            Metric::Euclidean => square.sqrt().to_bits() as i64,
            Metric::GreatCircle => {
                let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
                let half_chord = (haversine(y)
                    + a[1].to_radians().cos() * b[1].to_radians().cos() * haversine(x))
                .sqrt();
                (2.0 * EARTH * half_chord.min(1.0).asin()).to_bits() as i64
            }
            Metric::Rounded => (square.sqrt() + 0.5) as i64,
            Metric::Ceiling => square.sqrt().ceil() as i64,
            Metric::Att => (square / 10.0).sqrt().ceil() as i64,
            Metric::Manhattan => (x + y + z + 0.5) as i64,
            Metric::Maximum => (x.max(y).max(z) + 0.5) as i64,
            Metric::Geo => {
                let (a, b) = (a.map(geo_radians), b.map(geo_radians));
                let (q1, q2, q3) = ((a[1] - b[1]).cos(), (a[0] - b[0]).cos(), (a[0] + b[0]).cos());
                (6378.388 * (0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3)).clamp(-1.0, 1.0).acos()
                    + 1.0) as i64
            }
        }
    }

    /// Positions whose straight distances rise with the costs, if the metric has such. A cheapest
    /// tree for those is one for the costs.
    pub fn in_space(&self) -> Option<Vec<[f64; 3]>> {
        let on_sphere = |north: f64, east: f64| {
            [north.cos() * east.cos(), north.cos() * east.sin(), north.sin()]
        };
        let placed = |&[a, b, c]: &[f64; 3]| match self.metric {
            Metric::GreatCircle => Some(on_sphere(b.to_radians(), a.to_radians())),
            Metric::Geo => Some(on_sphere(geo_radians(a), geo_radians(b))),
            Metric::Manhattan | Metric::Maximum => None,
            _ => Some([a, b, c]),
        };
        self.positions.iter().map(placed).collect()
    }

    /// Positions on a map, with north or y up.
    pub fn on_map(&self) -> Vec<[f64; 2]> {
        let turned = |&[a, b, _]: &[f64; 3]| {
            if self.metric == Metric::Geo {
                [b, a].map(|angle| geo_radians(angle).to_degrees())
            } else {
                [a, b]
            }
        };
        let mut map: Vec<[f64; 2]> = self.positions.iter().map(turned).collect();
        if matches!(self.metric, Metric::Geo | Metric::GreatCircle) {
            let latitude = map.iter().map(|[_, north]| north).sum::<f64>() / map.len() as f64;
            map.iter_mut().for_each(|[east, _]| *east *= latitude.to_radians().cos().max(0.2));
        }
        map
    }
}
