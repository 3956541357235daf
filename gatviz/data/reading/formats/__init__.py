"""A module for each format. Each turns a file into tables of text, and decides nothing more."""
