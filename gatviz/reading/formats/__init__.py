"""A module for each format, from bytes to tables or named arrays. `infer` says what they mean."""
