"""Training a network, choosing its device, and running a trained network again."""
