//! Text in, boards and games out. In the cases `!3` is a refusal of line 3, `?3` a title there,
//! and `=ada` a label.

use std::io::{self, BufReader, Read};
use std::iter;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::input::MAX_LINE;
use super::*;
use crate::game::Game::{ConnectFour, Notakto, TicTacToe, Treblecross};
use crate::game::{Board, Cell, Game, Mark, Rule, Shape, arrange};

fn any_size(game: Game) -> Wanted {
    Wanted { game, rule: Rule::Normal, size: None }
}

fn sized(game: Game, size: usize) -> Wanted {
    Wanted { size: Some(size), ..any_size(game) }
}

fn labelled(item: String, label: Option<String>) -> String {
    label.map_or(item.clone(), |label| format!("{item}={label}"))
}

fn spelt(board: Written<Option<Mark>>) -> String {
    labelled(arrange::spell(&board.cells), board.label)
}

/// Each thing found in a word, and all the causes of refusals.
fn summary<T>(
    found: impl Iterator<Item = Found<T>>,
    show: impl Fn(Written<T>) -> String,
) -> [String; 2] {
    let mut causes = String::new();
    let word = |found| match found {
        Found::Item(_, item) => show(item),
        Found::Failed(error) => panic!("{error}"),
        Found::PassedOver(Place(line, _)) => format!("?{line}"),
        Found::Refused(Place(line, text), why) => {
            causes += &format!("{text}: {why}. ");
            format!("!{line}")
        }
    };
    [found.map(word).collect::<Vec<_>>().join(" "), causes]
}

fn read_boards(wanted: Wanted, text: impl AsRef<[u8]>) -> [String; 2] {
    summary(boards(Input::new(text.as_ref()), wanted, None), spelt)
}

fn read(wanted: Wanted, text: impl AsRef<[u8]>) -> String {
    read_boards(wanted, text)[0].clone()
}

fn read_games(board: Board, count_from: Option<usize>, text: impl AsRef<[u8]>) -> [String; 2] {
    let show = |game: Written<Cell>| {
        let names: Vec<_> = game.cells.iter().map(|&c| board.name_of(c).to_string()).collect();
        labelled(names.join("-"), game.label)
    };
    summary(games(Input::new(text.as_ref()), board.empty(), count_from), show)
}

#[track_caller]
fn check_with(read: impl Fn(&str) -> [String; 2], cases: &[(&str, &str)]) {
    let report = |&(text, expected): &(&str, &str)| {
        let [found, causes] = read(text);
        (found != expected).then(|| format!("{text:?} gave {found:?}, not {expected:?}. {causes}"))
    };
    let wrong: Vec<_> = cases.iter().filter_map(report).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[track_caller]
fn check(wanted: Wanted, cases: &[(&str, &str)]) {
    check_with(|text| read_boards(wanted, text), cases);
}

#[track_caller]
fn check_games(board: Board, cases: &[(&str, &str)]) {
    check_with(|text| read_games(board, None, text), cases);
}

fn grid() -> Board {
    Board::usual(TicTacToe)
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
    let digits = joined(cells, "0", ",").replace('x', "1").replace('o', "-1");
    vec![
        cells.to_uppercase(),
        joined(cells, "E", "\t"),
        format!("[{digits}]"),
        digits,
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
    // The order of discs depends on which of them float, so Connect Four has tests of its own.
    let board = select(&[TicTacToe, Treblecross, Notakto][..]).prop_flat_map(sizes);
    (board, select(&[1, 4, 60][..])).prop_flat_map(|(board, gaps)| {
        let marks = if board.game() == TicTacToe { "xo" } else { "xx" };
        let cell = select(marks.chars().chain(iter::repeat_n('.', gaps)).collect::<Vec<_>>());
        let cells = prop::collection::vec(cell, board.size());
        cells.prop_map(move |cells| (board, cells.into_iter().collect()))
    })
}

#[rustfmt::skip]
const SCRAPS: [&str; 43] = [
    "x", "o", ".", "-", "---", "x.o", "b", "#", " ", "    ", ",", ";", "\t", "|", " | ", "/", "\n",
    "\n", "\n\n", "[", "]", "(", "\"", "'", "“", "+", "0", "1", "0 1 2", "4", "ada", ": ", "é", "│",
    "   |   |", "\u{1b}", "{", "}", "d", "1.", "2", "44", "@data",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..crate::testing::seeded() })]

    #[test]
    fn any_board_in_any_form_reads_back_as_itself((kind, cells) in marked_boards()) {
        let (game, shape) = (kind.game(), kind.shape());
        let mut forms = one_line_forms(&cells, shape);
        match game {
            Treblecross => forms.push(numbered_strip(&cells)),
            Notakto => forms.push(panels_abreast(&cells)),
            _ => forms.extend(drawings(&cells, shape.columns())),
        }
        for form in &forms {
            for wanted in [any_size(game), sized(game, cells.len())] {
                prop_assert_eq!(board(form, wanted).map(spelt), Ok(cells.clone()), "{}", form);
                // How many drawings of panels make a position needs saying.
                if game != Notakto || wanted.size.is_some() || !form.contains('\n') {
                    let thrice = read(wanted, [&form[..]; 3].join("\r\n\r\n"));
                    prop_assert_eq!(thrice, [&cells[..]; 3].join(" "), "{}", form);
                }
            }
        }
        if game == Treblecross {
            let integer: String = cells.replace('x', "1").replace('.', "0").chars().rev().collect();
            prop_assert_eq!(read(sized(game, cells.len()), integer), cells);
        }
    }

    #[test]
    fn a_slip_in_a_board_never_gives_another_board(
        (kind, cells) in marked_boards(),
        place in any::<Index>(),
        slip in select(&["?", "*", "z", "7", "\u{1b}", "é"][..]),
    ) {
        let (shape, wanted) = (kind.shape(), sized(kind.game(), cells.len()));
        let is_grid = kind.game() == TicTacToe;
        let drawn = drawings(&cells, shape.columns()).into_iter().filter(|_| is_grid);
        for form in one_line_forms(&cells, shape).into_iter().chain(drawn) {
            let chars: Vec<_> = form.chars().map(String::from).collect();
            let at = place.index(chars.len());
            let spoilt = chars[..at].concat() + slip + &chars[at + 1..].concat();
            for found in boards(Input::new(spoilt.as_bytes()), wanted, None) {
                if let Found::Item(_, board) = found {
                    prop_assert_eq!(arrange::spell(&board.cells), &cells[..], "{}", spoilt);
                }
            }
        }
    }

    #[test]
    fn a_table_gives_its_cells_whatever_the_order_of_its_columns(
        columns in Just((0..11).collect::<Vec<usize>>()).prop_shuffle(),
        separator in select(&[",", ";", "\t", " | "][..]),
    ) {
        let table = |rows: [&str; 2]| {
            let shuffle = |row: &str| {
                let fields: Vec<_> = row.split(',').collect();
                columns.iter().map(|&at| fields[at]).collect::<Vec<_>>().join(separator)
            };
            rows.map(shuffle).join("\n")
        };
        let board = table(["id,score,c0,c1,c2,c3,c4,c5,c6,c7,c8", "1,0,x,o,b,b,x,b,b,b,o"]);
        prop_assert_eq!(read(any_size(TicTacToe), &board), "?1 xo..x...o=1", "{}", board);
        let game = table(["id,score,m1,m2,m3,m4,m5,m6,m7,m8,m9", "1,7,4,0,8,2,?,?,?,?,?"]);
        prop_assert_eq!(&read_games(grid(), None, &game)[0], "?1 4-0-8-2=1", "{}", game);
    }

    #[test]
    fn no_text_panics_depends_on_timing_or_reaches_a_message_as_control_codes(
        texts in prop::collection::vec(prop::collection::vec(select(&SCRAPS[..]), 0..30), 4),
        bytes in prop::collection::vec(any::<u8>(), 0..60),
    ) {
        let texts = texts.iter().map(|scraps| scraps.concat().into_bytes());
        for input in texts.chain([[b"\xff\xfe", &bytes[..]].concat(), bytes.clone()]) {
            for game in Game::ALL {
                let causes = [
                    read_boards(any_size(game), &input),
                    read_boards(sized(game, game.info().usual), &input),
                    read_games(Board::usual(game), None, &input),
                ];
                prop_assert_eq!(&read_slowly(any_size(game), &input), &causes[0]);
                for [_, cause] in causes {
                    prop_assert!(cause.bytes().all(|b| (b' '..=b'~').contains(&b)), "{}", cause);
                }
            }
        }
    }
}

#[test]
fn strips_as_people_write_them() {
    check(
        any_size(Treblecross),
        &[
            ("\u{feff}X - - - -\r\n\r\n,,,\r\n_\t_\tx\u{a0}_|_/_", "x.... ..x..."),
            ("2\nX....\n47\nalan,x?...\n-----", "?1 x.... !3 !4 ....."),
            ("x?...\nx....", "!1 x...."),
            ("Week one\n\nname,board\nalan,absent\nada, x - -", "?1 ?3 !4 x..=ada"),
            ("Results,,,\n,,,\nname,board,,\nada,x....,,", "?1 ?3 x....=ada"),
            ("| name | board |\n|:--|--:|\n| bob | ----- |", "?1 .....=bob"),
            ("| name | board |\n|---|---|\n| bob | ----- |", "?1 .....=bob"),
            ("-------------\n| x |   | x |\n-------------", "x.x"),
            (
                "\"Lovelace, Ada\",\"x,,x,,x\"\nB,x....\nada: x,,x",
                "x.x.x=Lovelace, Ada x....=B x.x=ada",
            ),
            ("[x][ ][x][ ]\nｘ．．\nx,.,.,x,\nx.. || ..x", "x.x. x.. x..x x....x"),
            (
                "x....\nada x,,x\ny,x,.,.,x\n[['x',''],['','x']]\n['x..','..x.']",
                "x.... !2 !3 !4 !5",
            ),
            ("ada,x,,,x\n,x,,,x", "x..x=ada x..x"),
            ("ada,x,.,.,x\nbob,,,,", "x..x=ada !2"),
            ("id,c0,c1,c2,c3\n1,x,,,\n2,,,,x", "?1 x...=1 ...x=2"),
            ("10011", "!1"),
            ("47", "!1"),
        ],
    );
    check(
        sized(Treblecross, 5),
        &[
            ("10\nx....", "?1 x...."),
            ("10\n101\nada,101\n111111", ".x... x.x.. x.x..=ada !4"),
            ("id,board\n1,10011\n2,0", "?1 xx..x=1 .....=2"),
            ("Week 1\n10011", "?1 xx..x"),
        ],
    );
}

#[test]
fn a_line_with_two_meanings_names_both() {
    for (text, one, other) in [
        ("|x||x|", ".x.x.", "x.x"),
        ("x,.,,x", "x..x", "x.x"),
        ("x  x  x", "xxx", "x..x..x"),
        ("ada,x....,x", "x....x", "x...."),
    ] {
        let message = board(text, any_size(Treblecross)).unwrap_err().to_string();
        assert!(message.contains(&format!("\"{one}\" or \"{other}\"")), "{message}");
    }
    assert_eq!(read(sized(Treblecross, 3), "|x||x|"), "x.x");
    assert!(board("x..\n..x", any_size(Treblecross)).is_err());
}

#[test]
fn grids_as_tables_hold_them() {
    check(
        any_size(TicTacToe),
        &[
            ("1,0,0,0,-1,0,0,0,0\n7,1.0,0.0,0.0,0.0,-1.0,0.0,0.0,0.0,0.0", "x...o.... x...o....=7"),
            ("[[1,0,0],[0,-1,0],[0,0,0]]\n1 0 0 0 -1 0 0 0 0", "x...o.... x...o...."),
            ("1,0,0,0,2,0,0,0,0\nx0x......\n1,0,0,0,-1,0,0,0,0,0,0", "!1 !2 !3"),
            (
                "name,a,b,c,d,e,f,g,h,i,\n,x,,,,o,,,,\nada,x,,,,o,,,,,,\n,,,,,,,,,,",
                "?1 x...o.... x...o....=ada",
            ),
            (",0,1,2,3,4,5,6,7,8\n0,1,0,0,0,-1,0,0,0,0", "?1 x...o...."),
            ("Unnamed: 0,board,winner\n0,x...o....,x", "?1 x...o....=x"),
            ("\"name\" \"board\"\n\"1\" \"ada\" \"x...o....\"", "?1 x...o....=ada"),
            ("V1,V2,V3,V4,V5,V6,V7,V8,V9,V10\nx,b,b,b,o,b,b,b,b,true", "?1 x...o....=true"),
            ("TM,TL,TR,ML,MM,MR,BL,BM,BR,class\nb,x,b,b,o,b,b,b,b,true", "?1 x...o....=true"),
            ("a1,a2,a3,b1,b2,b3,c1,c2,c3\nx,o,b,b,b,b,b,b,b", "?1 xo......."),
            ("a1,b1,c1,a2,b2,c2,a3,b3,c3\nx,o,b,b,b,b,b,b,b", "?1 !2"),
            ("r0c0,r1c0,r2c0,r0c1,r1c1,r2c1,r0c2,r1c2,r2c2\nx,o,b,b,b,b,b,b,b", "?1 x..o....."),
            ("c1,c0,c2,c3,c4,c5,c6,c7,c9\nx,o,b,b,b,b,b,b,b", "?1 !2"),
            ("c0,c1,c2,c3,c4,c5,c6,c7,c8\n,0,0,0,-1,0,0,0,0\ninf,0,0,0,1,0,0,0,0", "?1 !2 !3"),
            ("nr;brett\n1;x...o....", "?1 x...o....=1"),
            ("name,board\nada,x,,,,o,,,,\nbob,\"x..\n.o.\n...\"", "?1 x...o....=ada x...o....=bob"),
            (
                "board,name\nx...o....,ada\nname,board\nbob,x........",
                "?1 x...o....=ada ?3 x........=bob",
            ),
            (
                "sep=;\n# Exported: 2025-12-19\nClass 2025;;\n;;\nName;Board;\nAda;X...O....;",
                "?2 ?3 ?5 x...o....=Ada",
            ),
            (",,,,,,,,\nx,,,,o,,,,\n,,,,,,,,", "......... x...o.... ........."),
            (",,,,,,,,\nx,b,b,b,o,b,b,b,b\n,,,,,,,,", "x...o...."),
            ("name,board", "!1"),
        ],
    );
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
            ("x-o\n---\n-x-", "x.o....x."),
            ("x.o\n.x.\n...\n---------\no..\n.x.\n...", "x.o.x.... o...x...."),
            ("x|?|x\n---------\no|x|o\n---------\n | | ", "!1"),
            ("x|o|x\n---------\no|?|o\n---------\n | | ", "!1"),
            (
                "| a | b | c |\n|---|---|---|\n| x | o |   |\n|   |   |   |\n|   |   |   |",
                "xo.......",
            ),
            ("  1 2 3\n1 x . o\n2 . x .\n3 . . .", "x.o.x...."),
            ("x,,o\n,x,\n,,\n,,\no,,\n,x,\n,,", "x.o.x.... o...x...."),
            // Rows that are three lines tall are not three grids.
            (&["   |   |\n X | O |\n   |   |"; 3].join("\n-----------\n"), "!1"),
        ],
    );
}

#[test]
fn a_bad_grid_costs_one_error_and_never_its_neighbours() {
    let good = "o..\n.x.\n...";
    for bad in ["x?o\n.x.\n...", "x.\n.x.\n...", "x.o.\n.x.\n...", "x.o\n.x\n...", "hello"] {
        for (between, line) in [("\n", 4), ("\n\n", 5)] {
            let found = read(any_size(TicTacToe), [good, bad, good].join(between));
            assert_eq!(found, format!("o...x.... !{line} o...x...."), "{bad:?}");
        }
    }
    check(
        any_size(TicTacToe),
        &[
            ("x.o\n.x.\n...\n...", "!1"),
            ("x.o\n.x.\no..\n.x.\n...", "!1"),
            ("x.......\nx....\nx.......\nx........", "!1 !2 !3 x........"),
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
            ("[[ 1  0 -1]\n [ 0  1  0]\n [ 0  0  0]]", "x.o.x...."),
            (
                "[\n [\"x\", \"\", \"o\"],\n [null, \"x\", \"\"],\n [\"\", \"\", \"\",],\n]",
                "x.o.x....",
            ),
            ("['x', ' ', 'o']\n[' ', 'x', ' ']\n[None, None, None]", "x.o.x...."),
            (
                "board = [['x', None, 'o'],\n  [None, 'x', None],\n  [None, None, None]]",
                "x.o.x....=board",
            ),
            ("[X,  , O,  , X,  ,  ,  ,  ]", "x.o.x...."),
            ("[['x','o'],['','','',''],['','','']]", "!1"),
        ],
    );
    let turned = format!("[{}]", ["[0,0,0,0,1]"; 6].join(","));
    assert_eq!(read(any_size(TicTacToe), turned), "!1");
}

#[test]
fn drawings_of_panels_are_joined_only_when_that_is_sure() {
    let two = "x..\n...\n...\n\n...\n.x.\n...";
    let four = "x........###xxx###..........x.......";
    check(
        any_size(Notakto),
        &[
            (two, "!1"),
            ("#........", "!1"),
            ("x..  ...\n...  .x.\n...  ...", "x............x...."),
            (&panels_abreast(four), &four.replace('#', ".")),
        ],
    );
    check(sized(Notakto, 9), &[(two, "x........ ....x....")]);
    check(sized(Notakto, 18), &[(two, "x............x....")]);
}

#[test]
fn discs_as_moves_or_as_cells_in_either_order() {
    let discs = |bottom: &str| format!("{bottom:.>42}");
    let (after, four) = (discs("o.....oxx.."), discs("x..."));
    let by_column = "............o.....xo....x.................";
    // One disc, in the second column or the last.
    let (either, seven) = (discs("x....."), discs("x"));
    let rows = chunks(&after, 7).collect::<Vec<_>>().join("\n");
    check(
        any_size(ConnectFour),
        &[
            ("4453\n4 4 5 3\n4,4,5,3\n[4, 4, 5, 3]", &[&after[..]; 4].join(" ")),
            (
                "4453 -2\n7 2\n4453,3\nada,4453",
                &format!("{after}=-2 {seven}=2 {after}=3 {after}=ada"),
            ),
            ("2\n4453\n4", &format!("?1 {after} {four}")),
            ("4 LLLTWTL", &format!("{four}=LLLTWTL")),
            ("id,moves\n12,4453", &format!("?1 {after}=12")),
            (
                "10\n4\n4\n4\n4\n4\n48\n4444444\n12121212\n1,4453\n44 53",
                &format!("?1 {} !7 !8 !9 !10 !11", [&four[..]; 5].join(" ")),
            ),
            (&format!("1 2 3 4 5 6 7\n{rows}\n1 2 3 4 5 6 7"), &after),
            (&format!("{either}\n{by_column}\n{either}"), &format!("{seven} {after} {seven}")),
            (&format!("{after}\n{either}"), &format!("{after} {either}")),
            (&(joined(by_column, "b", ",") + ",win"), &format!("{after}=win")),
            (&chunks(&either, 7).collect::<Vec<_>>().join("/"), &either),
            (&chunks(&either, 6).collect::<Vec<_>>().join("/"), &seven),
        ],
    );
}

#[test]
fn one_game_in_many_spellings() {
    let cases = [
        "4 0 8",
        "4, 0,8,,",
        "4;0;8",
        "4\t0\t8",
        "[4, 0, 8]",
        "(4, 0, 8)",
        "[4 0 8]",
        "４　０　８",
        "\"4,0,8\"",
        "4.0,0.0,8.0,?,NA",
        "[[1,1],[0,0],[2,2]]",
        "(1,1) (0,0) (2,2)",
        "1. 4 0 2. 8",
        "1. 4 0\n2. 8",
        "1) 4\n\n2) 0\n3) 8",
        "1. (1,1) (0,0)\n2. (2,2)",
        "[4,\n 0,\n 8]",
    ];
    check_games(grid(), &cases.map(|text| (text, "4-0-8")));
    let cases = [
        "ada,4 0",
        "ada 4 0",
        "ada: 4,0",
        "4;0;ada",
        "\"ada\",\"4,0\"",
        "| ada | 4 0 |",
        "ada,[4,0]",
        "4,0,?,?,ada",
        "ada, \"[4, 0]\"",
        "ada: 1. 4 0",
    ];
    check_games(grid(), &cases.map(|text| (text, "4-0=ada")));
    let large = Board::nearest(TicTacToe, 30, Rule::Normal);
    check_games(large, &[("[[0,1],[2,3]]\n(0,1) (2,3)\n(0,1) (1,6)", "1-15 1-15 !3")]);
    check_games(Board::usual(Treblecross), &[("[[0,1],[2,3]]", "!1")]);
}

#[test]
fn what_is_not_one_whole_game_is_refused() {
    for text in [
        "4,,2",
        "ada,,3,1",
        "4,?,2",
        "4 x",
        "4,o",
        "4 -1",
        "4.5",
        "4 0 two",
        "4,0,8 win",
        "ada 4,0",
        "1,4 0 8",
        "4 0 8,3",
        "17,\"4 0\"",
        "ada,",
        "[4, 0",
        "[4,,8]",
        "b2 a1 c3",
        "4,0,b2",
        "Week 3",
        "1,1;0,0",
        "[[4,0,8],[1,2,3]]",
        "2. 4 0",
        "1. 4 0 8",
        "1. 4 2. 0 8",
        "ada,4,0;8",
        "ada,#N/A,0",
    ] {
        assert_eq!(read_games(grid(), None, format!("4 1\n{text}\n\n0"))[0], "4-1 !2 0", "{text}");
    }
    check_games(
        grid(),
        &[("centre then corner", "!1"), ("b2 a1 c3\n4 0", "!1 4-0"), (",3,1", "!1")],
    );
    let [_, cause] = read_games(grid(), None, "1,4 0 8");
    assert!(cause.contains("\"4 0 8\" or \"1 4 0 8\""), "{cause}");
}

#[test]
fn a_heading_or_the_first_rows_show_which_fields_are_moves() {
    check_games(
        grid(),
        &[
            ("id,moves\n1,4 0 8\n2,\"4,0\"\n3,4", "?1 4-0-8=1 4-0=2 4=3"),
            ("id,moves\n1,4  0   8", "?1 4-0-8=1"),
            ("moves;score\n4 0 8;3", "?1 4-0-8=3"),
            ("id moves\n1 4 0 8", "?1 4-0-8=1"),
            ("Week one, Tuesday\n4,0,8", "?1 4-0-8"),
            ("   id  moves\n0   7  4 0 8", "?1 4-0-8=7"),
            ("  id  moves\n   7  4 0 8", "?1 4-0-8=7"),
            ("Game moves\n1 4 0 8", "?1 1-4-0-8"),
            (
                "Week 3\nWeek one, Tuesday\n\nname,moves\n,,\nada,4,0\nalan,absent",
                "?1 ?2 ?4 4-0=ada !7",
            ),
            ("game,move1,move2,move3\n1,4,0,\n2,,0,8\n3,4,-1,-1\n4,inf,0,8", "?1 4-0=1 !3 4=3 !5"),
            ("id,moves,m1,m2,m3\n1,2,4,0,", "?1 4-0=1"),
            (",name,moves\n0,ada,\"[4, 0]\"\n1,,[0]", "?1 4-0=ada 0"),
            (",0,1,2\n0,4,0.0,8.0\n1,2,1.0,", "?1 4-0-8 2-1"),
            ("\"m1\",\"m2\",\"m3\"\n\"1\",4,0,8\n\"2\",2,1,NA", "?1 4-0-8 2-1"),
            ("0,1,2,3\n4,0,8.0,2.0\n1,0,,", "?1 4-0-8-2 1-0"),
            ("0,1,2,3\n4,0,8,2", "0-1-2-3 4-0-8-2"),
            ("   m1  m2\n0   4   0\n1   2", "?1 4-0 !3"),
            ("Name,1,2,3\nada,1,2,3", "?1 1-2-3=ada"),
            ("id,x,o,moves\n1,ada,bob,4 0", "?1 4-0=1"),
            ("nr,zuege\n1,4 0 8\n2,4", "?1 4-0-8=1 4=2"),
            ("nr,opening,reply\n1,4,0", "?1 !2"),
            ("game,x1,o1,x2,o2,x3\n1,4,0,8,2,1", "?1 !2"),
            ("id,moves,result\n1,4,0,8", "?1 !2"),
            ("id,move1,move2,move4\n1,4,0,8", "?1 !2"),
            ("id,moves,note\n1,4 0,\"two\nlines\"\n2,0,", "?1 4-0=1 0=2"),
            ("ada,4,0\n,3,1", "4-0=ada 3-1"),
            ("1. 4 0\n2. 8\n1. 0 4\n3. 8\n1. 2", "4-0-8 !3 2"),
        ],
    );
    // A heading in another encoding still keeps the id out of the game.
    assert_eq!(read_games(grid(), None, b"id,Sch\xfcler,moves\n1,ada,4 0")[0], "?1 4-0=1");
}

#[test]
fn input_that_may_all_mean_something_else_is_refused_whole() {
    for (text, expected, cause) in [
        ("5 1 3\n5 1 9", "!2", "--count-from"),
        ("(2,2) (1,1)\n(3,1) (1,1)", "!2", "--count-from"),
        ("5 1 3\n5 1 9\n0", "5-1-3 !2 0", "no cell 9"),
        ("0,1\n1,2\n2,0", "!1", "row 0 and column 1"),
        ("(0,1)\n(1,2)\n(2,0)", "!1", "one move of a game"),
        ("X,1,1\nO,0,0\nX,2,2", "!1", "row 1 and column 1"),
        ("0,1\n1,2\n2,0\n4,0", "0-1 1-2 2-0 4-0", ""),
        ("id,moves\n1,0 1\n2,1 2\n3,2 0", "?1 0-1=1 1-2=2 2-0=3", ""),
        ("1,4,0\n2,0,8\n3,4,5", "!1", "4 0 and its id"),
    ] {
        let [found, causes] = read_games(grid(), None, text);
        assert!(found == expected && causes.contains(cause), "{text:?}: {found}, {causes}");
    }
    assert_eq!(read_games(grid(), Some(1), "5 1 9\n(1,1) (3,3)\n0")[0], "4-0-8 0-8 !3");
    assert_eq!(read_games(grid(), Some(0), "5 1 3\n5 1 9")[0], "5-1-3 !2");
    let discs = Board::usual(ConnectFour);
    check_games(discs, &[("3342\n3306", "!2"), ("4453 -2\n40\n7", "4-4-5-3=-2 !2 7")]);
    assert_eq!(read_games(discs, Some(0), "3342\n3 3 0 6")[0], "4-4-5-3 4-4-1-7");
}

#[test]
fn one_game_is_never_answered_in_pieces() {
    let discs = Board::usual(ConnectFour);
    for text in [
        "4\n4\n3\n5",
        "4\n3",
        "d\nd\nc",
        "Red: 4\nYellow: 4",
        "1 4\n2 4\n3 3",
        "1,4\n2,4\n3,3",
        "4 4\n3 5\n2 6",
        "44 53",
        "4453 21",
        "4453 2",
        "44,53",
        "44 35 26",
        "3324 150",
        "4.453E+03",
    ] {
        assert_eq!(read_games(discs, None, text)[0], "!1", "{text:?}");
        assert_eq!(read(any_size(ConnectFour), text), "!1", "{text:?}");
    }
    check_games(
        discs,
        &[
            ("moves\n4\n4\n3", "?1 !2"),
            ("[4]\n[3]", "4 3"),
            ("player,moves\nred,4\nyellow,4", "?1 !2"),
            ("4\n44\n3", "4 4-4 3"),
            // One row that can only end with a score shows that they all do, wherever it stands.
            ("4453 2\n4 0\n44 -1", "4-4-5-3=2 4=0 4-4=-1"),
            ("1212121 1\n44 2", "1-2-1-2-1-2-1=1 4-4=2"),
            ("moves,score\n4453,2", "?1 4-4-5-3=2"),
            ("4 4", "4-4"),
        ],
    );
    check_games(grid(), &[("4\n0\n8", "!1"), ("4\n?\n8", "!1"), ("(1,1)\n(0,0)", "!1")]);
}

#[test]
fn columns_as_players_write_them() {
    let discs = Board::usual(ConnectFour);
    let forms = [
        "d d c e",
        "D,D,C,E",
        "d1 d2 c1 e1",
        "d1d2c1e1",
        "ddce",
        "['d', 'd', 'c', 'e']",
        "1. d1 d2 2. c1 e1",
        "1.d1 d2\n2.c1 e1",
        "1.4 2.4 3.3 4.5",
        "1.4\n2.4\n3.3\n4.5",
        "1. 4 4\n2. 3 5",
    ];
    check_games(discs, &forms.map(|text| (text, "4-4-3-5")));
    let board = format!("{:.>42}", "o.....xxo..");
    check(any_size(ConnectFour), &forms.map(|text| (text, &board[..])));
    check_games(
        discs,
        &[
            ("ada,d d c\n7,d,d,c\nA,4453", "4-4-3=ada 4-4-3=7 4-4-5-3=A"),
            ("d1,d2,d3", "4-4-4"),
            ("ada: 1.4 2.4 3.3", "4-4-3=ada"),
            ("name,moves\nada,d d", "?1 4-4=ada"),
            ("d d\nd1 d3\nd,d,h\nd 4 c\nada\n1.4 3.4", "4-4 !2 !3 !4 !5 !6"),
        ],
    );
    check_games(grid(), &[("1.4 2.0 3.8", "4-0-8"), ("1.0 2.0 3.0", "1-2-3")]);
}

#[test]
fn boards_whose_columns_may_count_from_zero_are_refused_together() {
    let (wanted, board) = (any_size(ConnectFour), format!("{:.>42}", "o.....oxx.."));
    let [found, cause] = read_boards(wanted, "3342\n3305");
    assert!(found == "!2" && cause.contains("--count-from"), "{found} {cause}");
    assert_eq!(summary(boards(Input::new(&b"3342"[..]), wanted, Some(0)), spelt)[0], board);
    let read_each = |texts: [&str; 2]| {
        let boards = each_board(&texts.map(String::from), wanted, None).into_iter();
        boards.map(|(index, board)| (index, board.is_ok())).collect::<Vec<_>>()
    };
    assert_eq!(read_each(["3342", "3305"]), [(1, false)]);
    assert_eq!(read_each(["3347", "3305"]), [(0, true), (1, false)]);
}

#[test]
fn discs_as_programs_hold_them() {
    let board = format!("{:.>42}", "o.....oxx..");
    let digits = board.replace('.', "0").replace('x', "1").replace('o', "2");
    let list = |digits: &str| format!("[{}]", joined(digits, "", ", "));
    let rows = |row: &dyn Fn(&str) -> String, between| {
        chunks(&digits, 7).map(row).collect::<Vec<_>>().join(between)
    };
    let (drawn, all) = (chunks(&board, 7).collect::<Vec<_>>().join("\n"), list(&digits));
    let forms = [
        digits.clone(),
        all.clone(),
        joined(&digits, "", ","),
        joined(&digits, "", " ").replace('2', "-1"),
        format!("[{}]", rows(&list, ",\n ")),
        rows(&list, "\n"),
        rows(&str::to_owned, "\n"),
        rows(&|row| format!("|{}|", joined(row, "", "|")), "\n"),
        rows(&|row| joined(row, "", " "), "\n") + "\n-------------\n1 2 3 4 5 6 7",
        format!("{{\"board\": {all}, \"mark\": 1}}"),
        format!("{{'step': 4, 'board': {all}}}"),
        format!("[\n  {{\n    \"board\": {}\n  }}\n]", all.replace(' ', "\n")),
        format!("{drawn}\n1234567"),
        format!("{drawn}\n\n1234567"),
        format!("0123456\n=======\n{drawn}"),
        format!("{drawn}\nabcdefg"),
    ];
    for form in forms {
        check(any_size(ConnectFour), &[(&form, &board)]);
        check(
            any_size(ConnectFour),
            &[(&format!("{form}\n\n{form}"), &format!("{board} {board}"))],
        );
    }
    let (labelled, row) = (format!("{board}=1"), joined(&digits, "", ","));
    check(
        any_size(ConnectFour),
        &[
            (&format!("{row},1"), &labelled),
            (&format!("1,{digits}"), &labelled),
            (&format!("{all} 1"), &labelled),
            (&format!("{{\"id\": 1, \"board\": {all}}}"), &labelled),
            (&row[2..], "!1"),
            (&row.replacen('2', "3", 1), "!1"),
            (&row.replacen('2', "-1", 1), "!1"),
            ("1 2 1 2 2 1 1", &read(any_size(ConnectFour), "[1, 2, 1, 2, 2, 1, 1]\n77")[..42]),
        ],
    );
}

#[test]
fn a_bottom_row_that_comes_first_is_not_read_as_a_column() {
    let (row, by_column) = (format!("{:.<42}", "xoxo"), format!("{:.<42}", "xoxo........xo"));
    let [found, cause] = read_boards(any_size(ConnectFour), &row);
    assert!(found == "!1" && cause.contains(&format!("{:.>42}", "xoxo...")), "{cause}");
    let settled = read(any_size(ConnectFour), format!("{row}\n{by_column}"));
    assert!(settled.starts_with("..............o......x......o......x...... "), "{settled}");
}

#[test]
fn a_number_beside_numbers_is_a_label_at_the_same_end_of_every_row() {
    let arff = "% Boards\n%\n@RELATION t\n".to_owned()
        + &[1, 0, 2, 3, 4, 5, 6, 7, 8].map(|n| format!("@attribute 's {n}' {{x,o,b}}\n")).concat()
        + "@attribute won {yes,no}\n\n@data\n% One\nb,x,b,b,o,b,b,b,b,no";
    check(
        any_size(TicTacToe),
        &[
            ("1 0 0 0 -1 0 0 0 0 1", "x...o....=1"),
            ("1 0 0 0 -1 0 0 0 0 1\n1 0 0 0 -1 0 0 0 0 8", "x...o....=1 x...o....=8"),
            ("1,1,0,0,0,-1,0,0,0,0\n2,1,0,0,0,-1,0,0,0,0", "x...o....=1 x...o....=2"),
            ("1,0,0,0,-1,0,0,0,0,8\n2,1,0,0,0,-1,0,0,0,0", "x...o....=8 !2"),
            (&arff, "?3 x...o....=no"),
        ],
    );
}

#[test]
fn neither_an_underline_nor_a_turn_is_answered() {
    check(
        any_size(TicTacToe),
        &[
            ("board\n---------\nx...o....", "?1 ?2 x...o...."),
            ("name,board\n---------\nada,x...o....", "?1 ?2 x...o....=ada"),
            ("name,board\n----,---------\nada,x...o....", "?1 x...o....=ada"),
            ("id board\n-- -------\n1 x...o....", "?1 x...o....=1"),
            ("Boards\n---------\nx---o----", "?1 ......... x...o...."),
            ("My boards\n---------\nx---o----", "?1 ?2 x...o...."),
            ("Boards\n---------", "?1 !2"),
            ("a,b,c,d,e,f,g,h,i\n-,-,-,-,-,-,-,-,-\n1,0,0,0,-1,0,0,0,0", "?1 ?2 x...o...."),
            ("board,turn\nx...o....,o", "?1 x...o...."),
            ("turn,board,note\no,x...o....,hard", "?1 x...o....=hard"),
        ],
    );
}

#[test]
fn a_document_of_another_kind_is_refused_once() {
    let json = "{\n \"rows\": 6,\n \"steps\": [\n  4,\n  {\"a\": \"]\"}\n ]\n}";
    let table = "sepal,petal,kind\n5.1,1.4,a\n4.9,1.3,b\n4.7,1.5,c";
    let code = "import sys\n\ndef main():\n    return sys.argv[1:] + [0.5]\n\nmain()";
    for text in [json, table, code, "{\"a\": 1}\n{\"a\": 2}", "[\n{\"a\": 1},\n{\"a\": 2}\n]"] {
        for game in Game::ALL {
            for [found, cause] in
                [read_boards(any_size(game), text), read_games(Board::usual(game), None, text)]
            {
                assert!(
                    found.matches('!').count() == 1 && found.len() < 9,
                    "{text}: {found} {cause}"
                );
                assert!(found.split(' ').all(|it| it.starts_with(['!', '?'])), "{text}: {found}");
            }
        }
    }
    check(any_size(TicTacToe), &[("x?.......\nx.......", "!1 !2")]);
}

#[test]
fn a_quote_that_is_never_closed_is_named_and_costs_only_its_line() {
    let [found, causes] = read_games(grid(), None, "ada,\"4 0\nbob,0 1\ncy,\"4 1\ndee,\"0 8\"");
    assert_eq!((&found[..], causes.matches("never closed").count()), ("!1 0-1=bob !3 0-8=dee", 2));
}

/// Gives one byte at a time, as the slowest of pipes would.
struct Slow<'a>(&'a [u8]);

impl Read for Slow<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn read_slowly(wanted: Wanted, text: &[u8]) -> [String; 2] {
    summary(boards(Input::new(BufReader::new(Slow(text))), wanted, None), spelt)
}

#[test]
fn a_slow_pipe_gives_a_ruled_grid_no_empty_board() {
    let grid = b"---------\n| X O X |\n| O _ O |\n| X _ _ |\n---------\n";
    assert_eq!(read_slowly(any_size(TicTacToe), grid)[0], "xoxo.ox..");
}

/// Input whose writer is waiting for an answer.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for the writer, which waits for an answer")
    }
}

fn waiting(text: &str) -> impl io::BufRead {
    BufReader::new(text.as_bytes().chain(Waiting))
}

#[test]
fn an_answer_that_is_sure_is_given_before_more_is_read() {
    let first = |text| boards(Input::new(waiting(text)), any_size(TicTacToe), None).next();
    for text in ["x........\n", ".........\r\n", "x,,,,,,,,\n", "x.o\n.x.\n...\n\n"] {
        assert!(matches!(first(text), Some(Found::Item(1, _))), "{text:?}");
    }
    assert!(matches!(first("x?x\n\n"), Some(Found::Refused(..))));
    for (input, count_from) in [
        (Input::new(waiting("4457\n")), None),
        (Input::new(waiting("4453\n")), Some(1)),
        (Input::typed(waiting("4\n")), None),
    ] {
        let first = boards(input, any_size(ConnectFour), count_from).next();
        assert!(matches!(first, Some(Found::Item(..))));
    }
    for (input, count_from) in [
        (Input::new(waiting("4 0 8\n")), None),
        (Input::new(waiting("4 1 8\n")), Some(0)),
        (Input::typed(waiting("4\n")), None),
    ] {
        assert!(matches!(games(input, grid().empty(), count_from).next(), Some(Found::Item(..))));
    }
}

#[test]
fn games_are_held_back_only_up_to_a_limit() {
    let text = format!("{},4 1 8\n", "a".repeat(100_000)).repeat(45);
    let mut found = games(Input::new(waiting(&text)), grid().empty(), None);
    assert!(matches!(found.next(), Some(Found::Item(1, _))));
}

#[test]
fn encodings_and_limits() {
    let utf16 = "\u{feff}𠮷田,x....\r\n".encode_utf16().flat_map(u16::to_be_bytes);
    assert_eq!(read(any_size(Treblecross), utf16.collect::<Vec<_>>()), "x....=𠮷田");
    let lines: [&[u8]; 4] = [b"x\x1b[2J", b"\xff\xff", &vec![b'.'; MAX_LINE + 1], b"..."];
    assert_eq!(read(any_size(Treblecross), lines.join(&b'\n')), "!1 !2 !3 ...");
    let [found, cause] = read_boards(any_size(Treblecross), ",".repeat(1_000_000) + "\nx..");
    assert!(found == "!1 x.." && cause.contains("more fields"), "{found} {cause}");
}
