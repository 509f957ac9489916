"""One parser for each format. Its `read` takes a file's bytes and gives a Scene."""
