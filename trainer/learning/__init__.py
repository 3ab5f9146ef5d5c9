"""What a learner knows, and what to ask next."""
