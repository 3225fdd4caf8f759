//! Friends with the real binary: one login on several terminals, with a meeting folder of its own.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use crate::common::{BINARY, Home, RIGHT, Terminal};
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

const HELLO: &str = "trebles 3 0000000000000001 0000000000000001 0.4.0\n";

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
    let flood = format!("{HELLO}{}", "{\"type\":\"subscribe\"}\n".repeat(5000));
    for socket in lab.sockets() {
        for lines in ["trebles 1\n", "hello\n", &title, &long, &flood] {
            assert!(is_hung_up(call(&socket, lines)));
            // A full terminal would stop them.
            players.iter_mut().for_each(|player| _ = player.read(Duration::ZERO));
        }
    }
    lab.play(&mut players, 0, &[0, 4]);
    assert!(players.iter().all(|player| !player.wrote("title") && !player.wrote("is away")));
    assert!(players[1].wrote("was dropped"));
}

#[test]
fn the_lobby_says_who_must_upgrade() {
    let lab = Lab::new();
    let mut player = lab.start(0, "friends");
    player.expect("Nobody else is here");
    assert!(is_hung_up(call(&lab.sockets()[0], "trebles 2 01 01\n")));
    player.expect(&lab.named("@ has another version")).expect("ask them to upgrade");
    assert!(is_hung_up(call(&lab.sockets()[0], "trebles 4 01 01 9.1.0\n")));
    player.expect("9.1.0").expect(env!("CARGO_PKG_VERSION")).expect("upgrade yours");
}

#[test]
fn the_relay_drops_a_peer_that_never_reads_and_serves_the_next() {
    let lab = Lab::new();
    let mut relay =
        lab.homes[0].command("relay").env("TREBLES_MEET", lab.path("meet")).spawn().unwrap();
    let (mut orders, events) = (relay.stdin.take().unwrap(), relay.stdout.take().unwrap());
    let mut events = BufReader::new(events).lines().map(Result::unwrap);
    let mut next = || events.next().unwrap();
    assert_eq!([next(), next()], ["", "trebles-relay\t2"]);
    let mut next = || serde_json::from_str::<Value>(&next()).unwrap();
    let uid = rustix::process::geteuid().as_raw();
    assert_eq!(next()["opened"]["uid"], uid);
    let _deaf = call(&lab.sockets()[0], "");
    assert_eq!(next(), json!({"connected": {"link": 1, "uid": uid}}));
    let long = format!("{}\n", json!({"send": [1, "x".repeat(1000)]}));
    orders.write_all(long.repeat(2000).as_bytes()).unwrap();
    assert_eq!(next(), json!({"closed": 1}));

    let mut other = call(&lab.sockets()[0], "ping\n\x07\n");
    assert_eq!([next(), next(), next()][1..], [json!({"line": [2, "ping"]}), json!({"junk": 2})]);
    writeln!(orders, "{}\n{}", json!({"send": [2, "pong"]}), json!({"close": 2})).unwrap();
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
    let has_terminal = format!("(: </dev/tty) 2>/dev/null && touch {}", lab.path("tty").display());
    lab.mock_ssh(&format!(
        "{has_terminal}; printf 'Permission denied\\nConnection closed\\n' >&2; exit 255"
    ));
    lab.end_ssh();
    players[0].expect("could not log in").expect("denied");
    assert!(!lab.path("tty").exists());
    lab.mock_ssh("exec \"$@\"");
    players[0].send("\x1b").expect("Statistics").send("\r").expect(&lab.named("@ is back"));
    lab.kill(&mut players[..1], &[0, 4], 2);
    players[0] = lab.resume(0);
    players[0].expect(&lab.named("@ is back"));
    lab.play(&mut players, 0, &[8]);
    players.into_iter().for_each(quit);
    assert!(lab.sockets().is_empty());
    let calls = fs::read_to_string(lab.path("calls")).unwrap();
    assert!(calls.lines().all(|call| call.ends_with(" -- lab-07 trebles relay")));
    assert!(calls.lines().all(|call| call.contains("-o ControlMaster=no")));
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
        ("echo This account is locked; exit 1", "did not start on lab-07: This account is locked"),
        ("exit 2", "lab-07 has another version"),
        ("printf 'trebles-relay\\t1\\n'", "lab-07 has another version"),
        (&format!("TREBLES_MEET=$0.none exec {BINARY} relay"), "on lab-07, cannot meet in"),
    ] {
        lab.mock_ssh(script);
        fails("friends --via lab-07", cause);
    }
    fails("friends --via=-oProxyCommand=x", "is not the name of a host");
}

#[test]
fn a_challenge_takes_no_key_and_the_game_under_way_is_there_afterwards() {
    let lab = Lab::new();
    let mut busy = lab.start(1, "treblecross --size 30 --visible");
    busy.expect("Cursor on").send("2");
    let mut one = lab.start(0, "treblecross --with @ --plain");
    busy.expect(&lab.named("@ challenges you")).send(format!("0\r{RIGHT}")).expect("Cursor on 21");
    lab.agree(&mut busy, "@ challenges you", "@'s turn");
    one.expect("Your turn").send("resign\ryes\r");
    busy.expect("You win").send("\x1b").expect("30 cells").expect("Cursor on 21");
    [one, busy].into_iter().for_each(quit);
    assert_eq!(lab.history(1), [json!([[], "second"]), json!([[20], "unfinished"])]);
}

#[test]
fn line_mode_goes_on_under_a_challenge_and_can_ignore_a_login_for_good() {
    let lab = Lab::new();
    let mut busy = lab.start(1, "treblecross --size 30 --visible --plain");
    let mut one = lab.start(0, "treblecross --with @");
    busy.expect(&lab.named("@ challenges you"))
        .send("20\r")
        .expect("Player 2's turn")
        .send("ignore\r");
    one.expect(&lab.named("@ declined"));
    quit(busy);
    let mut again = lab.start(1, "--visible --plain");
    lab.start(0, "treblecross --with @").expect(&lab.named("@ declined"));
    assert!(!again.expect("Which?").wrote("challenges you"));
}

#[test]
fn visibility_is_asked_once_and_an_offer_waits_while_its_maker_plays() {
    let lab = Lab::new();
    let mut one = lab.start(0, "--plain");
    one.send("friends\r").expect("Be visible on every screen?").send("no\r").expect("type offer");
    one.send("menu\r").expect("Statistics");
    one.until("gone", |_| lab.sockets().is_empty());
    one.send("friends\roffer\rclock\r3+2\r\r").expect("You offer");
    one.send("menu\rnotakto\r").expect("Which cell");
    let mut two = lab.start(1, "friends");
    two.expect("offers a game").expect("Connect Four, clock 3+2").send("\r");
    lab.agree(&mut one, "@ takes your offer", "Which column");
    one.send("4\r");
    two.expect(&lab.named("@ plays 4")).expect("3:00").send("n").expect("Resign").send("y");
    one.expect("Rematch?")
        .send("no\r")
        .until("back", |one| one.text().trim_end().ends_with("0 to 26?"));
}

#[test]
fn the_next_challenge_is_to_the_game_last_played() {
    let lab = Lab::new();
    let [mut one, mut two] = lab.game("--plain --clock 0.5+3", 1, "--plain");
    one.send("resign\ryes\rlobby\rno\r");
    two.expect("You win").send("lobby\r").expect("Be visible").send("no\r").expect("1 won, 0 lost");
    two.send("1\r").expect("Game: Treblecross").expect("Clock: 0.5+3");
}

#[test]
fn a_clock_ends_the_game_for_both_and_for_a_watcher() {
    let lab = Lab::new();
    let mut watcher = lab.start(1, "friends --watch @");
    watcher.expect("Waiting for");
    let mut players = [0, 1].map(|home| lab.start(home, "treblecross --with @ --clock 0.04"));
    players.iter_mut().for_each(|player| _ = player.expect("Cursor on"));
    let first = usize::from(players[1].text().contains("Your turn"));
    lab.play(&mut players, first, &[0, 4]);
    for player in players.iter_mut().chain([&mut watcher]) {
        player.expect("out of time").expect(" 0:00");
    }
    players.into_iter().for_each(quit);
    assert_eq!([0, 1].map(|home| lab.history(home)), [0, 1].map(|_| [json!([[0, 4], "second"])]));
}

#[test]
fn two_who_resigned_while_apart_agree_once_they_meet_on_any_screen() {
    let lab = Lab::new();
    let mut players = lab.game("--plain", 1, "--plain");
    lab.play(&mut players, 0, &[0, 4]);
    lab.kill(&mut players, &[0, 4], 2);
    for home in 0..2 {
        let mut player = lab.start(home, "--plain");
        assert!(player.send("continue\rresign\ryes\rq\r").wait().success());
    }
    assert_ne!(lab.history(0), lab.history(1));
    let mut players = [lab.start(0, "--visible"), lab.start(1, "notakto --visible")];
    let agreed = [json!([[0, 4], "second"])];
    players[1].until("mended", |_| lab.history(0) == agreed && lab.history(1) == agreed);
}

#[test]
fn an_unfinished_game_in_format_2_continues() {
    let (lab, id) = (Lab::new(), "1798209501402-2e27edcfa5b6be6e");
    for (home, moves) in [(0, &[7, 0, 12][..]), (1, &[7, 0])] {
        let mut seats = [json!({"kind": "human"}), json!({"kind": "friend", "name": lab.login})];
        seats.rotate_left(home);
        let save = json!({
            "version": 2, "id": id, "moves": moves, "played": moves.len(),
            "setup": {"game": "treblecross", "size": 15, "rule": "normal", "level": "medium",
                      "seats": seats, "home": (["first", "second"][home]), "starter": "x", "coach": false},
            "bond": {"game": "2fcfe7bd5e9828b4", "uid": rustix::process::geteuid().as_raw(), "login": lab.login,
                     "referee": home == 0, "coach": false, "undone": 1, "key": "7cc8ab3809e7b7eb"},
        });
        let games = lab.homes[home].data().join("games");
        fs::create_dir_all(&games).unwrap();
        fs::write(games.join(format!("{id}.json")), save.to_string()).unwrap();
    }
    let mut players = [lab.resume(0), lab.resume(1)];
    players.iter_mut().for_each(|player| _ = player.expect(&lab.named("@ is back")));
    lab.play(&mut players, 1, &[1, 2]);
    players.into_iter().for_each(quit);
    assert_eq!(
        [0, 1].map(|home| lab.history(home)),
        [0, 1].map(|_| [json!([[7, 0, 12, 1, 2], "first"])])
    );
}

#[test]
fn a_timed_game_from_before_0_4_continues_with_the_time_that_it_had() {
    let (lab, id) = (Lab::new(), "1798556170646-9f813a6a13ce8868");
    for home in 0..2 {
        let mut seats = [json!({"kind": "human"}), json!({"kind": "friend", "name": lab.login})];
        seats.rotate_left(home);
        // The second player has only the time that five take-backs gave then.
        let save = json!({
            "version": 3, "id": id, "game": "fb4d", "moves": [7, 0], "played": 2, "take_backs": 5,
            "setup": {"game": "treblecross", "size": 15, "rule": "normal", "level": "medium",
                      "seats": seats, "home": (["first", "second"][home]), "starter": "x", "coach": false},
            "link": {"uid": rustix::process::geteuid().as_raw(), "secret": 11 + home, "receipt": null},
            "clock": {"control": {"base_ms": 60_000, "increment_ms": 30_000}, "used_ms": [0, 125_000]},
        });
        let games = lab.homes[home].data().join("games");
        fs::create_dir_all(&games).unwrap();
        fs::write(games.join(format!("{id}.json")), save.to_string()).unwrap();
    }
    let mut players = [lab.resume(0), lab.resume(1)];
    players.iter_mut().for_each(|player| _ = player.expect(&lab.named("@ is back")).expect("1:55"));
    lab.play(&mut players, 0, &[12, 4]);
}

#[test]
fn a_suspended_player_is_off_the_list_until_continued() {
    let lab = Lab::new();
    let mut lobby = lab.start(0, "friends");
    let meet = lab.path("meet");
    for mode in ["", "--plain"] {
        let script = format!("set -m; {BINARY} --visible {mode}; echo Paused; read go; fg");
        let changes = [("TREBLES_MEET", meet.to_str().unwrap())];
        let mut player = lab.homes[1].spawn(&["/bin/sh", "-c", &script], &changes, (80, 24));
        lobby.expect("browsing");
        player.expect("Statistics").send("\x1a");
        lobby.expect("Nobody else is here");
        // The shell goes on only once every thread has stopped. Until then one may take the key.
        player.expect("Paused").send("\r");
        lobby.expect("browsing");
        quit(player);
        lobby.expect("Nobody else is here");
    }
}

#[test]
fn a_visible_players_daily_result_is_in_the_table_here_and_through_ssh() {
    let lab = Lab::new();
    symlink(BINARY, lab.path("bin/trebles")).unwrap();
    lab.mock_ssh("exec \"$@\"");
    let table = |arguments: &str| {
        let mut reader = lab.start(1, arguments);
        assert!(reader.wait().success());
        reader.text()
    };
    let play = |options: &str| {
        let mut command = lab.homes[0].command(&format!("puzzle --daily {options}"));
        let mut run = command.env("TREBLES_MEET", lab.path("meet")).spawn().unwrap();
        let guesses: String = (0..99).map(|cell| format!("{cell}\n")).collect();
        run.stdin.take().unwrap().write_all(guesses.as_bytes()).unwrap();
        assert!(run.wait_with_output().unwrap().status.success());
    };
    play("");
    assert!(table("today").contains("Nobody here") && lab.sockets().is_empty());
    play("--visible");
    let row: Value = serde_json::from_str(table("today --json").trim()).unwrap();
    assert!(row["name"] == lab.login && (1..=5).any(|played| row["played"] == played), "{row}");
    assert_eq!(table("today --via lab-07"), table("today"));
}

#[test]
fn a_newcomer_looks_up_logins_only_to_show_them() {
    let lab = Lab::new();
    let (getent, calls) = (lab.path("bin/getent"), lab.path("calls"));
    fs::write(&getent, format!("#!/bin/sh\necho $2 >> {}\necho ada:x:$2:0::/:\n", calls.display()))
        .unwrap();
    fs::set_permissions(getent, fs::Permissions::from_mode(0o755)).unwrap();
    let mut others = [(); 3].map(|()| lab.start(1, "notakto --visible"));
    others.iter_mut().for_each(|other| _ = other.expect("Cursor on"));
    lab.start(0, "friends")
        .until("listed", |it| it.text().matches("playing Notakto").count() == 3)
        .expect("you are ada");
    assert_eq!(fs::read_to_string(calls).unwrap().lines().count(), 1);
}
