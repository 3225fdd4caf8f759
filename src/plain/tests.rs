//! Whole conversations in line mode.

use super::*;
use crate::session::Pacing;

/// What is said in answer to `script`, with each answer shown after its question.
fn conversation(script: &str) -> String {
    let input = script.replace(", ", "\n") + "\n";
    let mut output = Vec::new();
    let (mut session, inbox) =
        (Session::for_test(None, Pacing::LINES.pause), Inbox::new(io::Cursor::new(input.clone())));
    run(&mut session, Startup::Menu, inbox.unwrap(), &mut output, false).unwrap().unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    let mut answers = input.lines();
    let shown = |line: &str| match line.ends_with(' ') {
        true => format!("{line}<{}>\n", answers.next().unwrap_or("end").escape_default()),
        false => format!("{line}\n"),
    };
    output.lines().map(shown).collect()
}

#[test]
fn a_game_with_the_coach_and_a_review() {
    insta::assert_snapshot!(conversation(
        "settings, treblecross, opponent, human, , , treblecros, five, 1, 0, 0, 3, -1, \u{1b}[2J, t, t, v, s, u, r, w, 1, c, review, show, next, v, retry, n, no, q"
    ));
}

#[test]
fn choices_history_and_statistics() {
    insta::assert_snapshot!(conversation(
        "settings, ttt, opponent, human, , , 1, 0, 3, 1, 4, 2, yes, 4, menu, history, delete 1, yes, , stats, 0"
    ));
}

#[test]
fn a_lesson_refutes_and_asks_again() {
    insta::assert_snapshot!(conversation("learn, runs, 4, , c, 5, , 12, answer, 10"));
}

#[test]
fn a_puzzle() {
    insta::assert_snapshot!(conversation("puzzles, daily, t, t, menu, puzzles, c4, n"));
}

#[test]
fn a_mistake_comes_back() {
    insta::assert_snapshot!(conversation(
        "settings, 2, opponent, human, , , treblecross, 7, 3, 2, 6, menu, puzzles, , 5, retry, 1, next"
    ));
}

#[test]
fn a_timed_run_ends_with_its_score() {
    let guesses: Vec<_> = (0..60).map(|cell| format!("{}, next", cell % 31)).collect();
    let said = conversation(&format!("puzzles, timed, {}", guesses.join(", ")));
    assert!(said.contains("Timed run (3:00, score 0, 0/3 missed)"), "{said}");
    assert!(said.contains("Timed run: Three misses: you scored"), "{said}");
}

#[test]
fn a_timed_run_that_is_quit_leaves_its_score() {
    let guesses: Vec<_> = (0..9).map(|cell| cell.to_string()).collect();
    let said = conversation(&format!("puzzles, timed, {}, q", guesses.join(", ")));
    assert!(said.lines().last().unwrap().starts_with("trebles timed"), "{said}");
}

#[test]
fn every_name_of_the_menu_and_the_lists_works() {
    for (script, shown) in [
        ("lad", "Learn: chapter 1"),
        ("learn, notakto", "One board: lesson"),
        ("ladder, hold the grid", "A tie will do."),
        ("learn, one board", "One board (step 1 of 4)"),
        ("puzzles, daily", "Daily 2027-01-15 (1 of 5"),
        ("puzzles, misere strip", "Three in a row loses."),
        ("treblecross, 5, 0, menu, con", "(computer, medium)"),
    ] {
        let said = conversation(script);
        assert!(said.rsplit("Which? (number or name) ").next().unwrap().contains(shown), "{said}");
    }
}

#[test]
fn an_over_long_line_is_refused_and_play_goes_on() {
    let said = conversation(&format!(
        "settings, 2, opponent, human, , , 2, 5, {}, 0, 1, 2",
        "7".repeat(100_000)
    ));
    assert!(said.contains("That line is too long.") && said.contains("Player 1 wins"));
}

#[test]
fn the_numbers_of_the_menu_do_not_shift_when_continue_appears() {
    let said = conversation("2, 9, 0, menu, 0");
    assert_eq!(
        (said.matches("  2  Treblecross").count(), said.matches("  0  Continue").count()),
        (2, 1)
    );
    assert_eq!(said.matches("Treblecross, 9 cells (computer, medium). Type").count(), 2);
}

#[test]
fn the_larger_boards_and_the_ladder() {
    insta::assert_snapshot!(conversation(
        "settings, ttt, size, 4, , notakto, opponent, human, , , 1, 5, m, notakto, 0, 1, 2, 4, v, m, ladder, twelve, no"
    ));
}

#[test]
fn help_is_at_every_question_and_an_ambiguous_answer_is_asked_again() {
    let script = "settings, 1, level, m, medium, rule, m, t, , , 2, opponent, human, , , 2, 5, 0, n, no, 1, 2, review, done, no, history, d1, no, , puzzles, m, learn, 1, 8, , m";
    let (plain, helped) = (conversation(script), conversation(&script.replace(", ", ", ?, ")));
    assert_eq!(plain.matches("could be the menu or one of the choices").count(), 2);
    assert!(!helped.contains("\"?\""), "{helped}");
    let answers = |said: &str| {
        said.lines()
            .filter(|line| line.ends_with('>') && !line.ends_with("<?>"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert_eq!(answers(&plain), answers(&helped));
}

#[test]
fn connect_four_is_offered_no_size() {
    let said = conversation("settings, c4");
    assert!(said.contains("3  First move: you\nChange which?") && !said.contains("Size"), "{said}");
}

#[test]
fn full_width_digits_are_digits() {
    assert!(conversation("２, ５, ０").contains("x - - - -"));
}

#[test]
fn every_drawing_reads_back_as_its_board() {
    use crate::game::{Board, Game, Mark, Rule, arrange};
    for board in Game::ALL.into_iter().flat_map(|game| Board::all(game, Rule::Normal)) {
        for position in crate::testing::sampled(board, 2, 0) {
            let wanted =
                crate::notation::Wanted { game: board.game(), rule: board.rule(), size: None };
            let drawing = draw(&position, Mark::O);
            let read = crate::notation::board(&drawing, wanted).map(|written| written.cells);
            assert_eq!(read, Ok(arrange::marks(&position, Mark::O)), "\n{drawing}");
        }
    }
}

#[test]
fn best_play_is_shown_after_a_puzzle_and_not_before() {
    let guesses = "0, 1, 2, 3, 4, 5, 6, 7, 8, q";
    let said = conversation("puzzles, ttt, s");
    assert!(said.contains("That help is off here") && !said.contains("Best play"), "{said}");
    let said = conversation(&format!("puzzles, ttt, {}", guesses.replace(", ", ", show, ")));
    assert!(said.contains("Best play after"), "{said}");
}
