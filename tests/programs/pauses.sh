#!/bin/sh
# Treblecross for two on five cells. It pauses for a minute after each move.
strip=----- player=1
while echo "$strip"; do
    case $strip in *xxx*) echo "Player $((3 - player)) wins"; exit ;; esac
    printf 'Player %s, your move: ' $player
    read -r cell
    case $cell in [1-5]) ;; *) continue ;; esac
    after=$(echo "$strip" | sed "s/./x/$cell")
    [ "$after" = "$strip" ] && continue
    strip=$after player=$((3 - player))
    sleep 60
done
