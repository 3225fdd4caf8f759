//! Whole conversations in line mode.

use super::*;

/// What is said in answer to `script`, with each answer shown after its question.
fn converse(suite: &mut Suite, script: &str) -> String {
    let input = script.replace(", ", "\n") + "\n";
    let mut output = Vec::new();
    run(suite, Opening::Menu, &mut input.as_bytes(), &mut output, false).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    let mut answers = input.lines();
    let shown = |line: &str| match line.ends_with(' ') {
        true => format!("{line}<{}>\n", answers.next().unwrap_or("end").escape_default()),
        false => format!("{line}\n"),
    };
    output.lines().map(shown).collect()
}

fn conversation(script: &str) -> String {
    converse(&mut Suite::for_test(None), script)
}

#[test]
fn a_game_with_the_coach_and_a_review() {
    insta::assert_snapshot!(conversation(
        "treblecros, five, 1, 0, 0, 3, -1, \u{1b}[2J, t, t, v, u, r, 1, c, review, next, retry, n, no, q"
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
    insta::assert_snapshot!(conversation("puzzles, daily, t, t, menu, puzzles, 2, n"));
}

#[test]
fn an_over_long_line_is_refused_and_play_goes_on() {
    let said = conversation(&format!("2, 5, {}, 0, 1, 2", "7".repeat(100_000)));
    assert!(said.contains("That line is too long.") && said.contains("Player 1 wins"));
}

#[test]
fn the_numbers_of_the_menu_do_not_shift_when_continue_appears() {
    let said = conversation("2, 5, 0, menu, 0");
    assert_eq!(
        (said.matches("  2  Treblecross").count(), said.matches("  0  Continue").count()),
        (2, 1)
    );
    assert_eq!(said.matches("x - - - -").count(), 2);
}
