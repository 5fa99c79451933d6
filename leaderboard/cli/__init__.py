"""The jinbang command."""
