"""The shell: the window, its header and columns, and the list of features that fill them."""
