"""Outcomes, wording, geometry and the reading of files, on which all else stands."""
