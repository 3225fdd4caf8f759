//! How two copies of a game come to agree.
//!
//! Each side sends its whole copy whenever it changes it. Both put any two copies in the same order
//! ([`Progress`]) and keep the greater, so they agree whatever crossed or was lost. A copy that
//! wins is believed only if it has us do nothing that we did not do.

use std::cmp::Reverse;

use super::link::{FriendLink, Receipt};
use super::protocol::{GameState, Held, ProtocolError, SentRecord};
use crate::game::Cell;
use crate::play::{Ending, GameRecord};

/// How far a copy has come. The moves stand last only so that no two copies tie.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress<'a> {
    Unfinished {
        take_backs: u32,
        count: usize,
        moves: &'a [Cell],
    },
    /// The earliest stands and, at the same move, that of the side to move.
    Conceded {
        count: Reverse<usize>,
        by_side_to_move: bool,
        is_resignation: bool,
        moves: &'a [Cell],
    },
    /// Nobody loses because their last move was slow to arrive.
    EndedOnBoard {
        moves: &'a [Cell],
    },
}

impl<'a> Progress<'a> {
    pub(super) fn of(record: &'a GameRecord) -> Self {
        let (moves, take_backs) = (record.timeline.played(), record.take_backs);
        match record.ending() {
            None => Self::Unfinished { take_backs, count: moves.len(), moves },
            Some(Ending::Board(_)) => Self::EndedOnBoard { moves },
            Some(
                ending @ (Ending::Resigned(seat) | Ending::Time(seat) | Ending::Forfeit(seat, _)),
            ) => Self::Conceded {
                count: Reverse(moves.len()),
                by_side_to_move: seat == record.position().turn(),
                is_resignation: matches!(ending, Ending::Resigned(_)),
                moves,
            },
        }
    }
}

/// Our copy, signed, and the friend's receipt with it.
pub(super) fn state(record: &GameRecord, link: &FriendLink, held: Held) -> GameState {
    let signature = receipt(record, 0).sign(link.secret.unwrap_or_default());
    GameState { game: SentRecord::of(record), held, signature, receipt: link.receipt.clone() }
}

/// The copy that stands, seen from our side, with the later times of both. `link` keeps the receipt
/// if it is theirs. We have agreed to go back to `fewest_moves`, if to any take-back.
pub(super) fn merge(
    ours: &GameRecord,
    link: &mut FriendLink,
    state: &GameState,
    fewest_moves: Option<usize>,
) -> Result<GameRecord, ProtocolError> {
    let theirs = &*state.game.0;
    if !ours.has_terms_of(theirs) || ours.setup.home == theirs.setup.home {
        return Err(ProtocolError);
    }
    let clock = ours.clock.zip(theirs.clock).map(|(ours, theirs)| ours.later(theirs));
    if Progress::of(theirs) <= Progress::of(ours) {
        return Ok(GameRecord { clock, ..ours.clone() });
    }
    let is_believed =
        is_our_part_true(ours, link, state) && has_consent(ours, theirs, fewest_moves);
    if !is_believed {
        return Err(ProtocolError);
    }
    link.receipt = Some(receipt(theirs, state.signature));
    Ok(GameRecord { setup: ours.setup.clone(), aided: ours.aided, clock, ..theirs.clone() })
}

/// What the player in the home seat of `record` signs.
fn receipt(record: &GameRecord, signature: u64) -> Receipt {
    Receipt {
        take_backs: record.take_backs,
        moves: record.timeline.played().iter().map(|cell| cell.index() as u8).collect(),
        resigned: record.ending() == Some(Ending::Resigned(record.setup.home)),
        signature,
    }
}

/// Whether each of our moves in their copy, and our resignation, is in ours or has our signature.
fn is_our_part_true(ours: &GameRecord, link: &FriendLink, state: &GameState) -> bool {
    let (theirs, seat) = (&*state.game.0, ours.setup.home);
    let Some(secret) = link.secret else { return true };
    let signed = state.receipt.as_ref().filter(|receipt| receipt.sign(secret) == receipt.signature);

    let count = theirs.timeline.last_move_of(seat).map_or(0, |last| last + 1);
    let claimed = &receipt(theirs, 0).moves[..count];
    // A move that was taken back must not come back, unless the game was given up meanwhile.
    let is_current =
        |signed: &&Receipt| signed.take_backs >= ours.take_backs || theirs.conceded.is_some();
    let has_moved = receipt(ours, 0).moves.starts_with(claimed)
        || signed.filter(is_current).is_some_and(|signed| signed.moves.starts_with(claimed));

    let resignation = Some(Ending::Resigned(seat));
    let has_resigned = ours.ending() == resignation || signed.is_some_and(|signed| signed.resigned);
    has_moved && (has_resigned || theirs.ending() != resignation)
}

/// Whether their copy takes back only what we agreed to. One that is given up may be an old one.
fn has_consent(ours: &GameRecord, theirs: &GameRecord, fewest_moves: Option<usize>) -> bool {
    let (our_moves, their_moves) = (ours.timeline.played(), theirs.timeline.played());
    let common = our_moves.iter().zip(their_moves).take_while(|(a, b)| a == b).count();
    let takes_back = common < our_moves.len() || theirs.take_backs > ours.take_backs;
    !takes_back || theirs.conceded.is_some() || fewest_moves.is_some_and(|fewest| common >= fewest)
}
