"""Commands that train, export and compare this project's own models."""
