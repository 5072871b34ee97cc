"""Training, scoring and export. Needs the ``train`` extra."""
