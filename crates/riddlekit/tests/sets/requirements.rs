//! What a reward may require of a response, besides a right answer.

use riddlekit::Budget;
use riddlekit::sets::{PartialCredit, Puzzle, Requirements, Response};

fn reason(response: &Response) -> Option<&'static str> {
    let mark = Puzzle::from_id("numbers:24:4,6=24").unwrap().mark(response, &Budget::default());
    let reward = mark.reward(PartialCredit::new(1.0, 1.0).unwrap());
    assert_eq!(reward, f64::from(u8::from(mark.correct)));
    mark.reason
}

fn holds(require: fn(&mut Requirements), fault: &str, passed: &[&str], failed: &[&str]) {
    let mut required = Requirements::default();
    require(&mut required);
    for text in passed {
        assert_eq!(reason(&Response::read(text).held_to(required)), None, "{text}");
    }
    for text in failed {
        assert_eq!(reason(&Response::read(text).held_to(required)), Some(fault), "{text}");
    }
}

#[test]
fn tags_can_be_required() {
    holds(
        |required| required.tags = true,
        "untagged",
        &["<answer>4*6</answer>", r"<ANSWER>\boxed{4*6}</ANSWER> Done."],
        &[
            "4*6",
            "Answer: 4+6",
            r"\boxed{4*6}",
            "<answer>4*6",
            "<think><answer>4*6</answer></think>4*6",
        ],
    );
}

#[test]
fn a_box_can_be_required() {
    holds(
        |required| required.boxed = true,
        "unboxed",
        &[
            r"\boxed{4*6}",
            r"Answer: $\boxed{4 \times 6}$",
            r"<answer>\boxed{4*6}</answer>",
            r"4*6 = \boxed{24}",
        ],
        &["4*6", "<answer>4*6</answer>", r"\boxed{4*6", r"<think>\boxed{4*6}</think> Answer: 4*6"],
    );
}

#[test]
fn closed_reasoning_can_be_required() {
    holds(
        |required| required.closed_reasoning = true,
        "unclosed_reasoning",
        &[
            "<think>Hm.</think> 4*6",
            "Hm.</think> 4*6",
            "[THINK]Hm.[/THINK]4*6",
            "analysisHm.assistantfinal4*6",
        ],
        &["<answer>4*6</answer>", "<think><answer>4*6</answer>", "</think> 4*6 <think>But"],
    );
}

#[test]
fn reasoning_that_a_prompt_opens_must_be_closed() {
    let opening = [
        ("Reason in <think> </think> tags.\nAssistant: Let me solve this.\n<think>", "</think>"),
        ("<|im_start|>assistant\n<think>\n", "</think>"),
        ("<｜Assistant｜><think>\nOkay, so 4 < 6, and", "</think>"),
        ("Assistant: Let me solve this. <think> Okay,", "</think>"),
        ("[INST]Make 24.[/INST][THINK]", "[/THINK]"),
        ("<|start|>assistant<|channel|>analysis<|message|>", "<|channel|>final<|message|>"),
    ];
    for (prompt, closing) in opening {
        let answer = "<answer>4*6</answer>";
        assert_eq!(
            reason(&Response::replying_to(prompt, answer)),
            Some("unclosed_reasoning"),
            "{prompt}"
        );
        assert_eq!(reason(&Response::replying_to(prompt, &format!("Hm.{closing}{answer}"))), None);
    }
    for prompt in [
        "",
        "Reason inside <think></think> tags.",
        "Think in this tag: <think>. Then answer.",
        "Rules:\n<think> tags hold your thoughts.",
        "Start your reasoning with <think> and then answer.",
        "<|im_start|>assistant\n<think>\n\n</think>\n\n",
        "<|im_start|>user\n<think> is a tag.<|im_end|>\n<|im_start|>assistant\n",
    ] {
        assert_eq!(reason(&Response::replying_to(prompt, "4*6")), None, "{prompt}");
    }
}

#[test]
fn the_layout_of_a_box_does_not_matter_in_any_family() {
    let network = [
        r"A\!-\!B,\;A\!-\!C",
        "A-B,~A-C",
        r"\displaystyle \mathtt{A-B, A-C}",
        r"\begin{aligned}&A-B\\&A-C\end{aligned}",
        r"\overline{AB},\overline{AC}",
    ];
    let pegs = [
        r"1\!-\!3,\;4\!-\!2",
        "1-3~4-2",
        r"\begin{array}{l}1-3\\4-2\end{array}",
        r"1\longrightarrow3, 4\longrightarrow2",
    ];
    let sum = [
        "T=2,~O=1,~G=8,~U=0",
        r"\begin{array}{l}T=2\\O=1\\G=8\\U=0\end{array}",
        r"\begin{array}{r}21\\+81\\\hline 102\end{array}",
    ];
    for (id, answers) in [
        ("network:AB3,AC1,BC7", &network[..]),
        ("board:pegs:[o,o,0,o]=1", &pegs),
        ("alphametic:10:TO+GO=OUT", &sum),
        ("numbers:24:3,3,8,8=24", &[r"\texttt{8/(3-8/3)}", "8~/~(3-8/3)"]),
        ("numbers:24:1,1,1,1=24", &[r"\displaystyle\textit{no solution}"]),
    ] {
        for answer in answers {
            let boxed = format!(r"So: $\boxed{{{answer}}}$");
            let mark =
                Puzzle::from_id(id).unwrap().mark(&Response::read(&boxed), &Budget::default());
            assert_eq!(mark.reason, None, "{boxed}");
        }
    }
}
