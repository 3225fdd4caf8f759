"""A complete game. Its computer searches to the end, so it never loses."""

from __future__ import annotations

from functools import lru_cache

LINES = [
    (0, 1, 2),
    (3, 4, 5),
    (6, 7, 8),
    (0, 3, 6),
    (1, 4, 7),
    (2, 5, 8),
    (0, 4, 8),
    (2, 4, 6),
]


def check_player_win(board: list[str], symbol: str) -> bool:
    return any(all(board[cell] == symbol for cell in line) for line in LINES)


@lru_cache(maxsize=20000)
def worth(board: str, cell: int, symbol: str) -> int:
    """1 if marking the cell wins with best play, 0 if it ties, and -1 if it loses."""
    after = board[:cell] + symbol + board[cell + 1 :]
    if check_player_win(list(after), symbol):
        return 1
    other = "X" if symbol == "O" else "O"
    return -max(
        (worth(after, reply, other) for reply in range(9) if after[reply] == " "),
        default=0,
    )


def computer_turn(board: list[str]) -> None:
    free = [cell for cell in range(9) if board[cell] == " "]
    board[max(free, key=lambda cell: worth("".join(board), cell, "O"))] = "O"


def player_turn(board: list[str]) -> None:
    while True:
        answer = input("Your move (1-9): ")
        if answer.isdigit() and 1 <= int(answer) <= 9 and board[int(answer) - 1] == " ":
            board[int(answer) - 1] = "X"
            return
        print("You cannot play there.")


def show(board: list[str]) -> None:
    print(
        "\n---+---+---\n".join(
            " " + " | ".join(board[row : row + 3]) for row in (0, 3, 6)
        )
    )


def main() -> None:
    board = [" "] * 9
    for turn in range(9):
        if turn % 2 == 0:
            show(board)
            player_turn(board)
        else:
            computer_turn(board)
        if check_player_win(board, "XO"[turn % 2]):
            show(board)
            print("The computer wins." if turn % 2 else "You win!")
            return
    show(board)
    print("It is a tie.")


main()
