//! Keeps today's table fresh, and a visible player's result in it.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use crate::net::{self, Connection, DailyScore, Sharing, TodayRequest, TodayRow};
use crate::session::{Focus, Storage, Wake};
use crate::store::{Profile, PuzzleResult, Switch};

/// The player's score in the puzzles of `day`, once they have tried one.
pub(crate) fn daily_score(profile: &Profile, day: i64) -> Option<DailyScore> {
    let results = profile.daily(None, day);
    let count = |wanted| results.iter().filter(|&&result| result == wanted).count() as u8;
    let (solved, helped) = (count(PuzzleResult::Solved), count(PuzzleResult::Helped));
    (!results.is_empty()).then_some(DailyScore { solved, helped, played: results.len() as u8 })
}

/// Everything that calls for another request when it changes.
#[derive(Clone, Copy, PartialEq)]
struct Inputs {
    day: i64,
    score: Option<DailyScore>,
    is_visible: bool,
    focus: Option<Focus>,
}

/// The table as it was last read.
pub(super) struct TodayTable {
    pub(super) rows: Vec<TodayRow>,
    folder: PathBuf,
    /// With this, a thread does the reading, since names may be slow to find.
    wake: Option<Wake>,
    reader: Option<(Sender<TodayRequest>, Receiver<Vec<TodayRow>>)>,
    last: Option<Inputs>,
}

impl TodayTable {
    pub(super) fn new(folder: PathBuf, wake: Option<Wake>) -> Self {
        Self { rows: Vec::new(), folder, wake, reader: None, last: None }
    }

    /// Makes the next update ask afresh, as for another host.
    pub(super) fn forget_request(&mut self) {
        self.last = None;
    }

    /// Shares a result that has changed, and reads the table on coming to a screen that shows it.
    /// With a `remote` connection, both happen on its host.
    pub(super) fn update(
        &mut self,
        focus: Option<Focus>,
        storage: &Storage,
        remote: Option<&mut Connection>,
    ) {
        if let Some(rows) = self.reader.as_ref().and_then(|(_, tables)| tables.try_iter().last()) {
            self.rows = rows;
        }
        let (day, is_visible) = (storage.today(), storage.settings().is_on(Switch::Visible));
        let now = Inputs { day, score: daily_score(storage.profile(), day), is_visible, focus };
        let last = self.last.replace(now);
        let sharing = match (now.score, last) {
            (_, Some(last)) if Inputs { focus, ..last } == now => Sharing::Keep,
            (Some(score), _) if is_visible => Sharing::Publish(score),
            (_, Some(last)) if last.is_visible && !is_visible => Sharing::Withdraw,
            _ => Sharing::Keep,
        };
        let is_shown = matches!(focus, None | Some(Focus::Exercise)) && last != Some(now);
        if is_shown || sharing != Sharing::Keep {
            let request = TodayRequest { day, sharing };
            match remote {
                Some(connection) => connection.ask_for_today(request),
                None => self.read_here(request),
            }
        }
    }

    fn read_here(&mut self, request: TodayRequest) {
        let folder = self.folder.clone();
        let read = move |request| net::today_table(&folder, request).unwrap_or_default();
        let Some(wake) = self.wake.clone() else { return self.rows = read(request) };
        let (requests, _) = self.reader.get_or_insert_with(|| {
            let ((requests, asked), (answers, tables)) = (channel(), channel());
            let serve =
                move || asked.iter().try_for_each(|it| answers.send(read(it)).map(|()| wake()));
            let _ = thread::Builder::new().spawn(serve);
            (requests, tables)
        });
        let _ = requests.send(request);
    }
}
