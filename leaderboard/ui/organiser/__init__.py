"""The Organiser tab, one section a file. The service guards every call that they make."""
