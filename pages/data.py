"""Your own graph, or a generated one."""

import streamlit as st

from gatviz.ui import policy
from gatviz.ui.session import Session
from gatviz.ui.shell import show_page
from gatviz.ui.views import data, upload


def choose_data(session: Session) -> None:
    own, other = st.columns((0.66, 0.34), gap="large")
    with own:
        st.subheader("Your own graph", anchor=False)
        if policy.allows_uploads():
            upload.upload(session)
        else:
            st.info("Uploads are turned off on this server.")
    with other:
        data.generated(session)
        data.uploads(session)
        if policy.allows_uploads():
            data.samples()


show_page(choose_data)
