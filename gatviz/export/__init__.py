"""What users can export: the course site, the explorer for a notebook, figures and tables."""
