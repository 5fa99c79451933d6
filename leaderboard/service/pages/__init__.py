"""A contest's own page: its Markdown, its images and its dates."""
