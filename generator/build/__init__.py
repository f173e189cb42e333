"""From a corpus to the jobs that write its site."""
