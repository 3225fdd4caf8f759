//! Whole games through the real binary, on a pseudo-terminal.

use crate::common::{DOWN, Home, LEFT, RIGHT, UP};

#[test]
fn tictactoe_from_the_menu_with_arrows_and_enter() {
    let home = Home::new();
    let mut game = home.start("--seed 1");
    game.expect("Tic-Tac-Toe").send("\r\r").expect("Computer plays");
    // Trying each cell in turn ends any game.
    let row = format!("\r{RIGHT}").repeat(3) + DOWN;
    let over = |game: &crate::common::Terminal| game.text().contains("Play again");
    game.send(row.repeat(3)).until("a result", over);
    assert!(
        ["You win", "Computer wins", "It's a tie"]
            .iter()
            .any(|result| game.text().contains(result))
    );
    assert!(game.send("q").wait().success());
    assert_eq!(home.stats()["games"], 1);
}

#[test]
fn treblecross_from_the_menu_with_arrows_and_enter() {
    let home = Home::new();
    let mut game = home.start("");
    game.expect("Treblecross").send(format!("{DOWN}\r")).expect("computer");
    game.send(format!("{DOWN}{DOWN}{RIGHT}{UP}{UP}\r")).expect("Cursor on 4");
    game.send("\r\r").expect("Cell 4 is taken");
    game.send(format!("{RIGHT}\r{LEFT}{LEFT}\r")).expect("Player 1 wins").expect("3-4-5");
    game.send("n").expect("Cursor on 4").expect("Player 1: 1");
}

#[test]
fn the_computer_replies_by_itself_and_a_seed_repeats_it() {
    let reply = |seed: u32| {
        let home = Home::new();
        let mut game =
            home.start(&format!("TREBLECROSS --size 99 --first You --level easy --seed {seed}"));
        game.expect("Cursor on").send("0\r").expect("Computer plays").text()
    };
    assert_eq!(reply(1), reply(1));
    assert_ne!(reply(1), reply(2));
}

#[test]
fn the_daily_result_is_left_on_the_shells_screen() {
    let home = Home::new();
    let mut game = home.start("puzzle ttt --daily");
    assert!(game.expect("Cursor on").send("tq").wait().success());
    assert!(game.is_restored() && game.text().starts_with("trebles daily 20"), "{}", game.text());
}
