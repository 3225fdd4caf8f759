//! Starting from any position, and getting games in and out, through the real binary.

use crate::common::Home;
use serde_json::{Value, json};

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn you_play_the_side_to_move_unless_the_computer_is_given_it() {
    let home = Home::new();
    let yours = home.pipe("ttt --from oo.xx.... --turn o", "u\n2\n").out;
    assert!(
        ["Your turn (O)", "no move to undo", "You win"].iter().all(|text| yours.contains(text))
    );
    let given = home.pipe("ttt --moves 0,3,1,4 --first computer", "").out;
    assert!(given.contains("Computer plays 2") && given.contains("Computer wins"));
    let shared = home.pipe("ttt --moves 4 --vs human", "").out;
    assert!(shared.contains("Player 2's turn (O)"));
    assert_eq!(home.stats()["winning_streak"]["best"], 0);
}

#[test]
fn the_command_that_review_shows_sets_up_its_position() {
    let home = Home::new();
    for (game, moves) in [
        ("ttt --vs human --misere", "0 3 1 4 2"),
        ("treblecross --size 40", "7 20 21 22"),
        ("notakto --vs human --boards 2", "0 1 2 9 10 11"),
        ("c4 --vs human --from ......./......./......./......./......./.x....o", "4 4 5 5 3"),
    ] {
        let said = home.pipe(game, moves.replace(' ', "\n") + "\nreview\n3\ncommand\n").out;
        let (shown, command) = said.rsplit_once("\ntrebles ").expect(&said);
        let picture = shown.rsplit_once("Move 3").unwrap().1.split("\n\n").nth(1).unwrap();
        let again = home.pipe(command.lines().next().unwrap(), "");
        assert!(again.status == Some(0) && again.out.contains(picture), "{picture}\n{}", again.out);
    }
}

#[test]
fn review_names_the_slips_and_goes_on_past_a_bad_game() {
    let piped = Home::new().pipe("review ttt --json", "2 4 8 6 3\n4 4\nada,0,3,1,4,2\n");
    let games = objects(&piped.out);
    assert!(piped.status == Some(1) && piped.err.contains("2: \"4 4\": move 2: cell 4 is taken"));
    let last = &games[0]["moves"][4];
    assert_eq!(
        (&last["before"], &last["slip"], &last["best"]),
        (&json!("win"), &json!(true), &json!([0, 1, 5]))
    );
    assert!(last["reason"].as_str().unwrap().contains("2-5-8"));
    assert_eq!(
        json!([games[1]["line"], games[1]["label"], games[1]["result"]]),
        json!([3, "ada", "first"])
    );
    insta::assert_snapshot!(Home::new().pipe("review ttt 2 4 8 6 3", "").out);
}

/// The number of each move of each game, under `key`.
fn moves(text: &str, key: &str) -> Value {
    let numbers = |game: &Value| {
        Value::from_iter(game["moves"].as_array().unwrap().iter().map(|it| it[key].clone()))
    };
    objects(text).iter().map(numbers).collect()
}

#[test]
fn games_that_count_from_one_are_refused_whole_until_that_is_said() {
    let (home, games) = (Home::new(), "5 1 3\n5 1 9\n");
    let refused = home.pipe("review ttt --json", games);
    assert_eq!((refused.status, refused.out.as_str()), (Some(1), ""));
    assert!(refused.err.contains("--count-from"), "{}", refused.err);
    let read = home.pipe("review ttt --json --count-from 1", games);
    assert_eq!(moves(&read.out, "cell"), json!([[4, 0, 2], [4, 0, 8]]));
    assert!(home.pipe("review ttt 5 1 9", "").err.contains("--count-from"));
    assert_eq!(home.pipe("review ttt --count-from 2 5", "").status, Some(2));
}

#[test]
fn review_starts_from_a_position_with_its_side_to_move() {
    let home = Home::new();
    let game = &objects(&home.pipe("review ttt --from xx.oo.... --turn o 5 --json", "").out)[0];
    assert_eq!(json!([game["result"], game["moves"][0]["verdict"]]), json!(["first", "win"]));
    assert!(home.pipe("review ttt --from xx.oo.... --turn o 5", "").out.contains("Player 2 wins"));
    let long = home.pipe("review treblecross --from --x--------- --json", "[11]\n[2]\n");
    assert_eq!(moves(&long.out, "cell"), json!([[11]]));
    assert!(long.err.contains("line 2") && long.err.contains("cell 2 is taken"), "{}", long.err);
    assert_eq!(home.pipe("review ttt --from xxxoo.... 5", "").status, Some(2));
}

#[test]
fn connect_four_is_answered_in_columns() {
    let home = Home::new();
    // Column 4 is full, and x wins at once in column 1 or 5.
    let answer = &objects(&home.pipe("solve c4 4444442737 --json", "").out)[0];
    let options = answer["moves"].as_array().unwrap();
    let columns = Value::from_iter(options.iter().map(|option| option["column"].clone()));
    assert_eq!(columns, json!([1, 2, 3, 5, 6, 7]));
    assert_eq!(json!([options[0]["plies"], options[3]["plies"]]), json!([1, 1]));
    assert!(options[0].get("cell").is_none() && answer["to_move"] == "x");

    let from = answer["board"].as_str().unwrap();
    let review = home.pipe(&format!("review c4 --from {from} 5 --json"), "").out;
    assert_eq!(moves(&review, "column"), json!([[5]]));
    assert_eq!(objects(&review)[0]["moves"][0]["best"], answer["best"]);
    insta::assert_snapshot!(home.pipe("solve c4 4444442737", "").out);
}

#[test]
fn each_impossible_start_of_connect_four_names_its_cause() {
    let (home, floating) = (Home::new(), format!("..x{}", ".".repeat(39)));
    for (option, text, cause) in [
        ("--moves", "4444444", "move 7: column 4 is full"),
        ("--moves", "4,8", "move 2: there is no column 8"),
        ("--from", "12121212", "move 8: the game is over"),
        ("--from", &floating, "column 3 floats"),
    ] {
        let solved = home.pipe(&format!("solve c4 {text}"), "");
        assert!(solved.status == Some(1) && solved.err.contains(cause), "{}", solved.err);
        let played = home.pipe(&format!("c4 {option} {text}"), "");
        assert!(played.status == Some(2) && played.err.contains(cause), "{}", played.err);
    }
}

#[test]
fn an_exported_game_can_be_reviewed() {
    let home = Home::new();
    home.pipe("ttt --size 4x4 --vs human", "0\n4\n1\n5\n2\n6\n3\n");
    let game = &objects(&home.pipe("history --json", "").out)[0];
    let moves = game["moves"].to_string();
    let review =
        home.pipe(&format!("review ttt --size {} --json", game["size"].as_str().unwrap()), moves);
    assert_eq!(
        (&objects(&review.out)[0]["result"], &game["result"]),
        (&json!("first"), &json!("first"))
    );
}

#[test]
fn a_puzzle_of_ones_own_is_solved_and_counts_for_nothing() {
    let home = Home::new();
    assert!(home.pipe("puzzle treblecross --from xx.......", "2\n").out.contains("Solved"));
    assert_eq!(home.stats()["puzzles"]["streak"], 0);
}

#[test]
fn a_level_with_no_opponent_says_how_to_get_one() {
    let said = |options| Home::new().pipe(&format!("treblecross --size 9 {options}"), "").out;
    assert!(said("--level perfect").contains("--vs computer"));
    assert!(!said("--level perfect --vs human").contains("--vs computer"));
}

#[test]
fn a_position_that_was_set_up_outlasts_a_visit_to_the_menu() {
    let home = Home::new();
    home.pipe("treblecross --size 11", "4\n");
    assert!(
        home.pipe("treblecross --size 20 --moves 3,9", "m\n")
            .out
            .contains("Continue: Treblecross, 20")
    );
    assert!(home.pipe("treblecross --size 20", "m\n").out.contains("Continue: Treblecross, 11"));
}

#[test]
fn a_turn_column_says_who_moves_where_the_counts_are_equal() {
    for table in [
        "board,turn\noo.xx....,O\noo.xx....,x\n",
        "To move;c0;c1;c2;c3;c4;c5;c6;c7;c8\no;o;o;;x;x;;;;\nX;o;o;;x;x;;;;\n",
    ] {
        let answers = objects(&Home::new().pipe("solve ttt --json", table).out);
        let sides: Vec<_> = answers.iter().map(|answer| &answer["to_move"]).collect();
        assert_eq!(sides, ["o", "x"], "{table}");
    }
}

/// The first moves of a drawn-out game, after which every search is short.
const LATE: &str = "33333355555511111162";

#[test]
fn distances_and_lines_come_only_when_they_are_asked_for() {
    let home = Home::new();
    let options = |arguments: &str| {
        let answer = objects(&home.pipe(&format!("solve {arguments} --json"), "").out).remove(0);
        answer["moves"].as_array().unwrap().clone()
    };
    let exact = options(&format!("c4 {LATE} --distances"));
    assert!(exact.iter().all(|it| it["plies"].is_null() == (it["verdict"] == "tie")));
    assert!(exact.iter().all(|it| it.get("continuation").is_none()));
    let long = format!("treblecross x{}", ".".repeat(119));
    for (board, key) in
        [(&format!("c4 {LATE}")[..], "column"), ("ttt xo.......", "cell"), (&long, "cell")]
    {
        let options = options(&format!("{board} --lines"));
        assert!(options.iter().any(|option| option["plies"].is_number()), "{board}");
        for option in options {
            let line = option["continuation"].as_array();
            assert_eq!(json!(line.map(Vec::len)), option["plies"], "{option}");
            assert!(line.is_none_or(|line| line[0] == option[key]), "{option}");
        }
    }
    let text = home.pipe("solve ttt xx.oo.... --lines", "").out;
    assert!(text.contains("Best play from 2, a win in 1: 2."), "{text}");
}

#[test]
fn a_review_shows_the_line_that_punishes_a_slip_and_the_better_one() {
    let home = Home::new();
    let slip = |options| {
        let out = home.pipe(&format!("review ttt 0 3 1 4 8 --json {options}"), "").out;
        objects(&out)[0]["moves"][4].clone()
    };
    let (plain, lined) = (slip(""), slip("--lines"));
    assert!(plain["better"]["reason"].is_string() && plain.get("plies").is_none(), "{plain}");
    assert_eq!(json!([lined["plies"], lined["continuation"]]), json!([2, [8, 5]]));
    assert_eq!(json!([lined["better"]["cell"], lined["better"]["continuation"]]), json!([2, [2]]));
    let text = home.pipe("review ttt 0 3 1 4 8 --lines", "").out;
    assert!(text.contains("Best play: 8 5.\n     Better was 2"), "{text}");
}

#[test]
fn solve_refuses_columns_that_may_count_from_zero_until_that_is_said() {
    let home = Home::new();
    let from_zero: String = LATE.bytes().map(|digit| char::from(digit - 1)).collect();
    for (arguments, input) in
        [("", format!("332\n{from_zero}\n")), (&format!("332 {from_zero}")[..], String::new())]
    {
        let refused = home.pipe(&format!("solve c4 --json {arguments}"), input);
        assert_eq!((refused.status, refused.out.as_str()), (Some(1), ""));
        assert!(refused.err.contains("--count-from"), "{}", refused.err);
    }
    let said = home.pipe(&format!("solve c4 --json --count-from 0 {from_zero}"), "").out;
    assert_eq!(said, home.pipe(&format!("solve c4 --json {LATE}"), "").out);
}
