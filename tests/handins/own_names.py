# A whole game, with names of its own.
def show(board):
    print(board)

def ai_choice(board):
    return board.index(" ")

board = [" "] * 9
while " " in board:
    show(board)
    board[int(input("Your move: "))] = "X"
    board[ai_choice(board)] = "O"
