"""From a string or a file to a window on its text. Only this stage sees where reads end."""
