//! Watching a game, and finding it again after a drop.

use std::time::Instant;

use super::api::{Activity, CoachUse, News, PeerId, Whom};
use super::peers::{Peer, Peers};
use super::protocol::{Message, SentRecord};
use super::shared_game::{GameOwner, SharedGame, describe_change};
use crate::play::Controller;
use crate::sort::SortOn;

/// The game that we watch, or are waiting to.
#[derive(Debug)]
pub(super) struct Watch {
    whom: Whom,
    /// The uid and login of each player, once they are found.
    players: Option<[(u32, String); 2]>,
    /// The players who are there. Both count us, and the first is the one whose copy we show.
    sources: Vec<PeerId>,
    /// Whose absence was last reported.
    absent: Option<String>,
    pub(super) game: Option<SharedGame>,
}

impl Watch {
    pub(super) fn new(whom: Whom) -> Self {
        Self { whom, players: None, sources: Vec::new(), absent: None, game: None }
    }

    /// Follows the players as they come and go.
    pub(super) fn update(&mut self, games: &mut dyn GameOwner, now: Instant, peers: &mut Peers) {
        let shown = self.sources.first().copied();
        let uids = self.players.as_ref().map(|players| players.each_ref().map(|player| player.0));
        let is_pair =
            |one, other| uids.is_some_and(|uids| uids == [one, other] || uids == [other, one]);
        let is_playing = |peer: &Peer| matches!(peer.activity, Some(Activity::WithFriend { uid, .. }) if is_pair(peer.uid, uid));
        let is_wanted = |both: &[&Peer; 2]| match uids {
            Some(_) => both.iter().all(|peer| is_playing(peer)),
            None => both.iter().any(|peer| peers.is(peer, &self.whom)),
        };
        let mut wanted = self.sources.clone();
        wanted.retain(|id| peers.all.get(id).is_some_and(is_playing));
        let includes_ours = |both: &[&Peer; 2]| {
            wanted.is_empty() || both.iter().any(|peer| wanted.contains(&peer.id))
        };
        if let Some(both) = peers.pairs().filter(is_wanted).find(includes_ours)
            && let [Some(one), Some(other)] = both.map(|peer| peers.login(peer.uid))
        {
            self.players = Some([(both[0].uid, one.into()), (both[1].uid, other.into())]);
            wanted = both.map(|peer| peer.id).into();
            wanted.sort_on(|&id| Some(id) != shown);
        }
        for &id in self.sources.iter().filter(|id| !wanted.contains(id)) {
            peers.send(id, &Message::Unwatch);
        }
        for (index, &id) in wanted.iter().enumerate() {
            if !self.sources.contains(&id) || (index == 0 && Some(id) != shown) {
                peers.send(id, &Message::Watch { show: index == 0 });
            }
        }
        self.sources = wanted;
        self.report_absence(games, now, peers);
    }

    pub(super) fn stop(self, peers: &mut Peers) {
        self.sources.into_iter().for_each(|id| peers.send(id, &Message::Unwatch));
    }

    /// Takes the game from one of its players.
    pub(super) fn show(
        &mut self,
        from: &Peer,
        SentRecord(mut record): SentRecord,
        games: &mut dyn GameOwner,
        now: Instant,
        peers: &mut Peers,
    ) {
        let Some(players) =
            self.players.as_ref().filter(|_| self.sources.first() == Some(&from.id))
        else {
            return;
        };
        let (sender, setup) = (usize::from(players[0].0 != from.uid), &mut record.setup);
        for (seat, player) in [(setup.home, sender), (setup.home.other(), 1 - sender)] {
            setup.seats[seat.index()] = Controller::Friend(players[player].1.as_str().into());
        }
        // A watcher's values are nobody else's business.
        setup.coach = true;
        match self.game.and_then(|shared| games.lend(shared.handle)) {
            Some((game, _))
                if game.record().id == record.id && game.record().has_terms_of(&record) =>
            {
                peers.news.extend(describe_change(game.record(), &record));
                game.adopt(&record);
                self.game.iter_mut().for_each(|shared| shared.running = None);
            }
            _ => {
                peers.news.push(News::Started);
                self.game = Some(SharedGame::new(games.open(*record, None)));
            }
        }
        self.report_absence(games, now, peers);
    }

    /// Notes that one of the players has used the coach.
    pub(super) fn hear_of_coach(
        &self,
        from: PeerId,
        help: CoachUse,
        games: &dyn GameOwner,
        peers: &mut Peers,
    ) {
        let game = self.game.and_then(|shared| games.record(shared.handle));
        if let Some((game, index)) = game.zip(self.sources.iter().position(|&id| id == from)) {
            peers.news.push(News::UsedCoach(game.setup.listed()[index], help));
        }
    }

    /// Says who has gone or come back, and runs the clock only while both are there.
    fn report_absence(&mut self, games: &mut dyn GameOwner, now: Instant, peers: &mut Peers) {
        let Some((shared, players)) = self.game.as_mut().zip(self.players.as_ref()) else { return };
        let Some((game, _)) = games.lend(shared.handle) else { return };
        let present = self.sources.first().and_then(|id| peers.all.get(id)).map(|peer| peer.uid);
        let absent = (self.sources.len() < 2)
            .then(|| players[usize::from(present == Some(players[0].0))].1.clone());
        shared.is_away = absent.is_some();
        if shared.is_away {
            shared.stop_clock(game, now);
        } else if shared.running.is_none() {
            shared.start_turn(game.record(), now);
        }
        match (std::mem::replace(&mut self.absent, absent.clone()), absent) {
            (None, Some(login)) => peers.news.push(News::Away(login)),
            (Some(login), None) => peers.news.push(News::Back(login)),
            _ => {}
        }
    }
}
