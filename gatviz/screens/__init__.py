"""A screen turns a State and its runs into blocks. `registry` lists them all."""
