//! A snapshot of each screen: at 80x24, at 40x12 in ASCII with no colour, and the main ones large.

use super::*;

fn snapshot(name: &str, keys: &str, large: bool) {
    let windows = [(RICH, (80, 24)), (BARE, (40, 12)), (RICH, (160, 48))];
    let picture = |&(capabilities, size): &(Capabilities, (u16, u16))| {
        let mut player = Player::with(Suite::for_test(None), capabilities, size);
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
    snapshot("choices", "j;jj", false);
    snapshot("grid", &format!("{played} 4;"), true);
    snapshot("grid_values", &format!("{played} v3"), false);
    snapshot("grid_tip", &format!("{played} tt"), false);
    snapshot("grid_over", &format!("{played} 3;5;6;"), false);
    snapshot("grid_review", &format!("{played} 3;5;6;. j;"), false);
    snapshot("strip", &format!("{STRIP} 1;7;n"), true);
    snapshot("strip_values", "j;15; 5;v9", false);
    snapshot("strip_narrow", "j;33; 5;20;v", false);
    snapshot("strip_long", "j;99; 3;60;57", true);
    snapshot("strip_over", "j;99; 17;19;18;", false);
    snapshot("strip_review", "j;15; 5;12;13;14;. l;", false);
    snapshot("continue", &format!("{STRIP} 4;~"), false);
}

#[test]
fn the_other_screens() {
    let games = format!("{GRID_FOR_TWO} 0;3;1;4;2;~ {STRIP} 0;1;c. ;4;~ $");
    snapshot("help", &format!("{STRIP} ?"), false);
    snapshot("settings", "$kk;", false);
    snapshot("statistics", &format!("{games} kkk;"), false);
    snapshot("history", &format!("{games} kkkk;jd"), false);
    snapshot("learn", "jjj;", false);
    snapshot("lesson", "jjj; $kk;", false);
    snapshot("lesson_missed", "jjj; jj; x2;", false);
    snapshot("lesson_exam", "jjj; $; x", false);
    snapshot("puzzles", "jj;", false);
    snapshot("puzzle", "jj; j;", false);
}

#[test]
fn no_lesson_text_is_cut_off() {
    for (index, lesson) in crate::play::lessons().iter().enumerate() {
        for size in [(80, 24), (40, 12), (68, 19), (70, 20), (160, 48)] {
            let mut player = Player::with(Suite::for_test(None), RICH, size);
            player.press(&format!("jjj; {};", "j".repeat(index)));
            for step in &lesson.steps {
                let ending = |text: &'static str| text.rsplit(' ').next().unwrap();
                player.sees(ending(&step.text)).press("x");
                let mut position = step.board;
                while player.screen().contains("Cursor on") {
                    let best = player.app.suite.engine.advise(&position).unwrap().cell;
                    position = position.play(best).unwrap();
                    player.press(&format!("{best};."));
                    if let Some(reply) = player.reply() {
                        position = position.play(reply).unwrap();
                    }
                }
                player.sees(ending(&step.moral)).press(";");
            }
        }
    }
}

impl Player {
    fn reply(&mut self) -> Option<crate::game::Cell> {
        let screen = self.screen();
        let number = screen.split_once("Computer plays ")?.1.split('.').next()?;
        number.parse().ok().map(crate::game::Cell::new)
    }
}
