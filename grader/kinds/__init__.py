"""How each kind of part makes, runs, judges and shows its cases."""
