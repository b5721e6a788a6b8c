"""What `obtain` decides, as pure functions of the book and of what a resident knows."""
