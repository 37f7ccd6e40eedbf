//! Names that may be one place typed in two ways: `York` and `york`, `2` and `2.0`.

use rustc_hash::FxHashMap;

use super::{LookAlikes, ReadError, Reader};
use crate::base::table::number::is_integer;
use crate::base::text::{plain, quoted};
use crate::network::index::Index;
use crate::network::names::Names;

/// What ends a phrase, and may have been taken for the end of a name.
const STOPS: [char; 4] = ['.', ',', ':', ';'];

/// The `2` of `2` or `2.0`, which is what a column of floats makes of it.
fn whole_part(name: &str) -> Option<&str> {
    let (whole, fraction) = name.split_once(['.', ',']).unwrap_or((name, "0"));
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    (is_integer(whole) && is_zero).then_some(whole)
}

fn folded(name: &str) -> String {
    match whole_part(name) {
        Some(whole) => whole.trim_start_matches('0').to_owned(),
        None => {
            let name: String = name.chars().map(plain).collect();
            name.trim_end_matches(STOPS).replace('’', "'").to_lowercase()
        }
    }
}

/// A quick test that clears most networks.
fn may_look_alike(names: &Names) -> bool {
    let text = names.text();
    let has = |test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
    !text.is_ascii()
        || has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase)
        || has(|byte| b".,:;".contains(byte))
        || names.iter().any(|name| name.len() > 1 && name.starts_with('0'))
}

impl Reader<'_> {
    /// Makes one place of names that are certainly one, and refuses those that may be.
    pub fn settle_look_alikes(&mut self) -> Result<(), ReadError> {
        let (stated, names) = (self.options.names, &self.builder.index.names);
        if stated == Some(LookAlikes::Different) || !may_look_alike(names) {
            return Ok(());
        }
        let is_numbered = names.iter().all(|name| whole_part(name).is_some());
        let spelled = |name| if is_numbered { whole_part(name).unwrap_or(name) } else { name };
        let (mut seen, mut firsts, mut example) = (FxHashMap::default(), Vec::new(), None);
        for name in names.iter() {
            let first = *seen.entry(folded(name)).or_insert(name);
            firsts.push(spelled(first));
            if first != name {
                let pair = format!("{} and {}", quoted(first), quoted(name));
                if stated.is_none() && spelled(first) != spelled(name) {
                    let error =
                        self.error(self.use_of(name), format!("{pair} could be one place or two"));
                    let error = error.give_as("names", LookAlikes::Same);
                    return Err(error.give_as("names", LookAlikes::Different).into());
                }
                example.get_or_insert(pair);
            }
        }
        let Some(example) = example else { return Ok(()) };
        let mut merged = Index::default();
        let places = merged.add_all(&firsts);
        for route in &mut self.builder.listed.routes {
            route.from = places[route.from as usize];
            route.to = places[route.to as usize];
        }
        self.builder.index = merged;
        self.note(format!("names such as {example} are one place"));
        Ok(())
    }

    /// Where the text first has a name as a word of its own.
    fn use_of<'n>(&'n self, name: &'n str) -> &'n str {
        let is_part = |symbol: char| symbol.is_alphanumeric() || symbol == '.';
        let stands_alone = |&(at, _): &(usize, &str)| {
            !self.text[..at].ends_with(is_part)
                && !self.text[at + name.len()..].starts_with(is_part)
        };
        self.text.match_indices(name).find(stands_alone).map_or(name, |(_, found)| found)
    }
}
