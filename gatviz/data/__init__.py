"""The Graph and what goes with it: the catalogue, edges, splits, the layout and file storage."""
