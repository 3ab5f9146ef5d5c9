"""What templates use: links, labels, displays and plots."""
