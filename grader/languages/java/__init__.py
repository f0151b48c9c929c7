"""Java. The sources in `inside/` run in the JVMs, and those in `files/` go into a handout."""
