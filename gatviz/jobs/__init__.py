"""Work in the background, and what it leaves on disk and in memory. No torch is imported here."""
