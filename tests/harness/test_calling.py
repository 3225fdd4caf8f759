"""Calling functions of each shape, with every outcome of their chance."""

from __future__ import annotations

import random
import unittest

from handins import CONNECT_FOUR, loaded, surveyed
from harness.boards import Layout, as_integer
from harness.chance import dice


class Boards(unittest.TestCase):
    def test_a_layout_is_learnt_from_an_empty_board(self) -> None:
        for board, marked in (
            (["-"] * 4, ["X", "-", "-", "-"]),
            ([" "] * 5, [" ", "X", " ", " ", " "]),
            ([[1, 2], ["X", 4]], [["X", 2], [3, 4]]),
            (dict.fromkeys("abcd", ""), {"a": "X", "b": "", "c": "", "d": ""}),
        ):
            layout = Layout.of(board, 4)
            assert layout
            self.assertEqual(layout.write("X...", "."), marked)
        self.assertIsNone(Layout.of([0] * 7, 4))

    def test_a_strip_is_an_integer_whose_last_digit_is_the_first_cell(self) -> None:
        self.assertEqual(as_integer("xx..x"), 10011)


class Shapes(unittest.TestCase):
    def test_each_shape_has_its_answer_and_its_names_for_cells(self) -> None:
        for text, answer, names in (
            ("def computerTurn(b): b[5] = 'O'", ("cell", 5), []),
            ("def computer_move(b): return 5", ("number", "5"), []),
            ("def minimax(b): return (1, 2)", ("cell", 5), ["(1, 2)"]),
            ("def draw_move(b): b[1][2] = 'X'", ("cell", 5), ["6"]),
            ("def getComputerMove(b, letter): return 6", ("cell", 5), ["6"]),
        ):
            handin = loaded(text)
            self.assertEqual(handin.caller("x........")(), answer)
            self.assertEqual(handin.names("x........")[5:6], names)

    def test_another_numbering_must_fit_every_answer(self) -> None:
        boards = ["xoxoxo.x.", ".xoxoxoxx", "x........"]
        for move, fits in (
            ("b.index(' ') + 1", True),
            ("[n + 1 for n in divmod(b.index(' '), 3)]", True),
            ("b.index(' ') + 2", False),
            ("9", False),
        ):
            handin = loaded(f"def computer_move(b): return {move}")
            self.assertEqual(handin.numbers_otherwise(boards, lambda: None), fits, move)
        handin = loaded("def computer_move(b): return b.index(' ')", CONNECT_FOUR)
        self.assertTrue(handin.numbers_otherwise(["." * 42, "x......" * 6], lambda: None))


class Chance(unittest.TestCase):
    RETRY = "import random\ndef computer_turn(b):\n c = 0\n while b[c] != ' ': c = {}\n b[c] = 'O'"

    def test_a_loop_that_draws_until_it_fits_is_followed_to_every_end(self) -> None:
        reply = surveyed(self.RETRY.format("random.randrange(9)"), "xox.o.x..")
        self.assertEqual([outcome["cell"] for outcome in reply["outcomes"]], [3, 5, 7, 8])
        self.assertTrue(reply["random"] and reply["complete"])

    def test_a_loop_that_can_never_fit_is_found(self) -> None:
        reply = surveyed(self.RETRY.format("random.randrange(3)"), "xox......")
        self.assertEqual(reply["outcomes"][0]["fault"].cause, "late")

    def test_a_wide_draw_has_real_bits_and_follows_from_the_seed(self) -> None:
        def draws() -> list[int]:
            dice.seed("a")
            return [random.getrandbits(64) for _ in range(20)]

        self.assertEqual(draws(), draws())
        self.assertEqual({draw & 1 for draw in draws()}, {0, 1})
