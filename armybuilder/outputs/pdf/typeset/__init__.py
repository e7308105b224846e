"""Measures text and tables into strips, deals strips onto pages, and writes the PDF."""
