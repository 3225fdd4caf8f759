"""Reading a file, and running its top level without its game."""

import unittest

from handins import FIRST_FREE, TICTACTOE, loaded, parsed
from harness.fault import Fault
from harness.script import reads_one_board
from harness.shapes import choose, shapes_for


class Loading(unittest.TestCase):
    def test_a_file_is_read_however_it_was_saved(self) -> None:
        for encoding in ("utf-8-sig", "utf-16", "cp1252"):
            self.assertIn("José", parsed("name = 'José'".encode(encoding)).constants())

    def test_a_syntax_error_has_its_line(self) -> None:
        fault = parsed("x = 1\nprint 'hi'").fault
        assert fault
        self.assertEqual((fault.errors, fault.doubt), ("ada.py, line 2: print 'hi'", None))

    def test_tables_are_made_and_the_game_is_not_played(self) -> None:
        space = loaded(
            "LINES = []\n"
            "def computer_move(board):\n return LINES[0]\n"
            "if __name__ == '__main__':\n LINES.append(4)\n name = input()\n played = True\n"
        ).space
        self.assertEqual((space["LINES"], "name" in space, "played" in space), ([4], False, False))

    def test_an_annotated_assignment_is_an_assignment(self) -> None:
        handin = loaded(
            "class Point:\n x: int = 0\n"
            "def computer_turn():\n board[board.index('-')] = 'O'\n"
            "while input():\n board: list = ['-'] * 9\n"
        )
        self.assertEqual(handin.caller("x........")(), ("cell", 1))
        self.assertIn("x", handin.space["Point"].__annotations__)

    def test_an_error_before_the_game_is_the_students_and_a_missing_module_is_not(self) -> None:
        for line, doubt in (("print(titel)", None), ("import absent_package", "machine")):
            with self.assertRaises(Fault) as raised:
                loaded(f"{FIRST_FREE}{line}")
            self.assertEqual(raised.exception.doubt, doubt)

    def test_a_written_function_comes_before_starter_code(self) -> None:
        sources = [parsed("def computer_turn(board):\n 'To do.'\n pass"), parsed(FIRST_FREE)]
        self.assertIs(choose(sources, shapes_for(TICTACTOE, None))[0], sources[1])

    def test_a_whole_game_is_not_taken_for_a_command(self) -> None:
        for text, is_command in (
            ("print(input().index('.'))", True),
            ("mark = 'o'\nwhile True:\n print('Move?')\n input()", False),
            ("def ask():\n input()\n ask()\nmark = 'o'\nask()", False),
            ("print(input('Board: ').index('.'))", False),
        ):
            self.assertEqual(reads_one_board(parsed(text)), is_command, text)
