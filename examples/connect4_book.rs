//! Makes the opening book of Connect Four with the game's own search.
//!
//! ```text
//! cargo run --release --example connect4_book -- FILE [TABLE_MEGABYTES]
//! ```
//!
//! It saves FILE as it goes and takes up whatever FILE already holds, so it can be stopped and
//! started again. Only the deepest positions are searched; the rest follow from them by minimax.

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
        mod order;
        pub mod search;
        mod table;
    }
}

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use clap::Parser;
use color_eyre::eyre::{OptionExt, Result, ensure};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use solver::bits::each;
use solver::connect4::bitboard::Bitboard;
use solver::connect4::book;
use solver::connect4::search::Search;
use solver::value::Verdict;

/// The layers that are searched. The first gives a usable book early, and a check on the second.
const SEARCHED: [usize; 2] = [8, book::DEPTH];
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
    let mut book = if file.exists() { load(&file)? } else { Vec::new() };
    let mut search = Search::new(usize::from(table_megabytes) << 20);
    let (layers, never) = (layers(), AtomicBool::new(false));
    for depth in SEARCHED {
        let mut missing = layers[depth].clone();
        missing.retain(|&board| book::look_up(&book, board).is_none());
        for (done, batch) in missing.chunks(BATCH).enumerate() {
            eprintln!("{depth} discs: {} positions left", missing.len() - done * BATCH);
            for &board in batch {
                record(
                    &mut book,
                    board,
                    search.verdict(board, &never).ok().ok_or_eyre("cancelled")?,
                )?;
            }
            save(&file, &book)?;
        }
        for &board in layers[..depth].iter().rev().flatten() {
            let verdict = minimax(&book, board).ok_or_eyre("a later position is missing")?;
            record(&mut book, board, verdict)?;
        }
        save(&file, &book)?;
    }
    Ok(())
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

/// The verdict of `board`, from those that `book` has for the positions one move later.
fn minimax(book: &[u8], board: Bitboard) -> Option<Verdict> {
    if board.winning_moves() != 0 {
        return Some(Verdict::Win);
    }
    each(board.playable()).try_fold(Verdict::Loss, |best, cell| {
        Some(best.max(book::look_up(book, board.play(cell))?.opposite()))
    })
}

fn record(book: &mut Vec<u8>, board: Bitboard, verdict: Verdict) -> Result<()> {
    let known = book::look_up(book, board);
    ensure!(known.is_none_or(|known| known == verdict), "the book is wrong about {board:x?}");
    let code = book::CODES.iter().position(|&code| code == Some(verdict)).ok_or_eyre("no code")?;
    // Where the taken cells are symmetric, the mirror image has a place of its own.
    for (byte, shift) in [board, board.mirrored()].into_iter().filter_map(book::place) {
        book.resize(book.len().max(byte + 1), 0);
        book[byte] |= (code as u8) << shift;
    }
    Ok(())
}

fn load(file: &Path) -> Result<Vec<u8>> {
    decompress_to_vec_zlib(&fs::read(file)?).ok().ok_or_eyre("that file is not a book")
}

/// Replaces the file in one step, so that stopping the program never leaves half a book.
fn save(file: &Path, book: &[u8]) -> Result<()> {
    let draft = file.with_extension("draft");
    fs::write(&draft, compress_to_vec_zlib(book, 9))?;
    Ok(fs::rename(draft, file)?)
}
