# A list of ten, with tables that are built in the main block.
import random
ROWS = []

def setUp():
    for a in (1, 2, 3):
        ROWS.append((a, a + 3, a + 6))
        ROWS.append((3 * a - 2, 3 * a - 1, 3 * a))
    ROWS.extend([(1, 5, 9), (3, 5, 7)])

def isWinner(bo, le):
    return any(all(bo[i] == le for i in row) for row in ROWS)

def pick(board, cells):
    free = [i for i in cells if board[i] == ' ']
    return random.choice(free) if free else None

def getComputerMove(board, computerLetter):
    for letter in (computerLetter, 'X' if computerLetter == 'O' else 'O'):
        for i in range(1, 10):
            copy = list(board)
            copy[i] = letter
            if board[i] == ' ' and isWinner(copy, letter):
                return i
    return pick(board, [1, 3, 7, 9]) or pick(board, [5]) or pick(board, [2, 4, 6, 8])

if __name__ == '__main__':
    setUp()
    theBoard = [' '] * 10
    while True:
        theBoard[int(input())] = 'X'
        theBoard[getComputerMove(theBoard, 'O')] = 'O'
