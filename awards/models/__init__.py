"""One module for each subject. Import a model from its own module."""

from awards.models import closings, corrections, ledger, lists, placings, results, standings, upgrades

__all__ = ["closings", "corrections", "ledger", "lists", "placings", "results", "standings", "upgrades"]
