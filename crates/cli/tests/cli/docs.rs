//! Every `$ riddlekit …` example in the README and the docs prints what it shows.

use std::fs;
use std::path::Path;

use crate::run_on;

#[test]
fn examples_are_real() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in
        pages.chain([root.join("README.md")]).filter(|page| page.extension() == Some("md".as_ref()))
    {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        // `$ cat NAME` shows a file, which later examples of the page may then name.
        let mut files = Vec::new();
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            if let Some(name) = command.strip_prefix("cat ") {
                files.push((name, shown));
                continue;
            }
            let arguments = command.strip_prefix("riddlekit ").unwrap();
            let run = match files.iter().find(|(name, _)| arguments.contains(name)) {
                Some((name, content)) => run_on(&arguments.replace(name, "-"), content),
                None => run_on(arguments, ""),
            };
            assert_eq!(
                (run.out + &run.err).trim_end(),
                shown.trim_end(),
                "{}: {command}",
                page.display()
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}
