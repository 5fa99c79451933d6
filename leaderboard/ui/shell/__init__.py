"""What every tab stands on: the header, sign-in, language, links and handlers."""
