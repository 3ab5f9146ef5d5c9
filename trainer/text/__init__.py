"""Generated English, and the parsing of typed cards and counts."""
