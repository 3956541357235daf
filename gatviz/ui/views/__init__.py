"""What the pages show. A view takes the session and the run on show, and lays out figures."""
