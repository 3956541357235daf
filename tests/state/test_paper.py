from gatviz.store.work import COMPANION
from tests.screens.pages import state_of


def test_a_written_paper_goes_along_to_another_run_but_not_to_another_graph():
    state = state_of("/?edit=paper,Mine,genetic&edit=cut,35,1033&edit=add,35,yours&k=2")
    paper, _, citation = state.edits
    assert state.showing(COMPANION).edits == (paper, citation)
    assert state.showing(state_of("/?data=blackboard").run).edits == ()
