"""Reading a list of pairs from a text file or a spreadsheet."""
