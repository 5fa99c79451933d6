"""From bytes to records: text, JSON, CSV, xlsx, zip and YAML. Nothing here knows a contest."""
