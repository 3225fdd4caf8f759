//! Lobbies joined by links that each keep their order, and promise nothing between them.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use crate::game::{Board, Game, MoveName, Rule, Seat};
use crate::net::lobby::Lobby;
use crate::net::meeting::{HubEvent, HubOrder, LinkId};
use crate::net::{
    Activity, FriendLink, GameCopy, GameHandle, GameOwner, Intent, News, Obstacle, Presence,
    SharedGame, Whom,
};
use crate::play::{Clock, Controller, Ending, GameRecord, Match, Setup};

/// The login of each uid.
pub(super) fn name(uid: u32) -> String {
    ["ada", "bob", "cy", "di"].get(uid as usize).map_or(format!("user{uid}"), |&name| name.into())
}

pub(super) fn login(uid: u32) -> Whom {
    Whom::Login(name(uid))
}

/// A game on a strip of `size` cells, in which whoever proposes it starts.
pub(super) fn strip(size: usize) -> GameRecord {
    let start = Board::nearest(Game::Treblecross, size, Rule::Normal).empty();
    GameRecord::new(Setup::new(start, Seat::First, Controller::Friend("".into())))
}

pub(super) fn timed(game: GameRecord, control: &str) -> GameRecord {
    GameRecord { clock: Some(Clock::new(control.parse().unwrap())), ..game }
}

pub(super) fn place(name: usize) -> Intent {
    Intent::Place(MoveName::new(name))
}

pub(super) fn visible(activity: Activity) -> Intent {
    Intent::Appear(Presence { is_visible: true, activity, ..Presence::default() })
}

/// The games that one running copy has open.
#[derive(Default)]
pub(super) struct OpenGames {
    pub(super) open: BTreeMap<GameHandle, (Match, Option<FriendLink>)>,
    newest: GameHandle,
}

impl GameOwner for OpenGames {
    fn open(&mut self, record: GameRecord, link: Option<FriendLink>) -> GameHandle {
        self.open.insert(self.newest.advance(), (Match::resume(record), link));
        self.newest
    }

    fn record(&self, handle: GameHandle) -> Option<&GameRecord> {
        Some(self.open.get(&handle)?.0.record())
    }

    fn lend(&mut self, handle: GameHandle) -> Option<(&mut Match, Option<&mut FriendLink>)> {
        self.open.get_mut(&handle).map(|(game, link)| (game, link.as_mut()))
    }
}

/// One running copy of the program. Its place in [`Network::nodes`] names its socket.
pub(super) struct Node {
    pub(super) lobby: Lobby,
    pub(super) games: OpenGames,
    pub(super) uid: u32,
    is_alive: bool,
    news: Vec<News>,
    /// How many events it has been woken for, and the uids that it has looked up.
    pub(super) wake_ups: usize,
    pub(super) looked_up: Vec<u32>,
}

/// One end of a link. Its place in [`Network::ends`] is its number, and the other is its neighbour.
struct End {
    node: usize,
    is_open: bool,
    inbox: VecDeque<HubEvent>,
}

pub(super) struct Network {
    pub(super) nodes: Vec<Node>,
    ends: Vec<End>,
    pub(super) now: Instant,
    /// Everything that has happened, to be shown when a test fails.
    pub(super) log: Vec<String>,
}

impl Network {
    /// A lobby with these uids waiting in it.
    pub(super) fn of(uids: &[u32]) -> Self {
        let mut net = Self { nodes: vec![], ends: vec![], now: Instant::now(), log: vec![] };
        for &uid in uids {
            let node = net.join(uid);
            net.tell(node, visible(Activity::Lobby));
        }
        net
    }

    /// The same, in which node 0 has challenged node 1 to `game` and these moves have been played.
    pub(super) fn playing_at(game: GameRecord, uids: &[u32], moves: &[usize]) -> Self {
        let mut net = Self::of(uids);
        net.tell(0, Intent::Challenge(login(uids[1]), game));
        net.tell(1, Intent::Answer(true));
        moves.iter().enumerate().for_each(|(index, &cell)| net.tell(index % 2, place(cell)));
        net.nodes.iter_mut().for_each(|node| node.news.clear());
        net
    }

    /// The same, on a strip of 20.
    pub(super) fn playing(uids: &[u32], moves: &[usize]) -> Self {
        Self::playing_at(strip(20), uids, moves)
    }

    /// Starts a copy, which connects to everyone.
    pub(super) fn join(&mut self, uid: u32) -> usize {
        let node = self.nodes.len();
        let lobby = Lobby::new(node as u64, None);
        self.nodes.push(Node {
            lobby,
            games: OpenGames::default(),
            uid,
            is_alive: true,
            news: vec![],
            wake_ups: 0,
            looked_up: vec![],
        });
        let (host, folder) = ("lab".into(), "/meet".into());
        self.handle(node, HubEvent::Opened { socket: node as u64, uid, host, folder });
        (0..node).for_each(|other| self.connect(node, other));
        node
    }

    pub(super) fn connect(&mut self, from: usize, to: usize) {
        if self.nodes[to].is_alive {
            for (node, other) in [(from, to), (to, from)] {
                let first = HubEvent::Connected {
                    link: self.ends.len() as LinkId,
                    uid: self.nodes[other].uid,
                };
                self.ends.push(End { node, is_open: true, inbox: [first].into() });
            }
        }
    }

    pub(super) fn kill(&mut self, node: usize) {
        self.log.push(format!("{node} is killed"));
        self.nodes[node].is_alive = false;
        for link in 0..self.ends.len() {
            if self.ends[link].node == node {
                self.close(link);
            }
        }
    }

    /// Ends a link as a hub does when the other end has stopped reading: with the last lines lost.
    pub(super) fn cut(&mut self, link: usize, lost: usize) {
        if !std::mem::take(&mut self.ends[link].is_open) {
            return;
        }
        self.log.push(format!("link {link} is cut"));
        let theirs = &mut self.ends[link ^ 1].inbox;
        for _ in 0..lost {
            if matches!(theirs.back(), Some(HubEvent::Line(..))) {
                theirs.pop_back();
            }
        }
        let ours = &mut self.ends[link].inbox;
        ours.retain(|event| matches!(event, HubEvent::Connected { .. }));
        ours.push_back(HubEvent::Closed(link as LinkId));
        self.post(link ^ 1, HubEvent::Closed(link as LinkId ^ 1));
    }

    /// The open links of `node`.
    pub(super) fn links(&self, node: usize) -> Vec<usize> {
        (0..self.ends.len())
            .filter(|&l| self.ends[l].node == node && self.ends[l].is_open)
            .collect()
    }

    /// The links on which something can be read. A hub reads its links oldest first, so the last
    /// lines of the dead come before the first lines of those who connect later.
    pub(super) fn busy(&self) -> Vec<usize> {
        let (mut busy, mut held) = (Vec::new(), Vec::new());
        for (link, end) in self.ends.iter().enumerate() {
            if !end.inbox.is_empty() && !held.contains(&end.node) {
                busy.push(link);
                let is_dead = !self.nodes[self.ends[link ^ 1].node].is_alive;
                held.extend((is_dead && end.inbox.len() > 1).then_some(end.node));
            }
        }
        busy
    }

    /// Hands over the next event on `link`, if there is one.
    pub(super) fn step(&mut self, link: usize) {
        let End { node, inbox, is_open } = &mut self.ends[link];
        let (node, Some(event)) = (*node, inbox.pop_front()) else { return };
        *is_open &= !matches!(event, HubEvent::Closed(_));
        self.handle(node, event);
    }

    /// Hands over everything.
    pub(super) fn run(&mut self) {
        while let busy @ [_, ..] = &self.busy()[..] {
            busy.iter().for_each(|&link| self.step(link));
            assert!(self.log.len() < 100_000, "the lobbies never fall silent");
        }
    }

    /// Lets `time` go by with no line delivered, and each timer go off when it is due.
    pub(super) fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        loop {
            let alive = self.nodes.iter().enumerate().filter(|(_, node)| node.is_alive);
            let timers =
                alive.filter_map(|(index, node)| Some((node.lobby.due(&node.games)?, index)));
            let Some((due, node)) = timers.min().filter(|timer| timer.0 <= end) else { break };
            self.now = self.now.max(due);
            self.log.push(format!("{node} has a timer"));
            self.tick(node);
        }
        self.now = end;
    }

    /// Lets `node` act on whatever is due.
    pub(super) fn tick(&mut self, node: usize) {
        let Node { lobby, games, .. } = &mut self.nodes[node];
        lobby.tick(games, self.now);
        self.flush(node);
    }

    /// Opens a save and rejoins its game, and leaves the lines on their way.
    pub(super) fn rejoin(&mut self, node: usize, GameCopy { record, link }: GameCopy) {
        let handle = self.nodes[node].games.open(record, Some(link));
        self.act(node, Intent::Rejoin(handle)).unwrap();
    }

    /// Acts, and leaves the lines on their way.
    pub(super) fn act(&mut self, node: usize, intent: Intent) -> Result<(), Obstacle> {
        let entry = match &intent {
            Intent::Rejoin(_) | Intent::Remember(_) => format!("{node} opens its saves"),
            _ => format!("{node} wants {intent:?}"),
        };
        let Node { lobby, games, .. } = &mut self.nodes[node];
        let done = lobby.act(intent, games, self.now);
        self.log.extend(done.is_ok().then_some(entry));
        self.flush(node);
        done
    }

    /// Acts, with nothing else on its way before or after.
    #[track_caller]
    pub(super) fn tell(&mut self, node: usize, intent: Intent) {
        self.run();
        self.act(node, intent).unwrap();
        self.run();
    }

    /// Suspends `node`, or continues it.
    pub(super) fn set_paused(&mut self, node: usize, is_paused: bool) {
        let Node { lobby, games, .. } = &mut self.nodes[node];
        lobby.set_paused(is_paused, games, self.now);
        self.flush(node);
        self.run();
    }

    /// Sends `line` from one node to another, behind the back of the sender's lobby.
    pub(super) fn forge(&mut self, from: usize, to: usize, line: &str) {
        if let Some(link) = self.links(from).into_iter().find(|link| self.ends[link ^ 1].node == to)
        {
            self.post(link ^ 1, HubEvent::Line(link as LinkId ^ 1, line.into()));
        }
        self.run();
    }

    pub(super) fn lobby(&self, node: usize) -> &Lobby {
        &self.nodes[node].lobby
    }

    #[track_caller]
    pub(super) fn game(&self, node: usize) -> &SharedGame {
        self.lobby(node).game().unwrap()
    }

    /// The game that `node` plays or watches, if there is one.
    pub(super) fn shared_record(&self, node: usize) -> Option<&GameRecord> {
        self.nodes[node].games.record(self.lobby(node).game()?.handle)
    }

    #[track_caller]
    pub(super) fn record(&self, node: usize) -> &GameRecord {
        self.shared_record(node).unwrap()
    }

    pub(super) fn due(&self, node: usize) -> Option<Instant> {
        self.lobby(node).due(&self.nodes[node].games)
    }

    /// What `node` would save.
    pub(super) fn copy(&self, node: usize) -> Option<GameCopy> {
        let (game, link) = self.nodes[node].games.open.get(&self.lobby(node).game()?.handle)?;
        Some(GameCopy { record: game.record().clone(), link: link.clone()? })
    }

    pub(super) fn moves(&self, node: usize) -> Vec<usize> {
        self.record(node).timeline.played().iter().map(|cell| cell.index()).collect()
    }

    pub(super) fn ending(&self, node: usize) -> Option<Ending> {
        self.record(node).ending()
    }

    /// The news since the last call.
    pub(super) fn news(&mut self, node: usize) -> Vec<News> {
        std::mem::take(&mut self.nodes[node].news)
    }

    fn handle(&mut self, node: usize, event: HubEvent) {
        self.log.push(format!("{node} gets {event:?}"));
        self.nodes[node].wake_ups += 1;
        let Node { lobby, games, .. } = &mut self.nodes[node];
        lobby.handle(event, games, self.now);
        self.flush(node);
    }

    fn flush(&mut self, node: usize) {
        let Node { lobby, news, .. } = &mut self.nodes[node];
        news.append(&mut lobby.peers.news);
        let mut uids = Vec::new();
        for order in std::mem::take(&mut lobby.peers.orders) {
            match order {
                HubOrder::Send(link, line) if self.ends[link as usize].is_open => {
                    self.post(link as usize ^ 1, HubEvent::Line(link ^ 1, line));
                }
                HubOrder::Close(link) => self.close(link as usize),
                HubOrder::Dial { socket, .. } => self.connect(node, socket as usize),
                HubOrder::LookUp(more) => uids.extend(more),
                HubOrder::Send(..) | HubOrder::Today(_) => {}
            }
        }
        if !uids.is_empty() {
            self.nodes[node].looked_up.extend(&uids);
            self.handle(
                node,
                HubEvent::Logins(uids.into_iter().map(|uid| (uid, name(uid))).collect()),
            );
        }
    }

    fn close(&mut self, link: usize) {
        self.ends[link].inbox.clear();
        if std::mem::take(&mut self.ends[link].is_open) {
            self.post(link ^ 1, HubEvent::Closed(link as LinkId ^ 1));
        }
    }

    fn post(&mut self, link: usize, event: HubEvent) {
        let end = &mut self.ends[link];
        end.inbox.extend(end.is_open.then_some(event));
    }
}
