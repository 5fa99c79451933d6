"""Making, changing and ending a contest, and what anyone may know of it."""
