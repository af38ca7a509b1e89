"""What Google Cloud would refuse, as far as our tables tell.

What is known to be wrong is an error. What a table merely lacks is a warning, since the table may be out of date.
"""
