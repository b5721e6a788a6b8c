"""One resident: what it observes, decides, does and remembers, and how that is audited and recorded."""
