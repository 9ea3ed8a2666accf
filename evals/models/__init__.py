"""Measuring a model as a reader, and scripted models to test the gate with."""
