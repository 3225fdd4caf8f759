use std::io::{BufReader, Read};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::game::Game::{Notakto, TicTacToe, Treblecross};

fn any_size(game: Game) -> Wanted {
    Wanted { game, rule: Rule::Normal, size: None }
}

fn sized(game: Game, size: usize) -> Wanted {
    Wanted { size: Some(size), ..any_size(game) }
}

fn labelled(item: String, label: Option<String>) -> String {
    label.map_or(item.clone(), |label| format!("{item}={label}"))
}

/// Each thing found, in a word: a board, `!LINE` for an error, or `?LINE` for a note.
fn summary<T>(found: impl Iterator<Item = io::Result<Found<T>>>, show: fn(T) -> String) -> String {
    let word = |found: io::Result<_>| match found.unwrap() {
        Found::Item(_, item) => show(item),
        Found::PassedOver(line, _) => format!("?{line}"),
        Found::Refused(line, _) => format!("!{line}"),
    };
    found.map(word).collect::<Vec<_>>().join(" ")
}

fn spelt(board: Written) -> String {
    labelled(arrange::spell(&board.cells), board.label)
}

fn read(wanted: Wanted, text: impl AsRef<[u8]>) -> String {
    summary(boards(text.as_ref(), wanted), spelt)
}

#[track_caller]
fn check(wanted: Wanted, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(read(wanted, text), *expected, "{text:?}");
    }
}

/// `cells` with `blank` for each empty one, and `between` between them.
fn joined(cells: &str, blank: &str, between: &str) -> String {
    let cell = |c| if c == '.' { blank.to_owned() } else { String::from(c) };
    cells.chars().map(cell).collect::<Vec<_>>().join(between)
}

fn chunks(cells: &str, len: usize) -> impl Iterator<Item = &str> {
    cells.as_bytes().chunks(len).map(|chunk| str::from_utf8(chunk).unwrap())
}

fn one_line_forms(cells: &str, shape: &Shape) -> Vec<String> {
    let list = |cells: &str| format!("['{}']", joined(cells, " ", "', '"));
    let rows = || chunks(cells, shape.columns());
    vec![
        cells.to_uppercase(),
        joined(cells, "-", ""),
        joined(cells, "_", " "),
        joined(cells, ".", ","),
        joined(cells, "", ","),
        joined(cells, " ", "; "),
        joined(cells, "b", ","),
        joined(cells, " ", "|"),
        format!("| {} |", joined(cells, " ", " | ")),
        format!("\"{}\"", joined(cells, "", "\",\"")),
        format!("[\"{}\"]", joined(cells, "", "\", \"")),
        format!("[{}]", rows().map(list).collect::<Vec<_>>().join(", ")),
        rows().collect::<Vec<_>>().join("/"),
    ]
}

/// A row as line mode draws it.
fn drawn(row: &str) -> String {
    format!(" {} ", joined(&row.to_uppercase(), " ", " | "))
}

/// Ways to draw one panel.
fn drawings(cells: &str, columns: usize) -> Vec<String> {
    let draw = |row: &dyn Fn(&str) -> String, rule: &str| {
        chunks(cells, columns).map(row).collect::<Vec<_>>().join(&format!("\n{rule}"))
    };
    let rule = |stroke: &str, cross| vec![stroke.repeat(3); columns].join(cross);
    let boxed = draw(&|row| format!("│{}│", drawn(row)), &format!("├{}┤\n", rule("─", "┼")));
    vec![
        draw(&str::to_owned, ""),
        draw(&|row| joined(row, "-", ""), ""),
        draw(&|row| joined(row, "_", " "), ""),
        draw(&|row| joined(row, "", ","), ""),
        draw(&|row| joined(row, " ", "|"), "---------\n"),
        draw(&|row| drawn(row).trim_end().to_owned(), &(rule("-", "-") + "\n")),
        draw(&drawn, &(rule("-", "+") + "\n")),
        draw(&|row| format!("|{}|", drawn(row)), ""),
        format!("┌{}┐\n{boxed}\n└{}┘", rule("─", "┬"), rule("─", "┴")),
    ]
}

fn numbered_strip(cells: &str) -> String {
    let part = |(index, part): (usize, &str)| {
        let numbers = || (40 * index..).take(part.len());
        let tens = numbers().map(|n| if n < 10 { "  ".into() } else { format!("{} ", n / 10) });
        let units = numbers().map(|n| format!("{} ", n % 10));
        let lines: [String; 3] = [tens.collect(), units.collect(), joined(part, "-", " ")];
        lines.map(|line| line.trim_end().to_owned()).join("\n").trim_matches('\n').to_owned()
    };
    chunks(cells, 40).enumerate().map(part).collect::<Vec<_>>().join("\n\n")
}

fn panels_abreast(cells: &str) -> String {
    let block = |block: &str| {
        let line = |part: &dyn Fn(&str) -> String| {
            chunks(block, 9).map(part).collect::<Vec<_>>().join("    ").trim_end().to_owned()
        };
        let rows = [0, 3, 6].map(|from| line(&|panel| drawn(&panel[from..from + 3])));
        rows.join(&format!("\n{}\n", line(&|_| "-".repeat(11))))
    };
    chunks(cells, 27).map(block).collect::<Vec<_>>().join("\n\n")
}

/// Any marks on any board, often few.
fn marked_boards() -> impl Strategy<Value = (Board, String)> {
    let sizes = |game| select(Board::all(game, Rule::Normal).collect::<Vec<_>>());
    let board = select(&Game::ALL[..]).prop_flat_map(sizes);
    (board, select(&[1, 4, 60][..])).prop_flat_map(|(board, gaps)| {
        let marks = if board.info().shared_marks { "xx" } else { "xo" };
        let cell = select(marks.chars().chain(iter::repeat_n('.', gaps)).collect::<Vec<_>>());
        let cells = prop::collection::vec(cell, board.size());
        cells.prop_map(move |cells| (board, cells.into_iter().collect()))
    })
}

#[rustfmt::skip]
const SCRAPS: [&str; 36] = [
    "x", "o", ".", "-", "---", "x.o", "b", "#", " ", "    ", ",", ";", "\t", "|", " | ", "/", "\n",
    "\n", "\n\n", "[", "]", "(", "\"", "'", "“", "+", "0", "1", "0 1 2", "4", "ada", ": ", "é", "│",
    "   |   |", "\u{1b}",
];

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn any_board_in_any_form_reads_back_as_itself((kind, cells) in marked_boards()) {
        let (game, shape) = (kind.game(), kind.shape());
        let mut forms = one_line_forms(&cells, shape);
        match game {
            TicTacToe | crate::game::Game::ConnectFour => forms.extend(drawings(&cells, shape.columns())),
            Treblecross => forms.push(numbered_strip(&cells)),
            Notakto => forms.push(panels_abreast(&cells)),
        }
        for form in &forms {
            for wanted in [any_size(game), sized(game, cells.len())] {
                prop_assert_eq!(board(form, wanted).map(spelt), Ok(cells.clone()), "{}", form);
                // How many drawings of panels make a position needs saying.
                if game != Notakto || wanted.size.is_some() || !form.contains('\n') {
                    for between in ["\n", "\r\n\r\n"] {
                        let thrice = read(wanted, [&form[..]; 3].join(between));
                        prop_assert_eq!(thrice, [&cells[..]; 3].join(" "), "{}", form);
                    }
                }
            }
        }
        let tabs = joined(&cells, "", "\t");
        prop_assert_eq!(read(sized(game, cells.len()), &tabs), &cells[..]);
        let row = joined(&cells, "b", ",");
        let table = format!("name,board\nBo,{cells}\n{row},José\nBo\t{tabs}");
        let named = read(any_size(game), table);
        let expected = format!("?1 {cells}=Bo {cells}=José");
        let last = if cells.contains(['x', 'o']) { format!("{cells}=Bo") } else { "?4".into() };
        prop_assert_eq!(named, format!("{expected} {last}"));
        if game == Treblecross {
            let integer: String = cells.replace('x', "1").replace('.', "0").chars().rev().collect();
            prop_assert_eq!(read(sized(game, cells.len()), integer), cells);
        }
    }

    #[test]
    fn no_text_panics_or_reaches_a_message_as_control_codes(
        texts in prop::collection::vec(prop::collection::vec(select(&SCRAPS[..]), 0..30), 10),
        bytes in prop::collection::vec(any::<u8>(), 0..60),
    ) {
        let texts = texts.iter().map(|scraps| scraps.concat().into_bytes());
        for input in texts.chain([[b"\xff\xfe", &bytes[..]].concat(), bytes.clone()]) {
            let text = String::from_utf8_lossy(&input);
            let mut messages = Vec::from_iter(moves(&text).err().map(|error| error.to_string()));
            prop_assert!(games(&input[..]).all(|found| found.is_ok()));
            for wanted in Game::ALL.into_iter().flat_map(|game| [any_size(game), sized(game, 9)]) {
                messages.extend(board(&text, wanted).err().map(|error| error.to_string()));
                for found in boards(BufReader::with_capacity(7, &input[..]), wanted) {
                    match found.unwrap() {
                        Found::Item(_, it) => prop_assert!(wanted.check(it.cells.len()).is_ok()),
                        Found::PassedOver(_, text) | Found::Refused(_, text) => messages.push(text),
                    }
                }
            }
            for message in messages {
                prop_assert!(message.bytes().all(|b| (b' '..=b'~').contains(&b)), "{}", message);
            }
        }
    }
}

#[test]
fn strips_as_people_write_them() {
    check(
        any_size(Treblecross),
        &[
            ("\u{feff}X - - - -\r\n\r\n,,,\r\n_\t_\tx\u{a0}_|_/_", "x.... ?3 ..x..."),
            ("2\nX....\n47\nalan,x?...\n-----", "?1 x.... !3 !4 ....."),
            ("x?...\nx....", "!1 x...."),
            ("Week one\n\nname,board\nalan,absent\n\tx, -, -", "?1 ?3 !4 x.."),
            ("Results,,,\n,,,\nname,board,,\nada,x....,,", "?1 ?2 ?3 x....=ada"),
            ("| name | board |\n|:--|--:|\n| bob | ----- |", "?1 .....=bob"),
            ("-------------\n| x |   | x |\n-------------", "x.x"),
            (
                "\"Lovelace, Ada\",\"x,,x,,x\"\nB,x....\nada: x,,x",
                "x.x.x=Lovelace, Ada x....=B x.x=ada",
            ),
            ("[x][ ][x][ ]\nｘ．．\nx,.,.,x,", "x.x. x.. x..x"),
            ("x....\nada x,,x\ny,x,.,.,x\n[['x',''],['','x']]", "x.... !2 !3 !4"),
        ],
    );
    check(
        sized(Treblecross, 5),
        &[("10\nx....", "?1 x...."), ("10\nada,101\n111111", ".x... x.x..=ada !3")],
    );
    assert_eq!(board("10011", any_size(Treblecross)), Err(Unreadable::Integer));
}

#[test]
fn a_line_with_two_meanings_names_both() {
    for (text, one, other) in [
        ("|x||x|", ".x.x.", "x.x"),
        ("x,.,,x", "x..x", "x.x"),
        ("x  x  x", "xxx", "x..x..x"),
        ("ada,x....,x", "x....x", "x...."),
        ("x..\n..x", "x..", "x....x"),
    ] {
        let message = board(text, any_size(Treblecross)).unwrap_err().to_string();
        assert!(message.contains(&format!("\"{one}\" or \"{other}\"")), "{message}");
    }
    assert_eq!(read(sized(Treblecross, 3), "|x||x|"), "x.x");
}

#[test]
fn a_rule_is_never_an_empty_board() {
    check(
        any_size(TicTacToe),
        &[
            ("---------\n---|---|---\nx........", "......... ......... x........"),
            ("---------\n| X O X |\n| O _ O |\n| X _ _ |\n---------", "xoxo.ox.."),
            ("-----\nx|o|x\n-----\n | | \n-----\n | |o\n-----", "xox.....o"),
            ("x.o\n---\n.x.\n---\n...", "x.o.x...."),
            ("x.o\n.x.\n...\n---------\no..\n.x.\n...", "x.o.x.... o...x...."),
            ("x|?|x\n---------\no|x|o\n---------\n | | ", "!1"),
            ("x|o|x\n---------\no|?|o\n---------\n | | ", "!1"),
            ("| x | o |   |\n|-|-|-|\n|   |   |   |\n|   |   |   |", "xo......."),
            (
                "|   |   |   |\n|---|---|---|\n| x | o |   |\n|   |   |   |\n|   |   |   |",
                "xo.......",
            ),
            (
                "   |   |\n X | O |\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n   |   |",
                "xo..x....",
            ),
        ],
    );
}

#[test]
fn a_bad_grid_costs_one_error_and_never_its_neighbours() {
    let good = "o..\n.x.\n...";
    for bad in [
        "x?o\n.x.\n...",
        "x.\n.x.\n...",
        "x.o.\n.x.\n...",
        "x.o\n.x\n...",
        "x.o\n.x.\n.?.",
        "hello",
    ] {
        for (between, line) in [("\n", 4), ("\n\n", 5)] {
            let found = read(any_size(TicTacToe), [good, bad, good].join(between));
            assert_eq!(found, format!("o...x.... !{line} o...x...."), "{bad:?}");
        }
    }
    check(
        any_size(TicTacToe),
        &[
            ("x.\n.x.\n...\no..\n.x.\n...", "!1 o...x...."),
            ("x.o\n.x.\n...\n...", "!1"),
            (&"x....\n".repeat(6), "!1"),
            ("[\"x\",\"\",\nx........", "!1 x........"),
        ],
    );
}

#[test]
fn lists_may_take_several_lines() {
    check(
        any_size(TicTacToe),
        &[
            ("[['x' ' ' 'o']\n [' ' 'x' ' ']\n [' ' ' ' ' ']]", "x.o.x...."),
            (
                "[\n [\"x\", \"\", \"o\"],\n [null, \"x\", \"\"],\n [\"\", \"\", \"\",],\n]",
                "x.o.x....",
            ),
            ("['x', ' ', 'o']\n[' ', 'x', ' ']\n[None, None, None]", "x.o.x...."),
            ("[['x','o'],['','','',''],['','','']]", "!1"),
        ],
    );
}

#[test]
fn drawings_of_panels_are_joined_only_when_that_is_sure() {
    let two = "x..\n...\n...\n\n...\n.x.\n...";
    let four = "x........###xxx###..........x.......";
    check(
        any_size(Notakto),
        &[(two, "!1"), ("#........", "!1"), (&panels_abreast(four), &four.replace('#', "."))],
    );
    check(sized(Notakto, 9), &[(two, "x........ ....x....")]);
    check(sized(Notakto, 18), &[(two, "x............x....")]);
}

/// Input whose writer is waiting for an answer.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

#[test]
fn a_whole_board_is_given_before_more_is_read() {
    for text in ["x........\n", "---------\r\n", ",,,,,,,,\n", "x.o\n.x.\n...\n"] {
        let mut found = boards(BufReader::new(text.as_bytes().chain(Waiting)), any_size(TicTacToe));
        assert!(matches!(found.next(), Some(Ok(Found::Item(1, _)))), "{text:?}");
    }
}

#[test]
fn encodings_and_limits() {
    let utf16 = "\u{feff}𠮷田,x....\r\n".encode_utf16().flat_map(u16::to_be_bytes);
    assert_eq!(read(any_size(Treblecross), utf16.collect::<Vec<_>>()), "x....=𠮷田");
    let lines: [&[u8]; 4] = [b"x\x1b[2J", b"\xff\xff", &vec![b'.'; MAX_LINE + 1], b"..."];
    assert_eq!(read(any_size(Treblecross), lines.join(&b'\n')), "!1 !2 !3 ...");
}

#[test]
fn games_as_a_spreadsheet_holds_them() {
    let read = |text: &str| {
        let cells = |game: &MoveList| game.cells.iter().map(|c| c.to_string()).collect::<Vec<_>>();
        let found = games(text.as_bytes()).map(|found| {
            Ok(match found? {
                Found::Item(line, game) => {
                    Found::Item(line, labelled(cells(&game).join("-"), game.label))
                }
                Found::PassedOver(line, note) => Found::PassedOver(line, note),
                Found::Refused(line, cause) => Found::Refused(line, cause),
            })
        });
        summary(found, |game| game)
    };
    for text in
        ["4 0 12", "4, 0,12,,", "4;0;12", "4\t0\t12", "[4, 0, 12]", "４　０　１２", "\"4,0,12\""]
    {
        assert_eq!(read(text), "4-0-12", "{text}");
    }
    for text in [
        "ada,4 0",
        "ada 4 0",
        "ada: 4,0",
        "4;0;ada",
        "\"ada\",\"4,0\"",
        "| ada | 4 0 |",
        "ada,[4,0]",
    ] {
        assert_eq!(read(text), "4-0=ada", "{text}");
    }
    for text in
        ["4,,2", "4 x", "4,o", "4 -1", "4.5", "4 0 two", "ada 4,0", "17,\"4 0\"", "ada,", "[4, 0"]
    {
        assert_eq!(read(&format!("4\n{text}\n\n0")), "4 !2 0", "{text}");
    }
    assert_eq!(read("name,moves\n,,\nada,4"), "?1 4=ada");
    assert_eq!(read("Week one\n\nname,moves\nada,4\nalan,absent"), "?1 ?3 4=ada !5");
    assert_eq!(read("Name,1,2,3\nada,1,2,3"), "?1 1-2-3=ada");
}
