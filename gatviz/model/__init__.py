"""The attention layer, the margin losses and the network."""
