//! Printing results as JSON. A long list is written as it is made, and never held in words.

use std::io::{Result, Write};

use riddlekit::midend::views::Listing;
use riddlekit::words::steers_display;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::output;

/// Compact JSON that also escapes what a terminal would obey.
struct Printable;

impl Formatter for Printable {
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> Result<()> {
        if text.is_ascii() || !text.contains(steers_display) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|symbol| match steers_display(symbol) {
            true => write!(out, "\\u{:04x}", u32::from(symbol)),
            false => write!(out, "{symbol}"),
        })
    }
}

fn write(out: &mut (impl Write + ?Sized), value: &impl Serialize) -> Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Printable))?)
}

/// Writes an object on a line of its own.
pub fn line(out: &mut (impl Write + ?Sized), object: &impl Serialize) -> Result<()> {
    write(out, object)?;
    out.write_all(b"\n")
}

/// The keys and values of an object, without its braces.
fn members(object: &impl Serialize) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    write(&mut text, object)?;
    Ok(text[1..text.len() - 1].to_vec())
}

/// Puts the members of `head` first in the object that starts at this byte. Neither is empty.
pub fn put_first(text: &mut Vec<u8>, start: usize, head: &impl Serialize) {
    let mut members = members(head).expect("writing to memory cannot fail");
    members.push(b',');
    text.splice(start + 1..start + 1, members);
}

fn write_item(out: &mut (impl Write + ?Sized), index: usize, item: &impl Serialize) -> Result<()> {
    out.write_all(if index > 0 { b"," } else { b"" })?;
    write(out, item)
}

/// Writes an object and, last in it, a list that is put into words on all threads.
pub fn line_with_list(
    out: &mut dyn Write,
    head: &impl Serialize,
    key: &str,
    list: Option<&impl Listing>,
) -> Result<()> {
    let Some(list) = list else { return line(out, head) };
    out.write_all(b"{")?;
    out.write_all(&members(head)?)?;
    write!(out, ",\"{key}\":[")?;
    output::write_each(out, list.count(), |out, index| write_item(out, index, &list.item(index)))?;
    out.write_all(b"]}\n")
}

/// Writes an object that opens with the solutions that `search` hands over, and goes on with what
/// the search gives at its end.
pub fn line_after_solutions<Item: Serialize, Tail: Serialize>(
    out: &mut dyn Write,
    search: impl FnOnce(&mut dyn FnMut(Item) -> Result<()>) -> Result<Tail>,
) -> Result<Tail> {
    out.write_all(b"{\"solutions\":[")?;
    let mut written = 0;
    let tail = search(&mut |item| {
        written += 1;
        write_item(out, written - 1, &item)
    })?;
    out.write_all(b"],")?;
    out.write_all(&members(&tail)?)?;
    out.write_all(b"}\n").map(|()| tail)
}
