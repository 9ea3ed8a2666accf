"""Asking files, folders and title files."""
