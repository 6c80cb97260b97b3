"""The Excel workbook: the report, and the rows and formulas with which to audit it."""
