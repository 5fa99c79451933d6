"""An organiser's own scorer: its form, and running it in a process of its own."""
