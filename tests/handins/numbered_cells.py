# Plays X on rows of numbers. Its test for a win looks at one diagonal twice.
from random import randrange

def make_list_of_free_fields(board):
    return [(r, c) for r in range(3) for c in range(3) if board[r][c] not in ['O', 'X']]

def victory_for(board, sign):
    for i in range(3):
        if board[i] == [sign] * 3 or [row[i] for row in board] == [sign] * 3:
            return 'me' if sign == 'X' else 'you'
    if all(board[i][i] == sign for i in range(3)) or all(board[2 - i][2 - i] == sign for i in range(3)):
        return 'me' if sign == 'X' else 'you'

def draw_move(board):
    free = make_list_of_free_fields(board)
    row, col = free[randrange(len(free))]
    board[row][col] = 'X'

board = [[3 * j + i + 1 for i in range(3)] for j in range(3)]
board[1][1] = 'X'
while make_list_of_free_fields(board):
    move = int(input("Enter your move: ")) - 1
    board[move // 3][move % 3] = 'O'
    draw_move(board)
print("Tie!" if move else "")
