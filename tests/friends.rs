//! Friends with the real binary: one login on several terminals, with a meeting folder of its own.
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use common::{BINARY, Home, Terminal};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

/// A host, with a folder to meet in and one for the programs on `PATH`.
struct Lab {
    root: Home,
    login: String,
    homes: [Home; 2],
}

impl Lab {
    fn new() -> Self {
        let login = String::from_utf8(Command::new("id").arg("-un").output().unwrap().stdout);
        let login = login.unwrap().trim().into();
        let lab = Self { root: Home::new(), login, homes: [Home::new(), Home::new()] };
        ["meet", "bin", "laptop"].iter().for_each(|name| fs::create_dir(lab.path(name)).unwrap());
        lab
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn sockets(&self) -> Vec<PathBuf> {
        fs::read_dir(self.path("meet")).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    /// `text`, with our login for each `@`.
    fn named(&self, text: &str) -> String {
        text.replace('@', &self.login)
    }

    /// Runs `trebles` with one of the homes. With `--via` it is on a host of its own.
    fn start(&self, home: usize, arguments: &str) -> Terminal {
        let meet = self.path(if arguments.contains("--via") { "laptop" } else { "meet" });
        let (arguments, path) =
            (self.named(arguments), format!("{}:/usr/bin:/bin", self.path("bin").display()));
        let argv: Vec<_> = [BINARY].into_iter().chain(arguments.split_whitespace()).collect();
        let changes = [("TREBLES_MEET", meet.to_str().unwrap()), ("PATH", &path)];
        self.homes[home].spawn(&argv, &changes, (120, 40))
    }

    /// A game on the strip of 9 between the first home, which starts, and the home `guest`.
    fn game(&self, options: &str, guest: usize, guest_options: &str) -> [Terminal; 2] {
        let mut one = self.start(0, &format!("treblecross --with @ {options}"));
        one.expect(&self.named("Waiting for @"));
        let mut two = self.start(guest, &format!("friends {guest_options}"));
        self.agree(&mut two, "@ challenges you", "@'s turn");
        one.expect("Your turn");
        [one, two]
    }

    /// Says yes to `question`. The full screen takes no key until the question has been seen.
    fn agree(&self, player: &mut Terminal, question: &str, outcome: &str) {
        player.expect(&self.named(question));
        if !player.parser.screen().alternate_screen() {
            player.send("y\r");
        }
        for _ in 0..600 {
            if player.parser.screen().alternate_screen()
                && player.text().contains(&self.named(question))
            {
                player.send("y").read(Duration::from_millis(50));
            }
        }
        player.expect(&self.named(outcome));
    }

    /// Plays these cells in turn, beginning with the player `first`.
    fn play(&self, players: &mut [Terminal; 2], first: usize, cells: &[usize]) {
        for (turn, cell) in (first..).zip(cells) {
            players[turn % 2].send(format!("{cell}\r"));
            players[1 - turn % 2].expect(&self.named(&format!("@ plays {cell}")));
        }
    }

    /// The moves and the result of each game in a home.
    fn history(&self, home: usize) -> Vec<Value> {
        let lines = self.homes[home].pipe("history --json", "").out;
        let games = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        games.map(|game| json!([game["moves"], game["result"]])).collect()
    }

    /// Kills the players, once their homes hold `saves` saves of these `moves` in all.
    fn kill(&self, players: &mut [Terminal], moves: &[usize], saves: usize) {
        let wanted = json!([moves, "unfinished"]);
        let all = || [self.history(0), self.history(1)].concat();
        players[0].until("saved", |_| all() == vec![wanted.clone(); saves]);
        players.iter_mut().for_each(|player| _ = player.signal(Signal::KILL).wait());
    }

    fn resume(&self, home: usize) -> Terminal {
        let mut player = self.start(home, "");
        player.expect("Continue").send("\r").expect("Cursor on");
        player
    }

    /// Puts an `ssh` on the path that notes its arguments, and then runs `script`.
    fn mock_ssh(&self, script: &str) {
        let (ssh, root) = (self.path("bin/ssh"), self.root.path().display());
        let start = format!("echo \"$*\" >> {root}/calls; echo $$ > {root}/pid");
        let skip = "while [ \"$1\" != -- ]; do shift; done; shift 2";
        fs::write(
            &ssh,
            format!("#!/bin/sh\n{start}\n{skip}\nexport TREBLES_MEET={root}/meet\n{script}\n"),
        )
        .unwrap();
        fs::set_permissions(ssh, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Ends the latest run of the mock.
    fn end_ssh(&self) {
        let pid = fs::read_to_string(self.path("pid")).unwrap().trim().parse().unwrap();
        kill_process(Pid::from_raw(pid).unwrap(), Signal::TERM).unwrap();
    }
}

fn quit(mut player: Terminal) {
    assert!(player.send("q\r").wait().success());
}

/// A connection to a player, that has said `lines`.
fn call(socket: &PathBuf, lines: impl AsRef<[u8]>) -> UnixStream {
    let mut stream = UnixStream::connect(socket).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    // It may hang up before we have finished.
    let _ = stream.write_all(lines.as_ref());
    stream
}

fn is_hung_up(mut stream: UnixStream) -> bool {
    let end = stream.read_to_end(&mut Vec::new());
    end.is_ok() || end.is_err_and(|error| error.kind() == std::io::ErrorKind::ConnectionReset)
}

const HELLO: &str = "trebles 1 0000000000000001 0000000000000001\n";

#[test]
fn a_game_and_its_rematch_are_saved_on_both_sides() {
    let lab = Lab::new();
    let mut players = lab.game("--coach", 1, "");
    players[1].send("8\r").expect("not your turn");
    let mut watcher = lab.start(1, "friends --watch @");
    players.iter_mut().for_each(|player| _ = player.expect("1 watching"));
    players[0].send("t");
    players[1].expect(&lab.named("@ asked the coach for a tip"));
    lab.play(&mut players, 0, &[0, 1, 2]);
    let [one, two] = &mut players;
    watcher.expect(&lab.named("@ wins"));
    two.expect(&lab.named("@ wins")).send("n");
    lab.agree(one, "@ offers a rematch", "@'s turn");
    one.expect("You: 1").expect(&lab.named("@: 0"));
    lab.play(&mut players, 1, &[4]);
    assert!(players[0].wrote("\x07"));
    players[0].send("n").expect("Resign this game?").send("y").expect(&lab.named("@ wins"));
    players[1].expect(&lab.named("@ resigned")).expect("You: 1").expect(&lab.named("@: 1"));
    players.into_iter().chain([watcher]).for_each(quit);
    for home in 0..2 {
        assert_eq!(lab.history(home), [json!([[4], "first"]), json!([[0, 1, 2], "first"])]);
        assert!(lab.homes[home].pipe("history", "").out.contains(&lab.login));
    }
    assert_eq!(lab.sockets(), [] as [PathBuf; 0]);
}

#[test]
fn line_mode_takes_back_and_resigns() {
    let lab = Lab::new();
    let mut players = lab.game("--plain", 1, "--plain");
    lab.play(&mut players, 0, &[3]);
    let [one, two] = &mut players;
    one.send("u\r");
    two.expect(&lab.named("@ asks to take back")).send("no\r");
    one.expect(&lab.named("@ declined"));
    two.send("7\r");
    one.expect(&lab.named("@ plays 7"));
    two.send("u\r");
    lab.agree(one, "@ asks to take back", "Took back 7");
    two.send("resign\ryes\r");
    one.expect(&lab.named("@ resigned")).expect("You win");
    assert!(two.send("no\r").wait().success());
    one.expect(&lab.named("@ is away"));
    assert!(!one.wrote("\x1b") && !two.wrote("\x1b"));
    assert_eq!(lab.history(1), [json!([[3], "first"])]);
}

#[test]
fn each_side_and_then_both_are_killed_and_continue() {
    let lab = Lab::new();
    let mut players = lab.game("", 1, "--plain");
    lab.play(&mut players, 0, &[0, 4]);
    for lost in [1, 0] {
        lab.kill(&mut players[lost..=lost], &[0, 4], 2);
        players[1 - lost].expect(&lab.named("@ is away"));
        players[lost] = lab.resume(lost);
        players[1 - lost].until("back", |friend| !friend.text().contains("is away"));
        players[lost].expect(&lab.named("@ is back"));
    }
    lab.play(&mut players, 0, &[8]);
    lab.kill(&mut players, &[0, 4, 8], 2);
    players = [lab.resume(0), lab.resume(1)];
    players[1].expect(&lab.named("@ is back"));
    lab.play(&mut players, 1, &[1, 2]);
    players.into_iter().for_each(quit);
    assert_eq!(
        [0, 1].map(|home| lab.history(home)),
        [0, 1].map(|_| [json!([[0, 4, 8, 1, 2], "first"])])
    );
}

#[test]
fn terminals_that_share_their_saves_find_their_own_sides() {
    let lab = Lab::new();
    let mut players = lab.game("", 0, "--plain");
    lab.play(&mut players, 0, &[0]);
    // Continue picks the same save each time, so it is the wrong one for one of them.
    for lost in [1..2, 0..1, 0..2] {
        lab.kill(&mut players[lost.clone()], &[0], 2);
        lost.clone().for_each(|side| players[side] = lab.resume(0));
        players[lost].iter_mut().for_each(|player| _ = player.expect(&lab.named("@ is back")));
    }
    let first = usize::from(players[1].text().contains("Your turn"));
    lab.play(&mut players, first, &[1, 2]);
    players.into_iter().for_each(quit);
    assert_eq!(lab.history(0), [0, 1].map(|_| json!([[0, 1, 2], "first"])));
}

#[test]
fn a_suspended_friend_is_away_and_catches_up() {
    let lab = Lab::new();
    let mut players = lab.game("", 1, "--plain");
    let [one, two] = &mut players;
    let status = format!("/proc/{}/status", two.pid());
    two.signal(Signal::STOP)
        .until("stopped", |_| fs::read_to_string(&status).unwrap().contains("(stopped)"));
    one.send("3\r").expect(&lab.named("@ is away"));
    two.signal(Signal::CONT).expect(&lab.named("@ plays 3"));
    one.expect(&lab.named("@ is back"));
    lab.play(&mut players, 1, &[7]);
}

#[test]
fn a_signal_leaves_no_socket_behind() {
    let lab = Lab::new();
    for mode in ["", "--plain"] {
        for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
            let mut player = lab.start(0, &format!("friends {mode}"));
            player.expect("Nobody else is here");
            let [socket] = &lab.sockets()[..] else { panic!("{:?}", lab.sockets()) };
            assert_eq!(socket.metadata().unwrap().permissions().mode() & 0o777, 0o666);
            player.signal(signal).wait();
            assert!(lab.sockets().is_empty(), "{mode} {signal:?}");
        }
    }
}

#[test]
fn junk_floods_and_other_versions_are_dropped_while_a_game_goes_on() {
    let lab = Lab::new();
    let mut players = lab.game("", 1, "--plain");
    let (title, long) = (format!("{HELLO}\x1b]0;title\x07\n"), "x".repeat(100_000));
    let flood = format!("{HELLO}{}", "watch\nunwatch\n".repeat(5000));
    for socket in lab.sockets() {
        for lines in ["trebles 2\n", "hello\n", &title, &long, &flood] {
            assert!(is_hung_up(call(&socket, lines)));
            // A full terminal would stop them.
            players.iter_mut().for_each(|player| _ = player.read(Duration::ZERO));
        }
    }
    lab.play(&mut players, 0, &[0, 4]);
    assert!(players.iter().all(|player| !player.wrote("title") && !player.wrote("is away")));
    assert!(players[1].wrote("has another version") && players[1].wrote("was dropped"));
}

#[test]
fn the_relay_drops_a_peer_that_never_reads_and_serves_the_next() {
    let lab = Lab::new();
    let mut relay =
        lab.homes[0].command("relay").env("TREBLES_MEET", lab.path("meet")).spawn().unwrap();
    let (mut orders, events) = (relay.stdin.take().unwrap(), relay.stdout.take().unwrap());
    let mut events = BufReader::new(events).lines().map(Result::unwrap);
    let mut next = || events.next().unwrap();
    assert_eq!([next(), next()], ["", "trebles-relay\t1"]);
    assert!(next().starts_with("open\t"));
    let _deaf = call(&lab.sockets()[0], "");
    let uid = rustix::process::geteuid().as_raw();
    assert_eq!(next(), format!("up\t1\t{uid}\t{}", lab.login));
    orders.write_all(format!("send\t1\t{}\n", "x".repeat(1000)).repeat(2000).as_bytes()).unwrap();
    assert_eq!(next(), "down\t1");

    let mut other = call(&lab.sockets()[0], "ping\n\x07\n");
    assert_eq!([next(), next(), next()][1..], ["line\t2\tping", "junk\t2"]);
    orders.write_all(b"send\t2\tpong\nclose\t2\n").unwrap();
    assert_eq!(std::io::read_to_string(&mut other).unwrap(), "pong\n");
    drop(orders);
    assert!(relay.wait().unwrap().success() && lab.sockets().is_empty());
}

#[test]
fn a_game_goes_through_ssh_and_outlives_it() {
    let lab = Lab::new();
    symlink(BINARY, lab.path("bin/trebles")).unwrap();
    lab.mock_ssh("printf 'Welcome to the lab'; exec \"$@\"");
    let mut players = lab.game("--via lab-07", 1, "--plain");
    lab.play(&mut players, 0, &[0]);
    lab.end_ssh();
    players[1].expect(&lab.named("@ is away")).expect(&lab.named("@ is back"));
    lab.play(&mut players, 1, &[4]);
    // A refused login is tried again only when the player asks.
    lab.mock_ssh("echo Permission denied >&2; exit 255");
    lab.end_ssh();
    players[0].expect("could not log in");
    lab.mock_ssh("exec \"$@\"");
    players[0].send("\x1b").expect("Friends").send("\r").expect(&lab.named("@ is back"));
    lab.kill(&mut players[..1], &[0, 4], 2);
    players[0] = lab.resume(0);
    players[0].expect(&lab.named("@ is back"));
    lab.play(&mut players, 0, &[8]);
    players.into_iter().for_each(quit);
    assert!(lab.sockets().is_empty());
    let calls = fs::read_to_string(lab.path("calls")).unwrap();
    assert!(calls.lines().all(|call| call.ends_with(" -- lab-07 trebles relay")));
    assert_eq!(
        calls.lines().map(|call| call.contains("BatchMode")).collect::<Vec<_>>(),
        [false, true, true, true, true]
    );
}

#[test]
fn each_failure_to_meet_names_its_cause() {
    let lab = Lab::new();
    let fails = |arguments: &str, cause: &str| {
        let mut command = lab.homes[0].command(arguments);
        let output = command
            .env("PATH", lab.path("bin"))
            .env("TREBLES_MEET", lab.path("none"))
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            said.contains(cause) && !said.contains('\x1b') && output.status.code() == Some(1),
            "{said}"
        );
    };
    fails("friends", "cannot meet in");
    fails("friends --via lab-07", "cannot run ssh");
    for (script, cause) in [
        ("printf 'denied\\033[2J\\n' >&2; exit 255", "ssh could not log in to lab-07"),
        ("exec \"$@\"", "trebles was not found on lab-07"),
        ("exit 2", "lab-07 has another version"),
        ("printf 'trebles-relay\\t2\\n'", "lab-07 has another version"),
        (&format!("TREBLES_MEET=$0.none exec {BINARY} relay"), "on lab-07, cannot meet in"),
    ] {
        lab.mock_ssh(script);
        fails("friends --via lab-07", cause);
    }
    fails("friends --via=-oProxyCommand=x", "is not the name of a host");
}
