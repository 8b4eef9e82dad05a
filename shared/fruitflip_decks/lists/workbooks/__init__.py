"""Turning a workbook into a table. Start with reading.py."""
