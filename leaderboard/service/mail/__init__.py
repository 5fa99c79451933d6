"""Mail to teams, where the host gives an SMTP server. This fills the outbox; workers empty it."""
