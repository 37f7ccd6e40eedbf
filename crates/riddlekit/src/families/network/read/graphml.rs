//! GraphML, as networkx, igraph, Gephi and yEd write it.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::attributes::{Element, Visit};
use super::{ReadError, fault};

/// A declared attribute.
struct Key {
    id: String,
    name: String,
    is_for_routes: bool,
    default: Option<String>,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0);
    value.ok().map(Cow::into_owned)
}

pub fn walk<'a>(text: &'a str, visit: Visit<'a, '_>) -> Result<(), ReadError> {
    let mut xml = quick_xml::Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    // A node may hold a whole graph, so several elements may be open.
    let (mut keys, mut open) = (Vec::<Key>::new(), Vec::<Element>::new());
    loop {
        let start = xml.buffer_position() as usize;
        let event = xml.read_event();
        let source = text.get(start..xml.buffer_position() as usize).unwrap_or_default();
        let bad = |why: &dyn std::fmt::Display| fault(text, source, format!("bad GraphML: {why}"));
        match event.map_err(|error| bad(&error))? {
            Event::Start(tag) => {
                let needed = |name| {
                    attribute(&tag, name).ok_or_else(|| bad(&format!("there is no `{name}`")))
                };
                let mut content = || {
                    let span = xml.read_to_end(tag.name()).map_err(|error| bad(&error))?;
                    let raw = text.get(span.start as usize..span.end as usize).unwrap_or_default();
                    Ok::<_, ReadError>(unescape(raw).unwrap_or(raw.into()))
                };
                let element = |ends: &[&'static str]| {
                    let ends = ends.iter().map(|&end| needed(end).map(Cow::from));
                    Ok::<_, ReadError>(Element {
                        source,
                        ends: ends.collect::<Result<_, _>>()?,
                        attributes: Vec::new(),
                    })
                };
                match tag.local_name().as_ref() {
                    "key" => keys.push(Key {
                        name: attribute(&tag, "attr.name").map_or_else(|| needed("id"), Ok)?,
                        id: needed("id")?,
                        is_for_routes: attribute(&tag, "for")
                            .is_none_or(|kind| kind == "edge" || kind == "all"),
                        default: None,
                    }),
                    "default" => {
                        let default = content()?.into_owned();
                        keys.last_mut()
                            .into_iter()
                            .for_each(|key| key.default = Some(default.clone()));
                    }
                    "node" => open.push(element(&["id"])?),
                    "edge" => open.push(element(&["source", "target"])?),
                    "hyperedge" => {
                        return Err(bad(&"a route joins two places, and a hyperedge more"));
                    }
                    "data" => {
                        let (id, value) = (needed("key")?, content()?);
                        let name = keys
                            .iter()
                            .find(|key| key.id == id)
                            .map_or(id.clone(), |key| key.name.clone());
                        if let Some(element) = open.last_mut() {
                            element.attributes.push((name.into(), value));
                        }
                    }
                    _ => {}
                }
            }
            Event::End(tag) => match tag.local_name().as_ref() {
                "graphml" => return Ok(()),
                kind @ ("node" | "edge") => {
                    let Some(mut element) = open.pop() else { continue };
                    // An attribute's first value counts, so the defaults go last.
                    for key in keys.iter().filter(|key| key.is_for_routes && kind == "edge") {
                        let default = key
                            .default
                            .clone()
                            .map(|value| (key.name.clone().into(), value.into()));
                        element.attributes.extend(default);
                    }
                    visit(&element)?;
                }
                _ => {}
            },
            Event::Eof => return Err(bad(&"the file is cut short")),
            _ => {}
        }
    }
}
