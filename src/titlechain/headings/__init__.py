"""The role of each line on a page, and the printed heading of each unit of a document."""
