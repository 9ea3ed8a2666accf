"""PDF, Word and scanned pages as the rows and lines that the other readers take."""
