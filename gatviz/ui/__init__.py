"""The app as a host: its server, a tab's session, the sidebar and the Data page."""
