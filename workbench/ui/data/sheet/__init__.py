"""The data as a spreadsheet."""
