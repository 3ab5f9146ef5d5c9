"""Charts and grades, as codes and numbers."""
