//! Every example in the README and the docs prints what it shows.

use crate::run;
use crate::transcript::{assert_holds, printed, replayed, root};

#[test]
fn examples_are_real() {
    let pages = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    for page in pages.chain([root().join("README.md")]) {
        assert_holds(&page, &replayed(&page, printed));
    }
}

#[test]
fn the_man_page_and_the_completions_cover_the_verbs() {
    let page = run("man").out;
    assert!(
        page.contains(".SH \"RIDDLEKIT BOARD SURVEY\"") && page.contains(r"\-\-hidden\-digits")
    );
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).out.contains("hidden-digits"), "{shell}");
    }
}

/// Asserts it of a command, and of every command below it. Gives how many those are.
fn assert_opens_with_examples(path: &str) -> usize {
    let help = run(&format!("{path} -h")).out;
    assert!(help.starts_with("Examples:\n  riddlekit "), "the help of `{path}` opens otherwise");
    let listed =
        help.lines().skip_while(|line| !matches!(*line, "Commands:" | "Families:")).skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = listed.filter_map(|line| line.split_whitespace().next());
    let below = names.filter(|name| *name != "help");
    1 + below.map(|name| assert_opens_with_examples(&format!("{path} {name}"))).sum::<usize>()
}

#[test]
fn every_help_opens_with_examples() {
    assert!(assert_opens_with_examples("") > 30);
}
