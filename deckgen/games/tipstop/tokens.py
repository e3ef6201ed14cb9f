"""How many tokens make a game of 15 to 20 minutes, as `benchmarks/game_length.py` simulates it."""

# Stop's stake for each number of players.
STAKES = {2: 15, 3: 13, 4: 12, 5: 11, 6: 9, 7: 7, 8: 6, 9: 5, 10: 4}
PENALTY = 3  # The cost of a wrong "Stop!". Each player starts with as many in hand.
TOKENS = {
    "tip": 40,
    "stop": max(players * (stake + PENALTY) for players, stake in STAKES.items()),
}
