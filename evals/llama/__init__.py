"""A real local model server for evaluations: llama.cpp running a very small chat model."""
