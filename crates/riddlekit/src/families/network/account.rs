//! The line that says how a file was read.

use super::graph::Body;

/// What the text was read as.
#[derive(Debug)]
pub struct Shape {
    pub text: String,
    /// Whether anyone could see it, so that nothing had to be inferred.
    pub is_plain: bool,
}

impl Shape {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), is_plain: true }
    }
}

#[derive(Debug, Default)]
pub struct Account {
    /// The format that the file announced, unless its shape names it.
    pub format: Option<&'static str>,
    pub shape: Option<Shape>,
    /// What else was inferred.
    pub notes: Vec<String>,
}

impl Account {
    /// Only what was not plain to see, if anything.
    pub fn inferred(&self) -> Option<String> {
        let shape = self.shape.iter().filter(|shape| !shape.is_plain);
        let shape = shape.map(|shape| format!("read as {}", shape.text));
        let parts: Vec<String> = shape.chain(self.notes.iter().cloned()).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    pub fn in_full(&self, body: &Body) -> String {
        let (kind, distances) = match body {
            Body::Routes(_) => ("routes", None),
            Body::Points(points) => {
                ("points", Some(format!("distances are {}", points.metric.description())))
            }
        };
        let shape = match (self.format, &self.shape) {
            (Some(format), Some(shape)) => format!("read as {format}: {}", shape.text),
            (Some(format), None) => format!("read as {kind} in the {format} format"),
            (None, Some(shape)) => format!("read as {}", shape.text),
            (None, None) => format!("read as {kind}"),
        };
        let parts = [shape].into_iter().chain(distances).chain(self.notes.iter().cloned());
        parts.collect::<Vec<_>>().join("; ")
    }
}
