"""Soviet schedules against American requests."""
