"""Working out odds, exactly or by simulation."""
