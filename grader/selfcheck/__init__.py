"""One student's check of their own work, in a handout or in the full course."""
