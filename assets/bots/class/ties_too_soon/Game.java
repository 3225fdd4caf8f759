import java.util.Random;
import java.util.Scanner;

/** It tests for a full board before it tests for a win, so a win on the last move is called a tie. */
public class Game {
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };
    static final char[] board = "---------".toCharArray();

    static void show() {
        for (int row = 0; row < 9; row += 3) {
            System.out.println("| " + board[row] + " " + board[row + 1] + " " + board[row + 2] + " |");
        }
    }

    static boolean hasWon(char mark) {
        for (int[] line : LINES) {
            if (board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark) return true;
        }
        return false;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Scanner keys = new Scanner(System.in);
        Random random = new Random();
        for (int turn = 0; ; turn++) {
            char mark = turn % 2 == 0 ? 'X' : 'O';
            int cell = -1;
            if (mark == 'X') show();
            else Thread.sleep(1000);
            while (cell < 0 || cell > 8 || board[cell] != '-') {
                if (mark == 'X') System.out.print("Choose a free cell, 1 to 9: ");
                cell = mark == 'X' ? keys.nextInt() - 1 : random.nextInt(9);
            }
            board[cell] = mark;
            if (turn == 8 || hasWon(mark)) {
                show();
                System.out.println(turn == 8 ? "It is a tie." : mark + " wins.");
                return;
            }
        }
    }
}
