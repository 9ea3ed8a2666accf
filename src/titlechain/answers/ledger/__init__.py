"""Questions about title, answered from the examination."""
