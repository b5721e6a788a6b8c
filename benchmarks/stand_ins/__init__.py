"""Stand-ins for a paid model and for a cluster, on loopback. The tests use them too."""
