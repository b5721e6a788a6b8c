"""What a colony's residents keep in common: sites, claims and the job board."""
