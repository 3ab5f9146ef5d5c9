"""The state and transitions of each interactive mode."""
