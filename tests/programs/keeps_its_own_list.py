"""Its computer works only inside its own game, which keeps the list of free cells."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
free = []


def computer_move(board):
    return free[0]


board = [" "] * 9
for turn in range(10):
    print("\n".join("|".join(board[row : row + 3]) for row in (0, 3, 6)))
    winners = [board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != " "]
    if winners or turn == 9:
        print(winners[0] + " wins" if winners else "A tie")
        break
    free[:] = [cell for cell in range(9) if board[cell] == " "]
    cell = computer_move(board) if turn % 2 else None
    while cell not in free:
        cell = int(input("Your square: ")) - 1
    board[cell] = "XO"[turn % 2]
