"""The methods of Graph, by topic."""
