"""Sending the outbox through the host's SMTP server."""
