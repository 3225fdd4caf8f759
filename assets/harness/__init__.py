"""Loads a student's Python file without playing its game, and calls its functions for `trebles`.

It runs confined, on Python 3.8 and later. Each module uses only those listed before it:

    fault      what ends a call, and why that may be our doing
    source     a file, parsed
    chance     every outcome of a function's random calls
    console    the keyboard, the screen and the pauses, out of the way
    loader     running a file's top level, but not its game
    boards     boards as courses hold them
    shapes     the functions that courses ask for
    doubts     whether a file's own game calls its function as we do
    functions  calling the move and the other functions
    script     a file that answers as a command does
    survey     all that a hand-in does on one board
    server     the requests from `trebles`, and their replies

A board is a string as a command reads it, such as "x...o....", with `o` to move.
"""
