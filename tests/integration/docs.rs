//! The examples in the docs are what the program prints, and their links lead somewhere.
//!
//! In a `console` block, a line that starts with `$ ` is a command. The lines under it must come
//! in its output in that order, though others may be left out, and `...` stands for some. With
//! `--plain`, whatever follows a question on its line is typed.
#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::common::{BINARY, Home};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|it| it.unwrap().path());
    let paths = docs.chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// A line as it is printed, and what is typed at the end of it.
fn split_answer(line: &str) -> (&str, Option<&str>) {
    match line.rfind("? ").map(|question| line.rfind(") ").unwrap_or(0).max(question) + 2) {
        Some(end) if !line.ends_with(['.', ')']) => (&line[..end], Some(&line[end..])),
        _ => (line, None),
    }
}

/// Runs the `examples` of one page in turn, in one folder, as a reader would from a checkout.
fn replay<'a>(page: &Path, examples: impl Iterator<Item = &'a str>) {
    let home = Home::new();
    std::os::unix::fs::symlink(Path::new(ROOT).join("assets"), home.path().join("assets")).unwrap();
    let folder = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{folder}:{}", env::var("PATH").unwrap());
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let read =
            |line| if command.contains("--plain") { split_answer(line) } else { (line, None) };
        let typed: String =
            shown.lines().filter_map(|it| Some(read(it).1?.to_owned() + "\n")).collect();
        let output = home.shell(&format!("({command}) 2>&1"), &path, typed).out;
        // An example that needs a compiler cannot be checked on a machine without it.
        if output.replace('\n', " ").contains("Install") {
            return;
        }
        let mut printed = output.lines().map(str::trim_end);
        for line in
            shown.lines().map(|line| read(line).0.trim_end()).filter(|it| it.trim() != "...")
        {
            assert!(
                printed.any(|it| it == line),
                "{page:?}: no {line:?} from {command}:\n{output}"
            );
        }
    }
}

#[test]
fn every_example_prints_what_it_shows() {
    let mut count = 0;
    for (page, text) in pages() {
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
        replay(&page, blocks.flat_map(|block| block.split("\n$ ").skip(1)).inspect(|_| count += 1));
    }
    assert!(count > 10, "{count}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path =
                if file.is_empty() { page.clone() } else { page.with_file_name("").join(file) };
            assert!(path.exists(), "{page:?} links to {target}");
            let slug = |heading: &str| {
                let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
            };
            let has_heading = || {
                let linked = fs::read_to_string(&path).unwrap();
                linked.lines().any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            assert!(anchor.is_empty() || has_heading(), "{page:?} links to {target}");
        }
    }
}
