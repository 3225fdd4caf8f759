//! The files of `assets/shims`, which skip a game's pauses, seed its chance and stand in for Windows.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::{env, fs, io};

use crate::bots::process::{Launch, RunFolder};

const WINDOWS: &str = include_str!("../../../assets/shims/include/windows.h");
const FILES: [(&str, &str); 9] = [
    ("include/iostream.h", "#include <iostream>\nusing namespace std;\n"),
    ("python/sitecustomize.py", include_str!("../../../assets/shims/sitecustomize.py")),
    ("node.cjs", include_str!("../../../assets/shims/node.cjs")),
    ("Shim.java", include_str!("../../../assets/shims/Shim.java")),
    ("shim.c", include_str!("../../../assets/shims/shim.c")),
    ("include/conio.h", include_str!("../../../assets/shims/include/conio.h")),
    ("include/lenient.h", include_str!("../../../assets/shims/include/lenient.h")),
    ("include/windows.h", WINDOWS),
    ("include/Windows.h", WINDOWS),
];
/// Headers that a Windows project includes out of habit.
const EMPTY_HEADERS: [&str; 6] = ["stdafx.h", "pch.h", "tchar.h", "dos.h", "process.h", "io.h"];
/// Commands that only clear the screen, colour it or wait.
const IDLE_COMMANDS: [&str; 9] =
    ["cls", "CLS", "clear", "cmd", "color", "mode", "pause", "sleep", "title"];

/// A folder with the shims in it.
pub(super) struct Shims(RunFolder);

impl Shims {
    pub(super) fn new() -> io::Result<Self> {
        let shims = Self(RunFolder::new()?);
        for folder in ["python", "include", "commands"] {
            fs::create_dir(shims.path(folder))?;
        }
        FILES.iter().try_for_each(|(name, text)| fs::write(shims.path(name), text))?;
        EMPTY_HEADERS
            .iter()
            .try_for_each(|name| fs::write(shims.path("include").join(name), ""))?;
        for command in IDLE_COMMANDS.map(|name| shims.path("commands").join(name)) {
            fs::write(&command, "#!/bin/sh\n")?;
            fs::set_permissions(command, fs::Permissions::from_mode(0o700))?;
        }
        Ok(shims)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.scratch().join(name)
    }

    /// `launch` with the variables that make Python, Node and shell scripts use the shims.
    pub(super) fn around(&self, mut launch: Launch) -> Launch {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = [self.path("commands")].into_iter().chain(env::split_paths(&path));
        launch.sandbox.add(&self.path(""));
        let mut preload = OsString::from("--require \"");
        preload.extend([self.path("node.cjs").into_os_string(), "\"".into()]);
        launch
            .variable("PATH", env::join_paths(path).unwrap_or_default())
            .variable("PYTHONPATH", self.path("python"))
            .variable("PYTHONHASHSEED", "0")
            .variable("PYTHONUTF8", "1")
            .variable("NODE_OPTIONS", preload)
            .variable("TERM", "xterm")
    }
}
