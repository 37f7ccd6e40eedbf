//! Dropping a model's thoughts, and the tokens of its chat template.

use std::borrow::Cow;

use super::prose::starts_with;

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

const MOST_TOKEN_BYTES: usize = 40;

/// The response without its thoughts. A chat template may have written a thought's opening, and a
/// response that was cut short lacks its closing.
pub fn spoken(response: &str) -> Cow<'_, str> {
    let response = after_bare_channel(response);
    let mut kept = Cow::from("");
    let mut from = 0;
    let mut awaited = None;
    for at in memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], response.as_bytes()) {
        let rest = &response[at..];
        if at < from || starts_with(rest, "<answer>") || starts_with(rest, "</answer>") {
            continue;
        }
        if let Some(closing) = awaited {
            if starts_with(rest, closing) {
                awaited = None;
                from = at + closing.len();
            }
        } else if let Some((_, closing)) = THOUGHTS.iter().find(|pair| starts_with(rest, pair.0)) {
            keep(&mut kept, &response[from..at]);
            awaited = Some(closing);
        } else if let Some((_, closing)) = THOUGHTS.iter().find(|pair| starts_with(rest, pair.1)) {
            kept = "".into();
            from = at + closing.len();
        } else if let Some(length) = token_length(rest) {
            keep(&mut kept, &response[from..at]);
            from = at + length;
        }
    }
    if awaited.is_none() {
        keep(&mut kept, &response[from..]);
    }
    kept
}

fn keep<'a>(kept: &mut Cow<'a, str>, piece: &'a str) {
    if kept.is_empty() && !piece.trim_start().is_empty() {
        *kept = piece.into();
    } else if !piece.trim_start().is_empty() {
        kept.to_mut().extend(["\n", piece]);
    }
}

/// A decoder that drops special tokens leaves the names of the channels, run into the text.
fn after_bare_channel(response: &str) -> &str {
    match response.strip_prefix("analysis").filter(|rest| rest.starts_with(char::is_alphanumeric)) {
        Some(thought) => thought.rsplit_once("assistantfinal").map_or("", |(_, spoken)| spoken),
        None => response,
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
