//! Dropping a model's thoughts, and the tokens of its chat template.

use std::borrow::Cow;

use super::prose::{has_word, starts_with};

/// What opens a thought, and what closes it.
const THOUGHTS: [(&str, &str); 15] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<thoughts>", "</thoughts>"),
    ("<reasoning>", "</reasoning>"),
    ("<analysis>", "</analysis>"),
    ("<scratchpad>", "</scratchpad>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|think|>", "<|/think|>"),
    ("<|start_thinking|>", "<|end_thinking|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis", FINAL_CHANNEL),
    ("<|channel|>commentary", FINAL_CHANNEL),
];

const FINAL_CHANNEL: &str = "<|channel|>final";

const BARE_FINAL_CHANNEL: &str = "assistantfinal";

/// The token between the name of a channel and its text.
const CHANNEL_TEXT: &str = "<|message|>";

const MOST_TOKEN_BYTES: usize = 40;

/// How a response leaves its thoughts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reasoning {
    /// It has no mark of a thought.
    Unmarked,
    Open,
    Closed,
}

/// The places at which a thought's mark or a token may start.
fn marks(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text.as_bytes())
}

/// What must close the thought that a prompt ends in. Words about such marks open none.
pub fn left_open(prompt: &str) -> Option<&'static str> {
    for at in marks(prompt).rev() {
        let (before, rest) = prompt.split_at(at);
        if let Some((opening, closing)) = THOUGHTS.iter().find(|pair| starts_with(rest, pair.0)) {
            let is_token = token_length(rest).is_some();
            return (is_token || !is_mention(before, &rest[opening.len()..])).then_some(*closing);
        }
        let ends_turn = token_length(rest).is_some() && !starts_with(rest, CHANNEL_TEXT);
        if ends_turn || THOUGHTS.iter().any(|pair| starts_with(rest, pair.1)) {
            break;
        }
    }
    None
}

/// Whether a prompt only speaks of the opening mark that stands between two texts.
fn is_mention(before: &str, after: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default().trim_end();
    let starts_turn = line.is_empty() || line.ends_with(['>', ']']) || has_word(line, "assistant");
    let next = after.trim_start_matches(' ');
    let is_in_sentence = next.starts_with(['.', ','])
        || after.starts_with(' ') && next.starts_with(char::is_lowercase);
    !after.trim().is_empty() && (is_in_sentence || !starts_turn)
}

/// The response without its thoughts. `awaited` closes a thought that the prompt is known to have
/// opened. An unseen chat template may have opened one too, and a response that was cut short lacks
/// its closing.
pub fn spoken<'a>(response: &'a str, mut awaited: Option<&str>) -> (Cow<'a, str>, Reasoning) {
    // A decoder that drops special tokens leaves the names of the channels, run into the text.
    let bare_thought = response.strip_prefix("analysis");
    let (response, mut reasoning) = match bare_thought {
        Some(thought) if thought.starts_with(char::is_alphanumeric) => {
            let Some((_, after)) = thought.rsplit_once(BARE_FINAL_CHANNEL) else {
                return ("".into(), Reasoning::Open);
            };
            awaited = None;
            (after, Reasoning::Closed)
        }
        _ => (response, Reasoning::Unmarked),
    };
    let mut kept = Cow::from("");
    let mut from = 0;
    for at in marks(response) {
        let rest = &response[at..];
        if at < from || starts_with(rest, "<answer>") || starts_with(rest, "</answer>") {
            continue;
        }
        if let Some(closing) = awaited {
            if starts_with(rest, closing) {
                awaited = None;
                reasoning = Reasoning::Closed;
                from = at + closing.len();
            }
        } else if let Some((_, closing)) = THOUGHTS.iter().find(|pair| starts_with(rest, pair.0)) {
            keep(&mut kept, &response[from..at]);
            awaited = Some(closing);
        } else if let Some((_, closing)) = THOUGHTS.iter().find(|pair| starts_with(rest, pair.1)) {
            kept = "".into();
            reasoning = Reasoning::Closed;
            from = at + closing.len();
        } else if let Some(length) = token_length(rest) {
            keep(&mut kept, &response[from..at]);
            from = at + length;
        }
    }
    if awaited.is_some() {
        return (kept, Reasoning::Open);
    }
    keep(&mut kept, &response[from..]);
    (kept, reasoning)
}

fn keep<'a>(kept: &mut Cow<'a, str>, piece: &'a str) {
    if kept.is_empty() && !piece.trim_start().is_empty() {
        *kept = piece.into();
    } else if !piece.trim_start().is_empty() {
        kept.to_mut().extend(["\n", piece]);
    }
}

/// The length of a token such as `<|im_end|>` at the start of a text.
fn token_length(text: &str) -> Option<usize> {
    let length = 1 + text.bytes().take(MOST_TOKEN_BYTES).position(|byte| byte == b'>')?;
    let token = &text[..length];
    let is_token = token.starts_with("<|") && token.ends_with("|>")
        || token.starts_with("<｜") && token.ends_with("｜>")
        || matches!(token, "</s>" | "<eos>" | "<pad>" | "<end_of_turn>");
    is_token.then_some(length)
}
