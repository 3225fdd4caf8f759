//! The lobby in line mode. Its list is said again whenever somebody comes or goes.

use std::thread;
use std::time::{Duration, Instant};

use super::choosing::pick;
use super::console::{Console, Stop};
use crate::session::{Focus, LobbyRow, LobbyView};

/// How long the first question waits for the meeting place.
const CONNECT_WAIT: Duration = Duration::from_secs(1);

const WANTED: &str =
    "a number or a name from the list, offer, ignore and a name, or Enter for the list";

/// An answer in the lobby.
enum Request<'a> {
    List,
    StopWaiting,
    BeVisible(bool),
    Choose(&'a LobbyRow),
    Ignore(&'a LobbyRow),
}

impl Console<'_> {
    /// Stays in the lobby until the player leaves it or a game begins.
    pub(super) fn lobby(&mut self) -> Result<(), Stop> {
        self.turn_to(Some(Focus::Lobby));
        // An answer that was typed ahead, or comes from a script, needs the lobby to be there.
        let deadline = Instant::now() + CONNECT_WAIT;
        while self.session.friends.is_connecting() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
            self.handle_events()?;
        }
        self.converse(|console| console.ask_in_lobby().map(|()| true))
    }

    fn ask_in_lobby(&mut self) -> Result<(), Stop> {
        let lobby = LobbyView::of(self.session);
        let names: Vec<_> = lobby.rows.iter().map(LobbyRow::name).collect();
        // The offer is 0, and no start of a name may be taken for it.
        let people: Vec<_> = names.iter().map(String::as_str).enumerate().skip(1).collect();
        let row = |answer: &str| Some(pick(answer, &people)?.map(|number| &lobby.rows[number]));
        let question = match (lobby.is_waiting, lobby.is_empty()) {
            (true, _) => "Wait, or type cancel:",
            (_, true) => "Wait for a friend, or type offer or menu:",
            _ => "Challenge or watch whom? (number or name)",
        };
        let request = self.ask(question, WANTED, |answer| {
            Some(match answer {
                "" => Ok(Request::List),
                "c" | "cancel" if lobby.is_waiting => Ok(Request::StopWaiting),
                "yes" | "no" if lobby.offers_visibility => Ok(Request::BeVisible(answer == "yes")),
                "0" | "offer" | "withdraw" => Ok(Request::Choose(lobby.rows.first()?)),
                _ => match answer.strip_prefix("ignore ") {
                    Some(name) => row(name.trim())?.map(Request::Ignore),
                    None => row(answer)?.map(Request::Choose),
                },
            })
        })?;
        match request {
            Request::List => self.turn_to(Some(Focus::Lobby)),
            Request::StopWaiting => LobbyView::stop_waiting(self.session),
            Request::BeVisible(is_visible) => {
                LobbyView::choose_visibility(is_visible, self.session)
            }
            Request::Ignore(row) => row.switch_ignored(self.session),
            Request::Choose(row) => {
                let Some(mut form) = row.choose(self.session) else { return Ok(()) };

                // Comings and goings must not interrupt the choices.
                self.focus = None;
                while self.change(&mut form, "Change which? (number or name; Enter sends it)")? {}
                self.focus = Some(Focus::Lobby);
                form.submit(self.session, Vec::new());
            }
        }
        Ok(())
    }
}
