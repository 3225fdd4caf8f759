"""One line is missing from its list, so the game goes on after a win along it."""

from __future__ import annotations

import random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8)]


def check_player_win(board: list[str], symbol: str) -> bool:
    return any(all(board[cell] == symbol for cell in line) for line in LINES)


def computer_turn(board: list[str]) -> None:
    free = [cell for cell in range(9) if board[cell] == " "]
    for symbol in ["O", "X"]:
        for cell in free:
            if check_player_win([*board[:cell], symbol, *board[cell + 1 :]], symbol):
                board[cell] = "O"
                return
    board[random.choice(free)] = "O"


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
