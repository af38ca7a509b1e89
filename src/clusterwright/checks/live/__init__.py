"""The checks that ask Google Cloud, or the sandbox. They only read."""
