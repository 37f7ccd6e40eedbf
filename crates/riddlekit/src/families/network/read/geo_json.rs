//! The points of a GeoJSON file.

use geojson::feature::Id;
use geojson::{Feature, GeoJson, GeometryValue};
use serde_json::Value;

use super::points::Placed;
use super::{ReadError, Reader};
use crate::InputError;
use crate::base::table::Heading;
use crate::network::graph::Graph;
use crate::network::names::name_in;
use crate::network::points::Metric;

/// How many times its own size a JSON text takes once it is parsed.
const MEMORY_A_BYTE: usize = 12;

fn label(feature: &Feature) -> Option<String> {
    let property = |wanted| {
        let mut all = feature.properties.iter().flatten();
        match all.find(|(key, _)| Heading::of(key) == Some(wanted))?.1 {
            Value::String(text) => name_in(text).map(String::from),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    };
    property(Heading::Name).or_else(|| property(Heading::Id)).or_else(|| {
        match feature.id.as_ref()? {
            Id::String(text) => name_in(text).map(String::from),
            Id::Number(number) => Some(number.to_string()),
        }
    })
}

/// The parser's error, at the place that it names.
fn malformed(reader: &Reader, error: &serde_json::Error) -> InputError {
    let message = format!("bad GeoJSON: {error}");
    let line = error.line().checked_sub(1).and_then(|index| reader.text.split('\n').nth(index));
    let Some(line) = line else { return InputError::new(message) };
    let at = error.column().saturating_sub(1);
    reader.error(line.get(at..at).unwrap_or(&line[..0]), message)
}

pub fn read(mut reader: Reader) -> Result<Graph, ReadError> {
    reader.meter.claim(MEMORY_A_BYTE.saturating_mul(reader.text.len()))?;
    let parsed = serde_json::from_str(reader.text.trim_start_matches('\u{FEFF}'));
    let parsed = parsed.map_err(|error| malformed(&reader, &error))?;
    let (features, system) = match parsed {
        GeoJson::FeatureCollection(all) => {
            let system =
                all.foreign_members.and_then(|members| Some(members.get("crs")?.to_string()));
            (all.features, system)
        }
        GeoJson::Feature(feature) => (vec![feature], None),
        GeoJson::Geometry(geometry) => (vec![geometry.into()], None),
    };
    let mut points = Vec::new();
    for (number, feature) in (1..).zip(&features) {
        let positions = match feature.geometry.as_ref().map(|geometry| &geometry.value) {
            Some(GeometryValue::Point { coordinates }) => std::slice::from_ref(coordinates),
            Some(GeometryValue::MultiPoint { coordinates }) => coordinates,
            other => {
                let kind = other.map_or("without a position".into(), |shape| {
                    format!("a {}", shape.type_name())
                });
                let message =
                    format!("only the points of GeoJSON are read, and feature {number} is {kind}");
                return Err(InputError::new(message).into());
            }
        };
        for position in positions {
            let [east, north, ..] = *position.as_slice() else {
                return Err(InputError::new(format!("feature {number} has no position")).into());
            };
            points.push((label(feature), [east, north, 0.0]));
        }
    }
    // Older files may name a projection, whose positions are not degrees.
    let is_degrees = |[east, north, _]: [f64; 3]| east.abs() <= 360.0 && north.abs() <= 90.0;
    let metric = match points.iter().find(|(_, position)| !is_degrees(*position)) {
        None => Metric::GreatCircle,
        Some(_) if system.is_some_and(|name| !name.contains("CRS84") && !name.contains("4326")) => {
            Metric::Euclidean
        }
        Some((_, [east, north, _])) => {
            let message = format!("{east}, {north} is not a longitude and a latitude");
            return Err(InputError::new(message).into());
        }
    };
    let unit = if metric == Metric::Euclidean { "their projection's units" } else { "kilometres" };
    reader.read_as(format!("GeoJSON points, with distances in {unit}"));
    let mut placed = Placed::default();
    for (label, position) in points {
        if position.iter().any(|value| value.abs() > super::amount::LARGEST_COORDINATE) {
            return Err(InputError::new("a coordinate is too large").into());
        }
        placed.add(&mut reader, label.as_deref(), position)?;
    }
    placed.finish(reader, metric)
}
