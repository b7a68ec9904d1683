"""What comes before the first move: rolling off, placing objectives and deploying."""
