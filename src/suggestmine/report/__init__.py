"""The result of mining, and the files that it is saved as."""

from suggestmine.report.report import Report

__all__ = ["Report"]
