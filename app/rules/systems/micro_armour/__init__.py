"""Sheafs of small markers, plotted by observers turns ahead."""
