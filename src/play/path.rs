//! The one order in which lessons and rungs are taken, which is data in `assets/path.json`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{lessons, rungs};

const SOURCE: &str = include_str!("../../assets/path.json");

/// A lesson or a rung, by its place in [`lessons`] or [`rungs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PathItem {
    Lesson(usize),
    Rung(usize),
}

impl PathItem {
    /// What it is called.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Lesson(index) => &lessons()[index].title,
            Self::Rung(index) => &rungs()[index].title,
        }
    }

    /// The title of the chapter that it is in.
    pub(crate) fn chapter(self) -> &'static str {
        chapters().iter().find(|(_, items)| items.contains(&self)).map_or("", |(title, _)| title)
    }

    /// The items that follow it.
    pub(crate) fn following(self) -> impl Iterator<Item = Self> {
        path().skip_while(move |&item| item != self).skip(1)
    }

    fn with_id(id: &str) -> Option<Self> {
        let lesson = lessons().iter().position(|lesson| lesson.id == id).map(Self::Lesson);
        lesson.or_else(|| rungs().iter().position(|rung| rung.id == id).map(Self::Rung))
    }
}

/// Every lesson and rung, in order.
pub(crate) fn path() -> impl Iterator<Item = PathItem> + Clone {
    chapters().iter().flat_map(|(_, items)| items).copied()
}

/// Each chapter's title and items. The tests see to it that the file can be read.
fn chapters() -> &'static [(&'static str, Vec<PathItem>)] {
    #[derive(Deserialize)]
    struct Chapter<'a> {
        title: &'a str,
        ids: Vec<&'a str>,
    }
    static CHAPTERS: LazyLock<Vec<(&str, Vec<PathItem>)>> = LazyLock::new(|| {
        let chapters: Vec<Chapter<'_>> = serde_json::from_str(SOURCE).unwrap_or_default();
        let items = |ids: Vec<&str>| ids.into_iter().filter_map(PathItem::with_id).collect();
        chapters.into_iter().map(|chapter| (chapter.title, items(chapter.ids))).collect()
    });
    &CHAPTERS
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Position;
    use crate::play::Level;

    #[test]
    fn the_path_has_every_lesson_and_rung_once() {
        let all = lessons().len() + rungs().len();
        assert_eq!((path().count(), path().collect::<HashSet<_>>().len()), (all, all));
    }

    #[test]
    fn whole_games_of_connect_four_rise_one_level_at_a_time() {
        let level = |item| match item {
            PathItem::Rung(at) if rungs()[at].start == Position::connect4() => {
                Some(rungs()[at].level)
            }
            _ => None,
        };
        let levels = [Level::Medium, Level::Tricky, Level::Hard, Level::Perfect];
        assert_eq!(Vec::from_iter(path().filter_map(level)), levels);
    }

    #[test]
    fn no_rung_comes_before_a_lesson_on_its_kind_of_board() {
        let kind = |at: Position| (at.game(), at.rule(), at.board().shape().line_length());
        let mut taught = Vec::new();
        for item in path() {
            match item {
                PathItem::Lesson(index) => taught.push(kind(lessons()[index].steps[0].position)),
                // No lesson has the misère rule on a larger grid.
                PathItem::Rung(index) if rungs()[index].id == "misere-4x4" => {}
                PathItem::Rung(index) => {
                    assert!(taught.contains(&kind(rungs()[index].start)), "{}", item.title())
                }
            }
        }
    }
}
