"""Buildings on paper: the files, where one would stand best, and how far it has got."""
