"""What each release stored and said, which every later version must open or serve."""
