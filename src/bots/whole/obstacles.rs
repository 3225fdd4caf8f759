//! Errors that say more about this machine than about the program. None of them costs a mark.

use crate::text::shown;

/// What source code has in it when it opens a window.
const WINDOWS: [&str; 18] = [
    "import tkinter",
    "from tkinter",
    "import Tkinter",
    "from Tkinter",
    "import pygame",
    "import turtle",
    "from turtle",
    "from PyQt",
    "from PySide",
    "from kivy",
    "javax.swing",
    "java.awt.event",
    "javafx.",
    "<SFML/",
    "SDL.h",
    "raylib.h",
    "<graphics.h>",
    "document.get",
];
pub(super) const WINDOW: &str = "It opens a window, and only a game in a terminal can be played.";

/// Whether `source` opens a window, or belongs in a web page.
pub(super) fn opens_window(source: &str) -> bool {
    WINDOWS.iter().any(|sign| source.contains(sign))
}

/// The obstacle that `line` names, which a program printed as it failed.
pub(super) fn in_run(line: &str) -> Option<String> {
    let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let name = shown(line.split('\'').nth(1).unwrap_or_default(), 60);
    Some(if has(&["DISPLAY", "HeadlessException", "video device", "document is not defined"]) {
        WINDOW.into()
    } else if has(&["No module named"]) {
        let package = name.split('.').next().unwrap_or_default();
        format!(
            "It needs the Python package {package}, which is not installed. Install it, as with \"pip install {package}\", and check again."
        )
    } else if has(&["Cannot find module", "Cannot find package"]) && !name.starts_with(['.', '/']) {
        format!(
            "It needs the Node package {name}, which is not installed. Install it, as with \"npm install -g {name}\", and check again."
        )
    } else if is_python_2(line) {
        "It is written for Python 2, and only Python 3 is run.".into()
    } else if has(&["SyntaxError: f-string", "prompt is not defined", "alert is not defined"]) {
        format!(
            "It may need another version of its language, or a browser: \"{}\".",
            shown(line, 100)
        )
    } else if has(&DENIALS) {
        format!("It needs something that it cannot have here: \"{}\".", shown(line, 100))
    } else {
        return None;
    })
}

/// What programs print when a file, a device or a right is missing.
const DENIALS: [&str; 16] = [
    "Permission denied",
    "not permitted",
    "EACCES",
    "AccessDenied",
    "No such file",
    "ENOENT",
    "FileNotFound",
    "No space left",
    "ImportError",
    "Cannot find module",
    "Cannot run program",
    "Could not find or load",
    "has no attribute 'windll'",
    "has no attribute 'startfile'",
    "error while loading shared",
    "Error opening terminal",
];

/// Whether `line` is Python 3's complaint about a program for Python 2.
fn is_python_2(line: &str) -> bool {
    ["call to 'print'", "'raw_input' is not defined", "'xrange' is not defined"]
        .iter()
        .any(|it| line.contains(it))
}

/// The obstacle that `line` names, which a compiler printed.
pub(super) fn in_build(line: &str) -> Option<String> {
    let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let error = shown(line.split("error: ").last().unwrap_or(line), 100);
    if has(&["No such file", "file not found"]) || has(&["error: package"]) {
        Some(format!(
            "It needs a file or library that is not here ({error}). Install that, and check again."
        ))
    } else if has(&["preview feature", "not supported in -source", "only available with"]) {
        Some(format!("It needs a newer compiler ({error}). Install one, and check again."))
    } else if has(&[
        "undefined reference",
        "multiple definition",
        "duplicate class",
        "Permission denied",
    ]) {
        Some(format!("It may need other files or libraries than it was built with ({error})."))
    } else {
        None
    }
}
