"""The reconciling checks. Each turns claims into candidates for the gate."""
