"""Results as documents: one HTML page to send or print, or the rows of a spreadsheet."""

from shapeseek.reports.check import check_csv, check_report
from shapeseek.reports.duplicates import duplicates_csv, duplicates_report

__all__ = ["check_csv", "check_report", "duplicates_csv", "duplicates_report"]
