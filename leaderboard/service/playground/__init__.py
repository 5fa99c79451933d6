"""The playground: open questions, the organiser's models, and the board's scorers."""
