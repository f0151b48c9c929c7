"""Arranges explanations for the pages."""
