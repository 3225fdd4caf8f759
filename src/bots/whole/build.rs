//! Turning a student's sources into something that can be started.
//!
//! A source that does not build is its student's fault only if nothing in the error points to this
//! machine, and if it does not build in the ways of other compilers either.

mod java;

use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::{env, fs};

use super::obstacles;
use super::shims::Shims;
use crate::bots::Host;
use crate::bots::process::{self, Built, End, Launch, RunFolder};
use crate::bots::program::{HandIn, Language};
use crate::bots::sandbox::Sandbox;
use crate::text::{decoded, shown};

/// The most lines of a compiler's that are quoted.
const QUOTED_LINES: usize = 8;
/// The most bytes of a source that are read.
const LONGEST_SOURCE: u64 = 1 << 22;

/// The link to a student's folder, in that of a JavaScript build.
pub(super) const WORK: &str = "work";

/// A program that is ready to start.
pub(super) struct Ready {
    pub(super) launch: Launch,
    /// What was built lasts as long as this does.
    pub(super) folder: Option<RunFolder>,
}

/// Why there is nothing to start.
pub(super) enum Unbuilt {
    /// Its source has this error, of which a compiler printed these lines.
    Error(String, Vec<String>),
    /// This machine lacks something, as this sentence says.
    Obstacle(String),
}

type Outcome = io::Result<Result<Ready, Unbuilt>>;

/// What a build needs.
pub(super) struct Builder<'a> {
    pub(super) host: &'a Host,
    /// The rights of the program, which its compiler gets too.
    pub(super) sandbox: Sandbox,
    pub(super) shims: &'a Shims,
    pub(super) stop: &'a AtomicBool,
}

impl Builder<'_> {
    pub(super) fn hand_in(&self, handin: &HandIn) -> Outcome {
        match handin.language {
            Language::Python => {
                let python = self.host.python(self.sandbox.clone());
                let launch = python.map(|python| python.argument("-B").argument(&handin.main));
                let ready = launch.map(|launch| Ready { launch, folder: None });
                Ok(ready.ok_or_else(|| missing("Python 3.8 or later")))
            }
            Language::JavaScript => self.javascript(handin),
            Language::Java => self.java(handin),
            Language::C | Language::Cpp => self.native(handin),
        }
    }

    /// `import` finds only the packages in a folder above the source, so one is made, of links.
    fn javascript(&self, handin: &HandIn) -> Outcome {
        let Some(mut node) = self.tool(&["node", "nodejs"]) else {
            return Ok(Err(missing("Node.js")));
        };
        let folder = RunFolder::new()?;
        let [work, packages] = [WORK, "node_modules"].map(|name| folder.scratch().join(name));
        symlink(&handin.folder, &work)?;
        fs::create_dir(&packages)?;
        for installed in node_packages() {
            node.sandbox.add(&installed);
            for package in fs::read_dir(installed).into_iter().flatten().flatten() {
                // Of two with one name, the first stays.
                let _ = symlink(package.path(), packages.join(package.file_name()));
            }
        }
        node.sandbox.add(&folder.scratch());
        let main = work.join(handin.main.strip_prefix(&handin.folder).unwrap_or(&handin.main));
        let launch =
            node.arguments(["--preserve-symlinks", "--preserve-symlinks-main"]).argument(main);
        Ok(Ok(Ready { launch, folder: Some(folder) }))
    }

    /// A command. Where there is a C compiler, the pauses of a compiled one are skipped too.
    pub(super) fn command(&self, file: &Path, words: &[String]) -> io::Result<Ready> {
        let mut launch = Launch::command(file, words, self.sandbox.clone());
        let compiler = self.tool(&["cc", "gcc", "clang"]).filter(|_| !file.ends_with("java"));
        let Some(compiler) = compiler else { return Ok(Ready { launch, folder: None }) };
        let folder = RunFolder::new()?;
        let library = folder.scratch().join("pauses.so");
        let compiler = compiler.arguments(["-w", "-shared", "-fPIC", "-DPAUSES_ONLY", "-o"]);
        let built =
            self.run(&compiler.arguments([&library, &self.shims.path("shim.c")]), folder)?;
        if built.end == End::Exited(0) {
            launch.sandbox.add(&library);
            launch = launch.variable("LD_PRELOAD", library);
        }
        Ok(Ready { launch, folder: Some(built.folder) })
    }

    /// The first of `names` that is installed.
    fn tool(&self, names: &[&str]) -> Option<Launch> {
        let mut sandbox = self.sandbox.clone();
        sandbox.add(&self.shims.path(""));
        names.iter().find_map(|name| Launch::tool(name, sandbox.clone()))
    }

    fn run(&self, launch: &Launch, folder: RunFolder) -> io::Result<Built> {
        process::build(&launch.clone().variable("LC_ALL", "C"), folder, self.stop)
    }

    /// Builds C or C++: as it is, then leniently, then without the other sources, and at last as C++.
    fn native(&self, handin: &HandIn) -> Outcome {
        let (c, cpp) = (self.tool(&["cc", "gcc", "clang"]), self.tool(&["c++", "g++", "clang++"]));
        let is_c = handin.language == Language::C;
        let Some(compiler) = (if is_c { c.as_ref() } else { cpp.as_ref() }) else {
            return Ok(Err(missing(if is_c {
                "a C compiler, such as gcc"
            } else {
                "a C++ compiler, such as g++"
            })));
        };
        let (all, main) = (&handin.sources[..], std::slice::from_ref(&handin.main));
        let mut tries = vec![(compiler, is_c, false, all), (compiler, is_c, true, all)];
        tries.extend((all.len() > 1).then_some((compiler, is_c, true, main)));
        tries.extend(cpp.as_ref().filter(|_| is_c).map(|cpp| (cpp, false, true, all)));

        let mut failures = Vec::new();
        for (compiler, is_c, is_lenient, sources) in tries {
            let folder = RunFolder::new()?;
            let game = folder.scratch().join("game");
            let mut launch = self.compiler(compiler, handin, is_c, is_lenient);
            for (index, source) in sources.iter().enumerate() {
                let copy = folder.scratch().join(format!("{index}.source"));
                let name = source
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .replace(['"', '\\'], "");
                let text = read(source).replace("void main", "int main");
                fs::write(&copy, format!("#line 1 \"{name}\"\n{text}"))?;
                launch = launch.arguments(["-x", if is_c { "c" } else { "c++" }]).argument(copy);
            }
            let launch = launch.arguments(["-x", "c"]).argument(self.shims.path("shim.c"));
            let launch =
                launch.arguments(["-Wl,--wrap=fflush", "-lm", "-pthread", "-o"]).argument(&game);
            let built = self.run(&launch, folder)?;
            if built.end == End::Exited(0) {
                let launch = Launch::new(game, self.sandbox.clone());
                return Ok(Ok(Ready { launch, folder: Some(built.folder) }));
            }
            failures.push(unbuilt(&built, handin));
        }
        let for_windows = handin.sources.iter().map(|file| read(file).to_lowercase());
        let is_foreign =
            |text: String| ["windows.h", "conio.h", "dos.h"].iter().any(|it| text.contains(it));
        let is_undeclared = |error: &str| {
            ["declared", "unknown type", "name a type", "conflict", "redefin"]
                .iter()
                .any(|it| error.contains(it))
        };
        Ok(Err(match failures.swap_remove(1) {
            Unbuilt::Error(error, _)
                if is_undeclared(&error) && for_windows.into_iter().any(is_foreign) =>
            {
                Unbuilt::Obstacle(format!(
                    "It may use a part of Windows that we cannot stand in for ({error})."
                ))
            }
            failure => failure,
        }))
    }

    /// `compiler` with the options that come before the sources.
    fn compiler(&self, compiler: &Launch, handin: &HandIn, is_c: bool, is_lenient: bool) -> Launch {
        // Newer compilers refuse what a first course's own compiler only warns of.
        let habits: &[&str] = match (is_c, is_lenient) {
            (true, false) => &["-std=gnu17", "-fcommon"],
            (true, true) => &["-std=gnu17", "-fcommon", "-fpermissive"],
            (false, false) => &["-std=gnu++17", "-fpermissive"],
            (false, true) => &["-std=gnu++2a", "-fpermissive"],
        };
        let mut launch = compiler.clone().arguments(["-w", "-O0"]).arguments(habits);
        let beside = handin.sources.iter().filter_map(|source| source.parent().map(PathBuf::from));
        for folder in beside.chain([handin.folder.clone(), handin.folder.join("include")]) {
            launch = launch
                .argument("-iquote")
                .argument(&folder)
                .argument("-idirafter")
                .argument(folder);
        }
        launch = launch.argument("-idirafter").argument(self.shims.path("include"));
        if is_lenient {
            launch.argument("-include").argument(self.shims.path("include/lenient.h"))
        } else {
            launch
        }
    }
}

/// The folders of `NODE_PATH`, and those where `npm install -g` puts packages.
fn node_packages() -> Vec<PathBuf> {
    let listed = env::var_os("NODE_PATH").unwrap_or_default();
    let node = which::which("node").ok();
    let own = node.iter().filter_map(|node| node.parent()?.parent());
    let global = own.chain([Path::new("/usr/local")]).map(|it| it.join("lib/node_modules"));
    env::split_paths(&listed).filter(|folder| folder.is_absolute()).chain(global).collect()
}

fn missing(tool: &str) -> Unbuilt {
    Unbuilt::Obstacle(format!(
        "It needs {tool}, which is not installed. Install that, and check again."
    ))
}

/// The text of `source`, or as much of it as can be read.
pub(super) fn read(source: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = fs::File::open(source)
        .and_then(|file| decoded(file).take(LONGEST_SOURCE).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into()
}

/// What a compiler that failed has to say, without the folders of this machine.
fn unbuilt(built: &Built, handin: &HandIn) -> Unbuilt {
    let folders = [built.folder.scratch(), handin.folder.clone()];
    let bare = |text: String, folder: &PathBuf| text.replace(&format!("{}/", folder.display()), "");
    let printed = folders.iter().fold(built.printed.clone(), bare);
    let lines =
        printed.lines().skip_while(|line| !line.contains("error") && !line.contains("reference"));
    let quoted: Vec<_> = lines.take(QUOTED_LINES).map(|line| shown(line, 120)).collect();
    let obstacle =
        printed.lines().filter(|line| !line.contains("warning")).find_map(obstacles::in_build);
    match (obstacle, quoted.first(), &built.end) {
        (Some(why), ..) => Unbuilt::Obstacle(why),
        (None, Some(error), End::Exited(_)) => Unbuilt::Error(error.replace(" error:", ""), quoted),
        _ => Unbuilt::Obstacle("Its compiler failed, and named no error in the source.".into()),
    }
}
