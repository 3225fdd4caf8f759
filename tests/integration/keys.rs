//! Keys as terminals really send them, and what waiting for them costs, with the real binary.
//!
//! Linux only: these look into `/proc`, and Ctrl-C is a signal nowhere else.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use crate::common::{BINARY, Home, LEFT, RIGHT, Terminal};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::fs::{Mode, OFlags};
use rustix::process::Signal;
use rustix::termios::{Action, tcflow};

fn strip(home: &Home, options: &str, environment: &[(&str, &str)]) -> Terminal {
    let argv =
        Vec::from_iter([BINARY, "treblecross"].into_iter().chain(options.split_whitespace()));
    let mut game = home.spawn(&argv, environment, (80, 24));
    game.expect("Cursor on");
    game
}

/// What follows `name` in a `file` of each of the game's threads.
fn of_threads(game: &Terminal, file: &str, name: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{}/task", game.pid())).unwrap().flatten();
    let text: String = threads.flat_map(|it| fs::read_to_string(it.path().join(file))).collect();
    text.lines().filter_map(|line| Some(line.split_once(name)?.1.trim().to_owned())).collect()
}

fn total(game: &Terminal, file: &str, name: &str) -> usize {
    of_threads(game, file, name).iter().map(|count| count.parse::<usize>().unwrap()).sum()
}

fn is_asleep(game: &Terminal) -> bool {
    of_threads(game, "status", "State:").iter().all(|state| state.starts_with('S'))
}

/// Sends `keys` and waits until the game has read them, so that the next ones arrive apart.
fn feed(game: &mut Terminal, keys: impl AsRef<[u8]>) -> &mut Terminal {
    let read = total(game.until("at rest", is_asleep), "io", "rchar:") + keys.as_ref().len();
    game.send(keys).until("read", |game| total(game, "io", "rchar:") >= read && is_asleep(game))
}

/// The game's own end of the terminal.
fn line(game: &Terminal) -> OwnedFd {
    let path = format!("/proc/{}/fd/0", game.pid());
    rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap()
}

#[test]
fn a_full_width_digit_is_a_digit() {
    strip(&Home::new(), "", &[]).send("７").expect("Cursor on 7");
}

#[test]
fn an_arrow_after_one_of_rxvts_shifted_keys_is_an_arrow() {
    let home = Home::new();
    for term in ["rxvt-unicode-256color", "xterm"] {
        let mut game = strip(&home, "", &[("TERM", term)]);
        feed(&mut game, "\x1b[3$").send(RIGHT).expect("Cursor on 5");
    }
    let mut game = strip(&home, "", &[("TERM", "rxvt")]);
    game.send(format!("\x1b[7${RIGHT}")).expect("Cursor on 5");
    // Shift-Right, whose last byte is the key that makes the computer play.
    feed(feed(&mut game, "\x1b[8$"), "\x1b[c").send("1\r\r").expect("Cell 1 is taken");
    assert!(game.text().contains("Player 2's turn"), "{}", game.text());
}

#[test]
fn esc_and_a_key_that_a_multiplexer_sends_together_are_both_heard() {
    let home = Home::new();
    for term in ["tmux-256color", "screen"] {
        let mut game = strip(&home, "", &[("TERM", term)]);
        game.send("?\x1b2").expect("Cursor on 2");
        game.send("?\x1b[1;3C").expect("Cursor on 3");
        feed(&mut game, "?").send(format!("\x1b{RIGHT}")).expect("Cursor on 4");
        feed(&mut game, "\r?").send("\x1b\x1b").expect("Continue");
    }
}

#[test]
fn ctrl_c_quits_from_inside_any_sequence() {
    let home = Home::new();
    for opening in [&b""[..], b"\x1b", b"\x1b[", b"\x1bO", b"\x1b[1;", b"\x1b[200~half", b"\xe8"] {
        let mut game = strip(&home, "", &[]);
        assert!(game.send([opening, b"\x03"].concat()).wait().success(), "{opening:?}");
        assert!(game.is_restored());
    }
}

#[test]
fn modify_other_keys_is_off_while_the_game_runs() {
    let home = Home::new();
    let mut game = strip(&home, "", &[]);
    assert!(game.wrote("\x1b[>4;0m") && !game.wrote("\x1b[>4m"));
    assert!(game.send("\x1b[99;5u").wait().success() && game.wrote("\x1b[>4m"));
}

#[test]
fn ctrl_c_loses_no_key_that_was_typed_before_it() {
    let home = Home::new();
    let keys = format!("{}0\r1\r2\r\x03", LEFT.repeat(500));
    assert!(strip(&home, "", &[]).send(keys).wait().success());
    assert_eq!(home.stats()["games"], 1);
}

#[test]
fn ctrl_c_leaves_a_script_running_and_in_charge_of_the_terminal() {
    let home = Home::new();
    let mut script = home.script("$0 treblecross; echo status $?; read word; echo heard $word");
    script.expect("Cursor on").send("\x1b[200~\x03").expect("status 0");
    assert!(script.send("this\r").expect("heard this").wait().success() && script.is_restored());
}

#[test]
fn an_interrupt_from_kill_is_not_ctrl_c() {
    let status = strip(&Home::new(), "", &[]).signal(Signal::INT).wait();
    assert!(status.signal().is_some_and(|said| said.starts_with("Interrupt")), "{status}");
}

#[test]
fn no_bytes_end_the_game_or_keep_ctrl_c_from_ending_it() {
    let pieces: Vec<_> =
        "\x1b \x1b[ \x1b[ \x1bO \x1b[< \x1b[M \x1b[? 0 0 1 65536 ; ; : M m R u ~ $ C"
            .split(' ')
            .collect();
    for (seed, term) in [(1, "xterm"), (2, "tmux"), (3, "rxvt")] {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut bytes = Vec::new();
        while bytes.len() < 20_000 {
            match rng.random_range(..3u8) {
                0 => bytes.push(rng.random()),
                _ => bytes.extend(pieces[rng.random_range(..pieces.len())].bytes()),
            }
        }
        bytes.retain(|byte| !b"qQ\x03".contains(byte));
        // A window that is too small takes no key but those that quit.
        let home = Home::new();
        let mut game = home.spawn(&[BINARY, "--mouse"], &[("TERM", term)], (30, 10));
        game.expect("too small");
        for burst in bytes.chunks(1000) {
            feed(&mut game, burst);
        }
        assert!(!game.is_restored() && game.send("\x03").wait().success(), "{}", game.text());
    }
}

#[test]
fn ctrl_z_suspends_a_script_together_with_the_game() {
    let home = Home::new();
    let mut shell = home
        .script("set -m; /bin/sh -c '$0 treblecross; echo status $?' $0; echo stopped; read _; fg");
    shell.expect("Cursor on").send("7\x1a").expect("stopped");
    assert!(shell.is_restored());
    shell.send("\r").expect("Cursor on 7").send("\x1b[\x03").expect("status 0");
}

#[test]
fn ctrl_z_with_no_shell_behind_it_never_freezes_the_game() {
    // As a container's init does: it makes a job in the foreground, and only waits for its end.
    let init = r#"exec /usr/bin/perl -MPOSIX -e 'wait, exit if fork;
        { local $SIG{TTOU} = "IGNORE"; setpgrp; tcsetpgrp 0, $$ } exec @ARGV' $0 treblecross"#;
    for script in ["cd /; $0 treblecross; exit", init] {
        let home = Home::new();
        home.script(script).expect("Cursor on").send("\x1a7").expect("Cursor on 7");
    }
}

#[test]
fn a_terminal_left_non_blocking_is_waited_for() {
    let home = Home::new();
    let start = |options| {
        home.script(&format!("dd iflag=nonblock count=0; exec $0 treblecross --size 9 {options}"))
    };
    for (options, ready, answer) in [("", "Cursor on", "Cursor on 7"), ("--plain", "8", "Player 2")]
    {
        let mut game = start(options);
        game.expect(ready).until("at rest", is_asleep);
        let line = line(&game);
        tcflow(&line, Action::OOff).unwrap();
        feed(&mut game, "7\n");
        tcflow(line, Action::OOn).unwrap();
        assert!(game.expect(answer).send("q\n").wait().success());
    }
}

#[test]
fn a_terminal_that_is_not_ansi_gets_line_mode() {
    let home = Home::new();
    for term in ["vt52", "wy50", "adm3a"] {
        let mut game = home.spawn(&[BINARY, "treblecross"], &[("TERM", term)], (80, 24));
        assert!(!game.expect("How many cells?").wrote("\x1b"), "{term}");
    }
}

#[test]
fn rxvt_gets_eight_colours_and_no_underline_colour() {
    let home = Home::new();
    let mut game = strip(&home, "--theme paper", &[("TERM", "rxvt"), ("COLORTERM", "rxvt-xpm")]);
    game.send("0\r").expect("Player 2").send("q").wait();
    assert!(game.wrote(";47") && !game.wrote("8;5;") && !game.wrote("59m"));
}

#[test]
fn a_held_key_leaves_no_backlog() {
    let home = Home::new();
    let mut game = strip(&home, "--size 11", &[]);
    game.cost("\x1b[H", 0);
    let one_frame = game.cost(RIGHT, 1);
    // The link stalls while the key repeats, one press at a time.
    let line = line(&game);
    tcflow(&line, Action::OOff).unwrap();
    for _ in 0..99 {
        feed(&mut game, RIGHT);
    }
    tcflow(line, Action::OOn).unwrap();
    let before = game.output.len();
    game.send("\r\r").expect("Cell 1 is taken");
    let sent = game.output.len() - before;
    assert!(sent < 30 * one_frame, "{sent} bytes, where an arrow takes {one_frame}");
}

#[test]
fn an_idle_game_never_wakes() {
    let home = Home::new();
    let mut game = strip(&home, "", &[]);
    feed(&mut game, "4\r\x1b[");
    // The save may still be under way, so it has a few chances to pass a quiet second.
    let is_quiet = |_| {
        let activity =
            |game: &Terminal| (total(game, "status", "ctxt_switches:"), game.output.len());
        let (before, since) = (activity(&game), Instant::now());
        game.until("a second on", |_| since.elapsed() > Duration::from_millis(1100));
        before.0 > 0 && activity(&game) == before && is_asleep(&game)
    };
    assert!((0..10).any(is_quiet));
}

#[test]
fn an_arrow_costs_few_bytes_on_every_board() {
    let home = Home::new();
    for (board, first) in [
        ("tictactoe --moves 1", 0),
        ("tictactoe --size 6x5 --moves 1", 0),
        ("treblecross --moves 1", 0),
        ("treblecross --size 99 --moves 1", 0),
        ("notakto --moves 1", 0),
        ("connect4", 1),
        ("connect4 --moves 4", 1),
    ] {
        let mut game = home.start(&format!("{board} --vs human"));
        game.expect("Cursor on").send("2").expect("Typed 2").cost("\x1b[H", first);
        for next in [first + 1, first + 2] {
            let bytes = game.cost(RIGHT, next);
            assert!(bytes <= 158, "{board}: {bytes} bytes");
        }
    }
}
