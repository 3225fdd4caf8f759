//! The docs' pictures are drawn from the real program, and must match it.
//!
//! To remake them: `REMAKE_PICTURES=1 cargo test pictures::`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;
use std::{env, fs};

use crate::common::{Home, Terminal};

/// A character cell, in pixels.
const WIDE: u16 = 10;
const TALL: u16 = 20;
/// The terminal's own colours.
const TEXT: &str = "#d0d0d0";
const PAGE: &str = "#16181d";

/// Keys, some text that they lead to, and for how many tenths of a second that frame is shown.
type Shot<'a> = (&'a str, &'a str, u32);

/// The opening of a game of Connect Four, which [`RECORDING`] plays to its end.
const OPENING: &str = "4\r4\r4\r4\r4\r6\r2\r3\r3\r3\r3\r5\r3\r5\r6\r2\r1\r3\r";

const RECORDING: &[Shot] = &[
    (OPENING, "Player 1's turn", 14),
    ("w", "makes four for", 20),
    ("1\r2\r", "Player 1's turn", 12),
    ("2\r4\r", "Player 1's turn", 12),
    ("v\x1b[H", "A win in", 30),
    ("v1\r1\r", "Player 1's turn", 12),
    ("2\r1\r", "Player 1's turn", 12),
    ("1\r", "Player 1 wins", 40),
];

#[test]
fn the_pictures_show_the_program_as_it_is() {
    check("recording", "connect4 --vs human", RECORDING);
    check(
        "connect4",
        "connect4 --vs human",
        &[(&format!("{OPENING}1\r2\r2\r4\rwvtt"), "a win in", 0)],
    );
    let keys = format!("{OPENING}1\r2\r2\r4\rs");
    let steps = [(keys.as_str(), "move 1 of", 10), ("l", "move 2 of", 10), ("l", "move 3 of", 10)];
    check(
        "best-play",
        "connect4 --vs human",
        &[&steps[..], &[("\x1b[F", "Best play", 40)]].concat(),
    );
    check("menu", "", &[("jj", "seven columns", 0)]);
    check("values", "treblecross --size 17", &[("3\r9\rv13\x1b[C", "Cursor on 14", 0)]);
    check("coach", "ttt --vs human", &[("0\r1\r4\r8\rtt", "threatens two", 0)]);
    check("notakto", "notakto --vs human", &[("0\r13\r4\r22\r8\r9\rwtt", "Cell", 0)]);
}

/// Plays `shots` in the game that `arguments` start.
fn check(name: &str, arguments: &str, shots: &[Shot]) {
    let home = Home::new();
    compare(name, home.start(&format!("{arguments} --seed 1")).expect("? help"), shots);
}

/// Compares the frames of `shots` with the stored picture, or else remakes it.
fn compare(name: &str, game: &mut Terminal, shots: &[Shot]) {
    let path = format!("{}/assets/pictures/{name}.svg", env!("CARGO_MANIFEST_DIR"));
    let stored =
        env::var_os("REMAKE_PICTURES").is_none().then(|| fs::read_to_string(&path).unwrap());
    let mut frames = Vec::new();
    for (index, (keys, text, _)) in shots.iter().enumerate() {
        let drawn =
            |game: &Terminal| format!("<g id=\"f{index}\">\n{}</g>\n", frame(game.parser.screen()));
        game.send(keys);
        match &stored {
            Some(stored) => {
                game.until("the stored picture", |game| stored.contains(&drawn(game)));
            }
            // With nothing to compare with, a frame is whole once the program falls silent.
            None => {
                game.expect(text);
                let mut seen = 0;
                while std::mem::replace(&mut seen, game.output.len()) != seen {
                    game.read(Duration::from_secs(1));
                }
            }
        }
        frames.push(drawn(game.expect(text)));
    }
    let picture = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 820 500\" width=\"820\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">\n{}\
         <rect width=\"820\" height=\"500\" rx=\"8\" fill=\"{PAGE}\"/>\n{}</svg>\n",
        animation(shots),
        frames.concat()
    );
    match stored {
        Some(stored) => assert!(stored == picture, "{name}.svg needs remaking"),
        None => fs::write(&path, picture).unwrap(),
    }
}

/// The style that shows the frames in turn. A viewer that does not animate shows the last.
fn animation(shots: &[Shot]) -> String {
    let (total, mut start) = (shots.iter().map(|shot| shot.2).sum::<u32>(), 0);
    let mut style = String::new();
    for (index, (.., time)) in shots.iter().enumerate().filter(|_| total > 0) {
        let [from, to] =
            [start, start + time].map(|tenths| f64::from(100 * tenths) / f64::from(total));
        let rest = u8::from(index + 1 == shots.len());
        writeln!(
            style,
            "#f{index}{{opacity:{rest};animation:f{index} {total}00ms step-end infinite}}"
        )
        .unwrap();
        writeln!(
            style,
            "@keyframes f{index}{{0%{{opacity:0}}{from:.1}%{{opacity:1}}{to:.1}%{{opacity:0}}}}"
        )
        .unwrap();
        start += time;
    }
    if style.is_empty() { style } else { format!("<style>\n{style}</style>\n") }
}

/// Backgrounds, blocks and lines become shapes, so that they join up whatever font the reader has.
fn frame(screen: &vt100::Screen) -> String {
    let [mut backgrounds, mut shapes] = [const { BTreeMap::<String, String>::new() }; 2];
    let mut texts = String::new();
    for row in 0..24 {
        let cells: Vec<_> =
            (0..80).map(|column| (column, screen.cell(row, column).unwrap())).collect();
        let corner = |column: u16| (WIDE * (column + 1), TALL * row + WIDE);
        for run in cells.chunk_by(|a, b| colours(a.1).1 == colours(b.1).1) {
            let ((x, y), back) = (corner(run[0].0), colours(run[0].1).1);
            if back != PAGE {
                backgrounds.entry(back).or_default().extend(shape("█", x, y, run.len() as u16));
            }
        }
        let alike = |a: &vt100::Cell, b: &vt100::Cell| {
            let [this, that] = [a, b].map(|cell| cell.contents().trim());
            let words =
                [this, that].iter().all(|text| !text.is_empty() && shape(text, 0, 0, 1).is_none());
            (colours(a).0, a.bold()) == (colours(b).0, b.bold())
                && (words || (this == that && "─█▀▄░".contains(this)))
        };
        for run in cells.chunk_by(|a, b| alike(a.1, b.1)) {
            let ((x, y), first) = (corner(run[0].0), run[0].1);
            let text: String = run.iter().map(|cell| cell.1.contents().trim()).collect();
            let (colour, length) = (colours(first).0, run.len() as u16);
            if let Some(path) = shape(first.contents(), x, y, length) {
                shapes.entry(colour).or_default().push_str(&path);
            } else if !text.is_empty() {
                let weight = if first.bold() { r#" font-weight="bold""# } else { "" };
                let (y, width) = (y + 15, length * WIDE);
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                writeln!(texts, r#"<text x="{x}" y="{y}" textLength="{width}" fill="{colour}"{weight}>{text}</text>"#).unwrap();
            }
        }
    }
    let path = |(colour, path)| format!(r#"<path fill="{colour}" d="{path}"/>"#);
    let paths: Vec<_> = backgrounds.iter().chain(&shapes).map(path).collect();
    format!("{}\n{texts}", paths.join("\n"))
}

/// The outline of `length` copies of a block or line character.
fn shape(symbol: &str, x: u16, y: u16, length: u16) -> Option<String> {
    let rect =
        |left, top, width, height| format!("M{} {}h{width}v{height}h-{width}z", x + left, y + top);
    let (width, across, down) = (WIDE * length, WIDE / 2, TALL / 2);
    let place = |among: &str| among.chars().position(|own| symbol.starts_with(own));
    if let Some(eighths) = place("▁▂▃▄▅▆▇█") {
        let height = TALL * (eighths as u16 + 1) / 8;
        return Some(rect(0, TALL - height, width, height));
    }
    if let Some(eighths) = place("▏▎▍▌▋▊▉") {
        return Some(rect(0, 0, WIDE * (eighths as u16 + 1) / 8, TALL));
    }
    // In this order, the bits of a character's number are its quarters.
    if let Some(number) = place("\0▘▝\0▖\0▞▛▗▚▐▜\0▙▟") {
        let quarters = (0..4).filter(|quarter| number >> quarter & 1 == 1);
        return Some(
            quarters.map(|it: u16| rect(it % 2 * across, it / 2 * down, across, down)).collect(),
        );
    }
    let arms = match symbol {
        "▀" => return Some(rect(0, 0, width, TALL / 2)),
        "─" => return Some(rect(0, TALL / 2, width, 1)),
        "░" => return Some((0..5).map(|line| rect(0, 4 * line + 2, width, 1)).collect()),
        "━" => "lr",
        "│" => "ud",
        "╷" => "d",
        "╵" => "u",
        "┼" => "lrud",
        "┬" => "lrd",
        "┴" => "lru",
        "╭" | "┏" => "rd",
        "╮" | "┓" => "ld",
        "╰" | "┗" => "ru",
        "╯" | "┛" => "lu",
        _ => return None,
    };
    let thick = if "━┏┓┗┛".contains(symbol) { 3 } else { 1 };
    let arm = |arm| match arm {
        'l' => rect(0, down, across + thick, thick),
        'r' => rect(across, down, across, thick),
        'u' => rect(across, 0, thick, down + thick),
        _ => rect(across, down, thick, down),
    };
    Some(arms.chars().map(arm).collect())
}

/// The colours of a character and of what is behind it.
fn colours(cell: &vt100::Cell) -> (String, String) {
    let (front, back) = (colour(cell.fgcolor(), TEXT), colour(cell.bgcolor(), PAGE));
    if cell.inverse() { (back, front) } else { (front, back) }
}

/// A colour of the 256 as xterm shows it, or else `usual`.
fn colour(colour: vt100::Color, usual: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        vt100::Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        vt100::Color::Idx(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        _ => return usual.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
