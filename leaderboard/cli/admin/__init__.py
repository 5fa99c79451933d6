"""`jinbang admin`: the organiser's actions, sent to a running server."""
