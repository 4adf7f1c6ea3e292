"""Limits on input, each well above real use."""

DIRECT_BYTES = 500_000_000  # of text opened without an index, after decompression
DIRECT_DOCUMENTS = 20_000_000  # or lines that are not blank, opened without an index
LINE_CHARACTERS = 500_000_000  # a line is held whole, even while indexing
TOKEN_CHARACTERS = 10_000
SPLIT_CHARACTERS = 100_000  # that one match of --split-at is sure to see
JSON_DEPTH = 100
MARKUP_DEPTH = 10_000  # old web pages leave a tag open on every line
XML_EXPANSION = 10  # characters of text for each byte of the file, once its entities are expanded
COUNT_CELLS = 100_000_000  # words times documents, of a long table of counts
ARCHIVE_DEPTH = 3
ARCHIVE_GROWTH = 100  # times its size, once an archive unpacks to more than DIRECT_BYTES
