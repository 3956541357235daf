"""Functions that take a Run and measure something about it. Importing them never imports torch."""
