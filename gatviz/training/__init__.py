"""Training a network, choosing its device, and recording or checking a user's own model."""
