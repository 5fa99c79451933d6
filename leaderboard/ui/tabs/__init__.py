"""One module a tab, with the pure functions that draw it beside it."""
