//! Random keys, clicks, waits and window sizes, thrown at the whole app.

use proptest::prelude::*;
use proptest::test_runner::Config;
use ratatui::style::Color;

use super::*;

fn starts() -> Vec<String> {
    let games = [
        "",
        ";;",
        "{Tic-Tac-Toe}; {Size}l ^;",
        "{Treblecross}; 99;",
        "{Treblecross}; 14 {Rule}l ^;",
        "{Notakto}; 6;",
        "{Puzzles}; {Treblecross};",
    ];
    let four = format!("{FOUR_FOR_TWO} 4;4;4;4;4;4;3;5;3;3;5;5;3;3;5;5;");
    let others = [four, lesson(|step| step.quiz.is_some()), rung(Game::Treblecross)];
    games.map(String::from).into_iter().chain(others).collect()
}

#[derive(Clone, Debug)]
enum Event {
    Keys(&'static str),
    Click(u16, u16),
    Resize(u16, u16),
}

fn event() -> impl Strategy<Value = Event> {
    let keys: Vec<_> =
        "; ; ; ; .; h j j k l ^ $ ~ < . c c u r t v w a n d y ? z 0 1; 2; 4; 5 8; 9 17; 98"
            .split(' ')
            .collect();
    prop_oneof![
        20 => prop::sample::select(keys).prop_map(Event::Keys),
        2 => (0..100u16, 0..30u16).prop_map(|(x, y)| Event::Click(x, y)),
        2 => (40..130u16, 12..50u16).prop_map(|(width, height)| Event::Resize(width, height)),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 100, ..crate::testing::seeded() })]

    #[test]
    fn nothing_breaks_the_app(
        start in prop::sample::select(starts()),
        events in prop::collection::vec(event(), 80),
        tiny in (0..45u16, 0..14u16),
        bare: bool,
    ) {
        let mut player = Player::with(None, if bare { BARE } else { RICH }, (80, 24));
        player.press(&start).app.session.switch_mouse();
        for event in events {
            match event {
                Event::Keys(keys) => drop(player.press(keys)),
                Event::Click(x, y) => player.key(Key::Click(x, y)),
                Event::Resize(width, height) => {
                    player.app.resize(Size::new(tiny.0, tiny.1));
                    player.app.draw().finish();
                    player.app.resize(Size::new(width, height));
                }
            }
            let (frame, cursor) = player.app.draw().finish();
            prop_assert!(cursor.is_none_or(|cursor| frame.area.contains(cursor.position)));
            let plain = |cell: &ratatui::buffer::Cell| cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
            prop_assert!(!bare || frame.content.iter().all(plain));
            let screen = text(&frame).to_lowercase();
            if player.app.awaits_move() {
                prop_assert!(screen.contains("cursor on") && cursor.is_some(), "{screen}");
                let results = ["you win", "computer wins", "player 1 wins", "player 2 wins", "it's a tie"];
                prop_assert!(!results.iter().any(|result| screen.contains(result)), "{screen}");
            }
        }
    }
}
