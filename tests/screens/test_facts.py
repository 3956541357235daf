import re

from gatviz.draw import blocks, bundle
from gatviz.draw.facts import Facts
from gatviz.screens import playground

WEB = bundle.HERE / "web"


def test_python_and_the_page_declare_the_same_facts():
    types = (WEB / "stage" / "types.d.ts").read_text(encoding="utf-8")
    declared = types.partition("export interface Facts {\n")[2].partition("\n}")[0]
    assert set(re.findall(r"^  (\w+)\??:", declared, re.MULTILINE)) == Facts.__annotations__.keys()


def test_every_block_has_a_view():
    declared = [*vars(blocks).values(), *vars(playground).values()]
    kinds = {x for x in declared if isinstance(x, type) and issubclass(x, blocks.Block)}
    drawn = {x.__name__ for x in kinds - {blocks.Block, blocks.NodeView, blocks.NavLink}}
    views = (WEB / "views" / "index.js").read_text(encoding="utf-8")
    assert set(re.findall(r"^  (\w+)[,:]", views, re.MULTILINE)) == drawn
