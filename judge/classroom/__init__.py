"""A whole class: archives in; reports, gradebooks and an overview out."""
