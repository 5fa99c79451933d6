"""From the organiser's key files, or from public data sets as they are published, to a contest."""
