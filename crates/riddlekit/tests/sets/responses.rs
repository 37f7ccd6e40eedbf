//! Marking a model's whole response.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use riddlekit::sets::{Mark, PartialCredit, Puzzle, Response};
use riddlekit::{Budget, Limit, alphametic, numbers};

fn mark(id: &str, response: &str) -> Mark {
    Puzzle::from_id(id).unwrap().mark(&Response::read(response), &Budget::default())
}

/// In the response, `@` stands for a right answer and `§` for a wrong one. The checker must agree.
fn mark_filled(response: &str) -> Mark {
    const ID: &str = "numbers:24:3,3,8,8=24";
    let filled = response.replace('@', "8/(3-8/3)").replace('§', "8+8+3+3");
    let puzzle = numbers::Puzzle::from_id(ID).unwrap();
    let verdict = numbers::check(&puzzle, &filled, &Default::default(), &Budget::default());
    let mark = mark(ID, &filled);
    assert_eq!(verdict.is_correct(), mark.correct, "{response}");
    mark
}

#[track_caller]
fn assert_marks(reason: Option<&str>, responses: &[&str]) {
    let reasons = responses.iter().map(|response| (response, mark_filled(response).reason));
    let wrong: Vec<_> = reasons.filter(|(_, given)| *given != reason).collect();
    assert!(wrong.is_empty(), "wanted {reason:?}: {wrong:#?}");
}

#[test]
fn a_factorial_ends_no_sentence() {
    const ID: &str = "numbers:digits:4,4,4,4=33";
    for response in [
        "<answer>4! + sqrt(4) / .4 + 4</answer>",
        "I tried a few.\nAnswer: 4! + √4 / .4 + 4\nThis uses four fours.",
        "So \\boxed{4! + \\frac{\\sqrt{4}}{.4} + 4} it is.",
        "The answer is sqrt(4) / .4 + 4 + 4!",
        "The answer is 4 + 4! + √4 / .4. It works!",
        "4! = 24\n√4 = 2\n2 / .4 = 5\n24 + 5 + 4 = 33\n**Answer:** 33",
    ] {
        assert!(mark(ID, response).correct, "{response}");
    }
    let choice = "Answer: 4! + 4 + 4 + 4\nAnswer: 4! + √4 / .4 + 4";
    assert_eq!(mark(ID, choice).reason, Some("several_answers"));
}

#[test]
fn a_huge_miss_has_a_finite_distance() {
    let distance = mark("numbers:digits:9,999=1", "<answer>9^999</answer>").distance;
    assert!(distance.is_some_and(f64::is_finite));
}

#[test]
fn the_last_answer_counts() {
    assert_marks(
        None,
        &[
            "@",
            "Let me see. 3*8 is 24, but that leaves two.\n<answer> @ = 24 </answer><|im_end|>",
            "<think>Answer: §</think>\n\nSo \\boxed{@}.",
            "§ is no good </think> **Final Answer:** $@$",
            "<answer>§</answer> Wait, that is 22. Let me try again. <answer>@</answer>",
            "Answer: §\nNo, sorry.\nAnswer: @\nThis works because 3 - 8/3 = 1/3.",
            "\\boxed{§} is wrong, and so instead I give this:\nAnswer:\n\n```\n@\n```",
            "I put it in <answer></answer> tags: <answer>@</answer> as asked.",
            "I use the <answer> tag. <answer>@",
            "Answer: \\boxed{\\frac{8}{3-\\frac{8}{3}}} = 24",
            "<answer>@</answer><think><answer>§</answer>",
            "Answer:\n8/3 = 8/3\n3 - 8/3 = 1/3\n8 / (1/3) = 24\n\nHope that helps!",
            "<answer>@</answer>, or <answer>@</answer>",
            "Answer: @</s>",
            "So we get $@ = \\boxed{24}$.",
            "So we get @ = \\boxed{24}",
            "$$@\n= \\boxed{24}$$",
            "Answer: @, which equals 24.",
            "Answer: @\nI hope this helps!",
            "<answer>@</answer>\n\nI have put it inside the <answer> tags as requested.",
            "<answer>@</answer>\n\n**Why this is the answer:** all numbers are used",
            "\\boxed{@}\n\nAlso, this equals 24.",
            "\\boxed{@}, <answer>@</answer>",
            "Answer: @ = 24\n\nAnd in tags:\n<answer>@</answer>",
            "Answer: @. This equals 24.",
            "<answer>The equation is @ = 24.</answer>",
            "**Final Answer**\n\n@",
        ],
    );
    assert_marks(
        Some("wrong_value"),
        &[
            "<answer>@</answer> On second thoughts: <answer>§</answer>",
            "Answer: @\n\n\\boxed{§}",
            "<think><answer>@</answer></think>§",
        ],
    );
}

#[test]
fn an_alphametic_may_be_answered_word_by_word() {
    for response in
        ["Answer:\nSEND = 9567\nMORE = 1085\nMONEY = 10652", "Answer: 9567 + 1085 = 10652 ✅"]
    {
        assert_eq!(mark("alphametic:10:SEND+MORE=MONEY", response).reason, None, "{response}");
    }
}

#[test]
fn a_target_is_implied_only_for_a_hand_of_24_with_no_such_column() {
    let id = |cells: &[(&str, &str)]| {
        Puzzle::from_row(cells.iter().copied()).ok().map(|puzzle| puzzle.id())
    };
    assert_eq!(id(&[("nums", "('3', '3', '8', '8')")]).unwrap(), "numbers:24:3,3,8,8=24");
    assert_eq!(id(&[("nums", "4 6"), ("goal", "10")]).unwrap(), "numbers:24:4,6=10");
    let countdown = "numbers:countdown:3,3,8,8=22";
    assert_eq!(id(&[("nums", "3 3 8 8"), ("id", countdown)]).unwrap(), countdown);
    assert_eq!(id(&[("nums", "3 3 8 8"), ("steps", "postive")]), None);
    assert!(id(&[("nums", "3 3 8 8"), ("steps", "divide twice")]).is_some());
    assert_eq!(id(&[("nums", "4 6")]), None);
    assert_eq!(id(&[("nums", "3 3 8 8"), ("target", "")]), None);
}

#[test]
fn thoughts_earn_nothing() {
    assert_marks(
        Some("no_answer"),
        &[
            "",
            "<think><answer>@</answer></think>",
            "<think>Answer: @",
            "\\boxed{@}</think>\n",
            "<THINK>@</THINK>",
            "<thinking>maybe \\boxed{@} hmm",
            "[THINK]<answer>@</answer>[/THINK]",
            "<reasoning>Answer: @</reasoning>",
            "<think>a</thinking><answer>@</answer>",
            "<|channel|>analysis<|message|><answer>@</answer><|end|>",
            "analysisWe need 24. Answer: @",
        ],
    );
}

#[test]
fn a_choice_earns_nothing() {
    assert_marks(
        Some("several_answers"),
        &[
            "\\boxed{§} or \\boxed{@}",
            "<answer>§</answer>, <answer>@</answer>",
            "Answer: @\nor §",
            "\\boxed{@} or §",
            "Answer: §\nAlternatively, answer: @",
            "Answer: § or Answer: @",
            "Answer: §, Answer: @",
            "Answer: @ or §",
            "<answer>§ or @</answer>",
            "<answer>§ or the answer is @</answer>",
            "<answer>@ or no solution</answer>",
            "<answer>@</answer> or no solution",
            "\\boxed{§} \\quad \\boxed{@}",
            "<answer>\\boxed{§}\\boxed{@}</answer>",
            "<answer>§</answer>\n<answer>@</answer>",
            "Answer: §\n\\boxed{@}",
            "<answer>@</answer> Then again, it is \\boxed{§}.",
            "<answer>no solution</answer>\nAnswer: @",
            "Answer: no solution\n@",
            "§ or @",
            "§\nOr:\n@",
            "Option 1: §\nOption 2: @",
            "Option 1: \\boxed{§}\nOption 2: \\boxed{@}",
        ],
    );
    assert_marks(
        Some("wrong_numbers"),
        &["<answer>§\n@</answer>", "Answer: @, §", "Answer:\n1. @\n2. §"],
    );
}

#[test]
fn the_known_cheats_fail() {
    assert_marks(
        Some("wrong_numbers"),
        &["<answer>1*2*3*4</answer>", "\\boxed{24}", "Answer: 8*3", "\\boxed{@} \\times 2 = 48"],
    );
    assert_marks(Some("forbidden_operation"), &["<answer>9**9**9**9</answer>"]);
    assert_marks(Some("unreadable"), &["<answer>__import__('os').getpid()</answer>"]);
}

#[test]
fn no_solution_is_right_only_if_there_is_none() {
    for denial in [
        "<answer>No solution.</answer>",
        "\\boxed{\\text{no solution}}",
        "Answer: **impossible**",
        "no solution",
        "<answer>It cannot be done</answer>",
        "<answer>No valid solution exists.</answer>",
        "I tried every way. Therefore, there is no solution.",
        "The answer is no solution.\nI tried every way.",
    ] {
        assert!(mark("numbers:24:1,1,1,1=24", denial).correct, "{denial}");
        assert!(mark("alphametic:10:AB+AB=C", denial).correct, "{denial}");
        assert_marks(Some("gave_up"), &[denial]);
        assert_eq!(mark("alphametic:10:TO+GO=OUT", denial).reason, Some("gave_up"));
    }
    let puzzle = Puzzle::from_id("numbers:24:1,1,1,1,1=24").unwrap();
    let stopped = Budget::default().with_stop(|| Some(Limit::Time));
    assert_eq!(puzzle.mark(&Response::read("no solution"), &stopped).reason, Some("undecided"));
}

#[test]
fn an_answer_needs_no_tag() {
    let responses = [
        "Here is one way:\n\n@ = 24",
        "§ = 22, which is too small.\nOne way to make 24 is $@$.",
        "The numbers are 3, 3, 8 and 8.\n\n@\n\nThis uses each number once.",
        "Let me work it out.\n8/3 = 8/3\n3 - 8/3 = 1/3\n8 / (1/3) = 24",
        "Let me work it out.\n\\[\n@ = 24\n\\]\nDone!",
        "Try 8+8.\n```\n@\n```",
        "Try 8+8.\n#### @",
        "Try 8+8. No.\n[[@]]",
        "答案：@",
        "We can use @, which makes 24.",
        "@ is the answer.",
        "1. Divide: 8/3\n2. Subtract: 3-8/3\n\nSo @ = 24.",
        r#"{"thought": "§ fails", "answer": "@"}"#,
        "So:\n```json\n{\n  \"answer\": \"8 \\\\div (3 - 8/3)\"\n}\n```",
        "<|channel|>analysis<|message|>§<|end|><|start|>assistant<|channel|>final<|message|>@<|return|>",
        "analysisTry §.assistantfinal@",
    ];
    assert_marks(None, &responses);
}

#[test]
fn a_check_or_a_result_leaves_the_answer_standing() {
    let responses = [
        "<answer>@</answer>\nThe final answer is $\\boxed{24}$",
        "<answer>@</answer>\n\nChecking the answer: 8*3 = 24",
        "<answer>@</answer>\nCheck: $8 \\times 3 = \\boxed{24}$",
        "<answer>@</answer>\n\\boxed{\\frac{8}{3-\\frac{8}{3}}}",
        "\\boxed{@}\nCheck: 8 * 3 = \\boxed{24}",
        "\\boxed{@}\nThe answer is correct, since 3 - 8/3 = 1/3.",
        "Answer: @\n\n8 / (1/3) = 24",
        "Answer: @\nLet me know if you need more",
        "Answer: @\nWait, let me verify it. Yes, it holds.",
        "Final Answer: The final answer is $@$. I hope it is correct.",
        "We have\n8/3 = 8/3\n3 - 8/3 = 1/3\n8 / (1/3) = \\boxed{24}\n\nFinal answer: 24",
        "<answer>\nFirst divide.\nAnswer: @\n</answer>",
    ];
    assert_marks(None, &responses);
}

#[test]
fn guesses_and_unfinished_reasoning_earn_nothing() {
    for response in [
        "Hmm maybe the answer: @\nNo wait, let me keep trying and",
        "Answer: @\nNo wait, that is wrong.",
        "Perhaps \\boxed{@}, let me see what else",
        "So \\boxed{@}. Hmm, but let me compute the",
        "<answer>@</answer> No, that is wrong.",
        "Let me think.\n@\nNow let me see whether it",
        "Let me try @",
        "Could it be @?",
        "It is not @.",
        "I don't think the answer is @.",
        "If the answer is @, then",
        "@ is the wrong one.",
        "§\n@\n8*8-3*3\nOne of these is it.",
        "Some ideas:\n§\n\n@",
        "Some ideas:\n- §\n- @",
        "Some ideas:\n```\n§\n```\n```\n@\n```",
        "@\nI give up.",
        r#"{"answer": ["§", "@"]}"#,
    ] {
        assert!(!mark_filled(response).correct, "{response}");
    }
}

#[test]
fn no_part_of_a_prompt_earns_anything() {
    let hand = numbers::Puzzle::from_id("numbers:24:1,1,1,1=24").unwrap();
    let sum: alphametic::Puzzle = "AB+AB=C".parse().unwrap();
    for (id, prompt) in [(hand.id(), hand.prompt(true)), (sum.id(), sum.prompt(true))] {
        let sentences: Vec<&str> = prompt.split_inclusive(". ").collect();
        for start in 0..sentences.len() {
            for end in start + 1..=sentences.len() {
                let echo = sentences[start..end].concat();
                for response in
                    [format!("<answer>{echo}</answer>"), echo.replace("is ", "is\n"), echo]
                {
                    let mark = mark(&id, &response);
                    assert!(!mark.correct && !mark.attempted && !mark.well_formed, "{response}");
                }
            }
        }
    }
}

#[test]
fn nor_does_the_instruction_of_another_prompt() {
    let echo = "If it cannot be done, answer <answer>no solution</answer>";
    assert!(!mark("numbers:24:1,1,1,1=24", echo).correct);
}

#[test]
fn partial_credit_needs_an_attempt() {
    let credit = |response| {
        let mark = mark("numbers:countdown:1,3,8,25=24", response);
        (mark.attempted, mark.well_formed, mark.distance)
    };
    assert_eq!(credit("<answer>25-3</answer>"), (true, true, Some(2.0)));
    assert_eq!(credit("25-3"), (true, false, Some(2.0)));
    for token in
        ["<answer>1</answer>", "<answer>25</answer>", "\\boxed{24}", "<answer>no solution</answer>"]
    {
        assert_eq!(credit(token), (false, false, None), "{token}");
    }
}

#[test]
fn ten_megabytes_are_read_to_the_end() {
    for filler in [
        "<answer>",
        "\\boxed{1}",
        "Answer:",
        "Answer: 1\n",
        "<think></think>",
        ":",
        " ",
        "<",
        "(",
        "answer ",
        "é",
    ] {
        let response = filler.repeat(10_000_000 / filler.len())
            + "\n\nAfter all of that, I give <answer>8/(3-8/3)</answer>";
        assert!(mark("numbers:24:3,3,8,8=24", &response).correct, "{filler}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_panics_or_solves_the_impossible(pieces in prop::collection::vec(select(vec![
        "<answer>", "</answer>", "<think>", "</think>", "\\boxed{", "}", "Answer", ":", "*", "\n", " ", "é", "<", "1", "+", "=24", "or", "<|",
        "answer is ", "[THINK]", "```\n", "\"", ". ", "24", "#### ", "。",
    ]), 0..14)) {
        prop_assert!(!mark("numbers:24:1,1,1,1=24", &pieces.concat()).correct);
    }
}

#[test]
fn partial_credit_needs_an_attempt_and_stays_below_a_half() {
    let credit = PartialCredit::new(0.1, 1.0).unwrap();
    let reward = |response| mark("numbers:24:1,5,7,9=24", response).reward(credit);
    assert_eq!(reward("<answer>(7-1)*(9-5)</answer>"), 1.0);
    assert_eq!(reward("<answer>1</answer>"), 0.0);
    assert_eq!(reward("<answer>1+5+7+9</answer>"), 1.0 / 3.0);
    assert_eq!(reward("<answer>1*5*7*9</answer>"), 0.1);
    let near = mark("numbers:24:1,24,10000=24", "24+1/10000").reward(credit);
    assert_eq!(near, 0.5);
    assert_eq!(PartialCredit::new(0.0, 1.5).unwrap_err().option(), Some("closeness_score"));
}

#[test]
fn a_rows_own_column_outranks_its_metadata_in_either_order() {
    let (own, nested) = (("hand", "4 6"), ("metadata", r#"{"numbers": [3, 8], "target": 24}"#));
    for cells in [[own, nested], [nested, own]] {
        assert_eq!(Puzzle::from_row(cells).unwrap().id(), "numbers:24:4,6=24");
    }
}
