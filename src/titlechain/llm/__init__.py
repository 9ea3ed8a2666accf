"""The one client for language models. It returns what a model said, and judges none of it."""
