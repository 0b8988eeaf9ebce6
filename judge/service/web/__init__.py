"""The routes of the site, and what guards them."""
