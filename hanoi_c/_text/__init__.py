"""What knows no puzzle: integers, labels, templates and drawing."""
