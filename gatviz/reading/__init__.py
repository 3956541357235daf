"""Users' own graphs: bytes -> tables -> a Schema -> a Graph.

`formats` turns files into tables, and says only what a format itself declares. `infer` makes every
guess, once, and puts it in a `Schema` that the user can see and override. `build` obeys that, and
`checks` refuses what the content does not bear out.
"""
