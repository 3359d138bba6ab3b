"""Before and around play: the calendar, sanctions, quotas, directors and online organisers."""
