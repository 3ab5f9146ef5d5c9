"""The live room's models and queries. No other package uses the database."""
