//! `solve`, `man`, `completions` and usage errors, through the real binary.

mod common;

use std::io::{BufRead, BufReader, Write};

use common::Home;
use serde_json::{Value, json};

fn solve(arguments: &str) -> Value {
    serde_json::from_str(&Home::new().pipe(&format!("solve {arguments} --json"), "").out).unwrap()
}

#[test]
fn the_json_has_its_promised_fields() {
    let mut strip = solve("treblecross X----");
    let moves = strip.as_object_mut().unwrap().remove("moves").unwrap();
    assert_eq!(strip, json!({"board": "x....", "verdict": "win", "best": [3, 4], "nim_sum": 1}));
    let reason = "It leaves the other side no safe cell.";
    assert_eq!(moves[2], json!({"cell": 3, "verdict": "win", "plies": 3, "reason": reason}));

    let over = json!({"board": "xxxoo.o..", "verdict": "over", "best": [], "moves": [], "to_move": null, "winner": "o"});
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
    let clean = home.pipe("solve treblecross --json", "x....\n..x...\n").out;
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
        let piped = home.pipe("solve treblecross --json", file);
        assert_eq!((piped.status, &piped.out), (Some(0), &clean));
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
            ["misere", "daily", "json", "high"].iter().all(|word| text.contains(word)),
            "{command}"
        );
    }
    assert!(home.pipe("--help", "").out.contains("Examples:"));
}
