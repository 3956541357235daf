"""What training leaves behind: a Run, its file and its name. No torch here."""
