"""What a blueprint, or one resource, costs at list prices."""
