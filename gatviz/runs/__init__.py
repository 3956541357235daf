"""What training leaves behind, and where it is kept. No torch here."""
