"""Suggestion mining."""
