"""One plain sentence for each figure, computed from the run. They are text, not Markdown."""
