//! Lobbies joined by links that keep each one's order, and promise nothing between them.

use std::collections::VecDeque;
use std::time::Instant;

use crate::game::{Board, Cell, Game, Mark, Rule};
use crate::net::lobby::Lobby;
use crate::net::meeting::{HubEvent, HubOrder, Link};
use crate::net::{Intent, Kept, News, Obstacle, Shared, Terms, Whom};

pub(super) const LOGINS: [&str; 4] = ["ada", "bob", "cy", "di"];

/// One running copy of the game. Its place in [`Net::nodes`] is its door.
pub(super) struct Node {
    pub(super) lobby: Lobby,
    /// Its place in [`LOGINS`], and its uid.
    pub(super) user: usize,
    pub(super) alive: bool,
    pub(super) news: Vec<News>,
}

/// One end of a link. Its place in [`Net::ends`] is its number, and the other end is its neighbour.
struct End {
    node: usize,
    open: bool,
    inbox: VecDeque<HubEvent>,
}

pub(super) struct Net {
    pub(super) nodes: Vec<Node>,
    ends: Vec<End>,
    pub(super) now: Instant,
    /// Everything that has happened, to be shown when a test fails.
    pub(super) log: Vec<String>,
}

/// A challenge on a strip of `size` cells, in which the challenger starts.
pub(super) fn terms(size: usize) -> Terms {
    let start = Board::nearest(Game::Treblecross, size, Rule::Normal).empty();
    Terms { start, starter: Mark::X, we_start: true, coach: true }
}

pub(super) fn login(user: usize) -> Whom {
    Whom::Login(LOGINS[user].into())
}

impl Net {
    /// A lobby with these users waiting in it.
    pub(super) fn of(users: &[usize]) -> Self {
        let mut net = Self { nodes: vec![], ends: vec![], now: Instant::now(), log: vec![] };
        for &user in users {
            let node = net.join(user);
            net.tell(node, Intent::Lobby(true));
        }
        net
    }

    /// The same, in which node 0 has challenged node 1 and these moves have been played.
    pub(super) fn playing(users: &[usize], moves: &[usize]) -> Self {
        let mut net = Self::of(users);
        net.tell(0, Intent::Challenge(login(users[1]), terms(20)));
        net.tell(1, Intent::Answer(true));
        for (index, &cell) in moves.iter().enumerate() {
            net.tell(index % 2, Intent::Place(Cell::new(cell)));
        }
        net.nodes.iter_mut().for_each(|node| node.news.clear());
        net
    }

    /// Starts a copy, which connects to everyone.
    pub(super) fn join(&mut self, user: usize) -> usize {
        let node = self.nodes.len();
        let lobby = Lobby::new(node as u64, None);
        self.nodes.push(Node { lobby, user, alive: true, news: Vec::new() });
        let (login, host, folder) = (LOGINS[user].into(), "lab".into(), "/meet".into());
        self.handle(node, HubEvent::Open { door: node as u64, login, host, folder });
        (0..node).for_each(|other| self.connect(node, other));
        node
    }

    pub(super) fn connect(&mut self, from: usize, to: usize) {
        if !self.nodes[to].alive {
            return;
        }
        for (node, other) in [(from, to), (to, from)] {
            let (link, user) = (self.ends.len() as Link, self.nodes[other].user);
            let up = HubEvent::Up { link, uid: user as u32, login: LOGINS[user].into() };
            self.ends.push(End { node, open: true, inbox: [up].into() });
        }
    }

    pub(super) fn kill(&mut self, node: usize) {
        self.log.push(format!("{node} is killed"));
        self.nodes[node].alive = false;
        for link in 0..self.ends.len() {
            if self.ends[link].node == node {
                self.close(link);
            }
        }
    }

    /// Ends a link as a hub does when the other end has stopped reading: with the last lines lost.
    pub(super) fn cut(&mut self, link: usize, lost: usize) {
        if !self.ends[link].open {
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
        ours.retain(|event| matches!(event, HubEvent::Up { .. }));
        ours.push_back(HubEvent::Down(link as Link));
        self.ends[link].open = false;
        self.post(link ^ 1, HubEvent::Down(link as Link ^ 1));
    }

    /// The open links of `node`.
    pub(super) fn links(&self, node: usize) -> Vec<usize> {
        (0..self.ends.len()).filter(|&l| self.ends[l].node == node && self.ends[l].open).collect()
    }

    /// The links on which something can be read. A hub reads its links oldest first, so the last
    /// words of the dead come before the first words of those who connect later.
    pub(super) fn busy(&self) -> Vec<usize> {
        let (mut busy, mut held) = (Vec::new(), Vec::new());
        for (link, end) in self.ends.iter().enumerate() {
            if !end.inbox.is_empty() && !held.contains(&end.node) {
                busy.push(link);
                let is_dead = !self.nodes[self.ends[link ^ 1].node].alive;
                held.extend((is_dead && end.inbox.len() > 1).then_some(end.node));
            }
        }
        busy
    }

    /// Hands over the next event on `link`.
    pub(super) fn step(&mut self, link: usize) {
        let End { node, inbox, open } = &mut self.ends[link];
        let (node, event) = (*node, inbox.pop_front().unwrap());
        *open &= !matches!(event, HubEvent::Down(_));
        self.handle(node, event);
    }

    /// Hands over everything.
    pub(super) fn run(&mut self) {
        while let Some(&link) = self.busy().first() {
            self.step(link);
            assert!(self.log.len() < 100_000, "the lobbies never fall silent");
        }
    }

    /// Acts, and leaves the lines on their way.
    pub(super) fn act(&mut self, node: usize, intent: Intent) -> Result<(), Obstacle> {
        let entry = format!("{node} wants {intent:?}");
        let done = self.nodes[node].lobby.act(intent, self.now);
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

    /// Sends `line` from one node to another, behind the back of the sender's lobby.
    pub(super) fn forge(&mut self, from: usize, to: usize, line: &str) {
        for link in self.links(from) {
            if self.ends[link ^ 1].node == to {
                self.post(link ^ 1, HubEvent::Line(link as Link ^ 1, line.into()));
            }
        }
        self.run();
    }

    #[track_caller]
    pub(super) fn game(&self, node: usize) -> &Shared {
        self.nodes[node].lobby.game().unwrap()
    }

    pub(super) fn moves(&self, node: usize) -> Vec<usize> {
        self.game(node).moves().iter().map(|cell| cell.index()).collect()
    }

    /// The news since the last call.
    pub(super) fn news(&mut self, node: usize) -> Vec<News> {
        std::mem::take(&mut self.nodes[node].news)
    }

    fn handle(&mut self, node: usize, event: HubEvent) {
        self.log.push(format!("{node} gets {event:?}"));
        self.nodes[node].lobby.handle(event, self.now);
        self.flush(node);
    }

    fn flush(&mut self, node: usize) {
        let Node { lobby, news, .. } = &mut self.nodes[node];
        news.append(&mut lobby.room.news);
        for order in std::mem::take(&mut lobby.room.orders) {
            match order {
                HubOrder::Send(link, line) if self.ends[link as usize].open => {
                    self.post(link as usize ^ 1, HubEvent::Line(link ^ 1, line));
                }
                HubOrder::Send(..) => {}
                HubOrder::Close(link) => self.close(link as usize),
                HubOrder::Dial(door) => self.connect(node, door as usize),
            }
        }
    }

    fn close(&mut self, link: usize) {
        self.ends[link].inbox.clear();
        if std::mem::take(&mut self.ends[link].open) {
            self.post(link ^ 1, HubEvent::Down(link as Link ^ 1));
        }
    }

    fn post(&mut self, link: usize, event: HubEvent) {
        let end = &mut self.ends[link];
        end.inbox.extend(end.open.then_some(event));
    }
}

/// A save of `game`.
pub(super) fn kept(game: &Shared) -> Kept {
    let (bond, seat, moves) = (game.bond().unwrap(), game.seat().unwrap(), game.moves().to_vec());
    let (start, starter, resigned) = (game.start(), game.starter(), game.resigned());
    Kept { bond, start, starter, seat, moves, resigned }
}
