//! What the keys do.

use super::*;
use crate::session::ClockFace;
use crate::testing::cells;
use crate::tui::canvas::Canvas;
use crate::tui::widgets::{chart, window};

fn moves(player: &Player) -> usize {
    player.game().timeline().played().len()
}

#[test]
fn enter_enter_plays_and_the_computer_opens() {
    Player::after(";;").sees("Computer plays").sees("Your turn");
}

#[test]
fn the_players_mark_is_seen_before_the_reply() {
    let mut player = Player::after(GRID_YOU_FIRST);
    player.press("0;l").wait(Duration::from_millis(299));
    player.sees("Computer's turn · Cursor on 1");
    player.wait(Duration::from_millis(1));
    player.sees("Computer plays");
    assert_eq!(player.app.due(), None);
}

#[test]
fn in_the_pause_a_bounce_does_nothing_and_another_move_is_not_lost() {
    let mut player = Player::after(GRID_YOU_FIRST);
    player.press("0;;").misses("is taken");
    assert_eq!(moves(&player), 1);
    player.press("c").sees("for you");
    assert_eq!(moves(&player), 3);
}

#[test]
fn undo_new_and_escape_cancel_the_reply() {
    for (key, left) in [("u", 0), ("n", 1), ("~", 1)] {
        let mut player = Player::after(GRID_YOU_FIRST);
        assert_eq!(moves(player.press("0;").press(key).press(".")), left);
    }
    Player::after(GRID_YOU_FIRST).press("0;n~.").sees("Computer plays");
    Player::after(GRID_YOU_FIRST).press("0;~;.").sees("Computer plays");
}

#[test]
fn typed_numbers() {
    let mut player = Player::after(&strip(30));
    player.press("17").sees("Cursor on 17 · Typed 17");
    player.press("<2").sees("Cursor on 12");
    player.press("5").sees("Cursor on 5 · Typed 5");
    player.press("7;").sees("There is no cell 57").misses("Typed");
    player.press("1z2").sees("Cursor on 2").misses("no cell");
    assert_eq!(moves(&player), 0);
    Player::after(&strip(10)).press("12").sees("Cursor on 2");
}

#[test]
fn a_new_game_is_asked_about_only_once_a_person_has_moved() {
    Player::after(&strip(9)).press("n").misses("Start a new game?");
    assert_eq!(moves(Player::after(&strip(9)).press("4;nn")), 1);
    // The new game has no move yet, so Continue still leads to the old one.
    assert_eq!(moves(Player::after(&strip(9)).press("4;ny").sees("None yet")), 1);
}

#[test]
fn the_result_ignores_enter_for_half_a_second_and_can_be_undone() {
    let mut player = Player::after(&strip(9));
    player.press("0;1;2;").wait(Duration::from_millis(499));
    player.press(";").sees("Player 1 wins").press("u").sees("Cursor on").press("r.;");
    player.sees("Player 1: 1 · Player 2: 0").sees("Cursor on");
}

#[test]
fn retry_plays_on_from_before_the_turning_point() {
    let mut player = Player::after(GRID_FOR_TWO);
    player.press("0;1;3;2;6;. {Review};").sees("Better was 4").press(";").sees("Player 2's turn");
    assert_eq!(moves(&player), 1);
    player.press("4; ~ {History};").sees("unfinished*").sees("game 1 of 2");
}

#[test]
fn the_menu_remembers_its_choices_and_says_when_it_moves_a_size() {
    Player::after("{Treblecross};30 {Rule}l")
        .sees("Using 20 cells")
        .press("^;~ {Treblecross};")
        .sees("20 cells, misere");
}

#[test]
fn no_message_hides_another_in_the_smallest_window() {
    let home = tempfile::NamedTempFile::new().unwrap();
    let mut player = Player::with(Some(home.path()), BARE, (40, 12));
    player
        .press("{Treblecross}; {First move}l ^ 2;")
        .sees("Using 3 cells")
        .sees("Computer plays")
        .sees("not saved");
    let mut player = Player::with(Some(home.path()), BARE, (40, 12));
    player.press(GRID_YOU_FIRST).press("0;9;").sees("There is no cell 9").press(".");
    player.sees("There is no cell 9").sees("Computer plays").sees("not saved").sees("Cursor on");
}

#[test]
fn clicks_work_only_with_the_mouse_on() {
    let mut player = Player::after("");
    player.click("Treblecross").misses("Start").sees("m turn mouse on").press("m");
    player.click("Treblecross").click("Start").sees("Cursor on 4").press("~").press(&strip(20));
    assert_eq!(moves(player.click("7").sees("Cursor on 7")), 1);
    player.press("?").sees("m turn mouse off").press("m~").click("12").sees("Cursor on 7");
}

#[test]
fn a_click_anywhere_in_a_column_drops_a_disc_there() {
    let mut player = Player::after(&format!("m {FOUR_FOR_TWO}"));
    for y in [1, 9, 18] {
        player.app.draw();
        player.key(Key::Click(12, y));
    }
    assert_eq!(player.game().timeline().played(), cells(&[36, 29, 22]));
}

#[test]
fn columns_are_chosen_by_arrows_and_digits() {
    let mut player = Player::after(FOUR_FOR_TWO);
    player.sees("Cursor on 4").press("jk").sees("Cursor on 4").press("$l").sees("Cursor on 1");
    player.press("h").sees("Cursor on 7").press("8;").sees("There is no column 8");
    player.press("0;").sees("There is no column 0");
    assert_eq!(moves(player.press("3;;;;;;;").sees("Column 3 is full")), 6);
}

#[test]
fn a_falling_disc_delays_no_key_and_then_lets_the_loop_sleep() {
    let mut player = Player::after(FOUR_FOR_TWO);
    let mut frames = vec![player.press("1;").sees("Player 2's turn").screen()];
    while let Some(due) = player.app.due() {
        player.wait(due - player.now);
        frames.push(player.screen());
    }
    frames.dedup();
    assert_eq!(frames.len(), 6, "one frame for each row");
    assert_eq!(moves(player.press("2;3;l").sees("Cursor on 4")), 3);
    assert_eq!(player.press("u").app.due(), None);
}

#[test]
fn a_column_that_is_typed_again_in_the_pause_is_no_bounce() {
    let mut player = Player::after("{Connect Four};;");
    assert_eq!(moves(player.press("4;;")), 1);
    assert_eq!(moves(player.press("4;")), 3);
}

#[test]
fn the_aid_marks_threats_and_the_columns_that_lose_at_once() {
    let mut player = Player::at(Board::usual(Game::ConnectFour), BARE, (40, 12));
    let screen = player.press("1;1;2;2;3;w4.").screen();
    let rows: Vec<String> = screen.lines().map(|row| row.replace(' ', "")).collect();
    assert_eq!([&rows[1], &rows[7]], ["!!![O]!!!", "|XX(X)x...|"], "{screen}");
}

#[test]
fn the_cursor_starts_on_a_free_cell() {
    let mut player = Player::after(GRID_FOR_TWO);
    assert_eq!(moves(player.press("4;3;~; ;").misses("is taken")), 3);
    let mut player = Player::after(FOUR_FOR_TWO);
    assert_eq!(moves(player.press("4;;;;;;~; ;").misses("is full")), 7);
}

#[test]
fn the_whole_table_of_worths_comes_only_on_request() {
    let mut player = Player::after(&strip(20));
    player.press("a").misses("Worth").press("w").sees("20 cells, worth *4").misses("Worth");
    player.press("a").sees("Worth *1 *1 *1 *2 *2 *0").press("a").misses("Worth");
}

#[test]
fn help_has_the_table_of_worths_for_a_strip_of_any_length() {
    let mut player = Player::after(&strip(99));
    player.press("?$").sees("What runs are worth").sees(" 99");
}

#[test]
fn a_puzzle_names_the_side_by_its_disc() {
    Player::after("{Puzzles}; {Connect Four};").sees("Your turn (●)");
}

#[test]
fn review_shows_its_command_only_when_asked() {
    let mut player = Player::after(GRID_FOR_TWO);
    player.press("0;1;3;2;6;. {Review};").misses("trebles tictactoe").sees("c command");
    player.press("c").sees("trebles tictactoe");
}

#[test]
fn history_names_the_turning_point_of_the_selected_game() {
    let mut player = Player::after(GRID_FOR_TWO);
    player.press("0;1;3;2;6;. ~ {History};.").sees("Turning point, move 2");
}

#[test]
fn both_clocks_are_seen_in_the_narrowest_heading() {
    let clock = |name: &str, time: &str| ClockFace {
        name: name.into(),
        time: time.into(),
        is_running: false,
        is_low: false,
    };
    let heading = |width, friend| {
        let mut canvas = Canvas::new(Size::new(width, 12), look(Theme::Default, RICH));
        let clocks = [clock("you", "10:00"), clock(friend, "9:58")];
        window::heading_with_clocks(&mut canvas, "Connect Four", &clocks, &["3 online".into()]);
        let row: String = (0..width).map(|x| canvas.buffer[(x, 0)].symbol()).collect();
        row.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(heading(80, "grace"), "trebles › Connect Four you 10:00 · grace 9:58 · 3 online");
    assert_eq!(heading(40, "grace"), "Connect Four you 10:00 · grace 9:58");
    assert_eq!(heading(40, "grace.brewster.hopper"), "you 10:00 · grace.bre… 9:58");
}

#[test]
fn the_narrowest_menu_has_room_for_who_is_online() {
    let mut canvas = Canvas::new(Size::new(40, 12), look(Theme::Default, RICH));
    window::heading(&mut canvas, "", &["rating 1000 (provisional)".into(), "12 online".into()]);
    let row: String = (0..40).map(|x| canvas.buffer[(x, 0)].symbol()).collect();
    assert_eq!(row.trim(), "rating 1000 · 12 online");
}

#[test]
fn the_chart_runs_from_the_oldest_rating_to_the_newest() {
    let lines = chart::lines(&[1025, 1100, 1200, 1150], 13, 2, &look(Theme::Default, RICH));
    let rows: Vec<String> = lines.iter().map(ToString::to_string).collect();
    assert_eq!(rows, ["1200 │   ▄█▆▄", "1000 │▂▆█████"]);
}

#[test]
fn enter_after_a_key_that_means_nothing_places_nothing() {
    for key in ["è", "z", "y", "ж"] {
        let mut player = Player::after(GRID_FOR_TWO);
        assert_eq!(moves(player.press(key).press(";").sees("Nothing placed")), 0);
        assert_eq!(moves(player.press(";")), 1);
    }
}

#[test]
fn a_held_enter_stops_at_the_result() {
    // A key begins to repeat after a delay that the player can set.
    for delay in [200, 500, 660, 1000] {
        let mut player = Player::after(&strip(9));
        player.press("0;1;2;").wait(Duration::from_millis(delay));
        for _ in 0..100 {
            player.press(";").wait(Duration::from_millis(33));
        }
        player.press(".").sees("Player 1 wins").press(";").sees("Cursor on");
    }
}

#[test]
fn up_and_down_change_row_on_a_wrapped_strip() {
    let mut player = Player::after(&strip(36));
    player
        .press("w17l")
        .sees("Cursor on 18")
        .press("k")
        .sees("Cursor on 6")
        .press("^")
        .press("h")
        .sees("Cursor on 35");
}

#[test]
fn the_arrows_cross_from_board_to_board_and_a_finished_one_is_closed() {
    let mut player = Player::after("{Notakto}; {Opponent}l ^6; 0;1;2;");
    player.press("l").sees("Cursor on 9").press("jjj").sees("Cursor on 36");
    assert_eq!(moves(player.press("4l h;").sees("finished board")), 3);
}

#[test]
fn the_counting_aid_is_remembered_and_makes_no_game_aided() {
    let home = tempfile::tempdir().unwrap();
    Player::with(Some(home.path()), RICH, (80, 24)).press(&strip(20)).press("w5;");
    let mut player = Player::with(Some(home.path()), RICH, (80, 24));
    assert!(!player.press(";").sees("12 cells, worth *0").game().record().aided);
}

#[test]
fn a_game_lost_from_the_start_offers_the_other_side() {
    let mut player = Player::after("{Treblecross}; {Level}ll ^12;");
    while let Some(game) = player.app.session.unfinished_game() {
        let cell = game.position().moves().next().unwrap();
        player.press(&format!("{cell};.."));
    }
    player.sees("Computer wins").sees("lost from the start").sees("▸ Swap sides");
    player.press(";").sees("Computer plays");
}

#[test]
fn the_wheel_and_the_page_keys_reach_what_is_out_of_sight() {
    let mut player = Player::with(None, RICH, (40, 12));
    player.press(&strip(99)).press("^").misses("98");
    (0..5).for_each(|_| player.key(Key::PageDown));
    player.sees("Cursor on 98").key(Key::Wheel { up: true });
    player.misses("Cursor on 98").press("?").sees("Take turns").key(Key::PageDown);
    player.misses("Take turns");
}

#[test]
fn n_is_a_stray_key_where_there_is_no_next_puzzle() {
    Player::after("{Today}; n;").sees("Nothing placed");
    assert_eq!(moves(Player::after(&strip(9)).press("4; n n l;")), 2);
}

#[test]
fn a_quiz_takes_a_typed_answer_or_none() {
    let mut player = Player::after("{Learn}; {XOR for any}; 1;.; 6;.;");
    player
        .press("21;")
        .sees("Not 21")
        .press("7;")
        .sees("7 is not one of")
        .press("5;")
        .sees("Solved");
}

#[test]
fn left_and_right_go_from_chapter_to_chapter() {
    let mut player = Player::after("{Learn}; {Fork}");
    player.sees("0 of 8").sees("Notakto").misses("Four, or block").misses("of 67");
    player.press("ll").sees("chapter 3").misses("Fork");
    player.sees("▸   Four, or block").press("hhh").sees("chapter 8");
    Player::after("m {Learn};").click("Notakto").sees("▸   One board");
    Player::after("{Puzzles}; l").sees("▸ All games");
}

#[test]
fn today_lists_its_puzzles_and_a_tip_is_said_to_be_help() {
    let mut player = Player::after("{Today}");
    player.sees("grade 1  new").sees("grade 8  new").press(";t~");
    player.sees("grade 1  helped").sees("grade 3  new").press(";").misses("trebles daily");
    Player::after("{Puzzles}; {Treblecross}; tt;").sees("Solved with help");
}

#[test]
fn a_puzzle_with_no_panel_names_its_game() {
    Player::with(None, RICH, (40, 12)).press("{Puzzles}; {Treblecross};").sees("Treblecross - ");
}

#[test]
fn values_are_explained_while_the_cursor_is_on_a_mark() {
    let mut player = Player::after(&strip(9));
    player.press("4;v").sees("W3 is a win in 3").press("l").sees("A loss in 1").misses("W3 is");
}

#[test]
fn a_short_run_is_labelled_in_words() {
    Player::after(&strip(9)).press("4;w").sees("2 cells, *1");
    Player::after(&strip(17)).press("5;w").sees("worth *1").misses("3 *1");
}

#[test]
fn a_question_covers_the_messages_and_its_buttons_stand_clear_of_the_border() {
    let mut player = Player::after("{Notakto}; {Opponent}l ^; 0;1;w l");
    player.sees("number of *1.").press("n").sees("╰─ ▸ Yes   No ").misses("*1.");
}

#[test]
fn enter_starts_the_game_from_a_row_that_has_just_been_changed() {
    Player::after("{Notakto}; {Opponent}l").sees("enter start").press(";").sees("Player 1's turn");
    Player::after("{Notakto}; {Opponent};").sees("human").press(";").sees("Player 1's turn");
    Player::after("{Notakto}; {Opponent}l jk").sees("enter change").press(";").sees("computer");
}

#[test]
fn the_menu_leads_to_the_mistakes_that_it_counts() {
    let mut player = Player::after(GRID_FOR_TWO);
    player.press("0;1;~ {Puzzles}").sees("1 mistake to mend").press(";").sees("▸ Mistakes");
    player.press(";").sees("1 left");
}

#[test]
fn the_last_move_is_told_before_the_line_that_it_made() {
    for size in [(80, 24), (40, 12)] {
        let mut player = Player::with(None, RICH, size);
        player.press("{Treblecross}; 5; 0;.");
        while player.app.awaits_move() {
            player.press("c.");
        }
        let screen = player.screen();
        assert!(
            screen.find("Computer plays").unwrap() < screen.find(" made ").unwrap(),
            "{screen}"
        );
    }
}

#[test]
fn the_smallest_frame_has_six_rows_of_holes_under_its_numbers() {
    let mut player = Player::at(Board::usual(Game::ConnectFour), BARE, (40, 12));
    let screen = player.screen().replace(' ', "");
    assert!(screen.contains(&format!("123[X]567\n{}", "|.......|\n".repeat(6))), "{screen}");
}

#[test]
fn best_play_is_stepped_through_and_leaves_the_game_alone_but_aided() {
    let mut player = Player::after(GRID_FOR_TWO);
    player.press("0;1;s").sees("Best play from here · move 1 of 5").sees("X1").misses("O2");
    player.press("ll").sees("X3").press("h").misses("X3").press("$").sees("X5");
    player.misses("Player 1 wins").press("~").sees("Cursor on 1");
    assert!(moves(&player) == 2 && player.game().record().aided);
}

#[test]
fn best_play_waits_for_the_reply_and_keeps_its_message() {
    let mut player = Player::after(GRID_YOU_FIRST);
    player.press("0;s").sees("Best play").sees("You first").press("~").sees("Computer plays");
}

#[test]
fn a_review_shows_a_slips_punishment_and_the_better_move() {
    let mut player = Player::after(GRID_FOR_TWO);
    player.press("0;1;3;5;6;. {Review};s").sees("after the slip, 1").sees("A win for Player 1");
    player.press("s").sees("after the better move, 4").sees("the board is full");
    player.press("~").sees("gave away the tie");
}
