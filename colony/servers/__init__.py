"""Starting, reaching and commanding game servers."""
