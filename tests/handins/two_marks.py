# Has no break after its move.
def computer_turn(board):
    for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7):
        if board[cell] == " ":
            board[cell] = "O"
