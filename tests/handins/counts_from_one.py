def computer_move(board):
    return board.index(" ") + 1
