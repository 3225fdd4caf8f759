//! Who sent which files, in a folder that Canvas, Moodle or Gradescope has exported.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use yaml_rust2::{Yaml, YamlLoader};

use crate::bots::program::work::{Part, is_handin};
use crate::sort::SortOn;

/// The file in which Gradescope lists its submissions.
const GRADESCOPE: &str = "submission_metadata.yml";
/// What Moodle puts between a student and the kind of submission.
const MOODLE: &str = "_assignsubmission_";

/// All that one student sent.
#[derive(Debug)]
pub(super) struct Submission {
    pub(super) name: String,
    pub(super) id: Option<String>,
    pub(super) parts: Vec<Part>,
}

/// The students of an export, and what else its folder holds.
#[derive(Debug, Default)]
pub(super) struct Export {
    pub(super) submissions: Vec<Submission>,
    pub(super) others: Vec<PathBuf>,
}

impl Export {
    /// The export that a folder with these `contents` is, if it is one.
    pub(super) fn of(contents: &[PathBuf]) -> io::Result<Option<Self>> {
        match contents.iter().find(|path| path.ends_with(GRADESCOPE)) {
            Some(list) => gradescope(list, contents).map(Some),
            None => Ok(moodle(contents).or_else(|| canvas(contents))),
        }
    }

    /// Adds `part` to the submission of this student, and returns all their parts.
    fn parts_of(&mut self, name: &str, id: Option<&str>) -> &mut Vec<Part> {
        let is_theirs = |it: &Submission| it.name == name && it.id.as_deref() == id;
        let index = self.submissions.iter().position(is_theirs).unwrap_or_else(|| {
            let (name, id) = (name.into(), id.map(String::from));
            self.submissions.push(Submission { name, id, parts: Vec::new() });
            self.submissions.len() - 1
        });
        &mut self.submissions[index].parts
    }
}

/// Folders named `submission_N`, and a list of who sent each. A group has several submitters.
fn gradescope(list: &Path, contents: &[PathBuf]) -> io::Result<Export> {
    let invalid = |why| io::Error::other(format!("{GRADESCOPE} is damaged: {why}"));
    let text = String::from_utf8_lossy(&fs::read(list)?).into_owned();
    let documents =
        YamlLoader::load_from_str(text.trim_start_matches('\u{feff}')).map_err(invalid)?;
    let listed = documents.first().and_then(Yaml::as_hash).into_iter().flatten();
    let mut listed: Vec<_> = listed.filter_map(|(key, it)| Some((key.as_str()?, it))).collect();
    listed.sort_on(|&(key, _)| (key.len(), key));

    let (mut export, mut claimed) = (Export::default(), HashSet::from([list]));
    for (key, submission) in listed {
        let path = contents.iter().find(|path| name_of(path) == key);
        for student in field(submission, "submitters").as_vec().into_iter().flatten() {
            let id = scalar(student, "sid").or_else(|| scalar(student, "email"));
            let name = scalar(student, "name").unwrap_or_else(|| key.into());
            // A later submission replaces an earlier one.
            *export.parts_of(&name, id.as_deref()) = path.iter().map(|it| Part::at(it)).collect();
            claimed.extend(path.map(PathBuf::as_path));
        }
    }
    export.others = contents.iter().filter(|it| !claimed.contains(it.as_path())).cloned().collect();
    Ok(export)
}

/// The field `name`, which Ruby writes with a colon before it.
fn field<'a>(yaml: &'a Yaml, name: &'a str) -> &'a Yaml {
    let get = |key: String| yaml.as_hash()?.get(&Yaml::String(key));
    get(format!(":{name}")).or_else(|| get(name.into())).unwrap_or(&Yaml::Null)
}

fn scalar(yaml: &Yaml, name: &str) -> Option<String> {
    match field(yaml, name) {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Folders named `NAME_ID_assignsubmission_KIND_`, or files with their own names after that.
fn moodle(contents: &[PathBuf]) -> Option<Export> {
    let mut export = Export::default();
    for path in contents {
        let whole = name_of(path);
        let Some((student, rest)) = whole.split_once(MOODLE) else {
            export.others.push(path.clone());
            continue;
        };
        let numbered = student.rsplit_once('_').filter(|(_, id)| is_number(id));
        let (name, id) = numbered.map_or((student, None), |(name, id)| (name, Some(id)));
        let own_name = rest.split_once('_').map(|(_, name)| name).filter(|name| is_name(name));
        let part = match own_name {
            Some(name) => Part { path: path.clone(), name: name.into() },
            None => Part::at(path),
        };
        export.parts_of(name, id).push(part);
    }
    (!export.submissions.is_empty()).then_some(export)
}

/// The name of a file from Canvas: `NAME_USER_FILE_game.py`, with `_LATE` after a late student.
struct CanvasName<'a> {
    student: String,
    user: &'a str,
    /// Every upload has a higher one than those before it. Typed text and links have none.
    file: Option<u64>,
    own_name: &'a str,
}

impl<'a> CanvasName<'a> {
    fn parse(whole: &'a str) -> Option<Self> {
        let words: Vec<_> = whole.split('_').collect();
        // With anonymous marking there is no name, and the user is "anon_" and five characters.
        let is_anonymous = |at| matches!(words[..at], ["anon"] | ["LATE", "anon"]);
        (1..words.len() - 1).find_map(|at| {
            let (user, next) = (words[at], words[at + 1]);
            let file = next.parse().ok().filter(|_| is_number(next) && !next.starts_with('0'));
            let is_typed = ["text.html", "link.html"].contains(&next);
            let is_user = (is_number(user) && !user.starts_with('0')) || is_anonymous(at);
            let own_name = whole
                .splitn(at + 2 + usize::from(!is_typed), '_')
                .nth(at + 1 + usize::from(!is_typed))?;
            let student = words[..at].iter().filter(|word| !word.eq_ignore_ascii_case("late"));
            let student = student.copied().collect::<Vec<_>>().join("_");
            (is_user && (file.is_some() || is_typed) && is_name(own_name)).then_some(Self {
                student,
                user,
                file,
                own_name,
            })
        })
    }

    /// The name before Canvas added `-1` to a file that was sent again.
    fn first_name(&self) -> String {
        let (stem, endings) = self.own_name.split_at(self.own_name.find('.').unwrap_or(0));
        match stem.rsplit_once('-') {
            Some((first, count)) if is_number(count) && count.len() <= 2 && !first.is_empty() => {
                format!("{first}{endings}")
            }
            _ => self.own_name.into(),
        }
    }
}

/// Loose files, each with a student and two numbers before its own name.
fn canvas(contents: &[PathBuf]) -> Option<Export> {
    let names: Vec<_> = contents.iter().map(|path| name_of(path)).collect();
    let (mut export, mut uploads) = (Export::default(), Vec::new());
    for (path, whole) in contents.iter().zip(&names) {
        let Some(name) = CanvasName::parse(whole) else {
            export.others.push(path.clone());
            continue;
        };
        uploads.push(((name.file, name.user, path.is_dir()), path, name));
    }
    uploads.sort_on(|&(key, ..)| key);
    // In a class with lab_5_1_ada.py and lab_5_1_bob.py, the numbers are not those of Canvas.
    uploads.windows(2).all(|pair| pair[0].0 != pair[1].0).then_some(())?;
    let programs = export.others.iter().filter(|path| path.is_dir() || is_handin(path));
    (uploads.len() > programs.count()).then_some(())?;
    // The latest upload of a file gets its first name, by which the others import it.
    for (_, path, name) in uploads.into_iter().rev() {
        let parts = export.parts_of(&name.student, Some(name.user));
        let is_free = |name: &String| parts.iter().all(|part| part.name != Path::new(name));
        let free = [name.first_name(), name.own_name.into()].into_iter().find(is_free);
        parts.extend(free.map(|name| Part { path: path.clone(), name: name.into() }));
    }
    Some(export)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is the name of a file, and no path such as `..`.
fn is_name(text: &str) -> bool {
    Path::new(text).file_name() == Some(text.as_ref())
}
