//! Building Java. The sources are copied first, so that each file has the name of its public class
//! and its pauses and chance go through `Shim.java`.

use std::fs;

use super::{Builder, Outcome, Ready, missing, read, unbuilt};
use crate::bots::process::{End, RunFolder};
use crate::bots::program::HandIn;

/// Options that make a short run quick, and keep it within the limit on memory.
const QUICK: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx640m"];
/// What is replaced in a source, after any package that is written before it.
const REPLACED: [(&str, &str); 7] = [
    ("Thread.sleep(", "trebles.Shim.sleep("),
    ("Thread.currentThread().sleep(", "trebles.Shim.sleep("),
    ("TimeUnit.SECONDS.sleep(", "trebles.Shim.sleep("),
    ("TimeUnit.MILLISECONDS.sleep(", "trebles.Shim.sleep("),
    ("Math.random()", "trebles.Shim.random()"),
    ("new Random()", "trebles.Shim.newRandom()"),
    ("new java.util.Random()", "trebles.Shim.newRandom()"),
];

/// The names that a source declares.
#[derive(Debug, Default, PartialEq, Eq)]
struct Names {
    package: Option<String>,
    public_class: Option<String>,
    main_class: Option<String>,
}

impl Builder<'_> {
    pub(super) fn java(&self, handin: &HandIn) -> Outcome {
        let Some((javac, java)) = self.tool(&["javac"]).zip(self.tool(&["java"])) else {
            return Ok(Err(missing("a Java Development Kit, with javac and java")));
        };
        let (folder, mut files) = (RunFolder::new()?, vec![self.shims.path("Shim.java")]);
        for source in &handin.sources {
            let text = read(source);
            let own = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let name = names(&text).public_class.unwrap_or(own) + ".java";
            let taken = files.iter().filter(|file| file.ends_with(&name)).count();
            let place = (0..taken).fold(folder.scratch(), |place, _| place.join("more"));
            fs::create_dir_all(&place)?;
            fs::write(place.join(&name), with_shims(&text))?;
            files.push(place.join(name));
        }
        let classes = folder.scratch().join("classes");
        let javac =
            javac.variable("JAVA_TOOL_OPTIONS", "").arguments(QUICK.map(|it| format!("-J{it}")));
        let javac = javac
            .arguments([
                "-proc:none",
                "-XDstringConcat=inline",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-d",
            ])
            .argument(&classes);
        fs::create_dir(&classes)?;
        let built = self.run(&javac.arguments(files), folder)?;
        if built.end != End::Exited(0) {
            return Ok(Err(unbuilt(&built, handin)));
        }
        let Names { package, main_class, .. } = names(&read(&handin.main));
        let Some(class) = main_class else {
            return Ok(Err(super::Unbuilt::Error("there is no method main".into(), Vec::new())));
        };
        let mut launch = java.variable("JAVA_TOOL_OPTIONS", "").arguments(QUICK);
        launch.sandbox.add(&classes);
        let properties = [
            "-Djava.io.tmpdir=.",
            "-Dfile.encoding=UTF-8",
            "-Dsun.stdout.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
        ];
        let launch = launch.arguments(properties).argument("-cp").argument(classes);
        let launch =
            launch.argument(package.map_or(class.clone(), |package| format!("{package}.{class}")));
        Ok(Ok(Ready { launch, folder: Some(built.folder) }))
    }
}

fn with_shims(source: &str) -> String {
    let mut source = source.to_owned();
    for (call, shim) in REPLACED {
        let mut pieces: Vec<_> = source.split(call).map(String::from).collect();
        let last = pieces.pop().unwrap_or_default();
        let replace = |piece: String| {
            let bare = ["java.lang.", "java.util.concurrent."]
                .iter()
                .find_map(|it| piece.strip_suffix(it));
            let bare = bare.unwrap_or(&piece);
            // "myThread.sleep(" is another name.
            let is_other = bare.ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '.');
            if is_other { format!("{piece}{call}") } else { format!("{bare}{shim}") }
        };
        source = pieces.into_iter().map(replace).chain([last]).collect();
    }
    source
}

fn names(source: &str) -> Names {
    let code = code(source).replace('{', " { ").replace('}', " } ");
    let words: Vec<_> = code
        .split(|c: char| c.is_whitespace() || ";(<".contains(c))
        .filter(|it| !it.is_empty())
        .collect();
    let (mut names, mut is_public) = (Names::default(), false);
    // The class that each open brace belongs to, if it belongs to one.
    let (mut open, mut declared): (Vec<Option<&str>>, _) = (Vec::new(), None);
    for pair in words.windows(2) {
        match (pair[0], pair[1]) {
            ("package", name) => names.package = Some(name.into()),
            ("public", _) => is_public = open.is_empty(),
            ("class" | "interface" | "enum" | "record", name) => {
                declared = Some(name);
                if is_public && open.is_empty() {
                    names.public_class.get_or_insert(name.into());
                }
            }
            ("{", _) => {
                open.push(declared.take());
                is_public = false;
            }
            ("}", _) => drop(open.pop()),
            ("void", "main") if names.main_class.is_none() => {
                names.main_class =
                    Some(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            _ => {}
        }
    }
    names
}

/// `source` without its comments, strings and characters.
fn code(source: &str) -> String {
    let (mut code, rest) =
        (String::new(), source.replace("\\\\", "").replace("\\\"", "").replace("\\'", ""));
    let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut at = 0;
    while let Some(c) = rest[at..].chars().next() {
        at += match pairs.iter().find(|(start, _)| rest[at..].starts_with(start)) {
            Some((start, end)) => {
                code.push(' ');
                let inside = &rest[at + start.len()..];
                start.len() + inside.find(end).map_or(inside.len(), |found| found + end.len())
            }
            None => {
                code.push(c);
                c.len_utf8()
            }
        };
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_with_main_is_found_among_others() {
        let source = "// class Old {\npackage a.b;\nclass Board { char c = '{'; }\n\
            public final class Game { enum Mark { X } public static void main(String[] a) {} }";
        let [package, public_class, main_class] = ["a.b", "Game", "Game"].map(|it| Some(it.into()));
        assert_eq!(names(source), Names { package, public_class, main_class });
    }

    #[test]
    fn only_the_librarys_own_pauses_are_replaced() {
        let replaced = with_shims("java.lang.Thread.sleep(9); myThread.sleep(9);");
        assert_eq!(replaced, "trebles.Shim.sleep(9); myThread.sleep(9);");
    }
}
