"""The matplotlib painter: the same scenes as the browser's, for paper, slides and pictures."""
