"""One module for each subject. Import a model from its own module."""

from office.models import bank, documents, imports, reports, statistics, tickets

__all__ = ["bank", "documents", "imports", "reports", "statistics", "tickets"]
