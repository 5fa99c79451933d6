"""What evaluation tools write, and the items that it answers. One file a tool."""
