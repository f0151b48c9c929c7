"""Java as a language of submissions. The Java sources in `inside/` run in the JVMs."""
