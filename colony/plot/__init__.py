"""What a scenario does to a run: its set-up, its daily effects, its goal and its outside aid."""
