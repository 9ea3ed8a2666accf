"""The board: a web page over the title files, and the JSON API under it."""
