"""Reading a list of pairs from a text file or a workbook. Start with reading.py, which names the steps."""
