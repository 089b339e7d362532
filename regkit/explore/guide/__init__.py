"""Chapter 15's guide from a file to a report: what is chosen, what follows, and how it shows."""
