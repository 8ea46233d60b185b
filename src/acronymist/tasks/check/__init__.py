"""The linter: its run, settings, baseline and reports."""
