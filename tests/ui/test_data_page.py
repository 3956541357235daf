"""The Data page's form and lists, through AppTest."""

import pytest

from gatviz.store import datasets, uploads
from gatviz.ui import upload
from tests.graphs import messy_graph, quick_run
from tests.reading.samples import EDGES, NODES
from tests.ui.test_app import OWNER, labelled, listed_uploads, open_app  # noqa: F401


@pytest.fixture
def app(open_app):  # noqa: F811
    yield open_app("data")
    for name in uploads.owned_by(OWNER) + uploads.set_aside_for(OWNER):
        uploads.remove(name)


def send(app, **files):
    encoded = {name: x.encode() if isinstance(x, str) else x for name, x in files.items()}
    app.file_uploader[0].set_value([(f"{x}.csv", encoded[x], "text/csv") for x in encoded]).run()
    assert not app.exception


def captions(app):
    sentences = [each.proto.body for each in app.main.get("html")]
    return " ".join([*sentences, *(caption.value for caption in app.main.caption)])


def test_a_corrected_node_table_alone_is_refused_and_has_no_class_to_choose(app):
    ids = datasets.open_graph("blackboard").ids
    send(app, nodes="id,name,class\n" + "".join(f"{x},The {x},{len(x) % 2}\n" for x in ids))
    assert "'class'` would be lost. Add its edge table" in app.error[0].value
    assert not {"Class", "Train on this graph"} & {x.label for x in (*app.selectbox, *app.button)}


def test_past_twenty_features_one_can_be_added_or_left_out(app):
    names = [f"f{n}" for n in range(25)]
    rows = [f"{n},{'ab'[n % 2]},{'xy'[n // 3]}," + ",".join([str(n * n)] * 25) for n in range(6)]
    send(app, n="\n".join([f"id,class,town,{','.join(names)}", *rows]), e="source,target\n0,1\n")
    labelled(app.multiselect, "Features").select("town").run()
    assert app.session_state["choice"].features == ["town", *names]
    labelled(app.multiselect, "Features to leave out").select("f3").run()
    assert app.session_state["choice"].features == ["town", *names[:3], *names[4:]]


def test_a_guessed_encoding_shows_its_names_and_is_a_doubt_until_confirmed(app):
    send(app, nodes=NODES.encode("cp1252"), edges=EDGES)
    assert "Zoë" in captions(app) and "not Unicode" in app.warning[0].value
    labelled(app.selectbox, "Name").select("").run()
    labelled(app.button, "These letters are right").click().run()
    assert not app.warning and app.session_state["choice"].name == ""
    labelled(app.selectbox, "Encoding").select("cp1251").run()
    assert "Zo\u043b" in captions(app)


def test_uploads_of_one_name_are_numbered(app):
    names = [uploads.keep(OWNER, messy_graph(seed)) for seed in (0, 1, 2, 1)]
    titles = [datasets.open_graph(name).title for name in names]
    assert titles == ["Synthetic", "Synthetic (2)", "Synthetic (3)", "Synthetic (2)"]
    assert len(set(listed_uploads(app.run()))) == 3 and "Nodes: 24." in captions(app)
    runs = [quick_run(messy_graph(0), seed=seed) for seed in (0, 1)]
    names = [uploads.keep(OWNER, run.graph, run, file_name="run.gatviz") for run in runs]
    assert [uploads.facts_about(x).file_name for x in names] == ["run.gatviz", "run.gatviz (2)"]


def test_a_removed_upload_comes_back_with_its_run(app):
    run = quick_run(messy_graph(0))
    name = uploads.keep(OWNER, run.graph, run)
    app.run().button(key=f"remove {name}").click().run()
    assert name not in app.session_state["session"].uploads and name not in uploads.open_to(OWNER)
    assert uploads.set_aside_for("e" * 16) == []
    app.button(key=f"restore {name}").click().run()
    assert name in uploads.open_to(OWNER) and datasets.uploaded_run(name) == run.header
    uploads.set_aside(name)
    assert uploads.keep(OWNER, run.graph, run) in uploads.open_to(OWNER)


def test_the_page_says_who_can_open_an_upload(app, board):
    assert upload.LOCAL_PRIVACY in captions(app)
    board.is_shared = True
    assert upload.GUESTS_PRIVACY in captions(app.run())
