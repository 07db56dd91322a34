"""Plans for a party: as a column or one at a time, with a bound on what any plan could do."""
