"""The reader, which turns a user's own files into a Graph in three steps.

`formats` turns each file into tables, and records only what the format itself declares. `infer`
makes every guess, and returns them in a `Schema` that the user can see and override. `build`
follows the Schema to make the Graph, and calls `checks` to refuse data that contradicts it.
"""
