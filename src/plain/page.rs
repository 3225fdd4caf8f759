//! The one way in which line mode shows any [`Page`]: a numbered list, and a question about it.

use std::thread;
use std::time::{Duration, Instant};

use super::console::{Console, Reading, Stop, pick};
use crate::session::{
    Choice, Dialogue, Group, Layout, Meaning, OpenPage, Page, Row, Selector, Shortcut, Value,
};
use crate::text;

/// How long the first question waits for a page that is still loading.
const LOADING_WAIT: Duration = Duration::from_secs(1);

impl Console<'_> {
    /// Stays on a page until the player leaves it.
    pub(super) fn browse(&mut self, open: OpenPage) -> Result<(), Stop> {
        self.turn_to(open.focus());
        self.open_page = Some(open);
        self.handle_events()?;
        // An answer that was typed ahead, or comes from a script, needs the rows to be there.
        let deadline = Instant::now() + LOADING_WAIT;
        while self.page().is_some_and(|page| page.is_loading) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
            self.handle_events()?;
        }
        // The menu's problem came with the welcome.
        let page = self.page().filter(|page| page.layout != Layout::Menu);
        page.and_then(|page| page.problem).map_or(Ok(()), |problem| self.say(problem))?;
        self.converse(Self::ask_on_page)
    }

    /// Takes one answer. Returns false if the player goes back.
    fn ask_on_page(&mut self) -> Result<bool, Stop> {
        let Some(page) = self.page() else { return Ok(false) };
        let (is_live, answers) = (page.layout == Layout::Live, Answers::to(page));
        if answers.count == 0 && !is_live {
            return Ok(false);
        }
        let Dialogue { question, wanted, .. } = &answers.dialogue;
        match self.ask(question, wanted, |answer| answers.read(answer))? {
            Meaning::Select(row) => self.open_page.iter_mut().for_each(|open| open.select(row)),
            Meaning::Choose(row, choice) => {
                self.choose_row(row, choice)?;
                // A live page is listed again when it changes.
                if is_live {
                    return Ok(true);
                }
                self.put_question()?;
            }
            Meaning::Back | Meaning::Menu | Meaning::Refused(_) => return Ok(false),
        }
        self.turn_to(self.focus);
        Ok(true)
    }

    fn choose_row(&mut self, index: usize, choice: Choice) -> Result<(), Stop> {
        let row = self.page().and_then(|page| page.rows.get(index));
        let choice = match row.filter(|_| choice == Choice::Open) {
            Some(Row { value: Value::Selector(selector), .. }) => self.select(&selector)?,
            Some(Row { briefing: Some(text), .. }) => self.paragraph(&text).map(|()| choice)?,
            _ => choice,
        };
        let destination =
            self.open_page.as_mut().and_then(|it| it.choose(index, choice, self.session));
        self.go(destination)
    }

    /// Asks for one of the options of `selector`.
    fn select(&mut self, selector: &Selector) -> Result<Choice, Stop> {
        let (label, value) = (selector.label, selector.value());
        if selector.is_number {
            let read = |answer: &str| {
                text::whole_number(if answer.is_empty() { value } else { answer }).map(Ok)
            };
            let question = format!("{label}? (Enter for {value})");
            return self.ask(&question, "a whole number", read).map(Choice::Number);
        }
        // Where the names begin with digits, "4" is the start of one and not its place.
        let first = if value.starts_with(|c: char| c.is_ascii_digit()) { 100 } else { 1 };
        let options: Vec<_> = (first..).zip(selector.options.iter().map(String::as_str)).collect();
        let question = format!("{label}? ({})", selector.options.join(", "));
        Ok(Choice::Set(self.choose(&question, &options, Some(first + selector.chosen))? - first))
    }
}

/// What may be answered on a page.
struct Answers {
    dialogue: Dialogue,
    count: usize,
    /// The rows that can be named, by number.
    names: Vec<(usize, String)>,
    /// The first row and the title of each group that has one.
    titles: Vec<(usize, &'static str)>,
}

impl Answers {
    fn to(page: Page<'_>) -> Self {
        let named = if matches!(page.layout, Layout::Table(_)) { 0 } else { usize::MAX };
        let names =
            (page.dialogue.first_number..).zip(page.rows.iter().take(named).map(|row| row.name));
        Self {
            count: page.rows.count(),
            names: names.filter(|&(number, _)| number > 0).collect(),
            titles: page.groups.iter().filter_map(|it| Some((it.rows.start, it.title?))).collect(),
            dialogue: page.dialogue,
        }
    }

    fn read(&self, answer: &str) -> Reading<Meaning> {
        let Dialogue { shortcuts, verbs, .. } = &self.dialogue;
        let fits = |Shortcut(word, least, _): &&Shortcut| {
            answer.len() >= *least && word.starts_with(answer)
        };
        match shortcuts.iter().find(fits).map(|shortcut| shortcut.2) {
            // Every question knows the way to the menu.
            Some(Meaning::Menu) => return None,
            Some(Meaning::Refused(reason)) => return Some(Err(reason.into())),
            Some(meaning) => return Some(Ok(meaning)),
            None if answer.is_empty() => return Some(Ok(Meaning::Back)),
            None => {}
        }
        let verb =
            verbs.iter().find_map(|&(word, choice)| Some((answer.strip_prefix(word)?, choice)));
        let (name, choice) = verb.unwrap_or((answer, Choice::Open));
        let row = self.row(name.trim()).map(|row| row.map(|row| Meaning::Choose(row, choice)));
        match pick(answer, &self.titles) {
            Some(Ok(first)) if !matches!(row, Some(Ok(_))) && answer.parse::<usize>().is_err() => {
                Some(Ok(Meaning::Select(first)))
            }
            _ => row,
        }
    }

    /// The place of the row that has this name or number.
    fn row(&self, answer: &str) -> Reading<usize> {
        let names: Vec<_> =
            self.names.iter().map(|(number, name)| (*number, name.as_str())).collect();
        let number = answer.parse().ok().map(Ok).or_else(|| pick(answer, &names))?;
        Some(number.and_then(|number: usize| {
            let row =
                number.checked_sub(self.dialogue.first_number).filter(|&row| row < self.count);
            row.ok_or_else(|| format!("There is no number {number} on the list."))
        }))
    }
}

/// The heading and the rows of `page`, unless it has nothing to list yet.
pub(super) fn listing(page: &Page<'_>, selected: usize) -> Option<String> {
    let Dialogue { heading, first_number, listed, .. } = &page.dialogue;
    if page.rows.count() == 0 && page.notice.is_none() {
        return None;
    }
    let heading =
        heading.clone().unwrap_or_else(|| labelled(&page.title, &page.details.join(", ")));
    let (mut lines, mut footnote) = (vec![format!("\n{heading}")], None);
    for index in listed.start..listed.end.min(page.rows.count()) {
        let group = page.groups.iter().find(|it| it.title.is_some() && it.rows.contains(&index));
        let is_folded = group.is_some_and(|group| !group.rows.contains(&selected));
        if let Some(Group { rows, title: Some(title), detail }) =
            group.filter(|it| it.rows.start == index)
        {
            let (first, last) = (first_number + rows.start, first_number + rows.end - 1);
            let rest = if is_folded {
                format!(" Type its name to list {first} to {last}.")
            } else {
                String::new()
            };
            lines.push(format!("{title}: {detail} done.{rest}"));
        }
        let row = page.rows.get(index)?;
        footnote = footnote.or(row.footnote);
        let text = spoken(row).filter(|_| !is_folded);
        lines.extend(text.map(|text| format!("{:>3}  {text}", first_number + index)));
    }
    lines.extend(footnote.map(Into::into));
    lines.extend(
        page.notice.iter().flat_map(|notice| [notice].into_iter().chain(&page.advice)).cloned(),
    );
    Some(lines.join("\n"))
}

/// What is said of `row`. A button is not listed, since Enter stands for it.
fn spoken(row: Row) -> Option<String> {
    let value = match &row.value {
        Value::Button => return None,
        Value::None => String::new(),
        Value::Detail(text) | Value::Waiting(text) => text.clone(),
        Value::Selector(selector) => selector.value().into(),
        Value::Cells(cells) => cells.join(", "),
    };
    let tick = if row.is_done == Some(true) { " (done)" } else { "" };
    Some(row.spoken.unwrap_or_else(|| labelled(&row.name, &value) + tick))
}

fn labelled(label: &str, text: &str) -> String {
    if text.is_empty() { label.into() } else { format!("{label}: {text}") }
}
