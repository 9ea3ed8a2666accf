"""The report as a letter-size PDF."""
