//! Makes the opening book of Connect Four with the game's own search.
//!
//! ```text
//! cargo run --release --example connect4_book -- FILE [TABLE_MEGABYTES]
//! ```
//!
//! It saves FILE as it goes and takes up whatever FILE already holds, so it can be stopped and
//! started again. Only the deepest positions are searched, first for their verdicts and then for
//! their distances; the rest follow from them by minimax.

// The search is not public, so it is compiled in, along with parts that only the game uses.
#![allow(dead_code)]

#[path = "../src/solver"]
mod solver {
    pub mod bits;
    pub mod cancel;
    pub mod value;

    pub mod connect4 {
        pub mod bitboard;
        pub mod book;
        mod follow_up;
        mod lookahead;
        mod order;
        pub mod score;
        pub mod search;
        mod table;
    }
}

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use clap::Parser;
use color_eyre::eyre::{OptionExt, Result};

use solver::bits::each;
use solver::connect4::bitboard::Bitboard;
use solver::connect4::book;
use solver::connect4::score::{self, Score, win_at_once};
use solver::connect4::search::Search;

/// How many positions are searched between saves.
const BATCH: usize = 5000;

/// Makes the opening book of Connect Four.
#[derive(Parser)]
struct Args {
    /// The book to write, or to finish
    file: PathBuf,
    /// The size of the search's table
    #[arg(default_value_t = 6000)]
    table_megabytes: u16,
}

fn main() -> Result<()> {
    let Args { file, table_megabytes } = Args::parse();
    let mut book = if file.exists() { fs::read(&file)? } else { Vec::new() };
    let mut search = Search::new(usize::from(table_megabytes) << 20);
    let (mut layers, never) = (layers(), AtomicBool::new(false));
    let deepest = layers.pop().unwrap_or_default();
    for (pass, with_distances) in [("verdicts", false), ("distances", true)] {
        let is_missing = |&board: &Bitboard| match with_distances {
            true => book::score(&book, board).is_none(),
            false => book::verdict(&book, board).is_none(),
        };
        let missing: Vec<_> = deepest.iter().copied().filter(is_missing).collect();
        for (done, batch) in missing.chunks(BATCH).enumerate() {
            eprintln!("{} {pass} left", missing.len() - done * BATCH);
            for &board in batch {
                let known = book::verdict(&book, board);
                let verdict = known.map_or_else(|| search.verdict(board, &never), Ok);
                let byte = verdict.and_then(|verdict| {
                    let score = with_distances.then(|| search.score(board, verdict, &never));
                    Ok(book::byte(verdict, score.transpose()?))
                });
                record(&mut book, board, byte.ok().ok_or_eyre("cancelled")?);
            }
            save(&file, &book)?;
        }
    }
    for &board in layers.iter().rev().flatten() {
        let score = minimax(&book, board).ok_or_eyre("a later position is missing")?;
        record(&mut book, board, book::byte(score::verdict(score), Some(score)));
    }
    save(&file, &book)
}

/// The unfinished positions with each number of discs, one of each pair of mirror images.
///
/// Those with the same cells taken are neighbours, since they find most of each other's work in
/// the table.
fn layers() -> Vec<Vec<Bitboard>> {
    let next = |layer: &Vec<Bitboard>| {
        let children = layer.iter().flat_map(|&board| {
            each(board.playable() & !board.winning_moves()).map(move |cell| board.play(cell))
        });
        let least = |board: Bitboard| {
            (board.taken(), board).min((board.mirrored().taken(), board.mirrored()))
        };
        let sorted: BTreeSet<_> = children.map(least).collect();
        sorted.into_iter().map(|(_, board)| board).collect()
    };
    (0..book::DEPTH).fold(vec![vec![Bitboard::default()]], |mut layers, discs| {
        layers.push(next(&layers[discs]));
        layers
    })
}

/// The score of `board`, from those that `book` has for the positions one move later.
fn minimax(book: &[u8], board: Bitboard) -> Option<Score> {
    if board.winning_moves() != 0 {
        return Some(win_at_once(board));
    }
    each(board.playable())
        .try_fold(Score::MIN, |best, cell| Some(best.max(-book::score(book, board.play(cell))?)))
}

fn record(book: &mut Vec<u8>, board: Bitboard, byte: u8) {
    // Where the taken cells are symmetric, the mirror image has a place of its own.
    for place in [board, board.mirrored()].into_iter().filter_map(book::place) {
        book.resize(book.len().max(place + 1), 0);
        book[place] = byte;
    }
}

/// Replaces the file in one step, so that stopping the program never leaves half a book.
fn save(file: &Path, book: &[u8]) -> Result<()> {
    let draft = file.with_extension("draft");
    fs::write(&draft, book)?;
    Ok(fs::rename(draft, file)?)
}
