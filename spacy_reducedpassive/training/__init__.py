"""Corpus building, fitting and evaluation."""
