//! `solve`, `man`, `completions` and usage errors, through the real binary.

use std::io::{BufRead, BufReader, Write};

use crate::common::Home;
use serde_json::{Value, json};

fn solve(arguments: &str) -> Value {
    serde_json::from_str(&Home::new().pipe(&format!("solve {arguments} --json"), "").out).unwrap()
}

#[test]
fn the_json_has_its_promised_fields() {
    let mut strip = solve("treblecross X----");
    let moves = strip.as_object_mut().unwrap().remove("moves").unwrap();
    assert_eq!(
        strip,
        json!({"board": "x....", "line": 1, "verdict": "win", "best": [3, 4], "nim_sum": 1})
    );
    let reason = "It leaves the other side no safe cell.";
    assert_eq!(moves[2], json!({"cell": 3, "verdict": "win", "plies": 3, "reason": reason}));

    let over = json!({"board": "xxxoo.o..", "line": 1, "verdict": "over", "best": [], "moves": [], "to_move": null, "winner": "o"});
    assert_eq!(solve("ttt xxx/oo./o.. --misere"), over);
    assert_eq!(solve("ttt oo./xx./... --turn O")["to_move"], "o");
    assert_eq!(solve("treblecross --xx--")["nim_sum"], Value::Null);
}

#[test]
fn the_longest_strip_is_answered() {
    let answer = solve("treblecross --size 100000");
    assert_eq!(answer["moves"].as_array().unwrap().len(), 100_000);
    assert_eq!(answer["verdict"] == "loss", answer["nim_sum"] == 0);
    assert_eq!(answer["moves"][0]["plies"], Value::Null);
}

#[test]
fn answers_for_people() {
    let home = Home::new();
    let asked =
        ["ttt x../.o./..x xxx/oo./...", "treblecross .....x.........", "treblecross --size 500"];
    insta::assert_snapshot!(
        asked.map(|asked| home.pipe(&format!("solve {asked}"), "").out).join("\n")
    );
}

#[test]
fn files_as_people_save_them_give_the_same_answers() {
    let home = Home::new();
    let answers = |file: Vec<u8>| {
        let piped = home.pipe("solve treblecross --json", file);
        let answer = |line: &str| line.split_once("\"verdict").unwrap().1.to_owned();
        (piped.status, piped.out.lines().map(answer).collect::<Vec<_>>())
    };
    let clean = answers("x....\n..x...\n".into());
    assert_eq!((clean.0, clean.1.len()), (Some(0), 2));
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        "\u{feff}x....\r\n..x...\r\n".encode_utf16().flat_map(unit).collect()
    };
    for file in [
        "\u{feff}X - - - -\r\n\r\n,,,\r\n_\t_\tx\u{a0}_|_/_".into(),
        "x....\r..x...\r".into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] as [Vec<u8>; 4]
    {
        assert_eq!(answers(file), clean);
    }
}

#[test]
fn each_bad_line_is_named_and_the_rest_are_answered() {
    let long = vec![b'.'; 3 << 20];
    let lines: [&[u8]; 6] = [b"x\x1b[2J", b"\xff\xff\xff", &long, b"xxx.xxx", b"..", b"..."];
    let piped = Home::new().pipe("solve treblecross --json", lines.join(&b'\n'));
    assert_eq!(
        (piped.status, piped.out.lines().count(), piped.err.lines().count()),
        (Some(1), 1, 5)
    );
    for ((number, line), cause) in
        (1..).zip(piped.err.lines()).zip(["\\u{1b}", "UTF-8", "1 MiB", "arise", "has 2"])
    {
        assert!(line.contains(&format!("line {number}:")) && line.contains(cause), "{line}");
    }
    assert!(!piped.err.contains('\x1b'));
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let home = Home::new();
    let mut child = home.command("solve treblecross --json").spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for board in ["...", "x...."] {
        writeln!(stdin, "{board}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(board));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn wrong_usage_has_status_2_and_repeats_no_control_codes() {
    let piped = Home::new().pipe("tictactoe --level \u{9b}2J\x07", "");
    assert!(piped.status == Some(2) && piped.err.contains("perfect"));
    assert!(piped.err.chars().all(|c| c == '\n' || !c.is_control()));
}

#[test]
fn the_manual_and_completions_cover_every_command() {
    let home = Home::new();
    for command in ["man", "completions bash", "completions ZSH", "completions fish"] {
        let text = home.pipe(command, "").out;
        assert!(
            ["misere", "daily", "json", "high", "connect4", "today", "tricky", "distances"]
                .iter()
                .all(|word| text.contains(word)),
            "{command}"
        );
    }
    assert!(home.pipe("--help", "").out.contains("Examples:"));
}

#[test]
fn a_table_is_read_with_its_lines_and_labels() {
    let table = "tl,tm,tr,ml,mm,mr,bl,bm,br,class\nx,x,x,x,o,o,b,o,b,positive\n\nada,x...o....\n";
    let piped = Home::new().pipe("solve ttt --json", table);
    let read = |line| {
        let answer: Value = serde_json::from_str(line).unwrap();
        json!([answer["line"], answer["label"], answer["board"]])
    };
    let expected = [json!([2, "positive", "xxxxoo.o."]), json!([4, "ada", "x...o...."])];
    assert_eq!(piped.out.lines().map(read).collect::<Vec<_>>(), expected);
    assert!(piped.status == Some(0) && piped.err.contains("line 1"));
}

#[test]
fn a_size_is_the_empty_board_only_if_there_is_no_input() {
    let home = Home::new();
    assert_eq!(solve("notakto --boards 2")["board"], ".".repeat(18));
    for arguments in ["solve treblecross --size 7 --json", "solve treblecross --size 7 - --json"] {
        assert!(home.pipe(arguments, "10011\n").out.contains("xx..x.."));
        let bad = home.pipe(arguments, "x....\n");
        assert_eq!((bad.status, bad.out.as_str()), (Some(1), ""));
    }
}

#[test]
fn the_worths_are_printed_with_their_stars() {
    let home = Home::new();
    assert!(home.pipe("worths --to -5", "").err.contains("Using 0 cells"));
    assert_eq!(home.pipe("worths --to 7 --json", "").out, "[0,1,1,1,2,2,0,3]\n");
    assert!(home.pipe("worths", "").out.contains("18  19\nWorth   *1  *1  *0  *4"));
}

#[test]
fn options_that_cannot_be_met_are_wrong_usage_with_a_reason() {
    let home = Home::new();
    for (arguments, reason) in [
        ("ttt --vs human --first you", "implies"),
        ("ttt --size 7x7", "3x3, 4x4, 5x5 and 6x5"),
        ("ttt --size 5x5 --misere", "3x3 and 4x4"),
        ("notakto --misere", "no --misere"),
        ("notakto --size 2", "--boards"),
        ("treblecross --size five", "whole number"),
        ("treblecross --moves 3,9", "no cell 9"),
        ("treblecross --from xxx..", "already over"),
        ("treblecross --from x.... --size 6", "5 cells"),
        ("ttt --bot ./no-such-program", "no program"),
        ("puzzle treblecross --from ......", "lost"),
        ("puzzle --from x........", "name the game"),
    ] {
        let piped = home.pipe(arguments, "");
        assert!(
            piped.status == Some(2) && piped.err.contains(reason),
            "{arguments}: {}",
            piped.err
        );
    }
}

#[test]
fn bash_completes_commands_games_and_values() {
    let script = Home::new().pipe("completions bash", "").out;
    for (words, offered) in [
        ("ttt --le", "--level"),
        ("c4 --level ''", "easy medium tricky hard perfect"),
        ("--seed 1 ttt --level p", "perfect"),
        ("treblecross --size ''", ""),
        ("check n", "notakto"),
        ("fr", "friends"),
    ] {
        let ask = format!(
            "COMP_WORDS=(trebles {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _trebles trebles \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\""
        );
        let mut bash = std::process::Command::new("bash");
        let said = bash
            .arg("-c")
            .arg(format!("{script}\n{ask}; echo ${{COMPREPLY[*]}}"))
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&said.stdout).trim(), offered, "{words}");
    }
}

#[test]
fn fish_is_given_the_games_for_each_command_that_takes_one() {
    let script = Home::new().pipe("completions fish", "").out;
    for command in ["solve", "review", "check", "arena", "puzzle"] {
        let offers_games = |line: &str| {
            line.contains(&format!("using_subcommand {command};"))
                && line.ends_with("-a \"tictactoe treblecross connect4 notakto\"")
        };
        assert!(script.lines().any(offers_games), "{command}");
    }
}

#[test]
fn json_holds_no_control_codes_from_a_label() {
    let piped = Home::new().pipe("review ttt --json", "a\u{9b}31mb,0,1\n");
    let game: Value = serde_json::from_str(&piped.out).unwrap();
    assert!(piped.out.is_ascii() && game["label"] == "a\u{9b}31mb");
}

#[cfg(target_os = "linux")]
#[test]
fn the_longest_lines_are_refused_within_100_megabytes() {
    let home = Home::new();
    let file = home.path().join("line");
    for (command, piece) in [("solve treblecross", ","), ("review c4", "4"), ("solve c4", "[1]")] {
        std::fs::write(&file, piece.repeat(1_000_000 / piece.len())).unwrap();
        let script = format!("ulimit -d 100000; exec \"$0\" {command} < \"$1\"");
        let mut shell = std::process::Command::new("/bin/sh");
        let done = shell.args(["-c", &script, crate::common::BINARY]).arg(&file).output().unwrap();
        assert_eq!(done.status.code(), Some(1), "{command}");
    }
}

#[test]
fn the_statistics_have_one_grade_and_say_whether_the_rating_has_settled() {
    let stats = Home::new().stats();
    assert!(stats["puzzles"]["grade"].is_number() && stats["puzzles"].get("grades").is_none());
    assert_eq!(stats["provisional"], true);
}
