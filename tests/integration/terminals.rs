//! Leaving, lag and odd terminals, with the real binary on a pseudo-terminal.

use std::io::Write;

use crate::common::{BINARY, DOWN, Home, LEFT, RIGHT, Terminal, UP};
use rustix::process::Signal;

fn strip(home: &Home, options: &str) -> Terminal {
    let mut game = home.start(&format!("treblecross {options}"));
    game.expect("Cursor on");
    game
}

#[test]
fn quitting_restores_the_terminal() {
    let home = Home::new();
    for keys in ["q", "Q", "\x03", "\x1b\x03"] {
        let mut game = strip(&home, "--mouse");
        assert!(!game.is_restored() && game.send(keys).wait().success() && game.is_restored());
    }
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_its_status() {
    let home = Home::new();
    for (signal, name) in
        [(Signal::TERM, "Terminated"), (Signal::INT, "Interrupt"), (Signal::QUIT, "Quit")]
    {
        let mut game = home.script("ulimit -c 0; exec $0 tictactoe --mouse");
        let status = game.expect("Cursor on").signal(signal).wait();
        assert!(status.signal().is_some_and(|said| said.starts_with(name)), "{status}");
        assert!(game.is_restored());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored_but_the_ctrl_c_key_still_quits() {
    let home = Home::new();
    let mut game = home.script("trap '' INT TERM; exec $0 treblecross");
    game.expect("Cursor on").signal(Signal::INT).signal(Signal::TERM);
    // Signals are handled in the order of their numbers, so the repaint comes after those two.
    game.expect("? help").parser.process(b"\x1b[2J");
    game.signal(Signal::CONT).expect("Cursor on");
    assert!(game.send("\x03").wait().success() && game.is_restored());
}

#[test]
fn a_dropped_connection_ends_the_program_with_or_without_a_signal() {
    let home = Home::new();
    let status = strip(&home, "").hang_up().wait();
    assert!(status.signal().is_some_and(|said| said.starts_with("Hangup")), "{status}");
    let mut game = home.script("trap '' HUP; $0 treblecross 2>/dev/null; exit");
    assert_eq!(game.expect("Cursor on").hang_up().wait().exit_code(), 129);
}

#[test]
fn ctrl_z_suspends_and_fg_repaints() {
    let home = Home::new();
    let mut shell = home.script("set -m; $0 treblecross; echo stopped; read line; fg");
    shell.expect("Cursor on").send("7\r\x1a").expect("stopped");
    assert!(shell.is_restored());
    shell.send("\r").expect("Cursor on 7").send("\r").expect("Cell 7 is taken");
    assert!(shell.send("q").wait().success() && shell.is_restored());
}

#[test]
fn a_game_in_the_background_can_be_killed() {
    let home = Home::new();
    let stopped = "until jobs | grep -q Stopped; do sleep 0.01; done";
    let kill = "kill %1; kill -CONT %1; while kill -0 %1; do sleep 0.01; done; echo ended";
    let bash = |script: String| {
        home.spawn(&["bash", "-c", &script, BINARY], &[("PATH", "/usr/bin:/bin")], (80, 24))
    };
    bash(format!("set -m; $0 & {stopped}; {kill}")).expect("ended");
    bash(format!("set -m; $0; bg; {stopped}; {kill}")).expect("Quit").send("\x1a").expect("ended");
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_does_not_hang() {
    strip(&Home::new(), "").send("\x1a7").expect("Cursor on 7");
}

#[test]
fn ctrl_l_and_a_continue_from_outside_repaint() {
    let home = Home::new();
    let mut game = strip(&home, "");
    game.expect("? help").parser.process(b"\x1b[2J");
    game.send("\x0c").expect("? help").parser.process(b"\x1b[2J");
    game.signal(Signal::STOP).signal(Signal::CONT).expect("Cursor on 4");
}

#[test]
fn sequences_that_lag_has_bunched_or_split_are_no_commands() {
    let home = Home::new();
    let mut game = strip(&home, "");
    game.send("\x1b\x1b[C").expect("Cursor on 5");
    game.send("\x1b").expect("Continue").send("[B\r").expect("Cursor on 4");
    game.send("[C[2~Oq7").expect("Cursor on 7").expect("None yet");
}

#[test]
fn pastes_chords_other_scripts_and_invalid_bytes_do_nothing() {
    let home = Home::new();
    let mut game = strip(&home, "");
    game.send(b"\x1b[200~5\rq\x1b[201~\x1bq\x11\x1b[1;5C\xd1\x81\xff\xfe\x1b[0;0R\x1b[<0;0;0M");
    game.send(LEFT).expect("Cursor on 3").expect("None yet");
}

#[test]
fn every_spelling_of_enter_and_backspace() {
    let home = Home::new();
    let mut game = strip(&home, "--size 21");
    game.send("17\x7f2\r\n29\x080\n5\r").expect("12 20").expect("2.  5");
    assert!(!game.wrote("is taken"));
}

#[test]
fn a_click_marks_a_cell() {
    let home = Home::new();
    let mut game = strip(&home, "--mouse");
    game.cost("\x1b[D", 3);
    let (row, column) = game.parser.screen().cursor_position();
    game.send(format!("\x1b[<0;{};{}M\r", column + 9, row + 1)).expect("Cell 4 is taken");
}

#[test]
fn an_arrow_stays_within_its_bytes() {
    let home = Home::new();
    for (look, budget) in [("", 180), ("--ascii --color never", 90)] {
        let mut grid = home.start(&format!("tictactoe --vs human {look}"));
        grid.expect("? help").cost(LEFT, 3);
        let costs =
            [(RIGHT, 4), (DOWN, 7), (LEFT, 6), (UP, 3)].map(|(key, cell)| grid.cost(key, cell));
        assert!(costs.iter().all(|&cost| cost <= budget), "{costs:?}");
        for size in [9, 15, 24, 37, 99] {
            let mut strip = strip(&home, &format!("--size {size} {look}"));
            strip.cost("\x1b[H", 0);
            assert!(strip.cost(RIGHT, 1) <= budget, "{size}");
        }
    }
}

#[test]
fn any_window_keeps_the_game() {
    let home = Home::new();
    let mut game = home.spawn(&[BINARY, "treblecross"], &[], (0, 0));
    game.expect("? help").send("7\r").expect("Player 2's turn");
    game.resize(39, 12).expect("too small").resize(40, 12).expect("Cursor on 7");
    game.send("\r").expect("Cell 7 is taken");
}

#[test]
fn the_output_suits_the_terminal() {
    let home = Home::new();
    let output = |options: &[&str], environment| {
        let mut game =
            home.spawn(&[&[BINARY, "tictactoe"], options].concat(), &[environment], (80, 24));
        game.expect("Cursor on").send("q").wait();
        String::from_utf8(game.output.clone()).unwrap()
    };
    let coloured = |text: String| text.contains("\x1b[38;5;") || text.contains("\x1b[35");
    assert!(!coloured(output(&[], ("NO_COLOR", "1"))) && !coloured(output(&[], ("TERM", "vt100"))));
    assert!(coloured(output(&["--color", "always"], ("NO_COLOR", "1"))));
    let console = output(&["--theme", "paper"], ("TERM", "linux"));
    assert!(!console.contains(";5;") && console.contains("\x1b[35"));
    assert!(output(&[], ("LC_ALL", "C")).is_ascii());
    assert!(!output(&[], ("COLORTERM", "truecolor")).contains("38;2;"));
}

#[test]
fn line_mode_writes_no_escapes_on_a_terminal() {
    let home = Home::new();
    for environment in [("TERM", "dumb"), ("TREBLES_PLAIN", "1")] {
        let mut game = home.spawn(&[BINARY, "treblecross"], &[environment], (80, 24));
        game.expect("How many cells?").send("5\r0\r1\r2\r").expect("Player 1 wins");
        assert!(game.send("no\r").wait().success() && !game.wrote("\x1b"));
    }
}

#[test]
fn a_closed_pipe_ends_line_mode_and_solve_quietly() {
    let home = Home::new();
    for arguments in ["treblecross --size 9", "solve treblecross"] {
        let mut child = home.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(b".....\n").is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[test]
fn a_flag_beats_the_players_setting_which_beats_the_sites() {
    let home = Home::new();
    let is_ascii = |flags: &[&str]| {
        let mut game =
            home.spawn(&[&[BINARY, "ttt"], flags].concat(), &[("TREBLES_ASCII", "1")], (80, 24));
        game.expect("? help").output.is_ascii()
    };
    assert!(is_ascii(&[]) && !is_ascii(&["--no-ascii"]));
    home.pipe("", "settings\nascii\noff\n");
    assert!(!is_ascii(&[]) && is_ascii(&["--ascii"]));
}
