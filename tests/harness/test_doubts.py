"""Telling when a failure may come from the way in which a function was called."""

import unittest

from handins import FIRST_FREE, doubts, surveyed

PERSON = "board[int(input())] = 'X'"
COMPUTER = "board[computer_move(board)] = 'O'"


def game(*turns: str, board: str = "[' '] * 9", move: str = FIRST_FREE) -> str:
    """A hand-in whose game is a loop over these statements."""
    return f"{move}board = {board}\nwhile True:\n " + "\n ".join(turns)


class Doubts(unittest.TestCase):
    def test_a_game_that_calls_as_we_do_leaves_no_doubt(self) -> None:
        for text in (FIRST_FREE, game(PERSON, COMPUTER)):
            found = doubts(text)
            self.assertEqual((found["doubt"], found["doubt_on_failure"]), (None, None))

    def test_another_board_other_marks_and_kept_state_are_seen(self) -> None:
        reads_free = "free = [0, 1]\ndef computer_move(board):\n return free[0]\n"
        reads_turn = "def computer_move(board):\n return turn\n"
        for text, doubt in (
            (game(PERSON, COMPUTER, board="['-'] * 9"), "board"),
            (game(PERSON, COMPUTER, board="[[' '] * 3 for _ in range(3)]"), "board"),
            (game(PERSON.replace("X", "x"), COMPUTER.replace("O", "o")), "mark"),
            (game(PERSON.replace("X", "O"), "m = computer_move(board)", "board[m] = 'X'"), "mark"),
            (game("free.remove(int(input()))", COMPUTER, move=reads_free), "state"),
            (game("turn = int(input())", COMPUTER, move=reads_turn), "state"),
        ):
            self.assertEqual(doubts(text)["doubt"], doubt, text)

    def test_a_cache_or_an_unknown_board_excuses_only_a_failure(self) -> None:
        cached = "seen = {}\ndef computer_move(board):\n seen[0] = 4\n return 4\n"
        counts = "n = 0\ndef minimax(board):\n global n\n n += 1\ninput(minimax([]))"
        unknown = game(COMPUTER, board="input()")
        for text, doubt in ((cached, "state"), (counts, "state"), (unknown, "board")):
            found = doubts(text)
            self.assertEqual((found["doubt"], found["doubt_on_failure"]), (None, doubt))

    def test_a_side_is_known_only_where_the_order_of_turns_is_plain(self) -> None:
        for text, sides in (
            (FIRST_FREE, (True, True)),
            (game(COMPUTER, PERSON), (True, False)),
            (game(PERSON, COMPUTER), (False, True)),
            (game(PERSON, COMPUTER, board="[' '] * 9; board[4] = 'O'"), (False, False)),
            (game(f"if turn: {PERSON}", f"else: {COMPUTER}"), (False, False)),
        ):
            self.assertEqual(doubts(text)["sides"], sides, text)

    def test_an_answer_that_its_own_game_may_accept_has_a_doubt(self) -> None:
        for body, doubt in (
            ("board[1] = 'X'", "mark"),
            ("return 1", "shape"),
            ("board[0] = 'O'", None),
            ("raise NotImplementedError", None),
        ):
            text = game("computer_turn(board)", PERSON, move=f"def computer_turn(board): {body}\n")
            self.assertEqual(surveyed(text, "x........")["outcomes"][0]["fault"].doubt, doubt, body)
