//! The README's pictures are drawn from the real program, and must match it.
//!
//! To remake them: `REMAKE_PICTURES=1 cargo test --test pictures`.

mod common;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs};

use common::Home;

/// A character cell, in pixels.
const WIDE: u16 = 10;
const TALL: u16 = 20;

#[test]
fn the_pictures_show_the_program_as_it_is() {
    for (name, arguments, keys, last) in [
        ("tictactoe", "tictactoe --vs human", "0\r1\r4\r8\rtt", "threatens two"),
        ("treblecross", "treblecross --size 17", "3\r9\rv13\x1b[C", "Cursor on 14"),
    ] {
        let home = Home::new();
        let mut game = home.start(arguments);
        game.expect("Cursor on").send(keys).expect(last);
        game.until("a whole frame", |game| {
            game.output.ends_with(b"H") && !game.text().contains("Typed")
        });
        let picture = svg(game.parser.screen());
        let path = format!("{}/assets/pictures/{name}.svg", env!("CARGO_MANIFEST_DIR"));
        if env::var_os("REMAKE_PICTURES").is_some() {
            fs::write(&path, &picture).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == picture, "{name}.svg needs remaking");
    }
}

/// Blocks and lines become shapes, so that they join up whatever font the reader has.
fn svg(screen: &vt100::Screen) -> String {
    let mut shapes = BTreeMap::<String, String>::new();
    let mut texts = String::new();
    for row in 0..24 {
        let cells: Vec<_> =
            (0..80).map(|column| (column, screen.cell(row, column).unwrap())).collect();
        let alike = |a: &vt100::Cell, b: &vt100::Cell| {
            let [this, that] = [a, b].map(|cell| cell.contents().trim());
            let words =
                [this, that].iter().all(|text| !text.is_empty() && shape(text, 0, 0, 1).is_none());
            (a.fgcolor(), a.bold()) == (b.fgcolor(), b.bold())
                && (words || (this == that && "─█▀▄".contains(this)))
        };
        for run in cells.chunk_by(|a, b| alike(a.1, b.1)) {
            let (x, y, first) = (WIDE * (run[0].0 + 1), TALL * row + WIDE, run[0].1);
            let text: String = run.iter().map(|cell| cell.1.contents().trim()).collect();
            let (colour, length) = (colour(first.fgcolor()), run.len() as u16);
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
    let paths: Vec<_> = shapes
        .iter()
        .map(|(colour, path)| format!(r#"<path fill="{colour}" d="{path}"/>"#))
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 820 500\" width=\"820\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">\n\
         <rect width=\"820\" height=\"500\" rx=\"8\" fill=\"#16181d\"/>\n{}\n{texts}</svg>\n",
        paths.join("\n")
    )
}

/// The outline of `length` copies of a block or line character.
fn shape(symbol: &str, x: u16, y: u16, length: u16) -> Option<String> {
    let rect =
        |left, top, width, height| format!("M{} {}h{width}v{height}h-{width}z", x + left, y + top);
    let width = WIDE * length;
    let arms = match symbol {
        "█" => return Some(rect(0, 0, width, TALL)),
        "▀" => return Some(rect(0, 0, width, TALL / 2)),
        "▄" => return Some(rect(0, TALL / 2, width, TALL / 2)),
        "─" => return Some(rect(0, TALL / 2, width, 1)),
        "━" => "lr",
        "│" => "ud",
        "┼" => "lrud",
        "┬" => "lrd",
        "┴" => "lru",
        "╭" | "┏" => "rd",
        "╮" | "┓" => "ld",
        "╰" | "┗" => "ru",
        "╯" | "┛" => "lu",
        _ => return None,
    };
    let (thick, across, down) = (if "━┏┓┗┛".contains(symbol) { 3 } else { 1 }, WIDE / 2, TALL / 2);
    let arm = |arm| match arm {
        'l' => rect(0, down, across + thick, thick),
        'r' => rect(across, down, across, thick),
        'u' => rect(across, 0, thick, down + thick),
        _ => rect(across, down, thick, down),
    };
    Some(arms.chars().map(arm).collect())
}

/// A colour of the 256, as xterm shows it.
fn colour(colour: vt100::Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        vt100::Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        vt100::Color::Idx(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        _ => [0xd0; 3],
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
