"""The linter: its rules, settings, baseline and reports."""
