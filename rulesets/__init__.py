"""The rulebooks, as cited data and pure functions. Nothing here touches a database or a clock."""
