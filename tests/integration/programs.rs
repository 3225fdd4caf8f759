//! `check`, `arena` and `--bot` through the real binary, with commands in `sh` and the hand-ins of
//! `tests/handins`. Those that need `python3` pass without it, and say so.

#![cfg(target_os = "linux")]

/// Ends a test early if the command `name` is not installed.
macro_rules! needs {
    ($name:literal) => {
        if which::which_in($name, Some(PATH), ".").is_err() {
            return eprintln!("skipped: it needs {}", $name);
        }
    };
}

mod confinement;

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::common::{BINARY, DOWN, Home, RIGHT};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

const PATH: &str = "/usr/bin:/bin";
const FIRST_EMPTY: &str = "sh -c 'read board; before=${board%%.*}; echo ${#before}'";
const HANDINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/handins");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/bots");
const ONLY_BLOCKS: &str = "def computer_turn(board):
    lines = [[int(c) for c in line] for line in '012 345 678 036 147 258 048 246'.split()]
    threats = [c for line in lines for c in line if [board[d] for d in line].count('X') == 2]
    board[next(c for c in threats + list(range(9)) if board[c] == ' ')] = 'O'
";
/// A game with five boards for the program.
const TINY: &str = "treblecross --size 3 --time 30";

/// `trebles` with these options and programs, run in the home folder.
fn command(home: &Home, options: &str, programs: &[&str]) -> Command {
    let mut command = home.command(options);
    command.args(programs).env("PATH", PATH).current_dir(home.path());
    command
}

fn run(home: &Home, options: &str, programs: &[&str]) -> Output {
    command(home, options, programs).output().unwrap()
}

/// The JSON of a check or a tournament.
fn json_of(home: &Home, options: &str, programs: &[&str]) -> Value {
    let output = run(home, &format!("{options} --json"), programs);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn write(home: &Home, path: &str, text: impl AsRef<[u8]>) {
    let path = home.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// A hand-in that marks the first free cell, after the statement `before`.
fn first_free(before: &str) -> String {
    format!("import os, socket\ndef computer_move(board):\n {before}\n return board.index(' ')\n")
}

fn until(what: &str, done: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !done() {
        assert!(Instant::now() < deadline, "never {what}");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn hand_ins_of_every_style_get_their_verdicts() {
    needs!("python3");
    let output = run(&Home::new(), "check tictactoe --first you --trust --json", &[HANDINS]);
    let text = String::from_utf8(output.stdout).unwrap();
    let reports: Vec<Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // The name, the verdict, whether it is random and exhaustive, and part of the evidence.
    let expected = [
        ("calls_itself", "legal", true, true, "board = {1: "),
        ("forgets_return", "forfeits", true, true, "returned None"),
        ("neighbours", "legal", false, true, "missed_win"),
        ("numbered_cells", "legal", true, true, "should give True, but gives None"),
        ("rare_fraction", "forfeits", true, false, "returned 4, but cell 4 is taken"),
        ("reads_a_board", "legal", true, true, "missed_win"),
        ("retry_loop", "legal", true, true, "computer_turn(["),
        ("rows_and_columns", "legal", true, true, "computerMove()"),
        ("shuffles", "blocks", true, false, "slip"),
        ("starter_code", "forfeits", false, true, "NotImplementedError (starter_code.py, line 8)"),
        ("stuck_in_a_row", "forfeits", true, false, "draws random numbers for ever"),
        ("ten_cells", "blocks", true, true, "slip"),
        ("two_marks", "forfeits", false, true, "changed 8 cells"),
    ];
    assert_eq!((reports.len(), output.status.code()), (expected.len(), Some(1)));
    for (report, (name, verdict, random, exhaustive, evidence)) in reports.iter().zip(expected) {
        let found = ["name", "verdict", "random", "exhaustive"].map(|field| &report[field]);
        assert_eq!(json!(found), json!([name, verdict, random, exhaustive]), "{report}");
        assert!(report.to_string().contains(evidence), "{report}");
        assert_eq!(report["as_first"]["positions"], 0);
    }
    // A player that can mark any free cell meets every board that the second player can.
    assert_eq!([0, 3, 5, 6, 7].map(|row| &reports[row]["positions"]), [2097; 5]);
}

#[test]
fn a_confined_hand_in_has_its_neighbours_and_no_classmates() {
    needs!("python3");
    let home = Home::new();
    fs::create_dir(home.path().join("linked")).unwrap();
    std::os::unix::fs::symlink(format!("{HANDINS}/neighbours"), home.path().join("linked/a"))
        .unwrap();
    let report = json_of(&home, "check ttt linked", &[]);
    assert_eq!([&report["verdict"], &report["file"]], ["legal", "lab5/game.py"]);

    write(&home, "class/copies.py", first_free("open(os.path.dirname(__file__) + '/random.py')"));
    write(
        &home,
        "class/random.py",
        "import random\n".to_owned() + &first_free("random.choice('a')"),
    );
    let table =
        String::from_utf8(run(&home, &format!("check {TINY} --csv class"), &[]).stdout).unwrap();
    assert!(
        table.contains("\ncopies,,forfeits,") && table.contains("\nrandom,,perfect,"),
        "{table}"
    );
}

#[test]
fn a_file_loads_however_it_was_saved() {
    needs!("python3");
    let (home, source) = (Home::new(), "# José\r\n".to_owned() + &first_free("pass"));
    let wide = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = source.chars().map(|c| c as u8).collect();
    for bytes in [format!("\u{feff}{source}").into_bytes(), wide, latin] {
        write(&home, "it's mine.py", bytes);
        let report = json_of(&home, &format!("check {TINY} --trust"), &["it's mine.py"]);
        assert_eq!([&report["name"], &report["verdict"]], ["it's mine", "perfect"]);
    }
}

/// The report on the hand-in `source` as the second player of Tic-Tac-Toe.
fn report_on(source: &str) -> Value {
    let home = Home::new();
    write(&home, "ada.py", source);
    json_of(&home, "check ttt --first you --trust", &["ada.py"])
}

#[test]
fn a_display_module_is_blank_for_the_student_alone() {
    needs!("python3");
    let imports = "import msvcrt, tkinter.font as font\nfrom art import logo\nimport subprocess\n";
    let source = imports.to_owned() + &first_free("msvcrt.getch(); font.Font(logo)");
    assert_eq!(report_on(&source)["verdict"], "legal");
}

#[test]
fn functions_are_found_within_the_loop_of_the_game() {
    needs!("python3");
    let report = report_on(
        "while input():\n def free(b): return b.index(' ')\n def computer_move(b): return free(b)",
    );
    assert_eq!(report["verdict"], "legal", "{report}");
}

#[test]
fn a_move_stands_when_the_function_goes_on_with_its_game() {
    needs!("python3");
    let mark = "board[board.index(' ')] = 'O'";
    for (body, verdict) in [
        (format!("{mark}; quit()"), "legal"),
        (format!("{mark}; board[int(input('Your move: '))] = 'X'"), "legal"),
        (format!("{mark}\n while not input('Again? '): pass"), "legal"),
        (format!("quit(); {mark}"), "forfeits"),
        (format!("{mark}; int('')"), "forfeits"),
    ] {
        let report = report_on(&format!("def computer_turn(board):\n {body}\n"));
        assert_eq!(report["verdict"], verdict, "{body}");
    }
}

#[test]
fn what_is_said_of_a_fault_fits_its_cause() {
    needs!("python3");
    let rare = first_free("import random; 1 / random.randrange(9)");
    for (source, hint) in [
        ("def computer_turn(board):\n 'To do.'\n pass", "is still the starter code."),
        (&*rare, "only by chance"),
    ] {
        let report = report_on(source);
        assert!(report["forfeits"][0]["hint"].as_str().unwrap().contains(hint), "{report}");
    }
    assert!(!report_on("print 'hi'")["problem"].as_str().unwrap().ends_with("?."));
}

#[test]
fn a_function_can_be_named_and_python_is_asked_for() {
    needs!("python3");
    let (home, file) = (Home::new(), "ada.py");
    write(&home, file, "def ai_choice(board):\n return board.index(' ')");
    let report = json_of(&home, "check ttt --trust --function aiChoice", &[file]);
    assert_eq!((&report["function"], &report["positions"]), (&json!("ai_choice"), &json!(232)));

    let output =
        command(&home, "arena ttt easy --trust", &[file]).env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Install Python 3"), "{output:?}");
}

#[test]
fn treblecross_functions_are_tried_on_every_size() {
    needs!("python3");
    let home = Home::new();
    let source = "def isGameOver(board, n):\n return '111' in str(board) and n != 5\n\
        def get_computer_move(board, n):\n return str(board).zfill(n)[::-1].index('0')\n";
    write(&home, "strip.py", source);
    let example =
        |options| json_of(&home, options, &["strip.py"])["functions"][0]["example"].take();
    let wrong = json!({"call": "isGameOver(111, 5)", "expected": "True", "got": "False"});
    assert_eq!(example("check treblecross --trust"), wrong);
    assert_eq!(example("check treblecross --trust --size 9"), Value::Null);
}

#[test]
fn a_class_gives_a_safe_table_and_feedback_for_each_student() {
    needs!("python3");
    let home = Home::new();
    write(&home, "class/blocker.py", ONLY_BLOCKS);
    write(&home, "class/=1+1\x1b.py", "def computer_turn(board)\n");
    write(&home, "class/zoë/notes.txt", "");
    write(&home, "class/notes.txt", "");
    let output = run(&home, "check ttt --trust --first you --csv --feedback class/out class", &[]);
    let table = String::from_utf8(output.stdout).unwrap();
    let starts =
        ["\u{feff}name,id,verdict,", r"'=1+1\u{1b},,broken,", "blocker,,legal,", "zoë,,missing,"];
    assert_eq!((table.lines().count(), output.status.code()), (4, Some(1)));
    assert!(table.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{table}");
    assert!(table.contains(r",'=1+1\u{1b}.py has a syntax error in line 1"), "{table}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("notes.txt"));

    let feedback = fs::read_to_string(home.path().join("class/out/blocker.txt")).unwrap();
    assert!(feedback.contains("Verdict: legal.") && !feedback.contains("zoë"), "{feedback}");
    assert_eq!(fs::read_dir(home.path().join("class/out")).unwrap().count(), 3);
}

#[test]
fn a_report_on_a_command_shows_its_first_mistake_and_a_defeat() {
    let output = run(&Home::new(), "check tictactoe --time 30 --trust", &[FIRST_EMPTY]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(0));
    for part in [
        "Verdict: legal.",
        "232 boards",
        "given \"oxxox....\"",
        "6 wins at once",
        "you 0, it 1, you 3, it 2, you 6",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn a_forfeit_is_reported_in_json_and_a_missing_program_is_none() {
    let home = Home::new();
    let report =
        json_of(&home, "check tictactoe --time 30 --trust", &["sh -c 'echo Oh >&2; exit 3'"]);
    let forfeit = json!({"cause": "failed", "board": ".........", "hint": null,
        "message": "It ended with exit status 3.", "stdout": [], "stderr": ["Oh"]});
    assert_eq!((&report["illegal"], &report["forfeits"]), (&json!(10), &json!([forfeit])));

    let unquoted = run(&home, "check ttt python3 bot.py", &[]);
    assert!(unquoted.status.code() == Some(2) && unquoted.stderr.ends_with(b"'python3 bot.py'\n"));
    for missing in ["No-Such-Player", "absent.py", "python3 absent.py"] {
        assert_eq!(json_of(&home, "check ttt --trust", &[missing])["verdict"], "missing");
        assert_eq!(run(&home, "check ttt --trust", &[missing]).status.code(), Some(1));
    }
}

#[test]
fn an_executable_with_the_name_of_a_source_is_still_a_command() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    write(&home, "class/bot.js", "#!/bin/sh\nread b; p=${b%%.*}; echo ${#p}");
    let executable = fs::Permissions::from_mode(0o755);
    fs::set_permissions(home.path().join("class/bot.js"), executable).unwrap();
    for given in ["class", "class/bot.js"] {
        assert_eq!(json_of(&home, &format!("check {TINY}"), &[given])["verdict"], "perfect");
    }
}

#[test]
fn one_late_move_counts() {
    let home = Home::new();
    let once = "sh -c 'mkdir late && sleep 60; read b; p=${b%%.*}; echo ${#p}'";
    let report = json_of(&home, "check treblecross --size 3 --time 1 --jobs 4 --trust", &[once]);
    assert_eq!((&report["illegal"], &report["forfeits"][0]["cause"]), (&json!(1), &json!("late")));
}

#[test]
fn few_open_files_and_an_ignored_sigchld_are_charged_to_no_program() {
    let check = format!(
        "ulimit -n 32; exec env --ignore-signal=CHLD \"$0\" check {TINY} --jobs 32 --trust --json \"$1\""
    );
    let output = Command::new("sh").args(["-c", &check, BINARY, FIRST_EMPTY]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// What line mode prints when `input` is typed.
fn play(home: &Home, options: &str, input: &str) -> String {
    let mut child = command(home, options, &[]).spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), input.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_saved_game_is_continued_confined() {
    needs!("python3");
    let home = Home::new();
    write(&home, "marks.csv", "");
    write(&home, "nosy.py", first_free(&format!("open({:?})", home.path().join("marks.csv"))));
    assert!(play(&home, "ttt --bot nosy.py --trust", "4\n").contains("Computer plays 0"));
    let continued = play(&home, "", "continue\ny\n2\n");
    assert!(continued.contains("PermissionError"), "{continued}");
}

#[test]
fn a_saved_game_stays_unfinished_while_its_program_cannot_be_started() {
    needs!("python3");
    let home = Home::new();
    write(&home, "ada.py", first_free("pass"));
    assert!(play(&home, "ttt --bot ada.py --trust", "4\n").contains("Computer plays 0"));
    fs::remove_file(home.path().join("ada.py")).unwrap();
    let refused = play(&home, "", "continue\ny\n2\ny\nn\n");
    assert_eq!(refused.matches("could not be started").count(), 2, "{refused}");
    assert_eq!(json_of(&home, "stats", &[])["games"], 0);

    write(&home, "ada.py", first_free("pass"));
    let continued = play(&home, "ttt --bot ada.py --trust", "menu\ncontinue\n");
    assert!(continued.contains("Computer plays 3"), "{continued}");
}

/// A tournament whose programs never answer, and start a child and a daemon. Returns it with the
/// ids of all their processes.
fn endless_arena(home: &Home, shell: &str) -> (Child, Vec<String>) {
    let script = r#"
        trap "" INT TERM
        sleep 600 & echo $! >> pids
        setsid -f sh -c 'echo $$ >> pids; exec sleep 600'
        echo $$ >> pids; wait"#;
    write(home, "bot", script);
    let arena = format!("{shell} exec \"$0\" arena ttt easy 'sh bot' --time 600 --jobs 2 --trust");
    let mut command = Command::new("sh");
    command.args(["-c", &arena, BINARY]).env("TMPDIR", home.path()).current_dir(home.path());
    let child = command.spawn().unwrap();
    let pids = || fs::read_to_string(home.path().join("pids")).unwrap_or_default();
    until("two programs", || pids().lines().count() == 6);
    (child, pids().lines().map(String::from).collect())
}

/// The state of a process as one letter, unless it is gone.
fn state(pid: &str) -> Option<char> {
    fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit(") ").next()?.chars().next()
}

#[test]
fn programs_stop_and_end_with_trebles() {
    for ending in [Signal::TERM, Signal::KILL] {
        let home = Home::new();
        let (mut arena, pids) = endless_arena(&home, "trap '' INT;");
        let signal = |signal| kill_process(Pid::from_child(&arena), signal).unwrap();
        let all_are = |wanted| pids.iter().all(|pid| state(pid) == wanted);
        signal(Signal::INT);
        signal(Signal::STOP);
        until("stopped", || all_are(Some('T')));
        signal(Signal::CONT);
        until("continued", || all_are(Some('S')));
        signal(ending);
        assert_eq!(arena.wait().unwrap().signal(), Some(ending.as_raw()), "SIGINT was ignored");
        until("ended", || all_are(None));
        until("cleaned up", || fs::read_dir(home.path()).unwrap().count() == 2);
    }
}

#[test]
fn a_helper_process_lasts_as_long_as_its_move() {
    let home = Home::new();
    let script = r#"
        read b; p=${b%%.*}
        setsid -f sh -c "sleep 60 > /dev/null & echo \$! >> pids; sleep 0.05; echo ${#p}" | cat"#;
    write(&home, "bot", script);
    let report = json_of(&home, &format!("check {TINY} --jobs 4 --trust"), &["sh bot"]);
    let pids = fs::read_to_string(home.path().join("pids")).unwrap();
    assert_eq!(report["illegal"], 0);
    assert!(pids.lines().count() >= 5 && pids.lines().all(|pid| state(pid).is_none()));
}

#[test]
fn a_program_cannot_reach_the_terminal() {
    let loud = "sh -c 'printf \"BO%s\" O > /dev/tty; read b; p=${b%%.*}; echo ${#p}'";
    let argv = [BINARY, "check", "treblecross", "--size", "3", "--time", "30", "--trust", loud];
    let home = Home::new();
    let mut terminal = home.spawn(&argv, &[("PATH", "/usr/bin:/bin")], (80, 50));
    assert!(terminal.expect("Verdict: perfect").wait().success());
    assert!(!terminal.wrote("BOO"));
}

#[test]
fn a_tournament_survives_broken_players_and_repeats() {
    let players = ["Easy", "no-such-player", FIRST_EMPTY, "PERFECT", "Easy"];
    let arena = "arena tictactoe --games 4 --time 30 --trust";
    let play = |options: &str| json_of(&Home::new(), &format!("{arena} {options}"), &players);
    let table = play("--seed 3 --jobs 1");
    assert_eq!(table, play("--seed 3 --jobs 5"));
    assert_ne!(table["played"], play("--seed 4")["played"]);

    let rows = table["standings"].as_array().unwrap();
    let count = |row: &Value, field: &str| row[field].as_u64().unwrap();
    let games = |row| count(row, "wins") + count(row, "ties") + count(row, "losses");
    assert_eq!(rows.iter().map(games).collect::<Vec<_>>(), [16; 5]);
    assert_eq!(rows.iter().map(|row| count(row, "forfeits")).collect::<Vec<_>>(), [0, 0, 0, 0, 16]);
    assert_eq!((rows[0]["player"].as_str(), count(&rows[0], "slips")), (Some("PERFECT"), 0));
    assert_eq!(rows[4]["first_forfeit"]["cause"], "unstarted");
    assert_eq!(table["played"].as_array().unwrap().len(), 40);
    assert_eq!(run(&Home::new(), "arena tictactoe easy", &[]).status.code(), Some(2));
}

#[test]
fn nobody_forfeits_in_a_game_for_the_way_in_which_a_function_was_called() {
    needs!("python3");
    let home = Home::new();
    let game = |board: &str| {
        format!("board = {board}\nwhile True:\n if input(): board[computer_move(board)] = 'O'\n")
    };
    let only_starts =
        first_free("assert board.count('X') == board.count('O')") + &game("[' '] * 9");
    let students = [
        ("from_one", "def computer_move(b): return b.index(' ') + 1".into(), "numbers its moves"),
        ("marks", "def computer_turn(b): b[b.index(' ')] = 'o'".into(), "other marks"),
        (
            "dashes",
            "def computer_move(b): return b.index('-')\n".to_owned() + &game("['-'] * 9"),
            "another form",
        ),
        (
            "keeps",
            "free = [0]\ndef computer_move(b): return free.pop()".into(),
            "its own game keeps",
        ),
        ("starts", only_starts, "only on a side"),
        ("unnamed", "class A:\n def best(b): return 4".into(), "defines A.best(b)"),
        ("package", "import absent\n".to_owned() + &first_free("pass"), "module absent"),
    ];
    students.iter().for_each(|(name, text, _)| write(&home, &format!("class/{name}.py"), text));
    write(&home, "class/faulty.py", first_free("1 / 0") + &game("[' '] * 9"));
    write(&home, "class/whole.c", "int main(void) {}");

    let output = run(&home, "arena ttt class easy --games 2 --seed 1 --json --trust", &[]);
    let said = String::from_utf8_lossy(&output.stderr);
    for (name, why) in students.iter().map(|it| (it.0, it.2)).chain([("whole", "is in C")]) {
        let line = said.lines().find(|line| line.contains(&format!("{name} is left out")));
        assert!(line.is_some_and(|line| line.contains(why)), "{name}: {said}");
    }
    let table: Value = serde_json::from_slice(&output.stdout).unwrap();
    let rows = table["standings"].as_array().unwrap().iter();
    let rows: Vec<_> = rows.map(|row| json!([row["name"], row["wins"], row["forfeits"]])).collect();
    assert_eq!(json!(rows), json!([["easy", 2, 0], ["faulty", 0, 2]]));
    assert_eq!(table["played"].as_array().unwrap().len(), 2);

    let played = play(&home, "ttt --bot class/marks.py --trust", "4\nn\n");
    assert!(played.contains("other marks") && !played.contains("forfeits"), "{played}");
    assert_eq!(json_of(&home, "stats", &[])["games"], 0);
}

#[test]
fn a_program_that_is_still_computing_is_waited_for_in_the_arena() {
    needs!("python3");
    let home = Home::new();
    let slow = "import time\n while time.process_time() < 2.3: pass";
    write(&home, "ada.py", first_free(slow));
    let table = json_of(&home, "arena treblecross --size 3 --games 1 ada.py easy --trust", &[]);
    assert_eq!(table["played"][0]["forfeit"], false, "{table}");
}

#[test]
fn players_that_play_alike_share_a_place() {
    needs!("python3");
    let home = Home::new();
    for twin in ["a", "z"] {
        write(
            &home,
            &format!("class/{twin}.py"),
            fs::read(format!("{HANDINS}/retry_loop.py")).unwrap(),
        );
        write(&home, &format!("class/{twin}-first.py"), first_free("pass"));
    }
    write(&home, "class/empty.py", "");
    let table = json_of(&home, "arena ttt class easy medium --trust --seed 2", &[]);
    let rows = table["standings"].as_array().unwrap();
    let place = |name: &str| &rows.iter().find(|row| row["name"] == name).unwrap()["place"];
    assert_eq!((place("a"), place("a-first"), rows.len()), (place("z"), place("z-first"), 6));
    assert_ne!(place("a"), place("medium"));
}

#[test]
fn a_tournament_is_live_on_a_terminal_and_replays_its_games() {
    let home = Home::new();
    let mut terminal = home.start("arena tictactoe easy perfect --games 2 --seed 1");
    terminal.expect("Final: 2 games").expect("1 perfect");
    terminal.send(format!("{DOWN}\r")).expect("Games of perfect").expect("won  v easy");
    terminal.send(format!("\r{RIGHT}")).expect("Replay").expect(" plays ");
    assert!(terminal.send("q").expect("A win is 2 points").wait().success());
}

#[test]
fn the_example_commands_play_legally_in_every_game() {
    needs!("python3");
    let bots = ["random_mover", "win_and_block"].map(|name| format!("{EXAMPLES}/{name}.py"));
    for board in ["ttt --misere", "ttt --size 4x4", "treblecross", "notakto --boards 2", "connect4"]
    {
        let options = format!("arena {board} --games 1 --time 30 --seed 1 --trust");
        let table = json_of(&Home::new(), &options, &[&bots[0], &bots[1]]);
        assert_eq!(table["played"][0]["forfeit"], false, "{table}");
    }
}
