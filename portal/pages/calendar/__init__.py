"""The calendar, sanctions, quotas, and what a director needs before play."""
