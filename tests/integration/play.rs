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

/// Runs `trebles` with `arguments`, in a window of this `size`, among those who meet in `folder`.
/// Each `@` stands for our login.
#[cfg(target_os = "linux")]
fn among_friends(
    home: &Home,
    folder: &Home,
    arguments: &str,
    size: (u16, u16),
) -> crate::common::Terminal {
    let login = std::process::Command::new("id").arg("-un").output().unwrap().stdout;
    let arguments = arguments.replace('@', str::from_utf8(&login).unwrap().trim());
    let argv: Vec<_> = [crate::common::BINARY].into_iter().chain(arguments.split(' ')).collect();
    home.spawn(&argv, &[("TREBLES_MEET", folder.path().to_str().unwrap())], size)
}

#[test]
#[cfg(target_os = "linux")]
fn a_challenge_waits_while_the_clock_of_a_timed_run_is_running() {
    let [one, two, folder] = [(); 3].map(|()| Home::new());
    let mut runner = among_friends(&one, &folder, "puzzle --timed --visible", (40, 12));
    runner.expect("Cursor on");
    let mut challenger = among_friends(&two, &folder, "treblecross --with @", (80, 24));
    challenger.expect("Waiting for");
    for _ in 0..2 {
        let before = runner.text();
        runner.until("the clock to move", |runner| runner.text() != before);
    }
    assert!(runner.text().contains("Timed run") && !runner.text().contains("challenges"));
    runner.send("\x1b").expect("challenges you");
}

#[test]
#[cfg(target_os = "linux")]
fn clocks_stand_beside_the_players_names() {
    let [one, two, folder] = [(); 3].map(|()| Home::new());
    let start = |home| among_friends(home, &folder, "tictactoe --with @ --clock 5", (80, 24));
    let mut players = [&one, &two].map(start);
    players[0].until("a clock in the box of players", |player| {
        player.text().lines().skip(1).any(|row| row.contains("You") && row.contains("5:00"))
    });
}
