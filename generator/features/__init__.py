"""Each folder is one feature, and exports its record as FEATURE. generator/feature.py has the list."""
