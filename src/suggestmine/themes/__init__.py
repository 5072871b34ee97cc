"""Mentions to named, ranked themes that last from one run to the next."""
