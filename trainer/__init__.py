"""Strategy and teaching, with no Django. Imports run modes, learning, text, strategy, solver."""
