"""Items, comparisons and insights, and who may see which."""
