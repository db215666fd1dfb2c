"""The checks that every game must pass, built in or not. They need no test framework."""
