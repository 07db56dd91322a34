"""Alarms, fights, wounds and conditions."""
