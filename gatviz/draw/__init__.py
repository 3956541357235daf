"""What screens share: blocks, the palette, wording, charts, and the scripts in web/."""
