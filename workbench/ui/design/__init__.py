"""The Design tab: a unit's arithmetic, the truth table and the weight matrices."""
