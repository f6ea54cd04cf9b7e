"""The page for phones and the TV. Its files are in `data`, and the daemon serves them."""
