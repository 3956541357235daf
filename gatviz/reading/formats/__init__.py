"""One module for each format reads its bytes as tables or arrays. `infer` says what they mean."""
