"""The HTTP servers behind the command."""
