use crossterm::event::MouseEvent;
use proptest::prelude::*;

use super::*;

const XTERM: Quirks = Quirks { joins_escape: false, rxvt: false };
const TMUX: Quirks = Quirks { joins_escape: true, ..XTERM };
const RXVT: Quirks = Quirks { rxvt: true, ..XTERM };
const BRACKET: Key = Key::Char('[');

/// Each character arrives as an event of its own. A space is a silence of one second, `#` is
/// bytes that made no event, and `^` adds Alt to the next key.
fn decode(quirks: Quirks, typed: &str) -> Vec<Key> {
    let (mut decoder, mut now, mut keys) = (Decoder::new(quirks), Instant::now(), Vec::new());
    let mut held = KeyModifiers::NONE;
    for c in typed.chars().chain([' ']) {
        let mut key: KeyEvent = match c {
            ' ' => {
                now += Duration::from_secs(1);
                keys.extend(decoder.expire(now));
                continue;
            }
            '#' => {
                keys.extend(decoder.feed(&Input::Unreadable, now));
                continue;
            }
            '^' => {
                held = KeyModifiers::ALT;
                continue;
            }
            '\x1b' => KeyCode::Esc.into(),
            '\r' => KeyCode::Enter.into(),
            '\x01'..='\x1a' => {
                KeyEvent::new(KeyCode::Char((c as u8 + 96).into()), KeyModifiers::CONTROL)
            }
            _ => KeyCode::Char(c).into(),
        };
        key.modifiers |= std::mem::replace(&mut held, KeyModifiers::NONE);
        keys.extend(decoder.feed(&Input::Event(Event::Key(key)), now));
    }
    keys
}

#[test]
fn a_split_sequence_is_rejoined() {
    assert_eq!(
        decode(XTERM, "\x1b[C\x1bOA\x1b[ D\x1b[4~\x1bOq"),
        [Key::Right, Key::Up, Key::Left, Key::End, Key::Char('1')]
    );
}

#[test]
fn a_late_tail_is_never_a_command() {
    for tail in
        ["[C", "OC", "[ C", "[ 1 ; 5 C", "[15~", "[[C", "Oq", "[<0;4;4M", "[Mqcu", "[200~q\r4"]
    {
        let mut keys = decode(XTERM, &format!("\x1b {tail} u"));
        keys.retain(|key| ![BRACKET, Key::Char('O'), UNKNOWN].contains(key));
        assert_eq!(keys, [Key::Esc, Key::Char('u')], "{tail}");
    }
    assert_eq!(decode(XTERM, "[C [ C [3~"), [BRACKET; 3]);
}

#[test]
fn a_stray_bracket_is_a_key_and_costs_no_later_one() {
    assert_eq!(
        decode(XTERM, "[ 4\rO q"),
        [BRACKET, Key::Char('4'), Key::Enter, Key::Char('O'), Key::Char('q')]
    );
}

#[test]
fn what_was_not_understood_comes_straight_before_the_enter() {
    for (typed, before) in [
        ("è", Key::Char('è')),
        ("Ж", Key::Char('Ж')),
        ("ｑ", Key::Char('ｑ')),
        ("[", BRACKET),
        ("[4", BRACKET),
        ("\x1b[4", UNKNOWN),
        ("\x1b[1;5C", UNKNOWN),
        ("\u{9b}", UNKNOWN),
        ("##", UNKNOWN),
    ] {
        assert_eq!(decode(XTERM, &format!("{typed} \r\n")), [before, Key::Enter], "{typed:?}");
    }
}

#[test]
fn other_spellings_are_the_same_keys() {
    assert_eq!(
        decode(XTERM, "\r\n\n\r\x08U"),
        [Key::Enter, Key::Enter, Key::Enter, Key::Backspace, Key::Char('u')]
    );
    assert_eq!(decode(XTERM, "０７９"), decode(XTERM, "079"));
}

#[test]
fn an_arrow_that_lost_its_start_is_no_command() {
    assert_eq!(decode(XTERM, "# C C"), [Key::Right, Key::Char('c')]);
    assert_eq!(decode(RXVT, "D # c c"), [Key::Left, UNKNOWN, Key::Char('c')]);
}

#[test]
fn a_chord_with_alt_is_two_keys_only_under_a_multiplexer() {
    assert_eq!(decode(XTERM, "^u^\r^\x03"), [Key::Ctrl('c')]);
    for (typed, second) in [
        ("^U", Key::Char('u')),
        ("^\r", Key::Enter),
        ("^\x1b", Key::Esc),
        ("^\x1b[C", Key::Right),
        ("^\x0c", Key::Ctrl('l')),
    ] {
        assert_eq!(decode(TMUX, typed), [Key::Esc, second], "{typed:?}");
    }
}

fn mouse(kind: MouseEventKind, column: u16) -> Input {
    Input::Event(Event::Mouse(MouseEvent { kind, column, row: 0, modifiers: KeyModifiers::NONE }))
}

#[test]
fn the_wheel_is_a_key() {
    for (kind, up) in [(MouseEventKind::ScrollUp, true), (MouseEventKind::ScrollDown, false)] {
        assert_eq!(Decoder::new(XTERM).feed(&mouse(kind, 0), Instant::now()), [Key::Wheel { up }]);
    }
}

fn any_input() -> impl Strategy<Value = Input> {
    let in_sequences = prop::sample::select(Vec::from_iter("[[[OM<;0012~$AC".chars()));
    let code = prop_oneof![
        6 => in_sequences.prop_map(KeyCode::Char),
        2 => any::<char>().prop_map(KeyCode::Char),
        3 => prop::sample::select(vec![KeyCode::Esc, KeyCode::Enter, KeyCode::Up, KeyCode::F(255)]),
    ];
    let held =
        prop_oneof![4 => Just(0), 1 => any::<u8>()].prop_map(KeyModifiers::from_bits_truncate);
    prop_oneof![
        20 => (code, held).prop_map(|(code, held)| Input::Event(Event::Key(KeyEvent::new(code, held)))),
        1 => any::<u16>().prop_map(|x| mouse(MouseEventKind::Down(MouseButton::Left), x)),
        1 => ".*".prop_map(|text| Input::Event(Event::Paste(text))),
        1 => Just(Input::Unreadable),
    ]
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn after_any_events_at_all_ctrl_c_gets_through(
        (joins_escape, rxvt) in any::<(bool, bool)>(),
        inputs in prop::collection::vec((any_input(), prop_oneof![Just(0), 0..400u64]), 0..100),
    ) {
        let (mut decoder, mut now) = (Decoder::new(Quirks { joins_escape, rxvt }), Instant::now());
        for (input, pause) in inputs {
            now += Duration::from_millis(pause);
            for key in decoder.feed(&input, now) {
                prop_assert!(!matches!(key, Key::Char(c) if c.is_control()), "{key:?}");
            }
        }
        let ctrl_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
        prop_assert_eq!(decoder.feed(&Input::Event(ctrl_c), now).pop(), Some(Key::Ctrl('c')));
    }
}
