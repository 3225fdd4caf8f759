//! A tournament on the full screen: live standings, and a replay of any game.
