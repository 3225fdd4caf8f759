/* A game for two people. It tests the range of a move, but not whether the cell is free. */
#include <stdio.h>

char board[3][3] = {{'.', '.', '.'}, {'.', '.', '.'}, {'.', '.', '.'}};

void show(void) {
    for (int row = 0; row < 3; row++) printf("%c %c %c\n", board[row][0], board[row][1], board[row][2]);
}

int has_won(char mark) {
    for (int i = 0; i < 3; i++) {
        if (board[i][0] == mark && board[i][1] == mark && board[i][2] == mark) return 1;
        if (board[0][i] == mark && board[1][i] == mark && board[2][i] == mark) return 1;
    }
    if (board[1][1] != mark) return 0;
    return (board[0][0] == mark && board[2][2] == mark) || (board[0][2] == mark && board[2][0] == mark);
}

int main(void) {
    show();
    for (int turn = 0; turn < 9; turn++) {
        char mark = turn % 2 ? 'O' : 'X';
        int row, column;
        do {
            printf("%c, type a row and a column: ", mark);
            if (scanf("%d %d", &row, &column) != 2) return 1;
        } while (row < 1 || row > 3 || column < 1 || column > 3);
        board[row - 1][column - 1] = mark;
        show();
        if (has_won(mark)) {
            printf("%c wins!\n", mark);
            return 0;
        }
    }
    printf("Nobody wins.\n");
}
