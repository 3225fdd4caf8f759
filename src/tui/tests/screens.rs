//! A snapshot of each screen: at 80x24, at 40x12 in ASCII with no colour, and the main ones large.

use ratatui::layout::Rect;

use super::*;
use crate::game::{Board, Game, Rule};
use crate::play::{Choices, Engine, Phase, lessons};
use crate::session::Startup;
use crate::solver;

fn snapshot(name: &str, keys: &str, large: bool) {
    let windows = [(RICH, (80, 24)), (BARE, (40, 12)), (RICH, (160, 48))];
    let picture = |&(capabilities, size): &(Capabilities, (u16, u16))| {
        let mut player = Player::with(None, capabilities, size);
        format!("=== {}x{}\n{}", size.0, size.1, player.press(keys).screen())
    };
    let pictures: String = windows[..2 + usize::from(large)].iter().map(picture).collect();
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, pictures);
    });
}

#[test]
fn the_games() {
    let played = format!("{GRID_FOR_TWO} 0;1;4;8;");
    snapshot("menu", "", true);
    snapshot("choices", "{Treblecross};{Level}", false);
    snapshot("grid", &format!("{played} 4;"), true);
    snapshot("grid_values", &format!("{played} v3"), false);
    snapshot("grid_tip", &format!("{played} tt"), false);
    snapshot("grid_over", &format!("{played} 3;5;6;"), false);
    snapshot("grid_review", &format!("{played} 3;5;6;. {{Review}};"), false);
    snapshot("grid_large", "{Tic-Tac-Toe}; {Size}h {Opponent}l ^; 14;15;20;21;8;2;v", false);
    snapshot("notakto", "{Notakto}; {Opponent}l ^6; 0;1;2;13;14;31;w", false);
    snapshot("strip", &format!("{} 1;7;n", strip(9)), true);
    snapshot("strip_values", &format!("{} 5;v9", strip(15)), false);
    snapshot("strip_aid", &format!("{} 7;23;w11", strip(36)), false);
    snapshot("strip_long", &format!("{} 3;60;57", strip(99)), true);
    snapshot("strip_over", &format!("{} 17;19;18;", strip(60)), false);
    snapshot("strip_review", &format!("{} 5;12;13;14;. {{Review}};", strip(15)), false);
    snapshot("continue", &format!("{} 4;~", strip(9)), false);
}

#[test]
fn the_other_screens() {
    let games = format!("{GRID_FOR_TWO} 0;3;1;4;2;~ {} 0;1;c. ;4;~", strip(9));
    snapshot("help", &format!("{} ?", strip(9)), false);
    snapshot("settings", "{Settings};", false);
    snapshot("statistics", &format!("{games} {{Statistics}};"), false);
    snapshot("history", &format!("{games} {{History}};jd"), false);
    snapshot("learn", "{Learn};", false);
    snapshot("lesson", "{Learn}; {What a run is worth};", false);
    snapshot("lesson_missed", "{Learn}; {Fork}; x2;", false);
    snapshot("lesson_quiz", "{Learn}; {Where worths come from}; x", false);
    snapshot("ladder", "{Ladder}; {Twelve cells};", false);
    snapshot("puzzles", "{Puzzles};", false);
    snapshot("puzzle", "{Puzzles}; {Tic-Tac-Toe};", false);
    snapshot("lobby_out_of_reach", "{Friends};", false);
}

/// Whether the words of `text` are all on `screen`, in order.
fn shows_all(screen: &str, text: &str) -> bool {
    let mut shown = screen.split_whitespace();
    text.split_whitespace().all(|word| shown.any(|shown| shown == word))
}

#[test]
fn no_lesson_text_is_cut_off() {
    let mut engine = Engine::new(0);
    for size in [(80, 24), (40, 12), (68, 19), (160, 48)] {
        let mut player = Player::with(None, RICH, size);
        player.press("{Learn};");
        for lesson in lessons() {
            player.select(lesson.title.trim_start_matches(|c: char| !c.is_alphabetic()));
            player.press(";");
            for (index, step) in lesson.steps.iter().enumerate() {
                let screen = player.screen();
                assert!(shows_all(&screen, &step.text), "{}\n{screen}", step.text);
                player.press("x<");
                while let Some(exercise) =
                    player.app.session.training.exercise().filter(|it| it.phase() != Phase::Solved)
                {
                    let keys = match &step.quiz {
                        Some(quiz) => format!(
                            "^{}",
                            "l".repeat(quiz.options.binary_search(&quiz.answer).unwrap())
                        ),
                        None => {
                            engine.advise(&exercise.game().position()).unwrap().cell.to_string()
                        }
                    };
                    assert_ne!(exercise.phase(), Phase::Missed);
                    player.press(&keys).press(";..");
                }
                let screen = player.screen();
                assert!(shows_all(&screen, &step.moral), "{}\n{screen}", step.moral);
                player.press(if index + 1 < lesson.steps.len() { ";" } else { "~" });
            }
        }
    }
}

/// A game for two on `board`, in a window of `size`.
fn seated(board: Board, capabilities: Capabilities, size: (u16, u16)) -> Player {
    let (mut session, now) = (Session::for_test(None, Duration::ZERO), Instant::now());
    let setup = Choices { board, two_players: true, ..Choices::new(board.game()) }.setup();
    let first = session.begin(Startup::Game { setup, notes: Vec::new(), sized: true }).unwrap();
    Player { app: App::new(session, first, capabilities, Size::new(size.0, size.1), now), now }
}

#[test]
fn boards_are_seen_whole() {
    let is_whole = |player: &mut Player, board: Board, size: (u16, u16)| {
        player.app.draw();
        let window = Rect::new(0, 1, size.0, size.1 - 2);
        player.app.cells_shown().filter(|&area| window.union(area) == window).count()
            == board.size()
    };
    for board in Game::ALL.into_iter().flat_map(|game| Board::all(game, Rule::Normal)) {
        for capabilities in [RICH, BARE] {
            let mut player = seated(board, capabilities, (80, 24));
            assert!(is_whole(&mut player, board, (80, 24)), "{}", player.screen());
            if solver::has_runs(board) && board.size() <= 60 {
                assert!(is_whole(player.press("v"), board, (80, 24)), "{}", player.screen());
                assert!(is_whole(player.press("w"), board, (80, 24)), "{}", player.screen());
            } else if !solver::has_runs(board) {
                let mut player = seated(board, capabilities, (40, 12));
                assert!(is_whole(&mut player, board, (40, 12)), "{}", player.screen());
            }
        }
    }
}
