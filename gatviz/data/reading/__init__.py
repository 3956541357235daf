"""Users' own graphs: files -> tables of text -> chosen columns -> a Graph.

`files` unpacks, `formats` has a reader for each format, `contents` sorts their tables into nodes
and edges, `columns` gives the columns their roles, and `assembly` builds the Graph.
"""
