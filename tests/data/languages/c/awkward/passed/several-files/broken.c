int int(
