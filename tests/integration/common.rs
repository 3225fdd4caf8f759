//! Runs the real binary, on a pseudo-terminal or through pipes, with a home folder of its own.

// The tests and each benchmark use a different part of this.
#![allow(dead_code)]

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_trebles");
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const DOWN: &str = "\x1b[B";
pub const UP: &str = "\x1b[A";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// A home folder that is removed afterwards.
pub struct Home(TempDir);

/// What a run through pipes left.
pub struct Piped {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Piped {
    fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn data(&self) -> std::path::PathBuf {
        self.path().join(".local/share/trebles")
    }

    fn environment(&self) -> [(&str, &str); 5] {
        let home = self.path().to_str().unwrap();
        [
            ("HOME", home),
            ("TERM", "xterm-256color"),
            ("LANG", "C.UTF-8"),
            ("TZ", "UTC"),
            ("TREBLES_MEET", home),
        ]
    }

    /// `trebles` with these arguments, separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).env_clear().envs(self.environment());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Piped {
        Piped::of(&mut self.command(arguments), input)
    }

    /// A shell `script` that is run in this folder, with this `PATH`.
    pub fn shell(&self, script: &str, path: &str, input: impl AsRef<[u8]>) -> Piped {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).current_dir(self.path());
        shell.env_clear().envs(self.environment()).env("PATH", path);
        Piped::of(shell.stdin(Stdio::piped()).stdout(Stdio::piped()), input)
    }

    pub fn stats(&self) -> serde_json::Value {
        serde_json::from_str(&self.pipe("stats --json", "").out).unwrap()
    }

    /// `trebles` on a terminal of 80x24.
    pub fn start(&self, arguments: &str) -> Terminal {
        let argv: Vec<_> = [BINARY].into_iter().chain(arguments.split_whitespace()).collect();
        self.spawn(&argv, &[], (80, 24))
    }

    /// A shell script on a terminal, in which `$0` is `trebles`.
    pub fn script(&self, script: &str) -> Terminal {
        self.spawn(&["/bin/sh", "-c", script, BINARY], &[], (80, 24))
    }

    pub fn spawn(
        &self,
        argv: &[&str],
        changes: &[(&str, &str)],
        (cols, rows): (u16, u16),
    ) -> Terminal {
        let pty =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::from_argv(argv.iter().map(Into::into).collect());
        command.env_clear();
        command.cwd("/");
        for (name, value) in self.environment().iter().chain(changes) {
            command.env(name, value);
        }
        let modes = format!("{:?}", pty.master.get_termios());
        let started = Instant::now();
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, chunks) = sync_channel(0);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let size = |measured: u16, usual: u16| {
            if measured == 0 { usual } else { measured }.try_into().unwrap()
        };
        let parser = vt100::Parser::new(size(rows, 24), size(cols, 80), 0);
        let line =
            Some(Line { writer: pty.master.take_writer().unwrap(), master: pty.master, chunks });
        Terminal { child, line, parser, output: Vec::new(), modes, started }
    }
}

/// Our end of the pseudo-terminal.
struct Line {
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
}

/// A program on a terminal that answers no queries.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    line: Option<Line>,
    pub parser: vt100::Parser,
    /// Every byte that the program has written.
    pub output: Vec<u8>,
    modes: String,
    pub started: Instant,
}

impl Terminal {
    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.line.as_mut().unwrap().writer.write_all(keys.as_ref()).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Takes in one piece of output. Returns false if the program has closed the terminal.
    pub fn read(&mut self, patience: Duration) -> bool {
        match self.line.as_ref().unwrap().chunks.recv_timeout(patience) {
            Ok(chunk) => {
                self.parser.process(&chunk);
                self.output.extend(chunk);
                true
            }
            Err(error) => error == RecvTimeoutError::Timeout,
        }
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !done(self) {
            let open = self.read(Duration::from_millis(10));
            assert!(
                open && Instant::now() < deadline || done(self),
                "never {what:?}:\n{}",
                self.text()
            );
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.text().contains(text))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.line
            .as_ref()
            .unwrap()
            .master
            .resize(PtySize { rows, cols, ..PtySize::default() })
            .unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    /// Closes our end, as a dropped connection does.
    pub fn hang_up(&mut self) -> &mut Self {
        let Line { mut writer, chunks, .. } = self.line.take().unwrap();
        drop(chunks);
        // A repaint wakes the reading thread, which then lets go of its handle too.
        writer.write_all(b"\x0c").unwrap();
        self
    }

    pub fn wait(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let open = self.line.is_some() && self.read(Duration::from_millis(10));
            if let Some(status) = self.child.try_wait().unwrap().filter(|_| !open) {
                return status;
            }
            assert!(Instant::now() < deadline, "still running:\n{}", self.text());
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        format!("{:?}", self.line.as_ref().unwrap().master.get_termios()) == self.modes
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    pub fn wrote(&self, bytes: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(bytes)
    }

    /// The bytes that `key` costs, when it leads to `cell`.
    pub fn cost(&mut self, key: &str, cell: usize) -> usize {
        let before = self.output.len();
        self.send(key).expect(&format!("Cursor on {cell}"));
        self.until("a whole frame", |terminal| terminal.output.ends_with(b"H"));
        self.output.len() - before
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
