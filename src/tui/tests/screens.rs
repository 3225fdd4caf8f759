//! Every screen: a snapshot of each, and each in windows of many sizes.

use super::*;
use crate::play::{Engine, Phase};
use crate::solver::Aid;

/// The screens that also have a snapshot in a large window.
const LARGE: [&str; 5] = ["menu", "connect4", "grid", "strip", "strip_long"];

/// A name for each screen, and the keys that lead to it from the menu.
fn screens() -> Vec<(&'static str, String)> {
    let grid = format!("{GRID_FOR_TWO} 0;1;4;8;");
    let four = format!("{FOUR_FOR_TWO} 4;4;4;4;4;4;3;5;3;3;5;5;3;3;5;5;");
    let games = format!("{GRID_FOR_TWO} 0;3;1;4;2;~ {} 0;1;c. ;4;~", strip(9));
    vec![
        ("menu", String::new()),
        ("continue", format!("{four}~")),
        ("choices", "{Treblecross};{Level}".into()),
        ("connect4", format!("{four}l.")),
        ("connect4_values", format!("{four}wv2.")),
        ("connect4_over", format!("{FOUR_FOR_TWO} 1;2;2;3;4;3;3;4;5;4;4;.")),
        ("connect4_review", format!("{four}1;2;1;2;6;. {{Review}};")),
        ("connect4_best_play", format!("{four}sll.")),
        ("grid_best_play", format!("{grid} sll")),
        ("strip_best_play", format!("{} 1;sl", strip(14))),
        ("grid", format!("{grid} 4;")),
        ("grid_values", format!("{grid} v3")),
        ("grid_tip", format!("{grid} tt")),
        ("grid_over", format!("{grid} 3;5;6;")),
        ("grid_review", format!("{grid} 3;5;6;. {{Review}};")),
        ("grid_large", "{Tic-Tac-Toe}; {Size}h {Opponent}l ^; 14;15;20;21;8;2;v".into()),
        ("notakto", "{Notakto}; {Opponent}l ^6; 0;1;2;13;14;31;w".into()),
        ("strip", format!("{} 1;7;n", strip(9))),
        ("strip_values", format!("{} 5;v9", strip(15))),
        ("strip_aid", format!("{} 7;23;wa11", strip(36))),
        ("strip_long", format!("{} 3;60;57", strip(99))),
        ("strip_over", format!("{} 17;19;18;", strip(60))),
        ("strip_review", format!("{} 5;12;13;14;. {{Review}};", strip(15))),
        ("help", format!("{} ?", strip(9))),
        ("settings", "{Settings};".into()),
        ("statistics", format!("{games} {{Puzzles}}; {{Tic-Tac-Toe}}; 0;1;2;.~~ {{Statistics}};")),
        ("history", format!("{games} {{History}};j.")),
        ("learn", "{Learn};".into()),
        ("lesson", lesson(|step| step.aid == Aid::Table)),
        ("lesson_missed", "{Learn}; {Fork}; x2;".into()),
        ("lesson_quiz", lesson(|step| step.quiz.is_some()) + "x"),
        ("ladder", rung(Game::Treblecross)),
        ("puzzles", "{Puzzles};".into()),
        ("puzzle", "{Puzzles}; {Tic-Tac-Toe};".into()),
        ("lobby_out_of_reach", "{Friends};".into()),
    ]
}

#[test]
fn each_screen_matches_its_snapshot() {
    let windows = [(RICH, (80, 24)), (BARE, (40, 12)), (RICH, (160, 48))];
    for (name, keys) in screens() {
        let picture = |&(capabilities, size): &(Capabilities, (u16, u16))| {
            let mut player = Player::with(None, capabilities, size);
            format!("=== {}x{}\n{}", size.0, size.1, player.press(&keys).screen())
        };
        let shown = &windows[..2 + usize::from(LARGE.contains(&name))];
        let pictures: String = shown.iter().map(picture).collect();
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, pictures);
        });
    }
}

#[test]
fn each_screen_draws_at_any_size_with_only_what_the_terminal_can_show() {
    // Every height up to 50, each with a width of its own, and then the extremes.
    let sizes = (12..=50).map(|height| (40 + (height - 12) * 37 % 90, height));
    let sizes: Vec<_> = sizes.chain([(0, 0), (39, 11), (40, 200), (500, 12), (300, 100)]).collect();
    for (name, keys) in screens() {
        for capabilities in TERMINALS {
            let mut player = Player::with(None, capabilities, (80, 24));
            player.press(&keys);
            for &size in &sizes {
                player.app.resize(size.into());
                let (frame, caret) = player.app.draw().finish();
                assert!(
                    caret.is_none_or(|caret| frame.area.contains(caret.position)),
                    "{name} {size:?}"
                );
                let can_show = |symbol: &str| match capabilities.glyphs {
                    Glyphs::Unicode => true,
                    Glyphs::Console => {
                        symbol.is_ascii() || "─│┌┐└┘┬┴┼═║╔╗╚╝█▒░·•♦»«▲▼".contains(symbol)
                    }
                    Glyphs::Ascii => symbol.is_ascii(),
                };
                let stray = frame.content.iter().find(|cell| !can_show(cell.symbol()));
                assert_eq!(stray, None, "{name} {size:?}");
            }
        }
    }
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
                while let Some(exercise) = player
                    .app
                    .session
                    .training_view()
                    .exercise
                    .filter(|it| it.phase() != Phase::Solved)
                {
                    let keys = match &step.quiz {
                        Some(quiz) => format!(
                            "^{}",
                            "l".repeat(quiz.options.binary_search(&quiz.answer).unwrap())
                        ),
                        None => {
                            let position = exercise.game().position();
                            position.name_of(engine.advise(&position).unwrap().cell).to_string()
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
