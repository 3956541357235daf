"""The pages and their views, as an address names them."""

PAGES = {
    "home": "Home",
    "training": "Training",
    "attention": "Attention",
    "top-k": "Top-K",
    "depth": "Depth",
    "compare": "Compare",
    "playground": "Playground",
    "data": "Data",
}

# The story is a lesson with a path of its own. Its figures are the views of the other pages.
STORY = "story"
PATHS = PAGES | {STORY: "Start here"}

# In the order of each page's tabs. A page opens on its first.
VIEWS = {
    "home": ("home",),
    "training": ("training",),
    "attention": ("explore", "arithmetic", "heads", "trust"),
    "top-k": ("kept", "margins"),
    "depth": ("layers", "diffusion", "cost-of-depth"),
    "compare": ("two-runs", "models", "ladder"),
    "playground": ("playground",),
    "data": ("data",),
}

PAGE_OF = {view: page for page, views in VIEWS.items() for view in views}
