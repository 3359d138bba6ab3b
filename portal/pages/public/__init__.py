"""What anyone may see without signing in: the front page, logs, players, results and places."""
