"""State that the browser holds: the session cookie, the rules cookie and progress links."""
