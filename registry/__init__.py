"""People and offices: users, roles, regions, clubs, players and what is on record about them."""
