"""What the API returns: results put in the form that the page draws."""
