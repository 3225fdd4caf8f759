//! `trebles worths`: the table behind Treblecross.

use super::complain;
use super::progress::Progress;
use crate::game::LongStrip;
use crate::solver::Solver;

/// The worths of runs of 0 to `asked` cells.
pub(super) fn report(asked: isize, as_json: bool) -> String {
    let (longest, mut solver, mut progress) = (
        usize::try_from(asked).unwrap_or(0).min(LongStrip::MAX_SIZE),
        Solver::new(),
        Progress::new(),
    );
    if longest as isize != asked {
        complain(format_args!("Using {longest} cells (0 to {} allowed).", LongStrip::MAX_SIZE));
    }
    let worth = |len| {
        progress.update(format_args!("Working out worths: {}%", 100 * len / longest.max(1)));
        solver.nim().value(len)
    };
    let worths: Vec<u16> = (0..=longest).map(worth).collect();
    if as_json {
        return format!("{}\n", serde_json::json!(worths));
    }
    let width = longest
        .to_string()
        .len()
        .max(worths.iter().max().map_or(1, |most| most.to_string().len()) + 1)
        + 1;
    let per_line = if width <= 4 { 10 } else { 5 };
    let mut text =
        "What a run of safe cells is worth. A move wins when the worths it leaves XOR to 0.\n"
            .to_owned();
    for (first, worths) in (0..).step_by(per_line).zip(worths.chunks(per_line)) {
        let lengths: String =
            (first..first + worths.len()).map(|len| format!("{len:>width$}")).collect();
        let worths: String =
            worths.iter().map(|worth| format!("{:>width$}", format!("*{worth}"))).collect();
        text += &format!("\nCells {lengths}\nWorth {worths}\n");
    }
    text
}
