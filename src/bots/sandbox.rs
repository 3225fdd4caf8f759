//! What a program may see: its files, its folder and its environment.
//!
//! This decides; `linux` has the kernel enforce it.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub(super) use linux::confine_thread;

use std::ffi::OsString;
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::os;

/// In bytes, for all the processes of a program together.
pub(super) const MOST_MEMORY: u64 = 1 << 30;
#[cfg(unix)]
pub(super) const MOST_PROCESSES: usize = 256;
/// In bytes, for all the files of a program together.
#[cfg(unix)]
pub(super) const MOST_WRITTEN: u64 = 64 << 20;

/// The system's files.
const SYSTEM: [&str; 14] = [
    "/bin", "/etc", "/gnu", "/lib", "/lib32", "/lib64", "/libx32", "/nix", "/opt", "/proc",
    "/sbin", "/snap", "/sys", "/usr",
];
/// Where the system keeps its secrets, such as password hashes, among files that anyone may read.
const SYSTEM_SETTINGS: [&str; 2] = ["/etc", "/usr/local/etc"];
/// The names of a folder of commands that is part of an installation.
const COMMAND_FOLDERS: [&str; 4] = ["bin", "sbin", "shims", "condabin"];
/// What commands need of the folder above theirs, which may hold anything else as well.
const LIBRARIES: [&str; 6] = ["lib", "lib32", "lib64", "libexec", "include", "pyvenv.cfg"];
/// A folder that holds all the names of one row is an installation and nothing else: of conda, a
/// JDK, a manager of versions such as pyenv or asdf, or something built from source.
const INSTALLATIONS: [&[&str]; 5] = [
    &["conda-meta"],
    &["release", "lib/modules"],
    &["shims", "versions"],
    &["shims", "installs"],
    &["lib", "include", "share/man"],
];
/// Our variables that a program keeps, beside `LC_*`: they choose a command and let it start.
const KEPT_VARIABLES: [&str; 9] = [
    "PATH",
    "LANG",
    "LANGUAGE",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "PYTHONHOME",
    "PYTHONNOUSERSITE",
];
/// Java and OpenMP would size themselves by the whole machine, and pass the limit on memory.
/// AddressSanitizer's search for leaks needs `ptrace`, and would fail the program without it.
const OWN_VARIABLES: [(&str, &str); 3] = [
    ("JAVA_TOOL_OPTIONS", "-Xmx640m -Djava.io.tmpdir=."),
    ("OMP_NUM_THREADS", "1"),
    ("ASAN_OPTIONS", "detect_leaks=0"),
];
/// Stands before Python's package of this name, which would need `/dev/shm`.
const MULTIPROCESSING: &str = include_str!("../../assets/harness/confined/multiprocessing.py");

/// The rights of a program.
#[derive(Clone, Debug, Default)]
pub(super) struct Sandbox {
    /// The files and folders that it may read and run, or `None` if it has our own rights.
    readable: Option<Vec<PathBuf>>,
    /// Files and folders that stay hidden even where they lie within the system's.
    private: Vec<PathBuf>,
    /// Relative paths that mean the same in its scratch folder as in ours.
    links: Vec<PathBuf>,
}

impl Sandbox {
    /// Our own rights, folder and environment.
    pub(super) fn trusted() -> Self {
        Self::default()
    }

    /// The system's files and what is on `PATH`, less our home, our working folder and `classes`.
    pub(super) fn confined(classes: &[PathBuf]) -> io::Result<Self> {
        check_kernel().map_err(|why| {
            io::Error::other(format!(
                "programs cannot be confined here: {why}. --trust runs them with your own rights"
            ))
        })?;
        let own = [env::var_os("HOME").map(PathBuf::from), env::current_dir().ok()];
        let private = own.into_iter().flatten().chain([env::temp_dir()]).chain(classes.to_vec());
        // Permissions keep these secrets from every user but root.
        let settings = SYSTEM_SETTINGS.iter().filter(|_| os::is_root());
        let private = private.chain(settings.flat_map(|folder| os::secrets(folder.as_ref())));
        let path = env::var_os("PATH").unwrap_or_default();
        let mut sandbox = Self::hiding(private, env::split_paths(&path));
        let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        for folder in env::split_paths(&libraries).filter(|folder| folder.is_absolute()) {
            sandbox.add_public(&folder);
        }
        let versions = user_base().and_then(|base| fs::read_dir(base.join("lib")).ok());
        for version in versions.into_iter().flatten().flatten() {
            sandbox.add_public(&version.path().join("site-packages"));
        }
        Ok(sandbox)
    }

    fn hiding(private: impl Iterator<Item = PathBuf>, path: impl Iterator<Item = PathBuf>) -> Self {
        // Standing in /usr/bin makes no secret of it.
        let is_public = |folder: &Path| {
            is_command_folder(folder)
                || folder.parent() == Some("/usr".as_ref())
                || SYSTEM.iter().any(|system| folder == Path::new(system))
        };
        let private = private.filter_map(|folder| folder.canonicalize().ok());
        let private = private.filter(|folder| !is_public(folder)).collect();
        let mut sandbox = Self { readable: Some(Vec::new()), private, links: Vec::new() };
        SYSTEM.iter().for_each(|folder| sandbox.add_public(folder.as_ref()));
        for folder in path.filter(|folder| folder.is_absolute()) {
            let is_new = !sandbox.can_read(&folder);
            sandbox.add_commands(&folder);
            // A link such as ~/.local/bin/python3 leads to an installation elsewhere.
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            for link in entries.filter(|_| is_new).map(|entry| entry.path()) {
                if link.is_symlink() {
                    sandbox.add_command(&link);
                }
            }
        }
        sandbox
    }

    pub(super) fn is_confined(&self) -> bool {
        self.readable.is_some()
    }

    /// What it may read, unless that is everything.
    pub(super) fn readable(&self) -> Option<&[PathBuf]> {
        self.readable.as_deref()
    }

    /// Lets it read `path` and all within it.
    pub(super) fn add(&mut self, path: &Path) {
        if let Ok(path) = path.canonicalize()
            && !self.can_read(&path)
        {
            self.readable.iter_mut().for_each(|readable| readable.push(path.clone()));
        }
    }

    /// Lets it read `path`, and returns the name by which it finds that from its scratch folder.
    pub(super) fn add_named(&mut self, path: &Path) -> PathBuf {
        self.add(path);
        let mut parts = path.components().filter(|part| *part != Component::CurDir).peekable();
        let is_below =
            parts.peek().is_some() && parts.all(|part| matches!(part, Component::Normal(_)));
        if !self.is_confined() {
            path.into()
        } else if is_below {
            self.links.push(path.components().collect());
            path.into()
        } else {
            path::absolute(path).unwrap_or_else(|_| path.into())
        }
    }

    /// Lets it run `file`, with the installation that it belongs to.
    pub(super) fn add_command(&mut self, file: &Path) {
        let Some(real) = file.canonicalize().ok().filter(|real| real.is_file()) else { return };
        self.add(&real);
        for folder in [file, &real].into_iter().filter_map(Path::parent) {
            if is_command_folder(folder) {
                self.add_commands(folder);
            }
        }
    }

    /// Lets it run the commands in `folder`, with the installation that they belong to.
    fn add_commands(&mut self, folder: &Path) {
        let Ok(folder) = folder.canonicalize() else { return };
        self.add_public(&folder);
        let Some(prefix) = folder.parent().filter(|_| is_command_folder(&folder)) else { return };
        let holds_more = prefix.ancestors().count() <= 2
            || [".local", ".cargo"].iter().any(|name| prefix.ends_with(name))
            || self.private.iter().any(|private| private.starts_with(prefix));
        let has_all = |names: &&[&str]| names.iter().all(|name| prefix.join(name).exists());
        // People make a virtual environment in the folder that they work in.
        let is_whole = !prefix.join("pyvenv.cfg").exists() && INSTALLATIONS.iter().any(has_all);
        if is_whole && !holds_more {
            self.add_public(prefix);
        } else {
            LIBRARIES.iter().for_each(|name| self.add_public(&prefix.join(name)));
        }
        // A virtual environment names the Python that it was made from.
        let settings = fs::read_to_string(prefix.join("pyvenv.cfg")).unwrap_or_default();
        let home = settings.lines().find_map(|line| line.strip_prefix("home = ")).map(Path::new);
        if let Some(home) = home.filter(|home| home.exists() && !self.can_read(home)) {
            self.add_command(&home.join("python3"));
        }
    }

    /// Lets it read `path`, but for the private folders within it.
    fn add_public(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if !self.private.iter().any(|private| private.starts_with(&path)) {
            self.add(&path);
        } else if !self.private.contains(&path) {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            let real = entries.map(|entry| entry.path()).filter(|path| !path.is_symlink());
            real.for_each(|path| self.add_public(&path));
        }
    }

    fn can_read(&self, path: &Path) -> bool {
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        self.readable().is_none_or(|all| all.iter().any(|readable| path.starts_with(readable)))
    }

    /// Gives `command` its working folder and its environment, with `variables` added. `own` is
    /// a folder for our files that lasts as long as the run.
    pub(super) fn prepare(
        &mut self,
        command: &mut Command,
        own: &Path,
        scratch: &Path,
        variables: &[(&str, OsString)],
    ) -> io::Result<()> {
        if self.is_confined() {
            let kept = env::vars_os().filter(|(name, _)| {
                let name = name.to_string_lossy();
                KEPT_VARIABLES.contains(&&*name) || name.starts_with("LC_")
            });
            command.current_dir(scratch).env_clear().envs(kept).envs(OWN_VARIABLES);
            command.env("HOME", scratch).env("TMPDIR", scratch);
            command.envs(user_base().map(|base| ("PYTHONUSERBASE", base)));
        }
        for (name, value) in variables {
            match value.is_empty() {
                true => command.env_remove(name),
                false => command.env(name, value),
            };
        }
        if !self.is_confined() {
            return Ok(());
        }
        let modules = own.join("python");
        fs::create_dir(&modules)?;
        fs::write(modules.join("multiprocessing.py"), MULTIPROCESSING)?;
        self.add(&modules);
        let given = variables.iter().filter(|(name, _)| *name == "PYTHONPATH");
        let path = given.flat_map(|(_, path)| env::split_paths(path)).chain([modules]);
        command.env("PYTHONPATH", env::join_paths(path).map_err(io::Error::other)?);
        // Within a folder that is linked already, the path exists.
        #[cfg(unix)]
        for (link, path) in self.links.iter().map(|path| (scratch.join(path), path)) {
            if !link.exists() {
                link.parent().map(fs::create_dir_all).transpose()?;
                std::os::unix::fs::symlink(path::absolute(path)?, link)?;
            }
        }
        Ok(())
    }
}

/// Where `pip install --user` puts its packages. Python would look in the scratch folder.
fn user_base() -> Option<PathBuf> {
    let usual = || Some(Path::new(&env::var_os("HOME")?).join(".local"));
    let base = env::var_os("PYTHONUSERBASE").map(PathBuf::from).or_else(usual);
    base.filter(|base| base.is_absolute() && base.join("lib").is_dir())
}

fn is_command_folder(folder: &Path) -> bool {
    COMMAND_FOLDERS.iter().any(|name| folder.ends_with(name))
}

#[cfg(target_os = "linux")]
use linux::check_kernel;

#[cfg(not(target_os = "linux"))]
fn check_kernel() -> Result<(), &'static str> {
    Err("that needs Linux")
}

#[cfg(all(unix, not(target_os = "linux")))]
pub(super) fn confine_thread(
    _: &[OsString],
    _: &Path,
    _: bool,
    _: bool,
) -> io::Result<Vec<std::os::fd::OwnedFd>> {
    check_kernel().map(|()| Vec::new()).map_err(io::Error::other)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_installation_on_the_path_is_readable_and_nothing_private_around_it() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().canonicalize().unwrap().join(path);
        let readable = [
            "home/bin/tool",
            "home/.local/lib/module.py",
            "home/.pyenv/versions/3/bin/python3",
            "home/venv/lib/module.py",
            "home/base/lib/os.py",
            "home/uv/lib/os.py",
            "site/tools/compile",
        ];
        let hidden = [
            "home/marks.csv",
            "home/.local/share/keyring",
            "home/.cargo/credentials.toml",
            "home/course/marks.csv",
            "site/class/ada.py",
            "home/Dropbox/marks.csv",
            "home/venv/marks.csv",
        ];
        let path = [
            "bin",
            ".local/bin",
            ".cargo/bin",
            ".pyenv/shims",
            "venv/bin",
            "course/bin",
            "Dropbox/bin",
        ]
        .map(|folder| at("home").join(folder));
        let pythons = ["home/base/bin/python3", "home/uv/bin/python3"];
        for file in readable.iter().chain(&hidden).chain(&pythons).map(|file| at(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        path.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
        let settings = format!("home = {}", at("home/base/bin").display());
        fs::write(at("home/venv/pyvenv.cfg"), settings).unwrap();
        std::os::unix::fs::symlink(at(pythons[1]), at("home/.local/bin/python3")).unwrap();

        let private = ["home", "home/course", "site/class"].map(at);
        let path = path.into_iter().chain([at("site"), at("home"), ".".into()]);
        let sandbox = Sandbox::hiding(private.into_iter(), path);
        assert_eq!(readable.map(|file| sandbox.can_read(&at(file))), [true; 7]);
        assert_eq!(hidden.map(|file| sandbox.can_read(&at(file))), [false; 7]);
    }

    #[test]
    fn what_not_everyone_may_read_is_hidden_and_its_neighbours_are_not() {
        use std::os::unix::fs::PermissionsExt;

        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().canonicalize().unwrap().join(path);
        let readable = ["passwd", "ssh/config", "ssl/certs/site"];
        let hidden = ["shadow", "ssh/key", "ssl/private/key"];
        for file in readable.iter().chain(&hidden).map(|file| at(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let open = ["", "ssh", "ssl", "ssl/certs", "ssl/private/key"].iter().chain(&readable);
        let closed = [("shadow", 0o640), ("ssh/key", 0o600), ("ssl/private", 0o714)];
        for (path, mode) in open.map(|&path| (path, 0o755)).chain(closed) {
            fs::set_permissions(at(path), fs::Permissions::from_mode(mode)).unwrap();
        }
        std::os::unix::fs::symlink("shadow", at("link")).unwrap();

        let mut sandbox = Sandbox::hiding(os::secrets(&at("")).into_iter(), [].into_iter());
        sandbox.add_public(&at(""));
        assert_eq!(readable.map(|file| sandbox.can_read(&at(file))), [true; 3]);
        assert_eq!(hidden.map(|file| sandbox.can_read(&at(file))), [false; 3]);
        assert!(!sandbox.can_read(&at("link")));
    }
}
