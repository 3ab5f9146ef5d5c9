"""A form for each page. Each parses typed text into frozen, typed parameters."""
