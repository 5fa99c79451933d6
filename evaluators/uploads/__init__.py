"""From an upload's records to answers by item, and findings."""
