"""Membership cards and certificates: who may have one, and whether one is good today."""
