"""The shallow parser's network: thinc layers, written for speed in numpy on one core."""
