//! Where an answer starts and ends, when nothing marks that but its being in the puzzle's notation.

use std::ops::Range;

use super::Unfit;
use super::markup::is_fence;
use super::prose::{
    ASIDES, DOUBTS, has_word, is_blank, is_idle, is_one_of, is_prose, last_clause, last_sentence,
    restates_puzzle, sentence_ends, words,
};
use crate::base::text::span_in;

/// Whether a line is in the puzzle's notation.
pub type Reads<'a> = &'a dyn Fn(&str) -> bool;

/// Words after which a sentence gives its answer.
const LINKS: &str =
    "is are be use get gives have expression equation solution so therefore thus hence";

/// Words with which a sentence goes on after giving its answer.
const PRAISES: [&str; 5] = [" is the ", " is correct", " works", " (uses ", " (using "];

/// These keep the number of tries on a line, and their cost, bounded.
const MOST_CUTS: usize = 6;
const MOST_SENTENCE_BYTES: usize = 4000;

/// An answer that nothing marks is final only if no more than this many lines follow it.
const MOST_REMARKS: usize = 3;

/// The answer that a text opens with: its lines up to the first line of prose.
pub fn opening(text: &str, reads: Reads) -> Option<Range<usize>> {
    let mut found: Option<Range<usize>> = None;
    let mut lines = text.split('\n');
    while let Some(line) = lines.next() {
        let span = span_in(text, line);
        if is_fence(line) && found.is_none() {
            let close = lines.find(|line| is_fence(line));
            return Some(span.end..close.map_or(text.len(), |line| span_in(text, line).start));
        }
        let is_introduction = || !line.contains(char::is_numeric) && line.trim_end().ends_with(':');
        if is_blank(line) || found.is_none() && is_introduction() && !reads(line) {
            continue;
        }
        let may_lead = |lead: &str| found.is_none() && !lead.contains(char::is_numeric);
        let Some(piece) = piece(line, reads, may_lead) else {
            return found.filter(|_| is_prose(line) || is_fence(line));
        };
        let start = found.map_or(span.start + piece.start, |found| found.start);
        found = Some(start..span.start + piece.end);
        if piece.end < line.len() {
            break;
        }
    }
    found
}

/// The answer that a text closes with, perhaps before some remarks: a block of code, or its lines
/// back to the last line of prose.
pub fn closing(text: &str, reads: Reads) -> Result<Option<Range<usize>>, Unfit> {
    let mut lines = text.rsplit('\n');
    let mut remarks = 0;
    let (mut found, mut has_lead) = loop {
        let Some(line) = lines.next() else { return Ok(None) };
        let span = span_in(text, line);
        if is_fence(line) {
            let open = lines.find(|line| is_fence(line)).map(|line| span_in(text, line));
            let Some(open) = open else { return Ok(None) };
            refuse_choice(&text[..open.start])?;
            return Ok(Some(open.end..span.start));
        }
        if is_blank(line) {
            continue;
        }
        if let Some(piece) = piece(line, reads, |_| true) {
            break (span.start + piece.start..span.start + piece.end, piece.start > 0);
        }
        remarks += 1;
        if remarks > MOST_REMARKS || !is_idle(line) {
            return Ok(None);
        }
    };
    let mut is_apart = false;
    while let Some(line) = lines.next().filter(|line| !has_lead && !is_fence(line)) {
        let start = span_in(text, line).start;
        if is_blank(line) {
            is_apart = true;
            continue;
        }
        let piece = piece(line, reads, |_| !is_apart).filter(|piece| piece.end == line.len());
        match piece {
            Some(piece) => {
                found.start = start + piece.start;
                has_lead = piece.start > 0;
                is_apart = false;
            }
            None if is_prose(line) => break,
            None => return Ok(None),
        }
    }
    let before = &text[..found.start];
    refuse_choice(before)?;
    let introduction = before.trim_end().strip_suffix(':').map_or("", last_sentence);
    let lead = before.rsplit('\n').next().map_or("", last_sentence);
    Ok(Some(found).filter(|_| !restates_puzzle(introduction) && !restates_puzzle(lead)))
}

/// Refuses an answer that the text before it brings in as one more.
fn refuse_choice(before: &str) -> Result<(), Unfit> {
    let lead = last_clause(before.trim_end().trim_end_matches(','));
    let is_choice = has_word(lead, "or alternatively option") || before.trim_end().ends_with("```");
    if is_choice { Err(Unfit::Several) } else { Ok(()) }
}

/// The part of a line that is in the notation: all of it, or all but the words that lead up to it
/// and the remarks after it.
fn piece(line: &str, reads: Reads, may_lead: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    if reads(line) {
        return Some(0..line.len());
    }
    if line.len() > MOST_SENTENCE_BYTES {
        return None;
    }
    let after_words = words(line).filter(|word| is_one_of(word, LINKS));
    let after_words = after_words.map(|word| span_in(line, word).end);
    let after_colons = line.match_indices([':', '：']).map(|(at, colon)| at + colon.len());
    let after_colons = after_colons.filter(|&end| {
        // A colon between numbers divides.
        !line[..end].trim_end_matches([':', '：', ' ']).ends_with([')', ']'])
            && words(last_clause(&line[..end])).any(|word| word.starts_with(char::is_alphabetic))
    });
    let mut starts: Vec<usize> =
        after_words.chain(after_colons).chain(sentence_ends(line)).collect();
    starts.sort_unstable();
    starts.drain(..starts.len().saturating_sub(2 * MOST_CUTS));
    starts.retain(|&start| {
        let lead = &line[..start];
        may_lead(lead)
            && words(lead).any(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
            && ![DOUBTS, ASIDES, "if"].iter().any(|list| has_word(last_clause(lead), list))
    });
    starts.insert(0, 0);

    let reasons = words(line).filter(|word| is_one_of(word, "because since"));
    let reasons = reasons.map(|word| span_in(line, word).start);
    let praises = PRAISES.iter().filter_map(|praise| line.find(praise));
    let praises = praises
        .filter(|&end| !line[end..].contains(char::is_numeric) && !has_word(&line[end..], DOUBTS));
    let mut ends: Vec<usize> = sentence_ends(line).chain(reasons).chain(praises).collect();
    ends.retain(|&end| !is_blank(&line[end..]) && is_idle(&line[end..]));
    ends.push(line.len());
    ends.sort_unstable();
    let ends = ends.into_iter().rev().take(MOST_CUTS);
    ends.flat_map(|end| starts.iter().map(move |&start| start..end)).find(|piece| {
        piece.start < piece.end
            && !line[piece.start..].starts_with([':', '：'])
            && reads(&line[piece.clone()])
    })
}
