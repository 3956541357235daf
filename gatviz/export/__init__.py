"""What can be taken away: the course site, the explorer for a notebook, figures and tables."""
