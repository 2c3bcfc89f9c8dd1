"""The decision map, which several tabs show."""
