"""The director's desk: sending a result, mending it, and its route to approval."""
