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

impl Metric {
    /// Whether costs rise with the straight distance, which on the earth is the chord.
    pub fn rises_with_straight_distance(self) -> bool {
        !matches!(self, Self::Manhattan | Self::Maximum)
    }

    /// What its distances are, in a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Self::Euclidean => "straight lines",
            Self::GreatCircle => "great circles on the earth, from latitude and longitude",
            Self::Rounded => "straight lines, each rounded to a whole number",
            Self::Ceiling => "straight lines, each rounded up",
            Self::Att => "TSPLIB's pseudo-Euclidean ones",
            Self::Geo => "TSPLIB's great circles, in whole kilometres",
            Self::Manhattan => "Manhattan distances, each rounded to a whole number",
            Self::Maximum => "the largest difference in any coordinate, rounded to a whole number",
        }
    }

    pub fn is_on_earth(self) -> bool {
        matches!(self, Self::GreatCircle | Self::Geo)
    }

    /// The cost of a separation, as a key of the scale. That is an angle on the earth, the distance
    /// for `Manhattan` and `Maximum`, and otherwise its square. A larger one never costs less.
    #[inline]
    pub fn cost(self, separation: f64) -> i64 {
        match self {
            Self::Euclidean => separation.sqrt().to_bits() as i64,
            Self::GreatCircle => (EARTH * separation).to_bits() as i64,
            Self::Rounded => (separation.sqrt() + 0.5) as i64,
            Self::Ceiling => separation.sqrt().ceil() as i64,
            Self::Att => (separation / 10.0).sqrt().ceil() as i64,
            Self::Geo => (6378.388 * separation + 1.0) as i64,
            Self::Manhattan | Self::Maximum => (separation + 0.5) as i64,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Points {
    pub positions: Vec<[f64; 3]>,
    pub metric: Metric,
}

/// TSPLIB fixes its own value of π.
pub fn geo_radians(value: f64) -> f64 {
    const PI: f64 = 3_141_592.0 / 1e6;
    PI * (value.trunc() + 5.0 * value.fract() / 3.0) / 180.0
}

/// Cuts the earth open where it is emptiest, so that neighbours across the date line stay neighbours.
fn centre_longitudes(map: &mut [[f64; 2]]) {
    let mut longitudes: Vec<f64> = map.iter().map(|[east, _]| east.rem_euclid(360.0)).collect();
    longitudes.sort_unstable_by(f64::total_cmp);
    let before = longitudes.iter().cycle().skip(longitudes.len().saturating_sub(1));
    let gaps =
        longitudes.iter().zip(before).map(|(east, west)| ((east - west).rem_euclid(360.0), east));
    let Some((_, &edge)) = gaps.max_by(|one, other| one.0.total_cmp(&other.0)) else { return };
    for [east, _] in map {
        *east = (east.rem_euclid(360.0) - edge).rem_euclid(360.0);
    }
}

impl Points {
    pub fn scale(&self) -> Scale {
        if matches!(self.metric, Metric::Euclidean | Metric::GreatCircle) {
            Scale::Double
        } else {
            Scale::Places(0)
        }
    }

    /// Whether two places were given the same position, and so cost the same from anywhere.
    #[inline]
    pub fn coincide(&self, one: u32, other: u32) -> bool {
        self.positions[one as usize] == self.positions[other as usize]
    }

    /// The distance between two places, as a key of the scale.
    #[inline]
    pub fn cost(&self, from: u32, to: u32) -> i64 {
        let (a, b) = (self.positions[from.min(to) as usize], self.positions[from.max(to) as usize]);
        let [x, y, z] = [0, 1, 2].map(|axis| (a[axis] - b[axis]).abs());
        self.metric.cost(match self.metric {
            Metric::Euclidean | Metric::Rounded | Metric::Ceiling | Metric::Att => {
                x * x + y * y + z * z
            }
            Metric::Manhattan => x + y + z,
            Metric::Maximum => x.max(y).max(z),
            Metric::GreatCircle => {
                let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
                let half_chord = (haversine(y)
                    + a[1].to_radians().cos() * b[1].to_radians().cos() * haversine(x))
                .sqrt();
                2.0 * half_chord.min(1.0).asin()
            }
            Metric::Geo => {
                let (a, b) = (a.map(geo_radians), b.map(geo_radians));
                let (q1, q2, q3) = ((a[1] - b[1]).cos(), (a[0] - b[0]).cos(), (a[0] + b[0]).cos());
                (0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3)).clamp(-1.0, 1.0).acos()
            }
        })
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
        if self.metric.is_on_earth() {
            centre_longitudes(&mut map);
            let latitude = map.iter().map(|[_, north]| north).sum::<f64>() / map.len() as f64;
            map.iter_mut().for_each(|[east, _]| *east *= latitude.to_radians().cos().max(0.2));
        }
        map
    }
}
