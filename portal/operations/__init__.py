"""Running a server: safe settings, health, logs, backup and restore."""
