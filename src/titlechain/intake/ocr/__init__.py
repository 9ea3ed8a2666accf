"""A picture of a page as lines of words. Everything here needs the `ocr` extra."""
