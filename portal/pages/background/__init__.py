"""Answers that take too long for a request: a job makes them, and keeps them in a file for a while."""
