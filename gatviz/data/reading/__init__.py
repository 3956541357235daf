"""Users' own graphs: files -> tables of text -> chosen columns -> a Graph."""
